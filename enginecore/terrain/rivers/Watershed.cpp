#include "terrain/rivers/Watershed.h"

#include "base/Random.h"
#include "base/system/WideLoops.h"
#include "terrain/Drainage.h"

#include <queue>
#include <ranges>

namespace tilth {
namespace {

TILTH_WIDE_LOOPS void takeSteeper(int count, int offset, const float* __restrict heights,
                                  const float* __restrict nearness, float* __restrict steepest,
                                  int* __restrict receiver) {
    for (int node = std::max(-offset, 0), end = count - std::max(offset, 0); node < end; ++node) {
        const float slope = (heights[node] - heights[node + offset]) * nearness[node];
        receiver[node] = slope > steepest[node] ? node + offset : receiver[node];
        steepest[node] = std::max(steepest[node], slope);
    }
}

} // namespace

Watershed::Watershed(const GridShape& grid, std::uint64_t seed) : shape(grid) {
    constexpr double shake = 0.85; // Of a cell, from end to end.
    Random random(seed);
    for (int y = 0; y < shape.rows; ++y)
        for (int x = 0; x < shape.columns; ++x) {
            const glm::bvec2 inner(x > 0 && x < shape.columns - 1, y > 0 && y < shape.rows - 1);
            const double east = random.between(-0.5, 0.5) * shake * inner.x;
            places.emplace_back(shape.pointAt(x + east, y + random.between(-0.5, 0.5) * shake * inner.y));
            onRim.push_back(!glm::all(inner));
        }
    outlet.resize(places.size());
    for (int way = 0; way < 8; ++way) {
        const glm::ivec2 step = eightNeighbours[way];
        offsets_[way] = step.y * shape.columns + step.x;
        nearness_[way].resize(places.size());
        const Window within = Window{-step.x, -step.y, shape.columns, shape.rows}.within(shape.whole());
        for (int y = within.row; y < within.endRow(); ++y)
            for (int node = y * shape.columns + within.column, end = node + within.columns; node < end;
                 ++node)
                nearness_[way][node] = 1 / glm::distance(places[node], places[node + offsets_[way]]);
    }
}

std::vector<float> Watershed::sampleAt(const std::vector<glm::vec2>& points,
                                       const Grid<float>& values) const {
    const glm::vec2 last(values.columns() - 1, values.rows() - 1);
    const glm::vec2 perMetre = last / glm::vec2(shape.width, -shape.depth);
    std::vector<float> found(points.size());
    std::ranges::transform(points, found.begin(), [&](glm::vec2 place) {
        place = glm::clamp(place * perMetre + last / 2.0f, glm::vec2(0), last);
        const glm::ivec2 cell = glm::clamp(glm::ivec2(place), glm::ivec2(0), glm::ivec2(last) - 1);
        const glm::vec2 part = place - glm::vec2(cell);
        const auto along = [&](const float* row) { return row[0] + (row[1] - row[0]) * part.x; };
        const float north = along(&values(cell.x, cell.y));
        return north + (along(&values(cell.x, cell.y + 1)) - north) * part.y;
    });
    return found;
}

Grid<float> Watershed::asGrid(const std::vector<float>& values) const {
    Grid<float> grid(shape.columns, shape.rows);
    std::ranges::copy(values, grid.values().begin());
    return grid;
}

std::vector<float> Watershed::flooded(std::vector<float> heights) const {
    // Only hollows need the queue (Zhou and others, 2016): what lies above a node that drains, drains too.
    using Entry = std::pair<float, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> shore;
    std::vector<std::uint8_t> drains = outlet;
    std::vector<int> climbed;
    for (int node = 0; node < count(); ++node) {
        drains[node] |= onRim[node];
        if (drains[node])
            climbed.push_back(node);
    }
    while (!climbed.empty() || !shore.empty()) {
        for (size_t index = 0; index < climbed.size(); ++index)
            forNeighbours(climbed[index], [&, level = heights[climbed[index]]](int other, float) {
                if (!drains[other] && heights[other] > level) {
                    drains[other] = 1;
                    climbed.push_back(other);
                }
            });
        for (const int node : climbed) {
            bool bordersHollow = false;
            forNeighbours(node, [&](int other, float) { bordersHollow |= !drains[other]; });
            if (bordersHollow)
                shore.emplace(heights[node], node);
        }
        climbed.clear();
        if (shore.empty())
            break;
        const Entry spill = shore.top();
        shore.pop();
        forNeighbours(spill.second, [&, level = spill.first](int other, float) {
            if (!std::exchange(drains[other], 1)) {
                heights[other] = std::max(heights[other], justAbove(level));
                climbed.push_back(other);
            }
        });
    }
    return heights;
}

void Watershed::route(const std::vector<float>& heights) {
    std::vector<float> steepest(places.size());
    receiver.resize(places.size());
    stride.resize(places.size());
    for (int node = 0; node < count(); ++node) {
        receiver[node] = node;
        steepest[node] = outlet[node] ? INFINITY : 0;
    }
    for (int way = 0; way < 8; ++way)
        takeSteeper(count(), offsets_[way], heights.data(), nearness_[way].data(), steepest.data(),
                    receiver.data());

    std::vector<int> waiting(places.size());
    for (int node = 0; node < count(); ++node) {
        waiting[receiver[node]] += receiver[node] != node;
        stride[node] = glm::distance(places[node], places[receiver[node]]);
    }
    // The sources, and then each node once its last donor is in. A branch here would be a coin toss.
    order.resize(places.size() + 1);
    int listed = 0;
    for (int node = 0; node < count(); ++node) {
        order[listed] = node;
        listed += waiting[node] == 0;
    }
    for (int index = 0; index < listed; ++index) {
        const int next = order[listed] = receiver[order[index]];
        listed += --waiting[next] == 0;
    }
    order.pop_back();
    std::ranges::reverse(order);
}

std::vector<float> Watershed::steepestRises(const std::vector<float>& heights) const {
    const float nearest = 1 / (0.7f * spacing()); // Between close nodes a slope is mostly chance.
    std::vector<float> rises(places.size());
    for (int way = 0; way < 8; ++way)
        for (int offset = offsets_[way], node = std::max(-offset, 0), end = count() - std::max(offset, 0);
             node < end; ++node)
            rises[node] = std::max(rises[node], (heights[node + offset] - heights[node]) *
                                                    std::min(nearness_[way][node], nearest));
    return rises;
}

std::vector<float> Watershed::gathered(std::vector<float> shares) const {
    for (const int node : order | std::views::reverse)
        if (receiver[node] != node)
            shares[receiver[node]] += shares[node];
    return shares;
}

void Watershed::roundCorners(const std::vector<float>& flow, int passes) {
    std::vector<int> donor(places.size(), -1);
    for (int node = 0; node < count(); ++node)
        if (int& largest = donor[receiver[node]];
            receiver[node] != node && (largest < 0 || flow[node] > flow[largest]))
            largest = node;
    for (int pass = 0; pass < passes; ++pass) {
        const std::vector<glm::vec2> before = places;
        for (int node = 0; node < count(); ++node)
            if (donor[node] >= 0 && receiver[node] != node)
                places[node] = (before[donor[node]] + 2.0f * before[node] + before[receiver[node]]) / 4.0f;
    }
    for (int node = 0; node < count(); ++node)
        stride[node] = glm::distance(places[node], places[receiver[node]]);
}

} // namespace tilth
