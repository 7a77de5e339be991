#include "render/Model.h"

#include <meshoptimizer.h>

namespace tilth {

Model::Model(Mesh mesh)
    : tree_(std::make_shared<const MeshTree>(mesh)),
      mesh_(std::move(mesh)),
      levels_{{0, mesh_.indices.size(), 0}} {
    if (mesh_.indices.empty())
        return;
    const std::vector<std::uint32_t> finest = mesh_.indices;
    const float* positions = &mesh_.vertices.front().position.x;
    const size_t vertices = mesh_.vertices.size();
    const float size = meshopt_simplifyScale(positions, vertices, sizeof(Vertex));
    constexpr size_t fewestIndices = 24;
    for (size_t wanted = finest.size() / 3; wanted >= fewestIndices; wanted /= 3) {
        std::vector<std::uint32_t> simpler(finest.size());
        float error = 0;
        simpler.resize(meshopt_simplify(simpler.data(), finest.data(), finest.size(), positions, vertices,
                                        sizeof(Vertex), wanted, 0.2f, 0, &error));
        if (simpler.empty() || 5 * simpler.size() > 4 * levels_.back().indexCount)
            break;
        levels_.push_back(
            {mesh_.indices.size(), simpler.size(), std::max(error * size, levels_.back().error)});
        mesh_.indices.insert(mesh_.indices.end(), simpler.begin(), simpler.end());
    }
}

int Model::levelFor(double allowedError) const {
    return int(std::ranges::upper_bound(levels_.begin() + 1, levels_.end(), allowedError, {}, &Level::error) -
               levels_.begin()) -
           1;
}

} // namespace tilth
