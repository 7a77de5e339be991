#include "drawing/MomentDrawing.h"

#include "evaluation/AnimatedScene.h"
#include "evaluation/RoomProducts.h"
#include "project/Animation.h"
#include "project/BodyLinks.h"
#include "project/SceneGraph.h"
#include "scene/Bodies.h"
#include "scene/Light.h"
#include "scene/Particles.h"
#include "scene/Primitives.h"
#include "scene/Rooms.h"
#include "scene/SoftBodies.h"
#include "scene/Vehicle.h"

namespace tilth {

namespace {

Object ballFor(const Node& pointMass, const glm::dmat4& toWorld) {
    static const auto ball = std::make_shared<const Model>(sphereMesh(12));
    constexpr double leastPixels = 7;
    const double width = std::max(2 * pointMass.as<PointMass>()->radius, 0.001);
    return {ball, glm::scale(glm::translate(glm::dmat4(1), glm::dvec3(toWorld[3])), glm::dvec3(width)),
            pointMass.as<PointMass>()->colour, pointMass.id, float(leastPixels / width)};
}

Object objectFor(const Node& node, const Swarm& swarm, const glm::dmat4& toWorld, const Moment& moment) {
    const auto moved = moment.points.find(node.id);
    const bool hasMoved = moved != moment.points.end() && moved->second.size() == swarm.size();
    Mesh mesh = swarm.mesh(hasMoved ? moved->second : swarm.points(toWorld), toWorld[3]);
    const Surface surface{mesh.indices.size(), swarm.material()};
    return {.model = std::make_shared<const Model>(std::move(mesh), std::vector{surface}, false),
            .transform = glm::translate(glm::dmat4(1), glm::dvec3(toWorld[3])),
            .owner = node.id};
}

Object objectFor(const Node& node, const Vehicle& vehicle, const glm::dmat4& toWorld, const Moment& moment) {
    const Pose pose = moment.poses.contains(node.id) ? moment.poses.at(node.id) : vehicle.pose({});
    return {.model = StoredModel{vehicle.asset()}.posed(pose),
            .transform = rigidPartOf(toWorld),
            .owner = node.id};
}

Lamp lampFor(const Light& light, const glm::dmat4& toWorld, double seconds) {
    const glm::vec3 back = glm::normalize(toWorld[2]);
    Lamp lamp{light.reach() > 0 ? glm::vec3(toWorld[3]) : back, float(light.reach()), light.lightAt(seconds),
              -back};
    lamp.castsShadows = light.castsShadows && light.reach() > 0;
    if (light.type == Light::Type::Spot)
        lamp.cone = glm::cos(glm::radians(light.cone / 2 * glm::dvec2(1, 0.98 * (1 - light.softness))));
    return lamp;
}

void addParticles(const Emitter& emitter, const ResolvedEntity* resolved, const glm::dmat4& toWorld,
                  double seconds, glm::dvec3 wind, DrawList& list) {
    Surroundings around{list.ground.get()};
    for (const auto& set : list.objects)
        if (set->role() == Objects::Role::Things)
            around.obstacles.push_back(&set->world());
    const size_t first = list.sprites.size();
    emitter.addSprites(toWorld, seconds, wind, around, list.sprites);
    if (!resolved || !resolved->picture)
        return;
    for (Sprite& sprite : std::span(list.sprites).subspan(first))
        sprite.sheet = int(list.sheets.size());
    list.sheets.push_back({resolved->picture, {emitter.frameColumns, emitter.frameRows}});
}

void drawRail(const Rail& rail, const WorldPlacement& inWorld, DrawList& list) {
    constexpr Colour steel = Colour::fromHex(0xb8bcc0);
    const std::vector<CurveStation> curve = rail.curve(inWorld.toWorld);
    for (size_t at = 1; !inWorld.hidden && at < curve.size(); ++at)
        list.lines.insert(list.lines.end(),
                          {{curve[at - 1].place, steel, 3, 1}, {curve[at].place, steel, 3, 1}});
}

void drawLinks(const Project& project, const Moment& moment, DrawList& list) {
    Mesh skins;
    for (const Node* node : linkingNodes(project)) {
        const auto placeOf = [&](const std::string& name) {
            const Node* body = linked(project, *node, name);
            const WorldPlacement inWorld =
                body ? worldPlacementOf(project, body->id, moment.seconds, moment.placed)
                     : WorldPlacement{.hidden = true};
            return inWorld.hidden ? glm::vec3(NAN) : glm::vec3(inWorld.position());
        };
        if (const auto* spring = node->as<Spring>()) {
            const glm::vec3 from = placeOf(spring->from);
            const glm::vec3 to = placeOf(spring->to);
            const auto strain = float(glm::distance(from, to) / std::max(spring->length, 1e-9) - 1);
            if (std::isnan(strain))
                continue;
            const Colour colour = fromLinear(
                glm::mix(glm::vec3(0.8f), toLinear(Colour::fromHex(strain > 0 ? 0xd55e00 : 0x0072b2)),
                         std::min(5 * std::abs(strain), 1.0f)));
            list.lines.insert(list.lines.end(), {{from, colour, 1.6f, 1}, {to, colour, 1.6f, 1}});
        } else if (const auto* rail = node->as<Rail>()) {
            drawRail(*rail, worldPlacementOf(project, node->id), list);
        } else if (const auto* skin = node->as<ContactSurface>()) {
            const std::array corners{placeOf(skin->a), placeOf(skin->b), placeOf(skin->c)};
            const glm::vec3 normal =
                glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
            for (size_t corner = 0; corner < 3 && !std::isnan(normal.x); ++corner) {
                skins.indices.push_back(std::uint32_t(skins.vertices.size()));
                skins.vertices.push_back({corners[corner], normal, {}, skin->colour});
            }
        }
    }
    if (const size_t count = skins.indices.size(); count > 0)
        list.add(std::make_shared<const Objects>(std::vector<Object>{{std::make_shared<const Model>(
            std::move(skins), std::vector<Surface>{{count, {.opacity = 0.7f}}}, false)}}));

    for (const auto& [id, trail] : moment.trails) {
        const Node* node = project.find(id);
        Colour colour = node && node->as<PointMass>() ? node->as<PointMass>()->colour : Colour{255, 255, 255};
        for (size_t index = 1; index < trail.size(); ++index) {
            colour.alpha = std::uint8_t(60 + 160 * index / trail.size());
            list.lines.insert(list.lines.end(),
                              {{trail[index - 1], colour, 1.5f, 1}, {trail[index], colour, 1.5f, 1}});
        }
    }
}

} // namespace

void drawMoment(const SceneInstances& instances, const Moment& moment, DrawList& list) {
    const Project& project = instances.project();
    const glm::dvec3 wind = project.only<Wind>() ? project.only<Wind>()->velocity : glm::dvec3(0);
    list.seconds = moment.seconds;
    if (moment.flood)
        list.paint = moment.flood;
    list.wind = project.only<Wind>() ? glm::vec3(wind) : list.wind;
    std::vector<Object> objects;
    // A crowd that plays in step shares one mesh.
    std::map<std::tuple<const StoredModel*, std::string_view, ClipMix>, SharedModel> poses;
    for (const Id id : instances.actors()) {
        const Node& node = *project.find(id);
        const glm::dmat4 toWorld = worldPlacementOf(project, id, moment.seconds, moment.placed).toWorld;
        if (const auto* emitter = node.as<Emitter>()) {
            addParticles(*emitter, instances.entity(id), toWorld, moment.seconds, wind, list);
        } else if (node.as<PointMass>()) {
            objects.push_back(ballFor(node, toWorld));
        } else if (const auto swarm = Swarm::of(node.settings)) {
            objects.push_back(objectFor(node, *swarm, toWorld, moment));
        } else if (const auto* vehicle = node.as<Vehicle>()) {
            objects.push_back(objectFor(node, *vehicle, toWorld, moment));
        } else if (const auto* light = node.as<Light>()) {
            list.lamps.push_back(lampFor(*light, toWorld, moment.seconds));
        } else if (const auto* entity = node.as<Entity>(); id != moment.unseen) {
            const ResolvedEntity& resolved = *instances.entity(id);
            objects.push_back(resolved.object(*entity, toWorld));
            if (const auto pose = moment.poses.find(id);
                pose != moment.poses.end() && pose->second.fits(resolved.model->asset)) {
                objects.back().model = resolved.model->posed(pose->second);
                continue;
            }
            const ClipMix mix =
                moment.clips.contains(id) ? moment.clips.at(id) : resolved.clipsAt(*entity, moment.seconds);
            const bool plants =
                (entity->plantsFeet || moment.clips.contains(id)) && !resolved.model->legs.empty();
            if (plants || !resolved.chains.empty()) {
                Pose pose = mix.pose(resolved.model->asset, resolved.clips());
                bendBones(project, resolved, moment, glm::scale(toWorld, entity->meshScale()),
                          plants ? list.ground.get() : nullptr, pose);
                objects.back().model = resolved.model->posed(pose);
                continue;
            }
            if (resolved.clips().empty() || std::max(mix.from, mix.to) < 0)
                continue;
            SharedModel& posed = poses[{resolved.model.get(), entity->clips, mix}];
            if (!posed)
                posed = resolved.model->posed(mix.pose(resolved.model->asset, resolved.clips()));
            objects.back().model = posed;
        }
    }
    list.add(std::make_shared<const Objects>(std::move(objects)));
    drawLinks(project, moment, list);
}

void drawGuides(const Project& project, DrawList& list) {
    for (const Kind* kind : {&Room::kind(), &Portal::kind()})
        for (const Node* node : project.all(*kind)) {
            const WorldPlacement inWorld = worldPlacementOf(project, node->id);
            const glm::vec3 half = sizeOfSpace(*node) / 2.0;
            const size_t first = list.lines.size();
            list.addBox(inWorld.hidden ? Box{} : Box{-half, half},
                        Colour::fromHex(node->as<Portal>() ? 0xe69f00 : 0x56b4e9), 1.5f);
            for (LineEnd& end : std::span(list.lines).subspan(first))
                end.position = inWorld.toWorld * glm::dvec4(end.position, 1);
        }
    for (const Node* node : project.all(Follow::kind())) {
        const Follow& follow = *node->as<Follow>();
        const std::vector<CurveStation> line =
            follow.spline.empty() ? *lineOf(project, *node) : std::vector<CurveStation>();
        for (size_t end = 1; end + 1 < 2 * line.size(); ++end) {
            glm::dvec3 place = line[end / 2].place;
            place.y +=
                follow.lift + (follow.drapes && list.ground ? list.ground->heightNear(toMap(place)) : 0);
            list.lines.push_back({place, Colour::fromHex(0xcc79a7), 1.5f});
        }
    }
    for (const Node* node : project.all(ForceField::kind())) {
        const ForceField& field = *node->as<ForceField>();
        if (!field.isBounded())
            continue;
        const Colour colour = Colour::fromHex(std::array{0x009e73U, 0xf0e442U, 0xcc79a7U}[int(field.type)]);
        const Box box{glm::min(field.min, field.max), glm::max(field.min, field.max)};
        list.addBox(box, colour, 1.5f);
        if (field.vector == glm::dvec3(0) || !field.formula.empty())
            continue;
        const glm::vec3 half = glm::vec3(glm::normalize(field.vector)) * glm::length(box.size()) / 12.0f;
        const glm::vec3 side =
            glm::normalize(glm::cross(half, glm::vec3(0.1f, 0.3f, 0.9f))) * glm::length(half) / 4.0f;
        for (const glm::vec3& from : {-half, half / 2.0f + side, half / 2.0f - side})
            list.lines.insert(list.lines.end(),
                              {{box.centre() + from, colour, 2.5f}, {box.centre() + half, colour, 2.5f}});
    }
}

} // namespace tilth
