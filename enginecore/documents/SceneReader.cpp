#include "base/Limits.h"
#include "base/Parallel.h"
#include "base/Text.h"
#include "documents/NodeReader.h"
#include "documents/SceneLayout.h"
#include "documents/SceneXml.h"
#include "project/Edits.h"
#include "sensors/Sensor.h"

namespace tilth {

namespace {

class SceneReader {
public:
    using Piece = SceneSources::Piece;

    SceneReader(SceneRoot surroundings, Warnings& warnings)
        : surroundings_(std::move(surroundings)),
          sources_(surroundings_.folders),
          nodes_(sources_, warnings) {}

    Result<Project> read(std::string_view xml, const Path& file) {
        TILTH_TRY(const Piece root, sources_.open(xml, file));
        if (root.name() != "scene")
            return fail("{}: this is not a scene, which is XML with <scene> as its root", file.string());
        TILTH_CHECK(checkVersion(root));
        TILTH_TRY(Node scene, nodes_.read(root, SceneRoot::kind()));
        project_.replace({"scene", surroundings_, scene.foreign, Id::Root});
        TILTH_CHECK(readChildren(root, Id::Root));
        if (project_.all(Sensor::kind()).size() > limits::sensors)
            return fail("{}: a scene holds at most {} sensors", file.string(),
                        withThousands(limits::sensors));
        return project_;
    }

private:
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

    /// Of many nodes side by side, those that give no warning are read on all threads. The rest are left, to
    /// be read in order.
    std::vector<std::optional<Node>> readAhead(const std::vector<Piece>& pieces, const Kind& parent) const {
        constexpr size_t batch = 512;
        std::vector<std::optional<Node>> nodes(pieces.size());
        if (pieces.size() > batch)
            parallelFor(int(pieces.size() / batch), [&](int number) {
                Warnings warnings;
                NodeReader reader(sources_, warnings);
                for (size_t index = number * batch; index < (number + 1) * batch && warnings.empty(); ++index)
                    if (const Kind* kind = NodeReader::kindOf(pieces[index], parent))
                        if (Result<Node> node = reader.read(pieces[index], *kind); node && warnings.empty())
                            nodes[index] = *std::move(node);
            });
        return nodes;
    }

    Result<> readChildren(const Piece& holder, Id parent) {
        const Kind& parentKind = project_.find(parent)->kind();
        std::map<const Kind*, int> unnamed;
        const std::vector<Piece> pieces = sources_.children(holder);
        std::vector<std::optional<Node>> ready = readAhead(pieces, parentKind);
        for (size_t index = 0; index < pieces.size(); ++index) {
            const Piece& child = pieces[index];
            const Kind* kind = NodeReader::kindOf(child, parentKind);
            if (!kind)
                continue;
            if (child.name() == "scene")
                TILTH_CHECK(checkVersion(child));
            TILTH_TRY(Node node, ready[index] ? *std::move(ready[index]) : nodes_.read(child, *kind));
            node.parent = parent;
            if (node.name.empty()) {
                const int number = ++unnamed[kind];
                node.name = number == 1 ? std::string(kind->name) : fmt::format("{}-{}", kind->name, number);
            }
            Result<Project> added = addNode(std::move(project_), std::move(node));
            if (!added)
                return added.error().at(child.place());
            project_ = *std::move(added);
            const Id id = project_.newest();
            TILTH_CHECK(readChildren(child, id));
            sealIncludes(*project_.find(id));
        }
        return {};
    }

    void sealIncludes(Node node) {
        if (!node.foreign || node.foreign->includes.empty())
            return;
        ForeignXml foreign = *node.foreign;
        for (ForeignXml::Include& include : foreign.includes)
            include.digest = digestOfPart(project_, node, include.element);
        node.foreign = std::make_shared<const ForeignXml>(std::move(foreign));
        project_.replace(std::move(node));
    }

    SceneRoot surroundings_;
    SceneSources sources_;
    NodeReader nodes_;
    Project project_;
};

} // namespace

Result<Project> parseScene(std::string_view xml, const Path& file, Warnings& warnings) {
    TILTH_TRY(SceneRoot surroundings, file.empty() ? SceneRoot{} : surroundingsOf(file));
    return SceneReader(std::move(surroundings), warnings).read(xml, file);
}

} // namespace tilth
