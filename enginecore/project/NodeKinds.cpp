#include "project/NodeKinds.h"

#include "geo/Georeference.h"
#include "project/Photo.h"
#include "project/SavedCamera.h"
#include "scene/Bodies.h"
#include "scene/Entity.h"
#include "scene/Light.h"
#include "scene/Particles.h"
#include "scene/Scatter.h"
#include "sensors/Field.h"
#include "sensors/Radio.h"
#include "sensors/Sensor.h"
#include "sensors/Soil.h"
#include "sensors/Weather.h"
#include "sensors/WeightMap.h"
#include "terrain/ColourBands.h"
#include "terrain/Mask.h"
#include "terrain/Sculpt.h"
#include "terrain/Sun.h"
#include <unordered_map>

namespace tilth {

const Kind& SceneRoot::kind() {
    static const Kind table = makeKind<SceneRoot>("scene", "Scene", "Holds everything else.", {});
    return table;
}

std::string NodeKind::parentNames() const {
    std::string names;
    for (const Kind* parent : parents)
        names += fmt::format("{}{}",
                             names.empty()              ? ""
                             : parent == parents.back() ? " or "
                                                        : ", ",
                             parent->name);
    return names;
}

const std::vector<NodeKind>& nodeKinds() {
    static const std::vector<NodeKind> all = [] {
        const std::vector root{&SceneRoot::kind()};
        const std::vector graph{&SceneRoot::kind(),   &Group::kind(), &Entity::kind(),
                                &SavedCamera::kind(), &Light::kind(), &Emitter::kind()};
        std::vector<NodeKind> kinds{
            {&Terrain::kind(), root, true},
            {&Bands::kind(), root, true},
            {&Band::kind(), {&Bands::kind()}},
            {&Water::kind(), root, true},
            {&Sun::kind(), root, true},
            {&Photo::kind(), root, true},
            {&Georeference::kind(), root, true},
            {&Field::kind(), root, true},
            {&Exclusion::kind(), root},
            {&WeightMap::kind(), root, true},
            {&SensorPlan::kind(), root, true},
            {&Sensor::kind(), {&SensorPlan::kind()}},
            {&Radio::kind(), root, true},
            {&Gateway::kind(), root},
            {&Canopy::kind(), root, true},
            {&Soil::kind(), root, true},
            {&Weather::kind(), root, true},
            {&Group::kind(), graph},
            {&Entity::kind(), graph},
            {&Finish::kind(), {&Entity::kind()}},
            {&SavedCamera::kind(), graph},
            {&Light::kind(), graph},
            {&Emitter::kind(), graph},
            {&Wind::kind(), root, true},
            {&Sky::kind(), root, true},
            {&PointMass::kind(), graph},
            {&Spring::kind(), graph},
            {&Skin::kind(), graph},
            {&Joint::kind(), graph},
            {&ForceField::kind(), root},
            {&Law::kind(), root},
            {&Stepping::kind(), root, true},
        };
        std::vector masked{&Scatter::kind(), &Tint::kind()};
        for (const LayerKind& layer : layerKinds()) {
            kinds.push_back({layer.kind, {&Terrain::kind()}});
            masked.push_back(layer.kind);
        }
        kinds.insert(kinds.end(), {{&Scatter::kind(), root},
                                   {&Tint::kind(), {&Bands::kind()}},
                                   {&Mask::kind(), masked},
                                   {&PaintedTile::kind(), {&SculptLayer::kind(), &Mask::kind()}}});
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

} // namespace tilth
