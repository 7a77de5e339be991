#include "render/TerrainLod.h"

namespace tilth {

TerrainLod::TerrainLod(const Ground& ground, const View& view) : ground_(ground) {
    const Camera& camera = view.camera;
    const double cell = std::max(ground.shape().cellWidth(), ground.shape().cellDepth());
    // The distance, in cells, at which a cell is drawn at the wanted size.
    const double focalPixels =
        view.size.y / view.pixelRatio / Camera{.fieldOfView = camera.fieldOfView}.heightAtDepth(1);
    // Any nearer, and a patch could touch one that has already begun to morph into a third level.
    constexpr double leastCells = 5 * Patch::cells;
    finestRange_ = cell * std::max(focalPixels / view.quality.cellPixels, leastCells);

    origin_ = camera.eye;
    if (camera.orthographic()) {
        spread_ = 0;
        origin_.y = camera.orthoHeight / Camera{.fieldOfView = camera.fieldOfView}.heightAtDepth(1);
    } else {
        origin_.y = std::abs(camera.eye.y - ground.heightNear(toMap(camera.eye)));
    }
}

double TerrainLod::distanceTo(const Box& box) const {
    const glm::dvec3 offset = origin_ - glm::clamp(origin_, glm::dvec3(box.min), glm::dvec3(box.max));
    return glm::length(glm::dvec3(offset.x * spread_, origin_.y, offset.z * spread_));
}

Range TerrainLod::morphRange(int level) const {
    const double end = std::ldexp(finestRange_, level);
    return {0.8 * end, end};
}

Box TerrainLod::boundsOf(const Patch& patch) const {
    const GridShape& shape = ground_.shape();
    const glm::ivec2 first = patch.firstSample();
    const glm::ivec2 last =
        glm::min(first + (Patch::cells << patch.level), {shape.columns - 1, shape.rows - 1});
    const HeightSpan span =
        ground_.pyramid().blocks(patch.level + Patch::cellsShift)(patch.index.x, patch.index.y);
    return {toWorld(shape.pointAt(first.x, first.y), span.low),
            toWorld(shape.pointAt(last.x, last.y), span.high)};
}

std::vector<Patch> TerrainLod::select(const Frustum* frustum) const {
    std::vector<Patch> chosen;
    visit({std::max(ground_.pyramid().topLevel() - Patch::cellsShift, 0), {0, 0}}, frustum, chosen);
    return chosen;
}

void TerrainLod::visit(const Patch& patch, const Frustum* frustum, std::vector<Patch>& chosen) const {
    const glm::ivec2 first = patch.firstSample();
    if (first.x >= ground_.shape().columns - 1 || first.y >= ground_.shape().rows - 1)
        return;
    Box box = boundsOf(patch);
    const glm::ivec2 end = first + (Patch::cells << patch.level);
    if (first.x == 0 || first.y == 0 || end.x >= ground_.shape().columns - 1 ||
        end.y >= ground_.shape().rows - 1)
        box.min.y = float(wallFoot(ground_));
    if (frustum && !frustum->mayContain(box))
        return;
    if (patch.level == 0 || distanceTo(box) >= morphRange(patch.level - 1).max) {
        chosen.push_back(patch);
        return;
    }
    // A child beyond its own level's range is fully morphed, and so looks just as this patch would.
    const glm::ivec2 nearest(origin_.x > box.centre().x, origin_.z > box.centre().z);
    for (int child = 0; child < 4; ++child)
        visit({patch.level - 1, patch.index * 2 + (nearest ^ glm::ivec2(child & 1, child >> 1))}, frustum,
              chosen);
}

} // namespace tilth
