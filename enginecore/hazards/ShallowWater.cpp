#include "hazards/ShallowWater.h"

#include "base/Parallel.h"
#include "base/system/WideLoops.h"

#include <bit>
#include <climits>
#include <utility>

namespace tilth {

namespace {

constexpr float waterGravity = 9.81f;
constexpr float dryDepth = 1e-6f;

// Unlike std::max, these give no reference, which would keep loops from being vectorised.
inline float higher(float a, float b) {
    return a > b ? a : b;
}
inline float lower(float a, float b) {
    return a < b ? a : b;
}

/// x to the power of -1/3, within 0.002%.
inline float inverseCubeRoot(float x) {
    auto root =
        std::bit_cast<float>(0x54a2fa8c - std::int32_t(float(std::bit_cast<std::int32_t>(x)) * (1.0f / 3)));
    for (int round = 0; round < 2; ++round)
        root *= 4.0f / 3 - (x * root) * (root * root) * (1.0f / 3);
    return root;
}

struct FillingRow {
    float* depth;
    float* carry;
    float* deepest;
    float* fastest;
    const float* east;
    const float* south;
    const float* eastFlux;
    const float* southFlux;
};

/// Gives the greatest depth. Floats that are not negative sort as their bits do.
TILTH_WIDE_LOOPS float fillCells(FillingRow row, int stride, float perWidth, float perDepth, float rain) {
    std::int32_t most = 0;
#ifndef __clang__
#pragma GCC ivdep
#endif
    for (int at = 1; at < stride - 1; ++at) {
        const float change = row.carry[at] + rain - perWidth * (row.eastFlux[at] - row.eastFlux[at - 1]) -
                             perDepth * (row.southFlux[at] - row.southFlux[at - stride]);
        const float depth = higher(row.depth[at] + change, 0);
        const float east = row.east[at] + row.east[at - 1];
        const float south = row.south[at] + row.south[at - stride];
        row.carry[at] = change - (depth - row.depth[at]);
        row.depth[at] = depth;
        row.deepest[at] = higher(row.deepest[at], depth);
        row.fastest[at] = higher(row.fastest[at], depth > 1e-3f ? (east * east + south * south) * 0.25f : 0);
        const auto bits = std::bit_cast<std::int32_t>(depth);
        most = bits > most ? bits : most;
    }
    return std::bit_cast<float>(most);
}

/// The sides that face one way. `along` leads through them to the next cell, and `across` to the next side.
struct FlowingRow {
    const float* bed;
    const float* depth;
    const float* speed;
    const float* flux;
    const float* crossSpeed;
    const float* crossFlux;
    float* newSpeed;
    float* newFlux;
    std::ptrdiff_t along;
    std::ptrdiff_t across;
    float perAlong; ///< The step over the cell's length.
    float perAcross;
};

/// Gives the greatest speed. `drag` is the step times g n².
TILTH_WIDE_LOOPS float flowSides(FlowingRow row, std::ptrdiff_t end, float drag) {
    const std::ptrdiff_t along = row.along;
    const std::ptrdiff_t across = row.across;
    std::int32_t most = 0;
#ifndef __clang__
#pragma GCC ivdep
#endif
    for (std::ptrdiff_t at = 1; at < end; ++at) {
        const float speed = row.speed[at];
        const float here = row.depth[at];
        const float there = row.depth[at + along];
        // Differences come first, so that a still lake stays level at any height.
        const float step = row.bed[at + along] - row.bed[at];
        const float rise = step + (there - here);

        // What flows in brings its own speed.
        const float behind = row.perAlong * higher(row.flux[at - along] + row.flux[at], 0);
        const float ahead = -row.perAlong * lower(row.flux[at + along] + row.flux[at], 0);
        const float left =
            row.perAcross * higher(row.crossFlux[at - across] + row.crossFlux[at + along - across], 0);
        const float right = -row.perAcross * lower(row.crossFlux[at] + row.crossFlux[at + along], 0);
        const float brought =
            behind * (row.speed[at - along] - speed) + ahead * (row.speed[at + along] - speed) +
            left * (row.speed[at - across] - speed) + right * (row.speed[at + across] - speed);
        const float free = speed +
                           brought / higher(higher(here + there, behind + ahead + left + right), dryDepth) -
                           waterGravity * row.perAlong * rise;

        // The water that stands over the higher bed, on the side that it comes from.
        const float depth = free > 0 ? here - higher(step, 0) : there + lower(step, 0);
        const float root = inverseCubeRoot(higher(depth, dryDepth));
        const float friction = drag * (root * root) * (root * root);
        const float sideways = 0.25f * (row.crossSpeed[at] + row.crossSpeed[at + along] +
                                        row.crossSpeed[at - across] + row.crossSpeed[at + along - across]);
        // Friction is implicit, so a thin film finds its steady speed at any step.
        const float linear =
            1 + friction * (std::sqrt(speed * speed + sideways * sideways) - std::abs(speed));
        const float slowed = 2 * free / (linear + std::sqrt(linear * linear + 4 * friction * std::abs(free)));
        // Dropping the last traces keeps subnormal numbers, which are slow, out of still water.
        const float result = lower(depth - dryDepth, std::abs(slowed) - 1e-12f) > 0 ? slowed : 0;
        row.newSpeed[at] = result;
        row.newFlux[at] = result * depth;
        const std::int32_t bits = std::bit_cast<std::int32_t>(result) & INT32_MAX;
        most = bits > most ? bits : most;
    }
    return std::bit_cast<float>(most);
}

} // namespace

ShallowWater::ShallowWater(const GridShape& shape, const Grid<float>& bed, const Grid<float>& filled,
                           const Grid<float>& depths, const Setting& given)
    : setting(given),
      shape_(shape),
      bed_(shape.columns + 2 * rim, shape.rows + 2 * rim, 0),
      depth_(bed_),
      carry_(bed_),
      fastest_(bed_),
      now_{bed_, bed_, bed_, bed_},
      next_(now_),
      firstRow_(bed_.rows()) {
    bed_.paste(filled, filled.whole(), rim, rim);
    depth_.paste(depths, depths.whole(), rim, rim);
    addRim(bed, filled, depths);
    deepest_ = depth_;
    greatestDepth_ = std::ranges::max(depth_.values());
    startVolume_ = volume();
    for (int row = 0; row < depth_.rows(); ++row)
        if (std::ranges::max(depth_.row(row)) > 0)
            std::tie(firstRow_, lastRow_) = std::pair(std::min(firstRow_, row), row);
}

/// Beyond the edge the ground goes on as it fell, and the sea as it stood.
void ShallowWater::addRim(const Grid<float>& bed, const Grid<float>& filled, const Grid<float>& depths) {
    constexpr float wall = 1e5f;
    for (int y = -1; y <= shape_.rows; ++y)
        for (int x = -1; x <= shape_.columns; ++x) {
            const glm::ivec2 edge =
                glm::clamp({x, y}, glm::ivec2(0), glm::ivec2(shape_.columns, shape_.rows) - 1);
            const float height = filled(edge.x, edge.y);
            if (edge == glm::ivec2(x, y) && !std::isnan(bed(x, y))) {
                ++groundCells_;
                continue;
            }
            const float depth = setting.hasWalls ? 0 : depths(edge.x, edge.y);
            const float onward = 2 * height - filled.clamped(2 * edge.x - x, 2 * edge.y - y);
            bed_(x + rim, y + rim) = setting.hasWalls ? height + wall
                                     : depth > 0      ? height
                                                      : std::min(height, onward);
            depth_(x + rim, y + rim) = depth;
            drains_.push_back({size_t(y + rim) * bed_.columns() + x + rim, depth});
        }
}

Grid<float> ShallowWater::inner(const Grid<float>& padded) const {
    Grid<float> values(shape_.columns, shape_.rows);
    values.paste(padded, {rim, rim, shape_.columns, shape_.rows}, 0, 0);
    return values;
}

double ShallowWater::volume() const {
    double sum = 0;
    for (size_t cell = 0; cell < depth_.values().size(); ++cell)
        sum += double(depth_.values()[cell]) + carry_.values()[cell];
    return sum * shape_.cellWidth() * shape_.cellDepth();
}

template <class Work>
float ShallowWater::overRows(Work work) const {
    const int band = std::max(16'384 / bed_.columns(), 4);
    std::vector<float> most(std::max(lastRow_ - firstRow_ + band, 0) / band + 1, 0);
    parallelFor(int(most.size()) - 1, [&](int index) {
        for (int row = firstRow_ + index * band; row < std::min(firstRow_ + (index + 1) * band, lastRow_ + 1);
             ++row)
            most[index] = std::max(most[index], work(row));
    });
    return std::ranges::max(most);
}

/// No cell may lose more than it holds through its four sides, and no wave may cross half of one.
double ShallowWater::stableStep() const {
    const double cell = std::min(shape_.cellWidth(), shape_.cellDepth());
    const double poured = setting.rain + setting.inflow / (cell * cell);
    return std::min({0.24 * cell / (greatestSpeed_ + 0.1),
                     0.5 * cell / (greatestSpeed_ + std::sqrt(waterGravity * greatestDepth_) + 1e-9),
                     std::cbrt(0.1 * cell * cell / (waterGravity * poured + 1e-30)), 5.0});
}

void ShallowWater::pour(double seconds) {
    const double area = shape_.cellWidth() * shape_.cellDepth();
    added_ += (setting.inflow + double(groundCells_) * area * setting.rain) * seconds;
    if (setting.inflow > 0) {
        const glm::ivec2 at = glm::ivec2(shape_.sampleAt(setting.source) + 0.5) + rim;
        carry_(at.x, at.y) += float(setting.inflow * seconds / area);
        firstRow_ = std::min(firstRow_, at.y);
        lastRow_ = std::max(lastRow_, at.y);
    }
    const auto isWet = [&](int row) {
        return row < depth_.rows() && std::ranges::max(deepest_.row(row)) > 0;
    };
    // Two dry rows are kept on either side of all that has been wet.
    firstRow_ =
        setting.rain > 0 ? 1 : std::max(firstRow_ - 2 * int(isWet(firstRow_) || isWet(firstRow_ + 1)), 1);
    lastRow_ = std::min(
        setting.rain > 0 ? INT_MAX : lastRow_ + 2 * int(isWet(lastRow_) || isWet(std::max(lastRow_ - 1, 0))),
        depth_.rows() - 2);
}

double ShallowWater::step(double longest) {
    const double seconds = std::min(stableStep(), longest);
    const int stride = bed_.columns();
    const auto perWidth = float(seconds / shape_.cellWidth());
    const auto perDepth = float(seconds / shape_.cellDepth());
    const auto rain = float(setting.rain * seconds);
    pour(seconds);
    greatestDepth_ = overRows([&](int y) {
        return fillCells({&depth_(0, y), &carry_(0, y), &deepest_(0, y), &fastest_(0, y), &now_.east(0, y),
                          &now_.south(0, y), &now_.eastFlux(0, y), &now_.southFlux(0, y)},
                         stride, perWidth, perDepth, rain);
    });
    for (const auto& [cell, depth] : drains_) {
        const double gained = double(std::exchange(depth_.values()[cell], depth)) - depth +
                              std::exchange(carry_.values()[cell], 0) - rain;
        left_ += setting.hasWalls ? 0 : gained * shape_.cellWidth() * shape_.cellDepth();
    }
    const auto drag = float(seconds * waterGravity * setting.roughness * setting.roughness);
    greatestSpeed_ = overRows([&](int y) {
        const float east = flowSides({&bed_(0, y), &depth_(0, y), &now_.east(0, y), &now_.eastFlux(0, y),
                                      &now_.south(0, y), &now_.southFlux(0, y), &next_.east(0, y),
                                      &next_.eastFlux(0, y), 1, stride, perWidth, perDepth},
                                     stride - 2, drag);
        return y + 2 == bed_.rows()
                   ? east
                   : std::max(east,
                              flowSides({&bed_(0, y), &depth_(0, y), &now_.south(0, y), &now_.southFlux(0, y),
                                         &now_.east(0, y), &now_.eastFlux(0, y), &next_.south(0, y),
                                         &next_.southFlux(0, y), stride, 1, perDepth, perWidth},
                                        stride - 1, drag));
    });
    std::swap(now_, next_);
    return seconds;
}

} // namespace tilth
