#pragma once

#include "base/Random.h"
#include "project/Project.h"
#include "terrain/Ground.h"
#include "terrain/Sculpt.h"

#include <array>
#include <map>

namespace tilth {

/// It belongs to the view, and is not saved.
struct Brush {
    enum class Mode { Raise, Lower, Smooth, Flatten, Set, Ramp, Paint, Erase } mode = Mode::Raise;
    double radius = 30;
    double strength =
        0.5; ///< Metres for a dab that raises or lowers, and otherwise the share of the way that it goes.
    double height = 0; ///< For Set.
    // Shares of the radius.
    std::optional<double> falloff; ///< Over which a dab fades; by its mode, if left out.
    double spacing = 0.25;
    double jitter = 0;                        ///< Any also turns the picture.
    std::shared_ptr<const Grid<float>> alpha; ///< A picture that shapes each dab; may be null.

    static constexpr int largestAlpha = 1024;

    static constexpr std::array<std::string_view, 8> names{"raise", "lower", "smooth", "flatten",
                                                           "set",   "ramp",  "paint",  "erase"};
    bool paints() const { return mode >= Mode::Paint; }
};

/// A painted mask, a ground material or a scatter.
bool takesPaint(const Node& node);

/// One stroke from its first dab on. It writes only the tiles that it touches.
class BrushStroke {
public:
    /// `target` is a sculpting layer, or takes paint. For a brush that sculpts, anything else means the
    /// highest sculpting layer, which is made if need be. `ground` is the project's own.
    static Result<BrushStroke> begin(Project project, Id target, const Brush& brush, SharedGround ground);

    /// Dabs along the way from the last place. A ramp is instead drawn afresh from the first place to this
    /// one.
    void moveTo(Point place, double pressure = 1);
    Result<Project> project();
    Id target() const { return target_; }

private:
    struct Tile {
        Id id = Id::None;
        SharedBlob first; ///< As it was before the stroke.
        std::vector<float> values;
        Grid<float> under; ///< The paint that lies there on other grids, if any does.
        bool changed = false;
    };
    using TileKey = std::pair<int, int>;

    Tile& tileAt(glm::ivec2 sample);
    /// With what the stroke has done so far.
    double heightAt(glm::ivec2 sample);
    /// Calls `change(sample, share)`, which gives what to add, within the brush's radius of a segment.
    template <class Change>
    void forReach(Point from, Point to, Change change);
    void dab(Point place, double pressure);
    void drawRamp(Point to);
    /// Lets the first paint limit what would cover all, and show through the paint of later materials.
    Result<> prepareCover();
    float repainted(float paint, double amount) const;

    Project project_;
    Id target_ = Id::None;
    Brush brush_;
    SharedGround ground_;
    PaintedTile frame_;
    std::vector<LayerRecipe> otherPaint_;
    std::map<TileKey, Tile> tiles_;
    std::pair<TileKey, Tile*> recent_{};
    std::optional<Point> start_;
    Point last_{};
    Random random_{0};
    float leastPaint_ = 0;                // -1 where paint can rub out what rules lay.
    bool onlyUncovers_ = false;           // It takes paint away, and leaves the rules alone.
    std::vector<BrushStroke> uncovering_; // On later materials.
};

} // namespace tilth
