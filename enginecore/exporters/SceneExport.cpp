#include "exporters/SceneExport.h"

#include "base/Installation.h"
#include "base/Resources.h"
#include "base/Text.h"
#include "evaluation/MaterialFolder.h"
#include "evaluation/ScatterInstances.h"
#include "io/Csv.h"
#include "nature/Scatter.h"
#include "project/FileReferences.h"
#include "project/SavedCamera.h"
#include "project/SceneGraph.h"
#include "scene/Light.h"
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

    void addScatter(const Node& node, const ScatterInstances& scatter) {
        const int holder = int(scene_.items.size());
        scene_.items.push_back({node.name});
        for (size_t number = 0; const auto& tile : scatter.planting->tiles())
            for (const Plant& plant : tile->plants) {
                const auto& [name, stored] = scatter.models[plant.form()];
                if (stored->isPlaceholder || stored->atRest->triangles() == 0)
                    continue;
                scene_.items.push_back({fmt::format("{}-{}", node.name, ++number), holder, plant.position,
                                        glm::normalize(glm::dquat(plant.rotation)), glm::dvec3(plant.scale),
                                        shapeOf({.model = stored}, {.model = name, .colour = plant.tint})});
                triangles_ += stored->atRest->triangles();
            }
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

Result<std::vector<ScatterInstances>> exportedScatterOf(const Query& query, const SceneInstances& instances,
                                                        Warnings& warnings) {
    TILTH_TRY(std::vector<ScatterInstances> scatters, scatterOf(query, instances, warnings));
    std::vector<std::string> leftOut;
    std::erase_if(scatters, [&](const ScatterInstances& scatter) {
        if (scatter.planting->scatter().range > 0)
            leftOut.push_back(query.project.find(scatter.id)->name);
        return scatter.planting->scatter().range > 0;
    });
    if (!leftOut.empty())
        warnings.push_back(fmt::format("left out, since their range lets them grow only round the camera: {}",
                                       someOf(leftOut)));
    return scatters;
}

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
    TILTH_TRY(const auto scatters, exportedScatterOf(query, *instances, warnings));
    constexpr size_t mostNodes = 500'000;
    for (const ScatterInstances& scatter : scatters)
        if (const Node& node = *query.project.find(scatter.id); scatter.planting->count() <= mostNodes)
            exporter.addScatter(node, scatter);
        else
            warnings.push_back(fmt::format(
                "{} is left out, since it has over {} copies; --what scatter writes them as a table",
                node.name, withThousands(mostNodes)));
    return exporter.triangles();
}

Result<> exportScatter(const Query& query, const ExportRequest& request, OutputSet& output,
                       ExportReport& report) {
    TILTH_TRY(const auto instances, instancesOf(query));
    report.warnings += instances->warnings();
    TILTH_TRY(const auto scatters, exportedScatterOf(query, *instances, report.warnings));
    if (scatters.empty())
        return fail(
            "the scene has no visible scatter on a terrain, but for any that grows only round the camera");
    std::string table = "layer,model,x,y,z,qx,qy,qz,qw,scale\n";
    for (const ScatterInstances& scatter : scatters) {
        std::vector<std::string> names(scatter.models.size(),
                                       csvText(query.project.find(scatter.id)->name) + ',');
        for (size_t form = 0; form < names.size(); ++form)
            names[form] += csvText(scatter.models[form].name);
        for (const auto& tile : scatter.planting->tiles())
            for (const Plant& plant : tile->plants)
                fmt::format_to(std::back_inserter(table), "{},{},{},{},{:.6f},{:.6f},{:.6f},{:.6f},{:.6g}\n",
                               names[plant.form()], plant.position.x, plant.position.y, plant.position.z,
                               plant.rotation.x, plant.rotation.y, plant.rotation.z, plant.rotation.w,
                               plant.scale);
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
        const std::vector<Path> pictures = MaterialFolder::picturesIn(source);
        if (!readableSize(source) && pictures.empty())
            return source;
        const auto [entry, isNew] = moved.try_emplace(source);
        if (!isNew)
            return entry->second;
        const std::string name = asFileName(source.stem().string());
        Path folder = data / name;
        for (int number = 2; !folders.insert(folder).second; ++number)
            folder = data / fmt::format("{}-{}", name, number);
        for (const Path& picture : pictures)
            sources[folder / picture.filename()] = picture;
        if (!pictures.empty())
            return entry->second = folder;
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
