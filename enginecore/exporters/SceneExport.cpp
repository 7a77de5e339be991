#include "exporters/SceneExport.h"

#include "base/Resources.h"
#include "base/Text.h"
#include "base/system/Installation.h"
#include "evaluation/AnimatedScene.h"
#include "evaluation/MaterialFolder.h"
#include "evaluation/ScatterInstances.h"
#include "exporters/GltfModels.h"
#include "exporters/LandMeshes.h"
#include "exporters/LightUnits.h"
#include "exporters/Performance.h"
#include "io/Csv.h"
#include "nature/Scatter.h"
#include "project/Animation.h"
#include "project/FileReferences.h"
#include "project/SavedCamera.h"
#include "project/SceneGraph.h"
#include "project/Target.h"
#include "scene/Bodies.h"
#include "scene/Primitives.h"
#include "scenefile/Presets.h"
#include "scenefile/SceneFile.h"

namespace tilth {

namespace {

class NodeExporter {
public:
    NodeExporter(GltfScene& scene, const SceneInstances& instances, const LightUnits& units,
                 bool showsPointMasses)
        : models(scene, true),
          scene_(scene),
          instances_(instances),
          units_(units),
          showsPointMasses_(showsPointMasses) {}

    GltfModels models;
    size_t triangles = 0;
    std::map<Id, int> items;

    void addChildren(Id parent, int parentItem) {
        for (const Node* node : instances_.project().children(parent))
            if (const Placement* place = placementOf(*node); place && !place->hidden) {
                const int item = int(scene_.items.size());
                scene_.items.push_back({node->name, parentItem, place->position,
                                        rotationFromDegrees(place->rotation), place->scale});
                items[node->id] = item;
                describe(*node, item);
                addChildren(node->id, item);
            }
    }

    void addScatter(const Node& node, const ScatterInstances& scatter, bool isInstanced) {
        const int holder = int(scene_.items.size());
        scene_.items.push_back({node.name});
        std::map<int, size_t> itemOfShape;
        for (size_t number = 0; const auto& tile : scatter.planting->tiles())
            for (const Plant& plant : tile->plants) {
                const auto& [name, stored] = scatter.models[plant.form()];
                if (!isExported(stored.get()))
                    continue;
                const int shape = models.shapeOf({.model = stored}, {.model = name, .colour = plant.tint});
                if (!isInstanced)
                    scene_.items.push_back({fmt::format("{}-{}", node.name, ++number), holder, plant.position,
                                            plant.rotation, glm::dvec3(plant.scale), shape});
                else if (itemOfShape.emplace(shape, scene_.items.size()).second)
                    scene_.items.push_back({.name = fmt::format("{}-{}", node.name, ++number),
                                            .parent = holder,
                                            .shape = shape});
                if (isInstanced)
                    scene_.items[itemOfShape[shape]].copies.push_back(
                        {plant.position, plant.rotation, glm::vec3(plant.scale)});
                triangles += stored->atRest->triangles();
            }
    }

private:
    /// In quarter turns, since keys blend the shorter way round.
    static Keys<glm::quat> spinKeys(glm::dquat start, glm::dvec3 spin) {
        Keys<glm::quat> keys;
        for (int quarter = 0; quarter <= 4 && glm::length(spin) > 1e-9; ++quarter) {
            keys.times.push_back(float(90 * quarter / glm::length(spin)));
            keys.values.emplace_back(start *
                                     glm::angleAxis(glm::radians(90.0 * quarter), glm::normalize(spin)));
        }
        return keys;
    }

    void describe(const Node& node, int index) {
        GltfScene::Item& item = scene_.items[index];
        if (const auto* camera = node.as<SavedCamera>())
            item.lens = {camera->fieldOfView, camera->orthoHeight};
        if (const auto* light = node.as<Light>())
            item.glow = {toLinear(light->colour), units_.of(*light), light->reach(),
                         light->type == Light::Type::Spot ? glm::radians(light->cone / 2) : 0,
                         light->softness};
        triangles += putMadeModel(scene_, item, instances_.project(), node);
        if (const auto* point = node.as<PointMass>(); point && point->radius > 0 && showsPointMasses_) {
            Mesh ball;
            addSolid(ball, sphereMesh(16), point->colour, {}, glm::vec3(float(2 * point->radius)));
            item.shape = int(scene_.shapes.size());
            scene_.shapes.push_back({node.name, std::make_shared<const Mesh>(ball), {{ball.indices.size()}}});
        }
        const auto* entity = node.as<Entity>();
        if (entity && entity->mass == 0)
            item.spin = spinKeys(item.rotation, entity->spin);
        const ResolvedEntity* resolved = instances_.entity(node.id);
        if (!entity || !isExported(resolved->model.get()))
            return;
        triangles += resolved->model->atRest->triangles();
        const bool needsOwnNode = entity->meshScale() != glm::dvec3(1) &&
                                  std::ranges::any_of(instances_.project().children(node.id),
                                                      [](const Node* child) { return placementOf(*child); });
        GltfScene::Item& holder = needsOwnNode ? scene_.items.emplace_back(node.name + " mesh", index) : item;
        holder.scale *= entity->meshScale();
        models.put(holder, *resolved, *entity);
    }

    GltfScene& scene_;
    const SceneInstances& instances_;
    LightUnits units_;
    bool showsPointMasses_;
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

/// The places of what moves, 30 times a second.
Performance keyedPerformanceOf(const Query& query, Warnings& warnings) {
    constexpr double longest = 600;
    const double length = std::min(animationLength(query.project), longest);
    if (length == longest)
        warnings.push_back(fmt::format("only the first {} s of the keys are written", longest));
    std::vector<std::string> others;
    for (const Node* track : query.project.all(Track::kind()))
        if (const std::string& key = track->as<Track>()->key;
            key != "position" && key != "rotation" && key != "scale")
            others.push_back(track->name);
    if (!others.empty())
        warnings.push_back(fmt::format(
            "a GLB has keys only on places, turns and scales, so these are as at 0 s: {}", someOf(others)));
    std::vector<Id> moved;
    for (const Node* node : query.project.all())
        if (placementOf(*node) && isMoved(query.project, *node))
            moved.push_back(node->id);
    return {size_t(std::ceil(length * 30 - 1e-6)) + 1, [=](size_t frame) {
                Moment moment{std::min(double(frame) / 30, length)};
                Warnings toldAtTheStart;
                const Result<Project> posed = sceneAt(query, moment.seconds, toldAtTheStart);
                for (const Id id : moved)
                    moment.placed[id] =
                        worldPlacementOf(posed ? *posed : query.project, id, moment.seconds).toWorld;
                return moment;
            }};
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

Result<size_t> addSceneNodes(GltfScene& scene, const Query& query, const ExportRequest& request,
                             Warnings& warnings) {
    TILTH_TRY(const LightUnits units, LightUnits::inGlbFor(request.engine));
    TILTH_TRY(const auto instances, instancesOf(query));
    warnings += instances->warnings();
    NodeExporter exporter(scene, *instances, units, request.performance != nullptr);
    exporter.addChildren(Id::Root, -1);
    if (request.performance)
        TILTH_CHECK(addPerformance(scene, instances->project(), exporter.items, *request.performance,
                                   query.job, warnings));
    else if (isAnimated(query.project))
        TILTH_CHECK(addPerformance(scene, instances->project(), exporter.items,
                                   keyedPerformanceOf(query, warnings), query.job, warnings));
    exporter.triangles += addBridges(scene, *instances);
    TILTH_TRY(const auto scatters, exportedScatterOf(query, *instances, warnings));
    constexpr size_t mostNodes = 500'000;
    for (const ScatterInstances& scatter : scatters) {
        const Node& node = *query.project.find(scatter.id);
        const bool isTooMany = scatter.planting->count() > mostNodes;
        if (isTooMany && !request.instancing)
            warnings.push_back(fmt::format(
                "{} has over {} copies, so it uses EXT_mesh_gpu_instancing, which not every program reads",
                node.name, withThousands(mostNodes)));
        exporter.addScatter(node, scatter, request.instancing || isTooMany);
    }
    return exporter.triangles;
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
    Project project = query.project;
    for (const Node* target :
         query.project.all(Target::kind())) // A new scene would be sent over this one's level.
        project.erase(target->id);
    TILTH_TRY(const ExportReport report, exportProject(query.about(project), {ownPreset(name)}));
    warnings += report.warnings;
    return ownPreset(name);
}

} // namespace tilth
