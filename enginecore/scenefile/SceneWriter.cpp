#include "base/Parallel.h"
#include "base/Text.h"
#include "project/FileReferences.h"
#include "scene/BuiltInModels.h"
#include "scenefile/SceneLayout.h"
#include "scenefile/SceneSources.h"
#include "scenefile/SceneXml.h"

#include <array>
#include <ranges>
#include <sstream>

namespace tilth {

namespace {

void setAttribute(pugi::xml_node element, std::string_view name, const std::string& value) {
    element.append_attribute(std::string(name).c_str()).set_value(value.c_str());
}

/// Spells the files that a scene refers to, so that they are found from where it is saved.
class FileSpelling {
public:
    explicit FileSpelling(const Path& scene)
        : dataFolder_(scene.empty() ? "data" : scene.stem().string() + ".data") {
        if (scene.empty())
            return;
        const Result<SceneRoot> root = surroundingsOf(scene);
        folders_ = root ? root->folders : std::vector{findFile("scene", {scene.parent_path()}).parent_path()};
    }

    std::string of(const Blob& blob) const { return fmt::format("{}/{}", dataFolder_, blob.name); }
    const std::string& of(const std::string& file) {
        const auto [entry, isNew] = known_.try_emplace(file);
        if (isNew) {
            const std::string name = shortest(file).string();
            entry->second = isBuiltInModel(name) ? "./" + name : name;
        }
        return entry->second;
    }

private:
    Path shortest(const Path& file) const {
        for (const Path& folder : folders_ | std::views::reverse)
            if (Path name = file.lexically_relative(folder);
                !name.empty() && *name.begin() != ".." && findFile(name, folders_) == file)
                return name;
        // A file with no folder in common, such as an installed one, stays where it is when the scene moves.
        if (folders_.empty() || file.relative_path().empty() || folders_.front().relative_path().empty() ||
            *file.relative_path().begin() != *folders_.front().relative_path().begin())
            return file;
        return file.lexically_relative(folders_.front());
    }

    std::string dataFolder_;
    std::vector<Path> folders_;
    std::map<std::string, std::string> known_;
};

/// It marks where the root's nodes go. They are written apart, in batches, which is quicker than one vast
/// document.
constexpr const char* standIn = "nodes";

class TextSink : public pugi::xml_writer {
public:
    void write(const void* data, size_t size) override { text.append(static_cast<const char*>(data), size); }
    std::string text;
};

class NodeWriter {
public:
    NodeWriter(const Project& project, const Node& node, FileSpelling& files)
        : project_(project), node_(node), files_(files), foreign_(node.foreign ? *node.foreign : none) {
        for (const ForeignXml::Include& include : foreign_.includes)
            if (include.digest == digestOfPart(project, node, include.element) &&
                !includeOver(include.element))
                includes_.push_back(&include);
    }

    void writeInto(pugi::xml_node parent) {
        if (const ForeignXml::Include* whole = includeOver({})) {
            writeInclude(parent, *whole);
        } else {
            const pugi::xml_node element = elements_[""] =
                parent.append_child(std::string(node_.kind().name).c_str());
            if (node_.id == Id::Root)
                setAttribute(element, "version", std::to_string(sceneFormatVersion));
            else
                setAttribute(element, "name", node_.name);
            for (const Parameter& parameter : node_.kind().parameters)
                if (!parameter.derived && isWritten(parameter))
                    writeParameter(parameter);
            if (node_.id == Id::Root && project_.hasChildren(Id::Root))
                elements_[""].append_child(standIn);
            for (const Node* child :
                 node_.id == Id::Root ? std::vector<const Node*>{} : project_.children(node_.id))
                NodeWriter(project_, *child, files_).writeInto(element);
        }
        for (const auto& [path, name, value] : foreign_.attributes)
            if (const auto holder = elements_.find(path); holder != elements_.end())
                setAttribute(holder->second, name, value);
        for (const auto& [path, xml] : foreign_.children)
            if (const auto holder = elements_.find(path); holder != elements_.end())
                holder->second.append_buffer(
                    xml.data(), xml.size(), pugi::parse_default | pugi::parse_comments | pugi::parse_fragment,
                    pugi::encoding_utf8);
    }

private:
    const ForeignXml::Include* includeOver(std::string_view path) const {
        const auto found = std::ranges::find_if(
            includes_, [&](const auto* include) { return liesIn(path, include->element); });
        return found == includes_.end() ? nullptr : *found;
    }

    /// An element such as <model> that would say nothing is left out, with all that it holds.
    bool isWritten(const Parameter& parameter) const {
        const std::string_view top = parameter.element.substr(0, parameter.element.find('/'));
        const auto isKept = [&](const auto& item) { return liesIn(item.element, top); };
        return top.empty() || std::ranges::any_of(foreign_.attributes, isKept) ||
               std::ranges::any_of(foreign_.children, isKept) ||
               std::ranges::any_of(foreign_.includes, isKept) ||
               std::ranges::any_of(node_.kind().parameters, [&](const Parameter& other) {
                   return isKept(other) && node_.settings.get(other) != other.initial;
               });
    }

    void writeInclude(pugi::xml_node parent, const ForeignXml::Include& include) {
        const auto [entry, isNew] = elements_.try_emplace("include " + include.element);
        if (isNew)
            setAttribute(entry->second = parent.append_child("include"), "file", files_.of(include.file));
    }

    /// Makes it if need be. Null, which takes no writing, where an include stands for it.
    pugi::xml_node elementAt(const std::string& path) {
        if (const auto known = elements_.find(path); known != elements_.end())
            return known->second;
        const size_t slash = path.rfind('/');
        pugi::xml_node parent = elementAt(slash == std::string::npos ? "" : path.substr(0, slash));
        if (const ForeignXml::Include* include = includeOver(path)) {
            writeInclude(parent, *include);
            return {};
        }
        const auto step = split(std::string_view(path).substr(slash + 1), ':');
        const pugi::xml_node element = elements_[path] =
            parent.append_child(std::string(step.front()).c_str());
        if (step.front() == "image")
            setAttribute(element, "side", std::string(step.back()));
        return element;
    }

    void writeParameter(const Parameter& parameter) {
        const Value value = node_.settings.get(parameter);
        if (parameter.element == clipPath) {
            int number = 0;
            for (const std::string_view clip : words(std::get<std::string>(value))) {
                const pugi::xml_node element = elementAt(fmt::format("{}:{}", clipPath, number++));
                constexpr std::array names{"start", "end", "length"};
                for (size_t index = 0; index < names.size(); ++index)
                    setAttribute(element, names[index], std::string(words(clip, "-:")[index]));
            }
            return;
        }
        const pugi::xml_node element = elementAt(std::string(elementOf(parameter)));
        if (const auto* vector = std::get_if<glm::dvec3>(&value)) {
            for (int axis = 0; axis < 3; ++axis)
                setAttribute(element, std::string(1, char('x' + axis)), formatNumber((*vector)[axis]));
        } else if (const auto* blob = std::get_if<SharedBlob>(&value); blob && *blob) {
            setAttribute(element, parameter.key, files_.of(**blob));
        } else {
            setAttribute(element, attributeOf(parameter),
                         namesFile(parameter, value) ? files_.of(std::get<std::string>(value))
                                                     : parameter.format(value));
        }
    }

    static inline const ForeignXml none;
    const Project& project_;
    const Node& node_;
    FileSpelling& files_;
    const ForeignXml& foreign_;
    std::vector<const ForeignXml::Include*> includes_; // Those whose content is as it was read.
    std::map<std::string, pugi::xml_node> elements_;
};

} // namespace

std::string formatScene(const Project& project, const Path& file, const Job& job) {
    pugi::xml_document document;
    FileSpelling files(file);
    NodeWriter(project, project.root(), files).writeInto(document);
    TextSink outline;
    document.save(outline, "  ", pugi::format_indent | pugi::format_no_declaration, pugi::encoding_utf8);

    constexpr size_t batch = 256;
    const std::vector<const Node*> nodes = project.children(Id::Root);
    std::vector<TextSink> batches((nodes.size() + batch - 1) / batch);
    std::ignore = parallelFor(int(batches.size()), job, [&](int index) {
        pugi::xml_document part;
        FileSpelling ownFiles = files;
        for (const Node* node : nodes | std::views::drop(index * batch) | std::views::take(batch))
            NodeWriter(project, *node, ownFiles).writeInto(part);
        for (const pugi::xml_node element : part.children())
            element.print(batches[index], "  ", pugi::format_indent, pugi::encoding_utf8, 1);
    });

    std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    if (nodes.empty())
        return text + outline.text;
    const std::string mark = fmt::format("  <{} />", standIn);
    const size_t at = outline.text.find(mark);
    text.reserve(batches.size() * batches.front().text.size() * 11 / 10);
    text.append(outline.text, 0, at);
    for (const TextSink& part : batches)
        text += part.text;
    text.pop_back(); // The outline has that line's end.
    return text.append(outline.text, at + mark.size());
}

} // namespace tilth
