#include "scenefile/SceneReader.h"
#include "base/Parallel.h"
#include "base/Text.h"
#include "io/Files.h"
#include "project/Edits.h"
#include "scenefile/NodeReader.h"
#include "scenefile/SceneLayout.h"
#include "scenefile/SceneXml.h"
#include "sensors/Sensor.h"

#include <fstream>
#include <ranges>

namespace tilth {

namespace {

class SceneReader {
public:
    using Piece = SceneSources::Piece;

    SceneReader(const SceneSources& sources, Job job) : job_(std::move(job)), sources_(sources) {}

    Result<ReadNodes> read(const Piece& root) {
        if (root.name() != "scene")
            return fail("{}: this is not a scene, which is XML with <scene> as its root",
                        root.file().string());
        TILTH_CHECK(list({root, &SceneRoot::kind()}, 0));
        return readListed();
    }

private:
    struct Listed {
        Piece piece;
        const Kind* kind;
        Id parent = Id::None;
        int unnamed = 0; ///< Its number among its parent's nameless nodes of that kind.
    };

    static Result<> checkVersion(const Piece& scene) {
        const std::string_view text = scene.xml.attribute("version").as_string("1");
        const auto version = parseNumber(text);
        if (!version || *version < 1)
            return fail("version: '{}' is not a format version", text).at(scene.place());
        if (*version > sceneFormatVersion)
            return fail("the scene is of format version {}, which is newer than the {} that this Tilth "
                        "reads; update Tilth",
                        text, sceneFormatVersion)
                .at(scene.place());
        return {};
    }

    /// Notes a node and all that it holds, in the order of their ids.
    Result<> list(const Listed& node, int depth) {
        TILTH_CHECK(job_.proceed());
        if (node.piece.name() == "scene")
            TILTH_CHECK(checkVersion(node.piece));
        for (const Result<>& rule :
             {checkDepth(depth), checkSingle(*node.kind, !kinds_.insert(node.kind).second)})
            if (!rule)
                return rule.at(node.piece.place());
        listed_.push_back(node);
        const Id id{listed_.size()};
        std::map<const Kind*, int> unnamed;
        for (const Piece& child : sources_.children(node.piece))
            if (const Kind* kind = NodeReader::kindOf(child, *node.kind)) {
                const bool hasName = *child.xml.attribute("name").value() != 0;
                TILTH_CHECK(list({child, kind, id, hasName ? 0 : ++unnamed[kind]}, depth + 1));
            }
        return {};
    }

    static Result<Node> readNode(NodeReader& reader, const Listed& listed) {
        TILTH_TRY(Node node, reader.read(listed.piece, *listed.kind));
        node.parent = listed.parent;
        if (listed.unnamed > 0)
            node.name = listed.unnamed == 1 ? std::string(listed.kind->name)
                                            : fmt::format("{}-{}", listed.kind->name, listed.unnamed);
        if (const Result<> valid = checkName(node.name); !valid && listed.parent != Id::None)
            return valid.error().at(listed.piece.place());
        return node;
    }

    /// On all threads, with the error and the warnings that reading in order would give.
    Result<ReadNodes> readListed() const {
        struct Batch {
            std::vector<Node> nodes;
            NodeReader::Unknowns unknowns;
            std::optional<Error> error;
        };
        constexpr size_t batchSize = 512;
        std::vector<Batch> batches((listed_.size() + batchSize - 1) / batchSize);
        TILTH_CHECK(parallelFor(int(batches.size()), job_, [&](int number) {
            Batch& batch = batches[number];
            NodeReader reader(sources_, batch.unknowns);
            for (const Listed& listed :
                 listed_ | std::views::drop(number * batchSize) | std::views::take(batchSize)) {
                Result<Node> node = readNode(reader, listed);
                if (!node) {
                    batch.error = node.error();
                    return;
                }
                batch.nodes.push_back(*std::move(node));
            }
        }));
        ReadNodes read{.numbersTopLevel = std::ranges::any_of(listed_, [](const Listed& each) {
                           return each.unnamed > 0 && each.parent == Id::Root;
                       })};
        read.nodes.reserve(listed_.size());
        std::set<std::string_view> told;
        for (Batch& batch : batches) {
            for (const auto& [what, piece] : batch.unknowns)
                if (told.insert(what).second)
                    read.unknowns.emplace_back(what, piece.place());
            if (batch.error)
                return *batch.error;
            std::ranges::move(batch.nodes, std::back_inserter(read.nodes));
        }
        return read;
    }

    Job job_;
    const SceneSources& sources_;
    std::vector<Listed> listed_;
    std::set<const Kind*> kinds_;
};

/// Notes what each include stands for, by which a save can tell whether that was edited.
Project withIncludesSealed(Project project) {
    for (const Project before = project; const Node* node : before.all())
        if (node->foreign && !node->foreign->includes.empty()) {
            ForeignXml foreign = *node->foreign;
            for (ForeignXml::Include& include : foreign.includes)
                include.digest = digestOfPart(before, *node, include.element);
            Node sealed = *node;
            sealed.foreign = std::make_shared<const ForeignXml>(std::move(foreign));
            project.replace(std::move(sealed));
        }
    return project;
}

Result<ReadNodes> readWhole(std::string_view xml, const Path& file, const SceneRoot& surroundings,
                            const Job& job) {
    SceneSources sources(surroundings.folders);
    TILTH_TRY(const SceneSources::Piece root, sources.open(xml, file));
    return readNodes(sources, root, job);
}

Result<Project> projectOf(ReadNodes read, const Path& file, const SceneRoot& surroundings,
                          Warnings& warnings) {
    std::set<std::string_view> told; // Once for each name, so that a large file gives few warnings.
    for (const auto& [what, place] : read.unknowns)
        if (told.insert(what).second)
            warnings.push_back(fmt::format("{}: {}", place, what));
    read.nodes.front() = {"scene", surroundings, read.nodes.front().foreign};
    Project project(std::move(read.nodes));
    if (project.all(Sensor::kind()).size() > limits::sensors)
        return fail("{}: a scene holds at most {} sensors", file.string(), withThousands(limits::sensors));
    return withIncludesSealed(std::move(project));
}

} // namespace

Result<ReadNodes> readNodes(const SceneSources& sources, const SceneSources::Piece& root, const Job& job) {
    return SceneReader(sources, job).read(root);
}

Result<Project> parseScene(std::string xml, const Path& file, Warnings& warnings, const Job& job) {
    TILTH_TRY(const SceneRoot surroundings, file.empty() ? SceneRoot{} : surroundingsOf(file));
    TILTH_TRY(ReadNodes read, readWhole(xml, file, surroundings, job));
    std::string().swap(xml); // It is as large as the indices that are made next.
    return projectOf(std::move(read), file, surroundings, warnings);
}

Result<Project> readScene(const Path& file, const Path& realFile, Warnings& warnings, const Job& job) {
    TILTH_CHECK(readableSize(file));
    TILTH_TRY(const SceneRoot surroundings, surroundingsOf(realFile));
    std::ifstream stream(file, std::ios::binary);
    if (std::optional<ReadNodes> read = readNodesInParts(stream, realFile, surroundings, job))
        return projectOf(*std::move(read), realFile, surroundings, warnings);
    TILTH_CHECK(job.proceed());
    TILTH_TRY(std::string xml, readFile(file));
    return parseScene(std::move(xml), realFile, warnings, job);
}

} // namespace tilth
