#pragma once

#include "project/Project.h"
#include "render/DrawList.h"
#include "terrain/LayerStack.h"

namespace tilth {

/// What moving earth for a spline takes.
struct Earthworks {
    double length = 0;
    double cut = 0; ///< Cubic metres.
    double fill = 0;
    size_t bytes() const { return sizeof(Earthworks); }
};

struct Planted {
    std::shared_ptr<const Objects> objects;
    Warnings warnings;

    size_t bytes() const { return objects->all().size() * 3 * sizeof(Object); }
};

/// What follows from the ground and lies on it: colour rules, scatter, and pictures of masks and drainage.
/// Results are kept in the cache.
class Dressing {
public:
    using Picture = std::shared_ptr<const DrapedImage>;
    /// The project must have a terrain. `shape` is that terrain's grid, or a preview's.
    Dressing(Project project, const GridShape& shape, StageCache& cache, Job job);

    /// Whether the project has anything for cover() or scatter() to work out.
    static bool isNeeded(const Project& project);
    /// The photo, and the colours of tints and splines.
    Result<GroundCover> cover();
    Result<Planted> scatter(const Node& node, const Ground& ground, const SharedModel& model);
    /// Where a mask lets its holder act.
    Result<Picture> preview(const Node& mask);
    Result<Picture> drainageMap(Overlays::Water map);
    /// Zero while the spline is hidden.
    Result<Earthworks> earthworks(const Node& spline);

private:
    /// The product of a recipe's masks over the layers up to `level`.
    Result<Grid<float>> weights(const LayerRecipe& recipe, size_t level);
    /// How much of a spline there is at each sample, out to `margin` beyond it.
    Result<Grid<float>> presence(size_t layer, double margin);
    /// How many visible layers lie under this one; all, for a node that is no layer.
    size_t levelOf(const Node& node) const;
    Hash keyFor(std::string_view what, size_t level) const {
        return Hash().add(what).add(stack_.digest(level, shape_));
    }
    DrapedImage draped(Image image) const;

    Project project_;
    StageCache& cache_;
    LayerStack stack_;
    GridShape shape_;
    GridShape grid_; // No finer than masks and pictures need.
    Job job_;
};

/// Empty if the project has no terrain.
Result<GroundCover> coverOf(const Project& project, StageCache& cache, const Job& job);

} // namespace tilth
