#include "render/DrawList.h"

namespace tilth {

Box DrawList::bounds() const {
    Box box = ground ? ground->bounds() : Box{};
    for (const MeshBatch& batch : meshes)
        for (const Instance& instance : batch.instances)
            box.add(instance.transform[3]);
    return box;
}

std::vector<glm::dvec3> DrawList::outline(bool landOnly) const {
    std::vector<glm::dvec3> points;
    constexpr int steps = 48;
    const double lowest = landOnly && water ? water->level - water->clarity / 2 : -INFINITY;
    for (int y = 0; ground && y <= steps; ++y)
        for (int x = 0; x <= steps; ++x) {
            const Point place =
                ground->shape().extent().min + ground->shape().extent().size() * Point(x, y) / double(steps);
            if (const auto height = ground->heightAt(place); height && *height >= lowest)
                points.push_back(toWorld(place, *height));
        }
    if (const Box all = bounds(); points.size() < steps && !all.empty())
        for (int index = 0; index < 8; ++index)
            points.emplace_back(all.corner(index));
    return points;
}

} // namespace tilth
