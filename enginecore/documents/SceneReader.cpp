#include "documents/SceneXml.h"

#include "base/Limits.h"
#include "base/Text.h"
#include "project/Edits.h"
#include "project/NodeKinds.h"
#include "sensors/Sensor.h"

#include <pugixml.hpp>

#include <map>
#include <set>
#include <sstream>

namespace tilth {
namespace {

class SceneReader {
public:
    SceneReader(std::string_view xml, Path file, Warnings& warnings)
        : xml_(xml), file_(std::move(file)), warnings_(warnings) {}

    Result<Project> read() {
        pugi::xml_document document;
        // As a fragment, so that text outside the root is seen rather than dropped.
        const auto parsed = document.load_buffer(
            xml_.data(), xml_.size(), pugi::parse_default | pugi::parse_comments | pugi::parse_fragment);
        if (!parsed)
            return fail("this is not well-formed XML: {}", lowerCase(parsed.description()))
                .at(placeAt(parsed.offset));
        TILTH_TRY(const pugi::xml_node root, rootOf(document));
        TILTH_CHECK(checkVersion(root).at(placeOf(root)));
        TILTH_CHECK(checkDepth(root, 1));
        TILTH_TRY(Node scene, readNode(root, SceneRoot::kind()));
        scene.id = Id::Root;
        project_.replace(std::move(scene));
        TILTH_CHECK(readChildren(root, Id::Root));
        if (project_.all(Sensor::kind()).size() > limits::sensors)
            return fail("{}: a scene holds at most {} sensors", file_.string(),
                        withThousands(limits::sensors));
        return project_;
    }

private:
    std::string placeAt(std::ptrdiff_t offset) const {
        return fmt::format("{}, line {}", file_.string(), lineAt(xml_, offset));
    }
    std::string placeOf(pugi::xml_node node) const { return placeAt(node.offset_debug()); }

    Result<pugi::xml_node> rootOf(const pugi::xml_document& document) const {
        const pugi::xml_node root = document.document_element();
        if (std::string_view(root.name()) != "scene")
            return fail("{}: this is not a scene, which is XML with <scene> as its root", file_.string());
        for (const pugi::xml_node other : document.children())
            if (other != root && other.type() != pugi::node_comment)
                return fail("this stands outside <scene>; move it inside, or remove it").at(placeOf(other));
        return root;
    }

    static Result<> checkVersion(pugi::xml_node root) {
        const std::string_view text = root.attribute("version").as_string("1");
        const auto version = parseNumber(text);
        if (!version || *version < 1)
            return fail("version: '{}' is not a format version", text);
        if (*version > sceneFormatVersion)
            return fail("the scene is of format version {}, which is newer than the {} that this Tilth "
                        "reads; update Tilth",
                        text, sceneFormatVersion);
        return {};
    }

    Result<> checkDepth(pugi::xml_node element, int depth) const {
        if (depth > limits::xmlDepth)
            return fail("elements are nested deeper than the limit of {} levels", limits::xmlDepth)
                .at(placeOf(element));
        for (const pugi::xml_node child : element.children())
            if (child.type() == pugi::node_element)
                TILTH_CHECK(checkDepth(child, depth + 1));
        return {};
    }

    /// Once for each name, so that a large file gives few warnings.
    void warnOfUnknown(pugi::xml_node element, const std::string& what) {
        if (warnedOf_.insert(what).second)
            warnings_.push_back(fmt::format(
                "{}: {} is not known to this Tilth; it has no effect, and is kept", placeOf(element), what));
    }

    static const NodeKind* childKind(pugi::xml_node element, const Kind& parent) {
        const NodeKind* rules = findNodeKind(element.name());
        return rules && rules->parent == &parent ? rules : nullptr;
    }

    Result<Value> readBlob(std::string_view reference) const {
        const Path relative(reference);
        if (relative.empty())
            return Value(SharedBlob());
        if (relative.is_absolute() || std::ranges::count(relative, "..") > 0)
            return fail("'{}' lies outside the scene's folder", reference);
        Result<std::string> bytes = readFile(file_.parent_path() / relative);
        if (!bytes)
            return fail("{}; a scene and its data folder must be moved together", bytes.error().message);
        return Value(makeBlob(*std::move(bytes), extensionOf(relative)));
    }

    Result<Value> readVector(pugi::xml_node element, ForeignXml& foreign) {
        glm::dvec3 vector{};
        for (const pugi::xml_attribute attribute : element.attributes()) {
            const std::string_view name = attribute.name();
            if (name.size() != 1 || name[0] < 'x' || name[0] > 'z') {
                foreign.attributes.push_back({element.name(), attribute.name(), attribute.value()});
                warnOfUnknown(element, fmt::format("{} in <{}>", name, element.name()));
            } else if (const auto number = parseNumber(attribute.value())) {
                vector[name[0] - 'x'] = *number;
            } else {
                return fail("{}: '{:.40}' is not a number", name, attribute.value());
            }
        }
        return Value(vector);
    }

    Result<> readAttributes(pugi::xml_node element, const Kind& kind, std::vector<Assignment>& values,
                            ForeignXml& foreign) {
        const std::string_view reserved = &kind == &SceneRoot::kind() ? "version" : "name";
        std::set<std::string_view> seen;
        for (const pugi::xml_attribute attribute : element.attributes()) {
            const std::string_view key = attribute.name();
            if (!seen.insert(key).second)
                return fail("{}: given twice", key);
            if (const Parameter* parameter = kind.find(key)) {
                TILTH_TRY(Value value, (parameter->holds<SharedBlob>() ? readBlob(attribute.value())
                                                                       : parameter->parse(attribute.value()))
                                           .at(key));
                values.push_back({parameter, std::move(value)});
            } else if (key != reserved) {
                foreign.attributes.push_back({"", attribute.name(), attribute.value()});
                warnOfUnknown(element, fmt::format("{} in <{}>", key, kind.name));
            }
        }
        return {};
    }

    /// The element's own parameters and foreign content, without the nodes in it.
    Result<Node> readNode(pugi::xml_node element, const Kind& kind) {
        std::vector<Assignment> values;
        ForeignXml foreign;
        if (const Result<> read = readAttributes(element, kind, values, foreign); !read)
            return read.error().at(placeOf(element));
        for (const pugi::xml_node child : element.children()) {
            if (const Parameter* parameter = kind.find(child.name());
                parameter && parameter->holds<glm::dvec3>()) {
                Result<Value> vector = readVector(child, foreign);
                if (!vector)
                    return vector.error().at(child.name()).at(placeOf(child));
                values.push_back({parameter, *std::move(vector)});
            } else if (!childKind(child, kind)) {
                std::ostringstream text;
                child.print(text, "", pugi::format_raw);
                foreign.children.emplace_back(trim(text.str()));
                if (child.type() == pugi::node_element)
                    warnOfUnknown(child, fmt::format("<{}> in <{}>", child.name(), kind.name));
            }
        }
        const Result<Settings> settings = Settings(kind).with(values);
        if (!settings)
            return settings.error().at(placeOf(element));
        Node node{element.attribute("name").as_string(), *settings};
        if (!foreign.attributes.empty() || !foreign.children.empty())
            node.foreign = std::make_shared<const ForeignXml>(std::move(foreign));
        return node;
    }

    Result<> readChildren(pugi::xml_node element, Id parent) {
        const Kind& parentKind = project_.find(parent)->kind();
        std::map<const Kind*, int> unnamed;
        for (const pugi::xml_node child : element.children()) {
            const NodeKind* rules = childKind(child, parentKind);
            if (!rules)
                continue;
            TILTH_TRY(Node node, readNode(child, *rules->kind));
            node.parent = parent;
            if (node.name.empty()) {
                const int number = ++unnamed[rules->kind];
                node.name = number == 1 ? child.name() : fmt::format("{}-{}", child.name(), number);
            }
            Result<Project> added = addNode(project_, std::move(node));
            if (!added)
                return added.error().at(placeOf(child));
            project_ = *std::move(added);
            TILTH_CHECK(readChildren(child, project_.newest()));
        }
        return {};
    }

    std::string_view xml_;
    Path file_;
    Warnings& warnings_;
    std::set<std::string> warnedOf_;
    Project project_;
};

} // namespace

Result<Project> parseScene(std::string_view xml, const Path& file, Warnings& warnings) {
    return SceneReader(xml, file, warnings).read();
}

} // namespace tilth
