#include "scenefile/NodeReader.h"

#include "base/Text.h"
#include "project/FileReferences.h"
#include "scene/Entity.h"
#include "scenefile/SceneLayout.h"
#include "sensors/Soil.h"

#include <sstream>

namespace tilth {

namespace {

std::string notKnown(std::string_view what, std::string_view holder) {
    return fmt::format("{} in <{}> is not known to this Tilth; it has no effect, and is kept", what, holder);
}

Result<Value> readBlob(const SceneSources& sources, std::string_view reference, const Path& namedIn) {
    const Path relative(reference);
    if (relative.empty())
        return Value(SharedBlob());
    if (relative.is_absolute() || std::ranges::count(relative, "..") > 0)
        return fail("'{}' lies outside the scene's folder", reference);
    const Result<SharedBlob> blob = sources.data(namedIn.parent_path() / relative);
    if (!blob)
        return fail("{}; a scene and its data folder must be moved together", blob.error().message);
    return Value(*blob);
}

} // namespace

const Kind* NodeReader::kindOf(const Piece& piece, const Kind& parent) {
    const NodeKind* rules = findNodeKind(piece.include && piece.name() == "scene" ? "group" : piece.name());
    return rules && rules->mayStandIn(parent) ? rules->kind : nullptr;
}

Result<Node> NodeReader::read(const Piece& piece, const Kind& kind) {
    kind_ = &kind;
    values_.clear();
    clips_.clear();
    seen_.clear();
    foreign_ = {};
    TILTH_CHECK(readElement(piece, {}));
    if (!clips_.empty())
        values_.push_back({kind.find("clips"), fmt::format("{}", fmt::join(clips_, " "))});

    for (const Parameter& parameter : kind.parameters)
        if (!parameter.whenAbsent.empty() && !assigns(values_, parameter.key))
            values_.push_back({&parameter, *parameter.parse(parameter.whenAbsent)});

    Result<Settings> settings = Settings(kind).with(values_);
    if (!settings)
        return settings.error().at(piece.place());
    for (const auto& [parameter, value] : settings->as<Soil>() ? values_ : std::vector<Assignment>{})
        if (settings->get(*parameter) != value && Settings(Soil::custom()).get(*parameter) != value &&
            parameter->choices.empty())
            unknowns_.emplace_back(
                fmt::format("{}=\"{}\" has no effect, since the texture or crop is not custom",
                            parameter->key, parameter->format(value)),
                piece);
    for (ForeignXml::Origin& origin : foreign_.origins)
        origin.text = settings->text(*origin.parameter);
    Node node{piece.xml.attribute("name").as_string(), *std::move(settings)};
    if (foreign_.attributes.size() + foreign_.children.size() + foreign_.includes.size() +
            foreign_.origins.size() >
        0)
        node.foreign = std::make_shared<const ForeignXml>(std::move(foreign_));
    return node;
}

Result<> NodeReader::readElement(const Piece& piece, const std::string& path) {
    if (std::ranges::count(seen_, path) > 0)
        return fail("<{}> is given twice in this {}", piece.name(), kind_->name).at(piece.place());
    if (!liesIn(path, clipPath)) // Clips are numbered, and there may be any number of them.
        seen_.push_back(path);
    if (piece.include) {
        foreign_.includes.push_back({path, piece.file().string()});
        for (const pugi::xml_attribute attribute : piece.include.attributes())
            if (std::string_view(attribute.name()) != "file")
                foreign_.attributes.push_back({"include " + path, attribute.name(), attribute.value()});
        for (const pugi::xml_node child : piece.include.children())
            keepChild("include " + path, child);
    }
    if (const Result<> read = readAttributes(piece, path); !read)
        return read.at(piece.place());

    for (const Piece& child : sources_.children(piece)) {
        if (const std::string inner = pathOfChild(child, path); !inner.empty()) {
            TILTH_CHECK(readElement(child, inner));
        } else if (!path.empty() || !kindOf(child, *kind_)) {
            keepChild(path, child.xml);
            if (child.xml.type() == pugi::node_element)
                unknowns_.emplace_back(notKnown(fmt::format("<{}>", child.name()), piece.name()), child);
        }
    }
    return {};
}

Result<> NodeReader::readAttributes(const Piece& piece, const std::string& path) {
    for (pugi::xml_attribute attribute = piece.xml.first_attribute().next_attribute(); attribute;
         attribute = attribute.next_attribute())
        if (piece.xml.attribute(attribute.name()) != attribute)
            return fail("{}: given twice", attribute.name());
    if (liesIn(path, clipPath))
        return readClip(piece, path);
    if (const Parameter* vector = path.empty() ? nullptr : kind_->find(path);
        vector && vector->holds<glm::dvec3>()) {
        TILTH_TRY(const glm::dvec3 value,
                  readThree(piece, path, {"x", "y", "z"}, glm::dvec3(path == "scale" ? 1 : 0)).at(path));
        values_.push_back({vector, value});
        return {};
    }
    if (path == "animation" && !piece.xml.attribute("index"))
        TILTH_CHECK(readValue(piece, *kind_->find("clip"), "0"));

    for (const pugi::xml_attribute attribute : piece.xml.attributes()) {
        const std::string_view key = attribute.name();
        const auto nested = path.empty() ? kind_->parameters.end()
                                         : std::ranges::find_if(kind_->parameters, [&](const Parameter& row) {
                                               return row.element == path && attributeOf(row) == key;
                                           });
        // On the node's own element, any key may be written as `tilth set` takes it.
        const Parameter* parameter = path.empty()                        ? kind_->find(key)
                                     : nested == kind_->parameters.end() ? nullptr
                                                                         : &*nested;
        const bool isReserved = path.empty() ? key == "name" || (key == "version" && piece.name() == "scene")
                                             : key == "side" && piece.name() == "image";
        if (parameter)
            TILTH_CHECK(readValue(piece, *parameter, attribute.value()).at(key));
        else if (!isReserved)
            keepAttribute(piece, path, attribute);
    }
    return {};
}

Result<> NodeReader::readValue(const Piece& piece, const Parameter& parameter, std::string_view text) {
    if (parameter.element == "animation" && parameter.key == "state" && lowerCase(trim(text)) != "loop")
        text = "once";
    TILTH_TRY(Value value,
              parameter.holds<SharedBlob>() ? readBlob(sources_, text, piece.file()) : parameter.parse(text));
    TILTH_CHECK(parameter.validate(value));
    const bool isFile = namesFile(parameter, value);
    if (isFile)
        value = sources_.find(text, piece).string();
    if (isFile || (parameter.key.ends_with("clip") && value != parameter.initial))
        foreign_.origins.push_back({&parameter, {}, piece.place()});
    values_.push_back({&parameter, std::move(value)});
    return {};
}

Result<glm::dvec3> NodeReader::readThree(const Piece& piece, const std::string& path,
                                         const std::array<std::string_view, 3>& names, glm::dvec3 numbers) {
    for (const pugi::xml_attribute attribute : piece.xml.attributes()) {
        const auto index = std::ranges::find(names, attribute.name()) - names.begin();
        if (index == 3)
            keepAttribute(piece, path, attribute);
        else if (const auto number = parseNumber(attribute.value()))
            numbers[int(index)] = *number;
        else
            return fail("{}: '{:.40}' is not a number", attribute.name(), attribute.value());
    }
    return numbers;
}

Result<> NodeReader::readClip(const Piece& piece, const std::string& path) {
    TILTH_TRY(const glm::dvec3 clip, readThree(piece, path, {"start", "end", "length"}, glm::dvec3(-1)));
    clips_.push_back(fmt::format("{}-{}:{}", clip[0], clip[1], formatNumber(clip[2])));
    if (!parseClips(clips_.back()))
        return fail(
            "a clip needs a start frame, an end frame that is not before it, and a length in milliseconds");
    foreign_.origins.push_back({kind_->find("clips"), {}, piece.place()});
    return {};
}

std::string NodeReader::pathOfChild(const Piece& child, const std::string& parent) const {
    if (child.xml.type() != pugi::node_element)
        return {};
    if (const Parameter* vector = parent.empty() ? kind_->find(child.name()) : nullptr;
        vector && vector->holds<glm::dvec3>())
        return std::string(vector->key);
    const std::string step = child.name() == "image"
                                 ? "image:" + lowerCase(child.xml.attribute("side").value())
                                 : std::string(child.name());
    const std::string direct = parent.empty() ? step : parent + '/' + step;
    std::string found;
    for (const Parameter& parameter : kind_->parameters) {
        const std::string_view element = elementOf(parameter);
        if (liesIn(element, direct))
            return direct == clipPath ? fmt::format("{}:{}", direct, clips_.size()) : direct;
        // Elements that only wrap others may be left out.
        if (const size_t at = element.find('/' + step, parent.size());
            at != std::string::npos && liesIn(element, parent) && element != clipPath &&
            liesIn(element.substr(at + 1), step))
            found = element.substr(0, at + 1 + step.size());
    }
    return found;
}

void NodeReader::keepAttribute(const Piece& piece, const std::string& path, pugi::xml_attribute attribute) {
    foreign_.attributes.push_back({path, attribute.name(), attribute.value()});
    unknowns_.emplace_back(notKnown(attribute.name(), piece.name()), piece);
}

void NodeReader::keepChild(const std::string& path, pugi::xml_node child) {
    std::ostringstream text;
    child.print(text, "", pugi::format_raw);
    foreign_.children.push_back({path, std::string(trim(text.str()))});
}

} // namespace tilth
