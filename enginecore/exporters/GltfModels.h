#pragma once

#include "evaluation/ResolvedEntity.h"
#include "io/GlbWriter.h"

namespace tilth {

/// False for none, for a placeholder, and for one with no triangles.
bool isExported(const StoredModel* model);

/// Adds entities' models to a glTF scene, each look of each once.
class GltfModels {
public:
    /// Without `keepsRigs`, every model becomes one mesh in its pose at time 0.
    GltfModels(GltfScene& scene, bool keepsRigs) : scene_(scene), keepsRigs_(keepsRigs) {}

    /// Sets its rig if the model has anything that one mesh would lose, and otherwise its shape.
    void put(GltfScene::Item& item, const ResolvedEntity& resolved, const Entity& entity);
    int shapeOf(const ResolvedEntity& resolved, const Entity& entity);

private:
    using Stand = std::tuple<const Asset*, std::string, ClipMix>;
    using Look = std::tuple<Stand, const Material*, int>;
    static Look lookOf(const ResolvedEntity& resolved, const Entity& entity);
    int rigOf(const ResolvedEntity& resolved, const Entity& entity);

    GltfScene& scene_;
    bool keepsRigs_;
    std::map<Stand, std::shared_ptr<const Mesh>> meshes_;
    std::map<Look, int> shapes_;
    std::map<Look, int> rigs_;
};

} // namespace tilth
