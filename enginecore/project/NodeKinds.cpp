#include "project/NodeKinds.h"

#include "base/Resources.h"
#include "geo/Georeference.h"
#include "hazards/Flood.h"
#include "hazards/Rockfall.h"
#include "nature/GroundMaterial.h"
#include "nature/Scatter.h"
#include "project/Offers.h"
#include "project/Photo.h"
#include "project/SavedCamera.h"
#include "project/Target.h"
#include "readings/ProbeLog.h"
#include "scene/Bodies.h"
#include "scene/Entity.h"
#include "scene/Footing.h"
#include "scene/Light.h"
#include "scene/Motions.h"
#include "scene/Particles.h"
#include "scene/Rooms.h"
#include "scene/SoftBodies.h"
#include "scene/Vehicle.h"
#include "sensors/Field.h"
#include "sensors/MapLayer.h"
#include "sensors/Radio.h"
#include "sensors/Sensor.h"
#include "sensors/Soil.h"
#include "sensors/Weather.h"
#include "terrain/ColourBands.h"
#include "terrain/ElevationLayer.h"
#include "terrain/EndlessLand.h"
#include "terrain/Erosion.h"
#include "terrain/Glacier.h"
#include "terrain/Mask.h"
#include "terrain/Sculpt.h"
#include "terrain/Snow.h"
#include "terrain/Spline.h"
#include "terrain/Stamp.h"
#include "terrain/Sun.h"
#include "terrain/Water.h"
#include "terrain/water/Streams.h"

#include <unordered_map>

namespace tilth {

namespace {

/// A layer is offered as a filter or a noise, unless it is named here.
NodeKind layerEntry(const LayerKind& layer) {
    const std::map<const Kind*, std::tuple<Arrival, std::string_view, std::vector<Offer> (*)()>> others{
        {&ElevationLayer::kind(), {Arrival::Unlisted, "", nullptr}},
        {&ErosionLayer::kind(), {Arrival::AsItIs, "", nullptr}},
        {&SculptLayer::kind(), {Arrival::AsItIs, "Filter layer", nullptr}},
        {&LayerGroup::kind(), {Arrival::AsItIs, "", nullptr}},
        {&StampLayer::kind(), {Arrival::AsItIs, "Stamp", stampOffers}},
        {&SplineLayer::kind(), {Arrival::AsItIs, "Along a line", splineOffers}}};
    NodeKind entry{layer.kind,      {&Terrain::kind(), &LayerGroup::kind()},
                   false,           {Workspace::Terrain},
                   Arrival::AsItIs, layer.traits.filters ? "Filter layer" : "Noise layer"};
    if (others.contains(layer.kind))
        std::tie(entry.arrival, entry.menu, entry.variants) = others.at(layer.kind);
    return entry;
}

} // namespace

const Kind& SceneRoot::kind() {
    static const Kind table = makeKind<SceneRoot>("scene", "Scene", "Holds everything else.", {});
    return table;
}

std::string NodeKind::parentNames() const {
    if (kind == &Track::kind())
        return "any node but the scene, the terrain, a law and those of a farm";
    std::string names;
    for (const Kind* parent : parents)
        names += fmt::format("{}{}",
                             names.empty()              ? ""
                             : parent == parents.back() ? " or "
                                                        : ", ",
                             parent->name);
    return names;
}

std::vector<Offer> NodeKind::offers() const {
    if (arrival == Arrival::Unlisted)
        return {};
    std::vector<Offer> all =
        variants
            ? variants()
            : std::vector<Offer>{
                  {std::string(kind->name), Settings(*kind),
                   fmt::format("{}{}", kind->label,
                               arrival == Arrival::BetweenSelected
                                   ? kind == &Rail::kind() ? " for the selected" : " between the selected"
                                   : "")}};
    for (Offer& offer : all) {
        offer.menu = offer.menu.empty() ? menu : offer.menu;
        if (offer.label.empty()) {
            std::ranges::replace(offer.label = offer.name, '-', ' ');
            offer.label[0] = char(std::toupper(offer.label[0]));
        }
    }
    return all;
}

std::string_view NodeKind::icon() const {
    if (resources().contains(fmt::format("icons/{}.svg", kind->name)))
        return kind->name;
    if (menu.empty() && !workspaces.empty())
        return std::array{"terrain", "entity", "sensors", "physics"}[int(workspaces.front())];
    return std::ranges::find(nodeKinds(), menu, &NodeKind::menu)->kind->name;
}

const std::vector<NodeKind>& nodeKinds() {
    static const std::vector<NodeKind> all = [] {
        const std::vector root{&SceneRoot::kind()};
        const std::vector graph{&SceneRoot::kind(), &Group::kind(),   &Entity::kind(), &SavedCamera::kind(),
                                &Light::kind(),     &Emitter::kind(), &Vehicle::kind()};
        const std::vector movable{&Entity::kind(), &Group::kind(), &SavedCamera::kind(), &Light::kind(),
                                  &Emitter::kind()};
        using enum Arrival;
        const std::vector land{Workspace::Terrain};
        const std::vector scene{Workspace::Scene};
        const std::vector solids{Workspace::Scene, Workspace::Physics};
        const std::vector sensors{Workspace::Sensors};
        const std::vector physics{Workspace::Physics};
        std::vector<NodeKind> kinds{
            {&Terrain::kind(), root, true, land},
            {&Bands::kind(), root, true, land},
            {&Band::kind(), {&Bands::kind()}, false, land},
            {&Water::kind(), root, true, {}, AsItIs, "Sea, lakes and rivers"},
            {&Sun::kind(), root, true, {}, AsItIs},
            {&Photo::kind(), root, true, land},
            {&Georeference::kind(), root, true, land},
            {&Field::kind(), root},
            {&Zone::kind(), {&Field::kind(), &SceneRoot::kind()}, false, sensors},
            {&MapLayer::kind(), root, false, sensors},
            {&Handover::kind(), root, true, sensors},
            {&Exclusion::kind(), root},
            {&WeightMap::kind(), root, true},
            {&SensorPlan::kind(), root, true, sensors},
            {&Sensor::kind(), {&SensorPlan::kind()}, false, {Workspace::Sensors, Workspace::Physics}},
            {&Radio::kind(), root, true, sensors},
            {&Gateway::kind(), root, false, sensors, OnMap, "Radio"},
            {&GatewaySite::kind(), root, false, sensors, OnMap, "Radio"},
            {&Canopy::kind(), root, true, sensors},
            {&Soil::kind(), root, true, sensors},
            {&Weather::kind(), root, true, sensors},
            {&Readings::kind(), root, true, sensors},
            {&ProbeLog::kind(), {&Readings::kind()}, false, sensors},
            {&Group::kind(), graph, false, solids, InView},
            {&Entity::kind(), graph, false, solids, InView, "Built-in model", entityOffers},
            {&MaterialOverride::kind(),
             {&Entity::kind()},
             false,
             scene,
             InSelected,
             "On the selected object"},
            {&Footing::kind(),
             {&Entity::kind(), &Group::kind(), &SavedCamera::kind(), &Light::kind(), &Emitter::kind()},
             false,
             solids,
             InSelected,
             "On the selected object"},
            {&Target::kind(), root},
            {&SavedCamera::kind(), graph, false, solids},
            {&Light::kind(), graph, false, solids, InView, "Light", lightOffers},
            {&Emitter::kind(), graph, false, solids, InView, "Particles", emitterOffers},
            {&Room::kind(), graph, false, scene, InView, "Indoors"},
            {&Portal::kind(), graph, false, scene, InView, "Indoors"},
            {&Follow::kind(), movable, false, solids, InSelected, "Motion of the selected"},
            {&LookAt::kind(), movable, false, solids, InSelected, "Motion of the selected"},
            {&BoneReach::kind(), {&Entity::kind()}, false, solids, InSelected, "Motion of the selected"},
            {&Endless::kind(), root, true, {}, AsItIs},
            {&Wind::kind(), root, true, solids, AsItIs, "Wind and skybox"},
            {&Sky::kind(), root, true, scene, AsItIs, "Wind and skybox"},
            {&PointMass::kind(), graph, false, physics, InView, "Physics", pointMassOffers},
            {&Spring::kind(), graph, false, physics, BetweenSelected, "Physics"},
            {&ContactSurface::kind(), graph, false, physics, BetweenSelected, "Physics"},
            {&Joint::kind(), graph, false, physics, BetweenSelected, "Physics"},
            {&Rail::kind(), graph, false, physics, BetweenSelected, "Physics"},
            {&Rope::kind(), graph, false, physics, InView, "Physics"},
            {&Cloth::kind(), graph, false, physics, InView, "Physics"},
            {&Jelly::kind(), graph, false, physics, InView, "Physics"},
            {&Liquid::kind(), graph, false, physics, InView, "Physics"},
            {&Vehicle::kind(), graph, false, physics, InView, "Physics"},
            {&Rockfall::kind(), root, true, physics, OnMap, "Physics"},
            {&FloodStudy::kind(), root, true, physics, OnMap, "Physics"},
            {&ForceField::kind(), root, false, physics, AsItIs, "Physics"},
            {&Law::kind(), root, false, physics},
            {&Stepping::kind(), root, true, physics, AsItIs, "Physics"},
        };
        std::vector masked{&Scatter::kind(), &Tint::kind(), &Hardness::kind(), &Rain::kind(),
                           &GroundMaterial::kind()};
        for (const LayerKind& layer : layerKinds()) {
            if (layer.traits.followsScene)
                continue;
            kinds.push_back(layerEntry(layer));
            masked.push_back(layer.kind);
        }
        kinds.insert(
            kinds.end(),
            {{&Scatter::kind(), root, false, land, AsItIs, "Scatter", scatterOffers},
             {&Species::kind(), {&Scatter::kind()}, false, land, InSelected, "Scatter", speciesOffers},
             {&GroundMaterial::kind(), root, false, land, AsItIs, "Ground material", groundMaterialOffers},
             {&Lake::kind(), root, false, land, AsItIs, "Sea, lakes and rivers"},
             {&Rivers::kind(), root, true, land, AsItIs, "Sea, lakes and rivers"},
             {&Tint::kind(), {&Bands::kind()}, false, land, AsItIs},
             {&Hardness::kind(), {&ErosionLayer::kind()}, false, land, InSelected, "In the selected erosion"},
             {&Rain::kind(), {&ErosionLayer::kind()}, false, land, InSelected, "In the selected erosion"},
             {&Mask::kind(), masked, false, land, InSelected, "Mask on the selected", maskOffers},
             {&PaintedTile::kind(),
              {&SculptLayer::kind(), &Mask::kind(), &GroundMaterial::kind(), &Scatter::kind()},
              false,
              land}});
        const std::array still{&Terrain::kind(),     &Law::kind(),    &Stepping::kind(),
                               &PaintedTile::kind(), &Field::kind(),  &Exclusion::kind(),
                               &WeightMap::kind(),   &Target::kind(), &Georeference::kind()};
        std::vector<const Kind*> keyed;
        for (const NodeKind& entry : kinds)
            if (std::ranges::count(entry.workspaces, Workspace::Sensors) == 0 &&
                std::ranges::count(still, entry.kind) == 0)
                keyed.push_back(entry.kind);
        std::ranges::iter_swap(keyed.begin(), std::ranges::find(keyed, &Entity::kind()));
        kinds.push_back({&Track::kind(), keyed, false, scene});
        return kinds;
    }();
    return all;
}

const NodeKind* findNodeKind(std::string_view name) {
    static const auto byName = [] {
        std::unordered_map<std::string_view, const NodeKind*> table;
        for (const NodeKind& entry : nodeKinds())
            table[entry.kind->name] = &entry;
        return table;
    }();
    const auto found = byName.find(name);
    return found == byName.end() ? nullptr : found->second;
}

Workspace workspaceFor(const Project& project) {
    if (project.only<Law>() || project.only<Rockfall>() || project.only<FloodStudy>())
        return Workspace::Physics;
    if (project.only<Sensor>())
        return Workspace::Sensors;
    return project.only<Entity>()  ? Workspace::Scene
           : project.only<Field>() ? Workspace::Sensors
                                   : Workspace::Terrain;
}

Id subjectOf(const Project& project, Workspace workspace) {
    const Node* node = workspace == Workspace::Sensors   ? project.only(SensorPlan::kind())
                       : workspace == Workspace::Terrain ? project.only(Terrain::kind())
                                                         : nullptr;
    if (node && node->as<Terrain>() && project.hasChildren(node->id))
        node = project.children(node->id).front();
    return node ? node->id : Id::None;
}

} // namespace tilth
