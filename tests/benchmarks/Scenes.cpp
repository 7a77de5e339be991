#include "Scenes.h"
#include "project/Edits.h"
#include "scene/Entity.h"
#include "scenefile/Presets.h"
#include "sensors/Radio.h"
#include "sensors/Sensor.h"
#include "terrain/Terrain.h"

namespace tilth::bench {

Project hillsWith(int side) {
    return *setOnly(*loadPreset(defaultPreset), Terrain{side, side});
}

Project hillsWith(int side, const Settings& layer) {
    return *addNode(hillsWith(side), {.settings = layer});
}

Project boxesWith(int nodes) {
    Random random(1);
    std::vector<Node> all{Project().root()};
    while (std::ssize(all) < nodes)
        all.push_back(
            {.name = std::to_string(all.size()),
             .settings = Entity{.place = {{random.below(1000), 0, random.below(1000)}}, .shape = Shape::Box},
             .parent = Id::Root});
    return Project(std::move(all));
}

Project sensorsWith(int count) {
    Project project = *addNode(*setOnly(hillsWith(1025), SensorPlan{.radius = 700 / std::sqrt(count)}),
                               {.settings = Gateway{}});
    Random random(1);
    for (int index = 0; index < count; ++index)
        project = *addNode(
            project, {std::to_string(index), Sensor{random.between(-500, 500), random.between(-500, 500)}});
    return project;
}

} // namespace tilth::bench
