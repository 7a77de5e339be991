#include "base/Text.h"
#include "evaluation/EntityShapes.h"
#include "evaluation/ScatterInstances.h"
#include "exporters/GltfModels.h"
#include "exporters/bundle/Level.h"
#include "io/RasterWriter.h"
#include "project/Animation.h"
#include "project/BodyLinks.h"
#include "project/SavedCamera.h"
#include "project/SceneGraph.h"
#include "scene/Bodies.h"
#include "scene/Particles.h"
#include "scene/Rooms.h"
#include "scene/Vehicle.h"

#include <glm/gtc/type_ptr.hpp>

namespace tilth {

namespace {

Manifest turnNumbers(glm::dquat turn) {
    return numbersOf(glm::dvec4(turn.x, turn.y, turn.z, turn.w));
}

class ThingWriter {
public:
    using enum Target::Engine;

    explicit ThingWriter(Level& level) : level_(level), project_(level.instances.project()) {}

    Result<> write() {
        TILTH_CHECK(addPlants());
        TILTH_CHECK(addChildren(Id::Root, -1));
        for (const Node* link : linkingNodes(project_))
            if (link->as<Spring>() || link->as<ContactSurface>())
                leaveOut("springs and surfaces", *link);
            else if (link->as<Joint>() && !worldPlacementOf(project_, link->id).hidden)
                addJoint(*link);
        for (const Kind* kind : {&Track::kind(), &Follow::kind(), &LookAt::kind(), &BoneReach::kind()})
            for (const Node* motion : project_.all(*kind))
                leaveOut("keys and other motions", *motion);
        if (const Node* sky = project_.only(Sky::kind()))
            leaveOut("skyboxes", *sky);
        for (const auto& [what, names] : leftOut_)
            level_.warnings.push_back(fmt::format("the level is built without {}: {}", what, someOf(names)));
        level_.manifest.update(
            {{"models", models_}, {"plants", plants_}, {"nodes", nodes_}, {"joints", joints_}});
        return {};
    }

private:
    void leaveOut(const std::string& what, const Node& node) { leftOut_[what].push_back(node.name); }

    /// Its number in the manifest.
    Result<int> modelFor(const ResolvedEntity& resolved, const Entity& entity, bool keepsRig) {
        const auto [known, isNew] = known_.try_emplace({resolved.model.get(), resolved.material.get(),
                                                        formatColour(entity.colour) + entity.clips,
                                                        resolved.clipsAt(entity, 0), keepsRig},
                                                       int(models_.size()));
        if (!isNew)
            return known->second;
        const std::string name = Path(entity.modelName()).stem();
        GltfScene scene{.items = {{name}}};
        GltfModels(scene, keepsRig).put(scene.items[0], resolved, entity);
        Manifest entry{{"name", name}, {"rigged", !scene.rigs.empty()}, {"clips", Manifest::array()}};
        for (const Asset::Clip& clip :
             scene.rigs.empty() ? std::span<const Asset::Clip>() : scene.rigs[0].clips)
            entry["clips"].push_back(clip.name);
        const std::string tint = entity.colour == Entity{}.colour ? "" : formatColour(entity.colour);
        TILTH_TRY(entry["file"],
                  level_.addGlb(level_.folder.freeName("models", name + tint) + ".glb", scene));
        models_.push_back(entry);
        return known->second;
    }

    Result<> addPlants() {
        TILTH_TRY(const auto scatters, scatterOf(level_.query.silent(), level_.instances, level_.warnings));
        for (const ScatterInstances& scatter : scatters) {
            const Node& node = *project_.find(scatter.id);
            const Planting& planting = *scatter.planting;
            const bool isRanged = planting.scatter().range > 0;
            if (isRanged && level_.engine != Unity)
                leaveOut("the plants that grow only round the camera, which are sent as maps of density",
                         node);
            TILTH_TRY(const Manifest density, isRanged ? addDensity(node, planting) : Manifest::object());
            double weights = 0;
            for (const Planting::Form& form : planting.forms())
                weights += form.weight;
            for (size_t number = 0; number < scatter.models.size(); ++number) {
                const auto& [name, stored] = scatter.models[number];
                const Planting::Form& form = planting.forms()[number];
                const Colour colour = fromLinear(toLinear(planting.scatter().colour) * toLinear(form.colour));
                const std::vector<float> rows = rowsOf(planting, number, colour);
                if (!isExported(stored.get()) || (rows.empty() && !isRanged))
                    continue;
                Manifest entry{{"layer", node.name}, {"count", rows.size() / 9}};
                TILTH_TRY(entry["model"],
                          modelFor({.model = stored}, {.model = name, .colour = colour}, false));
                if (isRanged) {
                    entry.update(density);
                    entry["most_per_m2"] = density["most_per_m2"].get<double>() * form.weight / weights;
                    entry["size"] = planting.scatter().size * form.size;
                } else {
                    TILTH_TRY(
                        entry["list"],
                        level_.folder.add(
                            level_.folder.freeName("plants", node.name + '_' + Path(name).stem().string()) +
                                ".bin",
                            {reinterpret_cast<const char*>(rows.data()), rows.size() * sizeof(float)}));
                }
                for (size_t at = 0; level_.engine == Gazebo && at < rows.size(); at += 9)
                    level_.planted.push_back({entry["model"],
                                              {glm::make_vec3(&rows[at]),
                                               {rows[at + 6], glm::make_vec3(&rows[at + 3])},
                                               glm::vec3(rows[at + 7])}});
                plants_.push_back(entry);
            }
        }
        return {};
    }

    static std::vector<float> rowsOf(const Planting& planting, size_t form, Colour colour) {
        const float full = std::max(glm::length(toLinear(colour)), 1e-6f);
        std::vector<float> rows;
        for (const auto& tile : planting.tiles())
            for (const Plant& plant : tile->plants)
                if (plant.form() == form)
                    rows.insert(rows.end(),
                                {plant.position.x, plant.position.y, plant.position.z, plant.rotation.x,
                                 plant.rotation.y, plant.rotation.z, plant.rotation.w, plant.scale,
                                 glm::length(toLinear(plant.tint)) / full});
        return rows;
    }

    Result<Manifest> addDensity(const Node& node, const Planting& planting) {
        const Grid<float> densities = planting.densities();
        const float most = std::max(std::ranges::max(densities.values()), 1e-9f);
        Manifest about{{"most_per_m2", most}, {"range_m", planting.scatter().range}};
        TILTH_TRY(about["density"],
                  level_.folder.addWith(level_.folder.freeName("plants", node.name) + ".png",
                                        [&](const Path& file) {
                                            return writePng(file, densities.map([&](float density) {
                                                return std::uint8_t(std::lround(255 * density / most));
                                            }),
                                                            level_.query.job.silent());
                                        }));
        return about;
    }

    Result<> addChildren(Id parent, int parentNumber) {
        for (const Node* node : project_.children(parent)) {
            const Placement* place = placementOf(*node);
            if (!place || place->hidden || node->as<Joint>() || node->as<Room>() || node->as<Portal>())
                continue;
            const glm::dmat4 toWorld = worldPlacementOf(project_, node->id).toWorld;
            Manifest entry{{"name", node->name},
                           {"kind", node->kind().name},
                           {"parent", parentNumber},
                           {"position", numbersOf(place->position)},
                           {"rotation", turnNumbers(rotationFromDegrees(place->rotation))},
                           {"scale", numbersOf(place->scale)},
                           {"world",
                            {{"position", numbersOf(glm::dvec3(toWorld[3]))},
                             {"rotation", turnNumbers(rotationOf(toWorld))},
                             {"scale", numbersOf(Placement{}.fittedTo(toWorld).scale)}}},
                           {"model", -1}};
            TILTH_CHECK(describe(*node, toWorld, entry));
            const int number = numbers_[node->id] = int(nodes_.size());
            nodes_.push_back(std::move(entry));
            TILTH_CHECK(addChildren(node->id, number));
        }
        return {};
    }

    Result<> describe(const Node& node, const glm::dmat4& toWorld, Manifest& entry) {
        if (const auto* camera = node.as<SavedCamera>())
            entry["camera"] = {{"fov_deg", camera->fieldOfView}, {"ortho_height_m", camera->orthoHeight}};
        if (const auto* light = node.as<Light>())
            entry["light"] = {{"colour", numbersOf(toLinear(light->colour))},
                              {"energy", level_.lightUnits.of(*light)},
                              {"intensity", light->intensity},
                              {"range_m", light->reach()}};
        if (node.as<Light>() && node.as<Light>()->type == Light::Type::Spot)
            leaveOut("the cones of spots, which become point lights", node);
        if (node.as<Emitter>())
            leaveOut("particles", node);
        if (node.as<PointMass>())
            leaveOut("point masses", node);
        if (isSwarm(node) || node.as<Vehicle>() || node.as<Rail>())
            leaveOut("soft bodies, liquids, vehicles and rails", node);
        const auto* entity = node.as<Entity>();
        if (!entity)
            return {};
        const ResolvedEntity& resolved = *level_.instances.entity(node.id);
        if (isExported(resolved.model.get())) {
            TILTH_TRY(entry["model"], modelFor(resolved, *entity, level_.playsClips()));
            entry["model_scale"] = numbersOf(entity->meshScale());
        }
        const int clip = resolved.clipIndex(entity->clip);
        const bool plays = clip >= 0 && clip < std::ssize(resolved.clips());
        entry["clip"] = plays && level_.playsClips() ? clip : -1;
        if (resolved.isMirror || resolved.shader)
            leaveOut("mirrors and shaders", node);
        entry["loops"] = entity->playing == Entity::Playing::Loop;
        entry["spin_deg_s"] = numbersOf(entity->spin);
        if (plays && !level_.playsClips())
            leaveOut("clips", node);
        else if (Entity::namesClip(entity->nextClip))
            leaveOut("fades into a next clip", node);
        if (entity->mass == 0 && entity->spin != glm::dvec3(0) && level_.engine != Blender &&
            level_.engine != Godot)
            leaveOut("spins", node);
        if (entity->mass > 0)
            entry["body"] = bodyOf(node, Solid::of(*entity, resolved, toWorld));
        return {};
    }

    Manifest bodyOf(const Node& node, const Solid& solid) {
        const Entity& entity = *node.as<Entity>();
        if (level_.engine == Blender)
            leaveOut("physics", node);
        else if (level_.engine != Godot && (entity.velocity != glm::dvec3(0) || entity.spin != glm::dvec3(0)))
            leaveOut("starting speeds", node);
        if (entity.shape >= Shape::Concave || entity.isRagdoll)
            leaveOut("the hollows, parts and limbs of bodies, which become plain hulls", node);
        Manifest hull = Manifest::array();
        std::vector<glm::dvec3> points = solid.hull;
        for (int side = 0; entity.shape == Shape::Cone && side < 16; ++side)
            points.emplace_back(std::cos(glm::radians(22.5 * side)) * solid.size.x / 2, -solid.size.y / 2,
                                std::sin(glm::radians(22.5 * side)) * solid.size.x / 2);
        if (entity.shape == Shape::Cone)
            points.emplace_back(0, solid.size.y / 2, 0);
        for (const glm::dvec3& point : points)
            hull.insert(hull.end(), {point.x, point.y, point.z});
        return {{"mass", entity.mass},
                {"shape", entity.isPrimitive() ? node.settings.text(*node.kind().find("shape")) : "hull"},
                {"position", numbersOf(glm::dvec3(solid.frame[3]))},
                {"rotation", turnNumbers(rotationOf(solid.frame))},
                {"size", numbersOf(solid.size)},
                {"hull", hull},
                {"friction", entity.friction},
                {"bounce", entity.bounce},
                {"velocity", numbersOf(entity.velocity)}};
    }

    void addJoint(const Node& node) {
        const Joint& joint = *node.as<Joint>();
        const auto numberOf = [&](const std::string& name) {
            const Node* body = linked(project_, node, name);
            return body && numbers_.contains(body->id) && nodes_[numbers_[body->id]].contains("body")
                       ? numbers_[body->id]
                       : -1;
        };
        const int first = numberOf(joint.from);
        const int second = joint.to.empty() ? -1 : numberOf(joint.to);
        if (first < 0 || first == second || (second < 0 && !joint.to.empty())) {
            leaveOut("joints that do not hold a rigid body to another or to the world", node);
            return;
        }
        if (level_.engine == Blender || level_.engine == Unreal)
            leaveOut("joints", node);
        else if (joint.min != joint.max || joint.motorForce > 0 || joint.stiffness > 0 || joint.damping > 0 ||
                 joint.breakingForce > 0)
            leaveOut("the limits, motors, springs and breaking of joints", node);
        const glm::dmat4 toWorld = worldPlacementOf(project_, node.id).toWorld;
        joints_.push_back({{"name", node.name},
                           {"type", node.settings.text(*node.kind().find("type"))},
                           {"first", first},
                           {"second", second},
                           {"position", numbersOf(glm::dvec3(toWorld[3]))},
                           {"rotation", turnNumbers(rotationOf(toWorld))}});
    }

    Level& level_;
    const Project& project_;
    Manifest models_ = Manifest::array();
    Manifest plants_ = Manifest::array();
    Manifest nodes_ = Manifest::array();
    Manifest joints_ = Manifest::array();
    std::map<std::tuple<const StoredModel*, const Material*, std::string, ClipMix, bool>, int> known_;
    std::map<Id, int> numbers_;
    std::map<std::string, std::vector<std::string>> leftOut_;
};

} // namespace

Result<> addThings(Level& level) {
    return ThingWriter(level).write();
}

} // namespace tilth
