#pragma once

#include "evaluation/SceneInstances.h"
#include "exporters/LightUnits.h"
#include "exporters/bundle/BundleFolder.h"
#include "io/GlbWriter.h"
#include "project/Target.h"

namespace tilth {

/// A bundle while it is made. docs/engines.md describes its manifest.
struct Level {
    const Query& query;
    Target::Engine engine;
    LightUnits lightUnits;
    const SceneInstances& instances;
    BundleFolder& folder;
    Manifest manifest;
    Warnings warnings;
    struct Planted {
        int model;
        Stance stance;
    };
    std::vector<Planted> planted; ///< Only for Gazebo, whose world cannot read the lists.

    /// The models of these two stand still, in their pose at time 0.
    bool playsClips() const { return engine != Target::Engine::Gazebo && engine != Target::Engine::Unreal; }
    Result<std::string> addGlb(const std::string& name, const GltfScene& scene) {
        TILTH_TRY(const std::string glb, encodeGlb(scene, query.job));
        return folder.add(name, glb);
    }
};

template <glm::length_t Count, class T>
Manifest numbersOf(glm::vec<Count, T> vector) {
    Manifest list;
    for (int index = 0; index < Count; ++index)
        list.push_back(vector[index] + 0.0);
    return list;
}

// Each writes its files, and its part of the manifest.

/// Heights, materials, water and roads. The scene must have a terrain.
Result<> addLand(Level& level);
/// Models, plants, nodes, bodies and joints.
Result<> addThings(Level& level);
/// From the rest of the manifest.
Result<> addGazeboWorld(Level& level);

} // namespace tilth
