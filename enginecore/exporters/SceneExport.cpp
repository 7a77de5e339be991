#include "exporters/SceneExport.h"

#include "base/Installation.h"
#include "base/Resources.h"
#include "base/Text.h"
#include "evaluation/ScatterInstances.h"
#include "io/Csv.h"
#include "project/FileReferences.h"
#include "project/SavedCamera.h"
#include "project/SceneGraph.h"
#include "scene/Light.h"
#include "scene/Scatter.h"
#include "scenefile/Presets.h"
#include "scenefile/SceneFile.h"

#include <tuple>

namespace tilth {

namespace {

class NodeExporter {
public:
    NodeExporter(GltfScene& scene, const SceneInstances& instances) : scene_(scene), instances_(instances) {}

    void addChildren(Id parent, int parentItem) {
        for (const Node* node : instances_.project().children(parent))
            if (const Placement* place = placementOf(*node); place && !place->hidden) {
                const int item = int(scene_.items.size());
                scene_.items.push_back({node->name, parentItem, place->position,
                                        rotationFromDegrees(place->rotation), place->scale});
                describe(*node, item);
                addChildren(node->id, item);
            }
    }

    void addScatter(const Node& node, const Objects& objects) {
        const int holder = int(scene_.items.size());
        scene_.items.push_back({node.name});
        for (size_t number = 0; const Object& object : objects.all())
            scene_.items.push_back({fmt::format("{}-{}", node.name, ++number), holder, object.transform[3],
                                    rotationOf(object.transform),
                                    glm::dvec3(glm::length(object.transform[0])),
                                    shapeOf(*instances_.entity(node.id),
                                            {.model = node.as<Scatter>()->model, .colour = object.tint})});
        triangles_ += objects.triangles();
    }

    size_t triangles() const { return triangles_; }

private:
    void describe(const Node& node, int index) {
        GltfScene::Item& item = scene_.items[index];
        if (const auto* camera = node.as<SavedCamera>())
            item.lens = {camera->fieldOfView, camera->orthoHeight};
        if (const auto* light = node.as<Light>()) {
            constexpr double luxPerUnit = 683; // What engines turn back into an energy of 1.
            const double range = light->type == Light::Type::Omni ? light->range : 0;
            item.glow = {toLinear(light->colour),
                         light->intensity * luxPerUnit * (range > 0 ? range * range / 25 : 1), range};
        }
        const ResolvedEntity* resolved = instances_.entity(node.id);
        if (!resolved || !resolved->model || resolved->model->isPlaceholder ||
            resolved->model->atRest->triangles() == 0)
            return;
        const Entity& entity = *node.as<Entity>();
        const int shape = shapeOf(*resolved, entity);
        triangles_ += resolved->model->atRest->triangles();
        if (entity.meshScale() != glm::dvec3(1) &&
            std::ranges::any_of(instances_.project().children(node.id),
                                [](const Node* child) { return placementOf(*child); })) {
            scene_.items.push_back(
                {.name = node.name + " mesh", .parent = index, .scale = entity.meshScale(), .shape = shape});
        } else {
            item.scale *= entity.meshScale();
            item.shape = shape;
        }
    }

    int shapeOf(const ResolvedEntity& resolved, const Entity& entity) {
        const Asset& asset = resolved.model->asset;
        const ClipMix mix = clipsAt(entity, 0);
        std::shared_ptr<const Mesh>& mesh = meshes_[{&asset, entity.clips, mix}];
        if (!mesh)
            mesh = std::make_shared<const Mesh>(posedMesh(asset, mix.pose(asset, resolved.clips())));
        const auto [known, isNew] = shapes_.try_emplace(
            {mesh.get(), resolved.material.get(), formatColour(entity.colour)}, int(scene_.shapes.size()));
        if (isNew) {
            GltfScene::Shape& shape = scene_.shapes.emplace_back(Path(entity.modelName()).stem().string(),
                                                                 mesh, resolved.model->atRest->surfaces());
            for (Surface& surface : shape.surfaces) {
                if (resolved.material)
                    surface.material = *resolved.material;
                surface.material.diffuse *= toLinear(entity.colour);
            }
        }
        return known->second;
    }

    GltfScene& scene_;
    const SceneInstances& instances_;
    size_t triangles_ = 0;
    std::map<std::tuple<const Asset*, std::string, ClipMix>, std::shared_ptr<const Mesh>> meshes_;
    std::map<std::tuple<const Mesh*, const Material*, std::string>, int> shapes_;
};

Project withoutIncludes(Project project) {
    for (const Project before = project; const Node* node : before.all())
        if (node->foreign && !node->foreign->includes.empty()) {
            Node copy = *node;
            copy.foreign = std::make_shared<const ForeignXml>(
                ForeignXml{node->foreign->attributes, node->foreign->children});
            project.replace(std::move(copy));
        }
    return project;
}

} // namespace

Result<size_t> addSceneNodes(GltfScene& scene, const Query& query, Warnings& warnings) {
    TILTH_TRY(const auto instances, instancesOf(query));
    warnings += instances->warnings();
    NodeExporter exporter(scene, *instances);
    exporter.addChildren(Id::Root, -1);
    TILTH_TRY(const auto scatters, scatterOf(query, *instances));
    for (const auto& scatter : scatters)
        if (!instances->entity(scatter->id)->model->isPlaceholder) {
            exporter.addScatter(*query.project.find(scatter->id), *scatter->objects);
            warnings += scatter->warnings;
        }
    return exporter.triangles();
}

Result<> exportScatter(const Query& query, const ExportRequest& request, OutputSet& output,
                       ExportReport& report) {
    TILTH_TRY(const auto instances, instancesOf(query));
    report.warnings += instances->warnings();
    TILTH_TRY(const auto scatters, scatterOf(query, *instances));
    if (scatters.empty())
        return fail("the scene has no visible scatter on a terrain");
    std::string table = "layer,model,x,y,z,qx,qy,qz,qw,scale\n";
    for (const auto& scatter : scatters) {
        const Node& node = *query.project.find(scatter->id);
        const std::string names = csvText(node.name) + ',' + csvText(node.as<Scatter>()->model);
        for (const Object& object : scatter->objects->all()) {
            const glm::vec3 place = object.transform[3];
            const glm::dquat turn = rotationOf(object.transform);
            table += fmt::format("{},{},{},{},{:.6f},{:.6f},{:.6f},{:.6f},{:.6g}\n", names, place.x, place.y,
                                 place.z, turn.x, turn.y, turn.z, turn.w, glm::length(object.transform[0]));
        }
        report.warnings += scatter->warnings;
    }
    return output.add(request.file, table);
}

Result<> exportGathered(const Query& query, const ExportRequest& request, OutputSet& output,
                        ExportReport& report) {
    const Project& project = query.project;
    const Path& file = request.file;
    TILTH_TRY(const auto instances, instancesOf(query));
    report.warnings += instances->warnings();
    std::map<Path, std::vector<std::string>> companions;
    for (const Node* node : project.all())
        if (const ResolvedEntity* resolved = instances->entity(node->id); resolved && resolved->model)
            companions.try_emplace(node->settings.text(*node->kind().find("model")), resolved->model->files);

    // Each gets a folder of its own, since a model finds its textures by names that others may share.
    const Path data = findFile(file.stem().string() + ".data", {file.parent_path()});
    std::map<Path, Path> moved;
    std::map<Path, Path> sources;
    std::set<Path> folders;
    const Project gathered = withFilesChanged(withoutIncludes(project), [&](const Path& source) {
        if (!readableSize(source))
            return source;
        const auto [entry, isNew] = moved.try_emplace(source);
        if (!isNew)
            return entry->second;
        const std::string name = asFileName(source.stem().string());
        Path folder = data / name;
        for (int number = 2; !folders.insert(folder).second; ++number)
            folder = data / fmt::format("{}-{}", name, number);
        for (const Path other : companions[source]) {
            const Path within = other.lexically_normal().lexically_relative(source.parent_path());
            sources[folder / (within.empty() || *within.begin() == ".." ? other.filename() : within)] = other;
        }
        sources[folder / source.filename()] = source;
        return entry->second = folder / source.filename();
    });

    for (const auto& [target, source] : sources) {
        TILTH_CHECK(query.job.proceed());
        Path folder = data.parent_path();
        for (const Path& step : target.parent_path().lexically_relative(folder))
            TILTH_CHECK(output.addFolder(folder /= step));
        if (std::error_code error; std::filesystem::is_symlink(target, error))
            return fail("{}: it is a symbolic link, and Tilth writes no data through one", target.string());
        TILTH_TRY(const std::string bytes, readFile(source));
        TILTH_CHECK(output.add(target, bytes));
    }
    return addScene(output, gathered, file, query.job);
}

Result<Path> savePreset(const Query& query, std::string_view name, Warnings& warnings) {
    if (trim(name).empty() || resources().contains(fmt::format("presets/{}.xml", name)))
        return fail("a preset needs a name that is not a built-in one's");
    std::error_code reportedBySaving;
    std::filesystem::create_directories(userFolder() / "presets", reportedBySaving);
    TILTH_TRY(const ExportReport report, exportProject(query, {ownPreset(name)}));
    warnings += report.warnings;
    return ownPreset(name);
}

} // namespace tilth
