#include "scenefile/SceneSources.h"

#include "base/Text.h"
#include "project/FileReferences.h"

#include <array>

namespace tilth {

namespace {

std::string placeIn(const SceneSources::Source& source, std::ptrdiff_t offset) {
    return fmt::format("{}, line {}", source.file.string(),
                       std::ranges::lower_bound(source.lineEnds, offset) - source.lineEnds.begin() + 1 +
                           source.linesBefore);
}

Path identityOf(const Path& file) {
    std::error_code unreadable;
    const Path real = std::filesystem::weakly_canonical(file, unreadable);
    return unreadable ? file : real;
}

/// Besides nodes. What stands in an unknown element is kept as text, includes too.
bool wrapsIncludes(std::string_view name) {
    return name == "model" || name == "geometry" || name == "mesh" || name == "skybox";
}

Error tooDeep() {
    return fail("elements are nested deeper than the limit of {} levels", limits::xmlDepth);
}
Error includesTooDeep() {
    return fail("includes are nested deeper than the limit of {} levels", limits::includeDepth);
}

} // namespace

const Path& SceneSources::Piece::file() const {
    return source->file;
}

std::string SceneSources::Piece::place() const {
    return placeIn(*source, xml.offset_debug());
}

Result<SceneSources::Piece> SceneSources::open(std::string_view xml, const Path& file,
                                               std::ptrdiff_t linesBefore) {
    sources_[identityOf(file)].linesBefore = linesBefore;
    TILTH_TRY(const Source* source, parse(xml, file));
    return Piece{source->document.document_element(), source};
}

Result<const SceneSources::Source*> SceneSources::parse(std::string_view xml, const Path& file) {
    Source& source = sources_[identityOf(file)];
    source.file = file;
    std::string& text = source.text = xmlToUtf8(xml);
    for (size_t end = text.find('\n'); end != std::string::npos; end = text.find('\n', end + 1))
        source.lineEnds.push_back(std::ptrdiff_t(end));

    // As a fragment, so that text outside the root is seen rather than dropped.
    const auto parsed = source.document.load_buffer_inplace(
        text.data(), text.size() + 1, pugi::parse_default | pugi::parse_comments | pugi::parse_fragment,
        pugi::encoding_utf8);
    if (!parsed)
        return fail("this is not well-formed XML: {}", lowerCase(parsed.description()))
            .at(placeIn(source, parsed.offset));
    const pugi::xml_node root = source.document.document_element();
    if (!root)
        return fail("{}: this is not a scene or a part of one, since it holds no XML element", file.string());
    for (const pugi::xml_node other : source.document.children())
        if (other != root && other.type() != pugi::node_comment)
            return fail("this stands outside <{}>; move it inside, or remove it", root.name())
                .at(placeIn(source, other.offset_debug()));

    opening_.push_back(file.filename().string());
    TILTH_TRY(source.measure, measure({root, &source}, 1, true));
    opening_.pop_back();
    return &source;
}

Result<SceneSources::Source::Measure> SceneSources::measure(const Piece& piece, int depth,
                                                            bool followsIncludes) {
    if (depth > limits::xmlDepth)
        return tooDeep().at(piece.place());
    const std::string_view name = piece.name();
    Source::Measure total{1, 0, findNodeKind(name) || name == "scene" ? 1U : 0U};
    const bool followsInChildren = followsIncludes && (total.nodes > 0 || wrapsIncludes(name));
    for (pugi::xml_node child = piece.xml.first_child(); child; child = child.next_sibling())
        if (child.type() == pugi::node_element) {
            TILTH_TRY(const Source::Measure part,
                      measure({child, piece.source}, depth + 1, followsInChildren));
            total = {std::max(total.depth, part.depth + 1), std::max(total.includeDepth, part.includeDepth),
                     total.nodes + part.nodes, total.includedBytes + part.includedBytes};
        }
    if (followsIncludes && name == "include") {
        TILTH_TRY(total, follow(piece));
    }
    if (depth + total.depth - 1 > limits::xmlDepth)
        return tooDeep().at(piece.place());
    if (total.nodes > limits::nodes + 1)
        return fail("a scene holds at most {} nodes", withThousands(limits::nodes)).at(piece.place());
    if (total.includedBytes > size_t(limits::includedMebibytes) << 20)
        return fail("the includes add up to more than the limit of {} MiB", limits::includedMebibytes)
            .at(piece.place());
    return total;
}

Result<SceneSources::Source::Measure> SceneSources::follow(const Piece& include) {
    const std::string_view name = include.xml.attribute("file").value();
    if (name.empty())
        return fail("<include> needs a file").at(include.place());
    const Path file = find(name, include);
    const auto known = sources_.find(identityOf(file));
    const Source* source = known == sources_.end() ? nullptr : &known->second;
    if (source && !source->measure)
        return fail("the includes form a cycle: {} -> {}", fmt::join(opening_, " -> "), name)
            .at(include.place());
    if (opening_.size() > limits::includeDepth)
        return includesTooDeep().at(include.place());
    if (!source) {
        TILTH_TRY(const std::string xml, readFile(file).at("include").at(include.place()));
        TILTH_TRY(source, parse(xml, file));
    }
    included_[include.xml] = source;
    Source::Measure measure = *source->measure;
    measure.includedBytes += source->text.size();
    if (++measure.includeDepth > limits::includeDepth)
        return includesTooDeep().at(include.place());
    return measure;
}

std::vector<SceneSources::Piece> SceneSources::children(const Piece& parent) const {
    std::vector<Piece> pieces;
    for (pugi::xml_node child = parent.xml.first_child(); child; child = child.next_sibling()) {
        Piece piece{child, parent.source};
        for (auto found = included_.find(child); found != included_.end(); found = included_.find(piece.xml))
            piece = {found->second->document.document_element(), found->second, child};
        pieces.push_back(piece);
    }
    return pieces;
}

Path SceneSources::find(std::string_view name, const Piece& namedIn) const {
    std::vector<Path> folders{namedIn.file().parent_path()};
    folders.insert(folders.end(), folders_.begin(), folders_.end());
    return findFile(name, folders);
}

Result<SharedBlob> SceneSources::data(const Path& file) const {
    const std::scoped_lock lock(data_->mutex);
    SharedBlob& blob = data_->blobs[identityOf(file)];
    if (!blob) {
        TILTH_TRY(std::string bytes, readFile(file));
        blob = makeBlob(std::move(bytes), extensionOf(file));
    }
    return blob;
}

Result<SceneRoot> surroundingsOf(const Path& scene) {
    const Path file = scene.parent_path() / "engine.xml";
    SceneRoot root{{findFile("engine.xml", {scene.parent_path()}).parent_path()}};
    if (scene.filename() == "engine.xml" || !readableSize(file))
        return root;
    SceneSources sources;
    TILTH_TRY(const std::string xml, readFile(file));
    TILTH_TRY(const SceneSources::Piece engine, sources.open(xml, file));
    for (const SceneSources::Piece& piece : sources.children(engine)) {
        if (piece.name() == "resource")
            root.folders.push_back(
                findFile(Path(piece.xml.attribute("path").value()) / "", {root.folders.front()})
                    .parent_path());
        if (piece.name() != "display")
            continue;
        for (const auto& [key, side] :
             {std::pair{"xres", &root.pictureSize.x}, {"yres", &root.pictureSize.y}})
            if (const pugi::xml_attribute given = piece.xml.attribute(key)) {
                const double pixels = parseNumber(given.value()).value_or(0);
                if (pixels < 1 || pixels > 1e6)
                    return fail("{}: '{:.40}' is not a number of pixels", key, given.value())
                        .at(piece.place());
                *side = int(pixels);
            }
    }
    return root;
}

} // namespace tilth
