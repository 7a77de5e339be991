#include "render/Model.h"

#include "base/Asset.h"

#include <meshoptimizer.h>

#include <atomic>

namespace tilth {

Model::Model(const Mesh& mesh) : Model(mesh, {{mesh.indices.size()}}, true) {}

Model::Model(Mesh mesh, std::vector<Surface> surfaces, bool simplifies)
    : tree_(std::make_shared<const MeshTree>(mesh)),
      mesh_(std::move(mesh)),
      surfaces_(std::move(surfaces)),
      levels_(1) {
    static std::atomic<std::uint64_t> made;
    serial_ = ++made;
    for (const Surface& surface : surfaces_) {
        levels_[0].runs.push_back({levels_[0].indexCount, surface.indexCount});
        levels_[0].indexCount += surface.indexCount;
    }
    for (size_t divisor = 3; simplifies && addLevel(divisor);)
        divisor *= 3;
}

bool Model::addLevel(size_t divisor) {
    constexpr size_t fewestIndices = 24;
    const size_t start = mesh_.indices.size();
    Level level = levels_.back();
    for (size_t surface = 0; surface < surfaces_.size(); ++surface) {
        const Run finest = levels_.front().runs[surface];
        if (finest.count / divisor < fewestIndices)
            continue;
        // Each surface's vertices lie together, and the simplifier's cost goes by how many it is shown.
        std::vector<std::uint32_t> own(&mesh_.indices[finest.first],
                                       &mesh_.indices[finest.first] + finest.count);
        const auto [lowest, highest] = std::ranges::minmax(own);
        for (std::uint32_t& index : own)
            index -= lowest;
        const float* positions = &mesh_.vertices[lowest].position.x;
        const size_t vertices = highest - lowest + 1;
        float error = 0;
        own.resize(meshopt_simplify(own.data(), own.data(), own.size(), positions, vertices, sizeof(Vertex),
                                    finest.count / divisor, 0.2f, 0, &error));
        if (own.empty() || own.size() >= level.runs[surface].count)
            continue;
        level.indexCount -= level.runs[surface].count - own.size();
        level.runs[surface] = {mesh_.indices.size(), own.size()};
        level.error =
            std::max(level.error, error * meshopt_simplifyScale(positions, vertices, sizeof(Vertex)));
        for (const std::uint32_t index : own)
            mesh_.indices.push_back(index + lowest);
    }
    const bool worthwhile = 5 * level.indexCount < 4 * levels_.back().indexCount;
    if (worthwhile)
        levels_.push_back(std::move(level));
    else
        mesh_.indices.resize(start);
    return worthwhile;
}

int Model::levelFor(double allowedError) const {
    return int(std::ranges::upper_bound(levels_.begin() + 1, levels_.end(), allowedError, {}, &Level::error) -
               levels_.begin()) -
           1;
}

} // namespace tilth
