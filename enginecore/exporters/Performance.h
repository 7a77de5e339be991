#pragma once

#include "evaluation/Moment.h"
#include "io/GlbWriter.h"
#include "project/Project.h"

namespace tilth {

/// A scene at a series of times, which a GLB plays as one animation.
struct Performance {
    size_t frames = 0;
    std::function<Moment(size_t)> at;
};

/// Adds the rig of a vehicle, a soft body or a liquid, and gives its triangles. 0 for any other node.
size_t putMadeModel(GltfScene& scene, GltfScene::Item& item, const Project& project, const Node& node);

/// Gives keys to the items of the nodes that move.
Result<> addPerformance(GltfScene& scene, const Project& project, const std::map<Id, int>& items,
                        const Performance& performance, const Job& job, Warnings& warnings);

} // namespace tilth
