#include "documents/SceneExport.h"

#include "base/Asset.h"
#include "documents/SceneFile.h"
#include "io/FileLock.h"
#include "io/OutputSet.h"
#include "project/Cast.h"
#include "project/Dressing.h"
#include "project/FileReferences.h"
#include "project/SavedCamera.h"
#include "project/Stage.h"
#include "project/TerrainQueries.h"
#include "scene/Light.h"
#include "scene/Scatter.h"

#include <tuple>

namespace tilth {

namespace {

class NodeExporter {
public:
    NodeExporter(GltfScene& scene, const Stage& stage) : scene_(scene), stage_(stage) {}

    void addChildren(Id parent, int parentItem) {
        for (const Node* node : stage_.project().children(parent))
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
                                    shapeOf(*stage_.castOf(node.id),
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
        const Cast* cast = stage_.castOf(node.id);
        if (!cast || !cast->model || cast->model->isPlaceholder || cast->model->atRest->triangles() == 0)
            return;
        const Entity& entity = *node.as<Entity>();
        const int shape = shapeOf(*cast, entity);
        triangles_ += cast->model->atRest->triangles();
        if (entity.meshScale() != glm::dvec3(1) &&
            std::ranges::any_of(stage_.project().children(node.id),
                                [](const Node* child) { return placementOf(*child); })) {
            scene_.items.push_back(
                {.name = node.name + " mesh", .parent = index, .scale = entity.meshScale(), .shape = shape});
        } else {
            item.scale *= entity.meshScale();
            item.shape = shape;
        }
    }

    int shapeOf(const Cast& cast, const Entity& entity) {
        const Asset& asset = cast.model->asset;
        const ClipMix mix = clipsAt(entity, 0);
        std::shared_ptr<const Mesh>& mesh = meshes_[{&asset, entity.clips, mix}];
        if (!mesh)
            mesh = std::make_shared<const Mesh>(posedMesh(asset, mix.pose(asset, cast.clips())));
        const auto [known, isNew] = shapes_.try_emplace(
            {mesh.get(), cast.material.get(), formatColour(entity.colour)}, int(scene_.shapes.size()));
        if (isNew) {
            GltfScene::Shape& shape = scene_.shapes.emplace_back(Path(entity.modelName()).stem().string(),
                                                                 mesh, cast.model->atRest->surfaces());
            for (Surface& surface : shape.surfaces) {
                if (cast.material)
                    surface.material = *cast.material;
                surface.material.diffuse *= toLinear(entity.colour);
            }
        }
        return known->second;
    }

    GltfScene& scene_;
    const Stage& stage_;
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

Result<size_t> addSceneNodes(GltfScene& scene, const Project& project, StageCache& cache, const Job& job,
                             Warnings& warnings) {
    TILTH_TRY(const Stage stage, Stage::build(project, Id::None, nullptr, job));
    std::ranges::copy(stage.warnings(), std::back_inserter(warnings));
    NodeExporter exporter(scene, stage);
    exporter.addChildren(Id::Root, -1);
    for (const Node* node : project.all(Scatter::kind()))
        if (const Cast& cast = *stage.castOf(node->id);
            project.only<Terrain>() && cast.model && !cast.model->isPlaceholder && !isHidden(*node)) {
            const GridShape shape = project.only<Terrain>()->shape();
            TILTH_TRY(const SharedGround ground, buildGround(*recipeOf(project), shape, cache, job));
            TILTH_TRY(const auto objects,
                      Dressing(project, shape, cache, job).scatter(*node, *ground, cast.model->atRest));
            exporter.addScatter(*node, *objects.objects);
            std::ranges::copy(objects.warnings, std::back_inserter(warnings));
        }
    return exporter.triangles();
}

Result<std::vector<Path>> exportGathered(const Project& project, const Path& file, const Job& job,
                                         Warnings& warnings) {
    TILTH_TRY(const FileLock lock, FileLock::take(file, job));
    TILTH_TRY(const Stage stage, Stage::build(project, Id::None, nullptr, job));
    std::ranges::copy(stage.warnings(), std::back_inserter(warnings));
    std::map<Path, std::vector<std::string>> companions;
    for (const Node* node : project.all())
        if (const Cast* cast = stage.castOf(node->id); cast && cast->model)
            companions.try_emplace(node->settings.text(*node->kind().find("model")), cast->model->files);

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

    OutputSet output;
    for (const auto& [target, source] : sources) {
        TILTH_CHECK(job.proceed());
        Path folder = data.parent_path();
        for (const Path& step : target.parent_path().lexically_relative(folder))
            TILTH_CHECK(output.addFolder(folder /= step));
        if (std::error_code error; std::filesystem::is_symlink(target, error))
            return fail("{}: it is a symbolic link, and Tilth writes no data through one", target.string());
        TILTH_TRY(const std::string bytes, readFile(source));
        TILTH_CHECK(output.add(target, bytes));
    }
    TILTH_CHECK(addScene(output, gathered, file));
    return output.commit();
}

} // namespace tilth
