#include "sensors/Viewshed.h"

#include "base/Parallel.h"

#include <cmath>

namespace tilth {

namespace {

/// One quarter, a row at a time. A horizon is kept as its rise for each ring of samples round the eye, which
/// does not change along a ray.
class QuarterSweep {
public:
    QuarterSweep(int columns, float target)
        : target_(target),
          before_(columns),
          now_(columns),
          voidBefore_(columns),
          voidNow_(columns),
          perRing_(columns) {
        for (int x = 1; x < columns; ++x)
            perRing_[x] = 1 / float(x);
    }

    /// `rises` are over the eye, from its column outwards.
    void row(int y, const std::vector<float>& rises, std::vector<Sight>& sights) {
        const int count = int(rises.size());
        const int steep = y == 0 ? 1 : std::min(y + 1, count);
        const float perRow = 1 / float(std::max(y, 1));
        meetsVoid_ =
            meetsVoid_ || std::ranges::count_if(rises, [](float rise) { return std::isnan(rise); }) > 0;
        const auto settle = [&](int x, float horizon, float perRing) {
            const float own = rises[x] * perRing;
            sights[x] = Sight(own + target_ * perRing >= horizon);
            return now_[x] = own > horizon ? own : horizon;
        };
        settle(0, y < 2 ? far : before_[0], y == 0 ? 0 : perRow);
        if (y == 0)
            now_[0] = far;
        for (int x = 1; x < steep; ++x)
            settle(x, y == 1 ? far : before_[x] + (before_[x - 1] - before_[x]) * (float(x) * perRow),
                   perRow);
        float horizon = now_[steep - 1];
        for (int x = steep; x < count; ++x) {
            const float share = float(y) * perRing_[x];
            horizon = settle(x, horizon * (1 - share) + before_[x - 1] * share, perRing_[x]);
        }

        for (int x = 0; meetsVoid_ && x < count; ++x) {
            voidNow_[x] = std::isnan(rises[x]) ? 1
                          : x == 0             ? voidBefore_[0]
                          : x < steep
                              ? std::lerp(voidBefore_[x], voidBefore_[x - 1], float(x) * perRow)
                              : std::lerp(voidNow_[x - 1], voidBefore_[x - 1], float(y) * perRing_[x]);
            if (std::isnan(rises[x]) || (voidNow_[x] > 0.2f && sights[x] == Sight::Seen))
                sights[x] = Sight::Unknown;
        }
        before_.swap(now_);
        voidBefore_.swap(voidNow_);
    }

private:
    static constexpr float far = -1e6f;
    float target_;
    bool meetsVoid_ = false;
    std::vector<float> before_;
    std::vector<float> now_;
    std::vector<float> voidBefore_;
    std::vector<float> voidNow_;
    std::vector<float> perRing_;
};

} // namespace

Grid<Sight> viewshed(const Heights& heights, const GridShape& shape, glm::ivec2 eye, double eyeHeight,
                     double targetHeight, double earthRadius) {
    Grid<Sight> seen(shape.columns, shape.rows, Sight::Unknown);
    const auto level = float(heights(eye.x, eye.y) + eyeHeight);
    parallelFor(4, [&](int quarter) {
        const glm::ivec2 way(quarter & 1 ? -1 : 1, quarter & 2 ? -1 : 1);
        const int columns = way.x > 0 ? shape.columns - eye.x : eye.x + 1;
        QuarterSweep sweep(columns, float(targetHeight));
        std::vector<float> drops(columns);
        for (int x = 0; x < columns; ++x)
            drops[x] = float(std::pow(x * shape.cellWidth(), 2) / (2 * earthRadius));
        std::vector<float> rises(columns);
        std::vector<Sight> sights(columns);
        for (int y = 0, row = eye.y; row >= 0 && row < shape.rows; ++y, row += way.y) {
            const Grid<float> strip = heights.read({way.x > 0 ? eye.x : 0, row, columns, 1});
            if (way.x > 0)
                std::ranges::copy(strip.values(), rises.begin());
            else
                std::ranges::reverse_copy(strip.values(), rises.begin());
            const float base = level + float(std::pow(y * shape.cellDepth(), 2) / (2 * earthRadius));
            for (int x = 0; x < columns; ++x)
                rises[x] -= base + drops[x];
            sweep.row(y, rises, sights);
            // The eye's row and column belong to the south and the east.
            if (y == 0 && way.y < 0)
                continue;
            if (way.x > 0)
                std::ranges::copy(sights, &seen(eye.x, row));
            else
                std::reverse_copy(sights.begin() + 1, sights.end(), &seen(0, row));
        }
    });
    return seen;
}

} // namespace tilth
