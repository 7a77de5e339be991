#include "base/Parallel.h"
#include "base/Text.h"
#include "project/Edits.h"
#include "scenefile/NodeReader.h"
#include "scenefile/SceneLayout.h"
#include "scenefile/SceneXml.h"
#include "sensors/Sensor.h"

#include <ranges>

namespace tilth {

namespace {

class SceneReader {
public:
    using Piece = SceneSources::Piece;

    SceneReader(SceneRoot surroundings, Job job)
        : job_(std::move(job)), surroundings_(std::move(surroundings)), sources_(surroundings_.folders) {}

    Result<Project> read(std::string_view xml, const Path& file, Warnings& warnings) {
        TILTH_TRY(const Piece root, sources_.open(xml, file));
        if (root.name() != "scene")
            return fail("{}: this is not a scene, which is XML with <scene> as its root", file.string());
        TILTH_CHECK(list({root, &SceneRoot::kind()}, 0));
        TILTH_TRY(std::vector<Node> nodes, readListed(warnings));
        nodes.front() = {"scene", surroundings_, nodes.front().foreign};
        Project project(std::move(nodes));
        if (project.all(Sensor::kind()).size() > limits::sensors)
            return fail("{}: a scene holds at most {} sensors", file.string(),
                        withThousands(limits::sensors));
        return withIncludesSealed(std::move(project));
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
    Result<std::vector<Node>> readListed(Warnings& warnings) const {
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
        std::vector<Node> nodes;
        nodes.reserve(listed_.size());
        std::set<std::string_view> told; // Once for each name, so that a large file gives few warnings.
        for (Batch& batch : batches) {
            for (const auto& [what, piece] : batch.unknowns)
                if (told.insert(what).second)
                    warnings.push_back(fmt::format("{}: {}", piece.place(), what));
            if (batch.error)
                return *batch.error;
            std::ranges::move(batch.nodes, std::back_inserter(nodes));
        }
        return nodes;
    }

    /// Notes what each include stands for, by which a save can tell whether that was edited.
    static Project withIncludesSealed(Project project) {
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

    Job job_;
    SceneRoot surroundings_;
    SceneSources sources_;
    std::vector<Listed> listed_;
    std::set<const Kind*> kinds_;
};

} // namespace

Result<Project> parseScene(std::string_view xml, const Path& file, Warnings& warnings, const Job& job) {
    TILTH_TRY(SceneRoot surroundings, file.empty() ? SceneRoot{} : surroundingsOf(file));
    return SceneReader(std::move(surroundings), job).read(xml, file, warnings);
}

} // namespace tilth
