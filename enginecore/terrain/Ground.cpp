#include "terrain/Ground.h"

#include "base/Parallel.h"
#include "terrain/LayerStack.h"
#include "terrain/Voids.h"

namespace tilth {
namespace {

/// The height on the triangle under a fractional (column, row), or under the nearest place on the grid.
double heightOnTriangle(const Heights& heights, glm::dvec2 place) {
    const glm::ivec2 last(heights.columns() - 1, heights.rows() - 1);
    place = glm::clamp(place, glm::dvec2(0), glm::dvec2(last));
    const glm::ivec2 cell = glm::min(glm::ivec2(place), last - 1);
    const glm::dvec2 part = place - glm::dvec2(cell);
    const double northWest = heights(cell.x, cell.y);
    const double southEast = heights(cell.x + 1, cell.y + 1);
    const double third = part.x > part.y ? heights(cell.x + 1, cell.y) : heights(cell.x, cell.y + 1);
    return northWest + (third - northWest) * std::max(part.x, part.y) +
           (southEast - third) * std::min(part.x, part.y);
}

} // namespace

Ground::Ground(const GridShape& shape, Heights samples, const Ground* similar)
    : shape_(shape), samples_(std::move(samples)), surface_(samples_), filled_(samples_) {
    std::vector<int> changed;
    for (int index = 0; index < samples_.tileCount(); ++index)
        if (!similar || similar->samples_.tile(index) != samples_.tile(index))
            changed.push_back(index);
    perTile_ = similar ? similar->perTile_ : std::vector<HeightStatistics>(samples_.tileCount());
    parallelFor(int(changed.size()), [&](int index) {
        perTile_[changed[index]] = HeightStatistics::of(samples_.tile(changed[index])->values());
    });
    for (const HeightStatistics& tile : perTile_)
        statistics_.add(tile);

    if (voids() > 0) {
        Grid<float> reached = reachIntoVoids(samples_.read(shape.whole()));
        surface_ = Heights(reached);
        filled_ = Heights(fillVoids(std::move(reached)));
    }
    const bool patches = similar && voids() + similar->voids() == 0 && changed.size() < perTile_.size() / 4;
    pyramid_ = patches ? similar->pyramid_ : HeightPyramid(filled_);
    for (const int index : patches ? changed : std::vector<int>{})
        pyramid_.update(filled_, filled_.tileWindow(index));
}

Box Ground::bounds() const {
    return {{-shape_.width / 2, range().min, -shape_.depth / 2},
            {shape_.width / 2, range().max, shape_.depth / 2}};
}

std::optional<double> Ground::heightAt(Point point) const {
    const double roundingSlack = shape_.cellWidth() * 1e-6;
    if (!shape_.extent().grown(roundingSlack).contains(point))
        return std::nullopt;
    const double height = heightOnTriangle(surface_, shape_.sampleAt(point));
    return std::isnan(height) ? std::nullopt : std::optional(height);
}

double Ground::heightNear(Point point) const {
    return heightOnTriangle(filled_, shape_.sampleAt(point));
}

} // namespace tilth
