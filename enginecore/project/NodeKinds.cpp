#include "project/NodeKinds.h"

#include "geo/Georeference.h"
#include "project/Photo.h"
#include "project/SavedCamera.h"
#include "sensors/Field.h"
#include "sensors/Sensor.h"
#include "sensors/WeightMap.h"
#include "terrain/ColourBands.h"
#include "terrain/Sun.h"
#include "terrain/Terrain.h"
#include "terrain/Water.h"

namespace tilth {

const Kind& SceneRoot::kind() {
    static const Kind table = makeKind<SceneRoot>("scene", "Scene", "Holds everything else.", {});
    return table;
}

const std::vector<NodeKind>& nodeKinds() {
    static const std::vector<NodeKind> all = [] {
        const Kind* root = &SceneRoot::kind();
        std::vector<NodeKind> kinds{
            {&Terrain::kind(), root, true},      {&Bands::kind(), root, true},
            {&Band::kind(), &Bands::kind()},     {&Water::kind(), root, true},
            {&Sun::kind(), root, true},          {&Photo::kind(), root, true},
            {&Georeference::kind(), root, true}, {&Field::kind(), root, true},
            {&Exclusion::kind(), root},          {&WeightMap::kind(), root, true},
            {&SensorPlan::kind(), root, true},   {&Sensor::kind(), &SensorPlan::kind()},
            {&SavedCamera::kind(), root},
        };
        for (const LayerKind& layer : layerKinds())
            kinds.push_back({layer.kind, &Terrain::kind()});
        return kinds;
    }();
    return all;
}

const NodeKind* findNodeKind(std::string_view name) {
    const auto found =
        std::ranges::find(nodeKinds(), name, [](const NodeKind& entry) { return entry.kind->name; });
    return found == nodeKinds().end() ? nullptr : &*found;
}

} // namespace tilth
