#include "terrain/rivers/RiverSystem.h"

#include "base/Random.h"
#include "terrain/HeightStatistics.h"
#include "terrain/Voids.h"

#include <queue>

namespace tilth {
namespace {

constexpr float seepFlow = 4e-5f; // Below this, water is spread too thin for more of it to cut deeper.

// Tuned until the presets measure like real land; see docs/landforms.md.
constexpr float cuttingPower = 5;
constexpr float loadCarried = 0.15f;   // More makes rivers steeper, straighter and less concave.
constexpr float leastGradient = 0.02f; // Of the mean slope, for a river that drains everything.
constexpr float floorWidth = 0.08f;    // Of the size, likewise.
constexpr float landBeyond = 0.8f;     // Of the size.
constexpr float hardnessSpread = 0.4f;
constexpr float fanSteepening = 1.1f;

class RiverSolver {
public:
    RiverSolver(const Survey& survey, const ErosionLayer& layer)
        : survey_(survey), layer_(layer), size_(float(std::sqrt(survey.shape.width * survey.shape.depth))) {
        const HeightStatistics statistics = HeightStatistics::of(survey.heights.values());
        ground_ = statistics.voids > 0 ? fillVoids(survey.heights) : survey.heights;
        if (statistics.voids > 0)
            voids_ = survey.heights.map([](float height) { return float(std::isnan(height)); });
        lowest_ = float(std::max(statistics.range().min, layer.seaLevel));
        relief_ = std::max(float(statistics.range().max) - lowest_, 0.0f);
    }

    /// On finer nodes than `coarser`, whose valleys it starts from.
    RiverSystem solve(const GridShape& shape, const RiverSystem* coarser, bool isLast) const {
        RiverSystem rivers{Watershed(shape, scramble(layer_.seed) + shape.columns)};
        Watershed& nodes = rivers.nodes;
        rivers.before = nodes.sample(ground_);
        rivers.hardness = nodes.sample(survey_.hardness);
        rivers.rain = nodes.sample(survey_.rain);
        rivers.meanSlope = relief_ / size_;
        rivers.floor.resize(nodes.count());
        rivers.fan.assign(nodes.count(), -INFINITY);
        findOutlets(rivers);
        start(rivers, coarser, isLast);

        for (int round = 0; round < (isLast ? 1 : 6); ++round)
            settle(rivers);
        if (isLast) {
            spreadFans(rivers, INFINITY);
            rivers.after = nodes.flooded(std::move(rivers.after));
            settle(rivers);
            spreadFans(rivers, RiverSystem::streamFlow);
        }
        return rivers;
    }

private:
    /// The coarser valleys are bent a little on each finer level, so a river winds the more the larger it is.
    /// A nudge off the smooth slope lets neighbouring streams capture each other, and so branch.
    void start(RiverSystem& rivers, const RiverSystem* coarser, bool isLast) const {
        const Watershed& nodes = rivers.nodes;
        Random random(scramble(~layer_.seed) + nodes.shape.columns);
        const GridShape knots = surveyOf(nodes.shape, std::max(nodes.shape.columns, nodes.shape.rows) / 2);
        std::vector<glm::vec2> bent = nodes.places;
        for (int axis = 0; axis < 2; ++axis) {
            Grid<float> pushes(knots.columns, knots.rows);
            for (float& push : pushes.values())
                push = float(random.between(-1, 1)) * (isLast ? 0.6f : 2) * nodes.spacing();
            const std::vector<float> own = nodes.sample(pushes);
            for (int node = 0; node < nodes.count(); ++node)
                bent[node][axis] += own[node];
        }
        rivers.after = nodes.sampleAt(bent, coarser ? coarser->nodes.asGrid(coarser->after) : ground_);
        const float nudge = rivers.meanSlope * nodes.spacing();
        for (int node = 0; node < nodes.count(); ++node) {
            rivers.after[node] = nodes.outlet[node] ? std::min(rivers.after[node], rivers.before[node])
                                                    : rivers.after[node] + nudge * float(random.unit());
            rivers.hardness[node] *= float(1 + hardnessSpread * random.between(-1, 1));
        }
        rivers.after = nodes.flooded(std::move(rivers.after));
    }

    /// Besides the rim, water ends in voids, in the sea and in lakes that are kept.
    void findOutlets(RiverSystem& rivers) const {
        Watershed& nodes = rivers.nodes;
        const std::vector<float> voids = voids_.columns() > 0 ? nodes.sample(voids_) : std::vector<float>();
        const auto sea = float(layer_.seaLevel);
        for (int node = 0; node < nodes.count(); ++node)
            nodes.outlet[node] |= rivers.before[node] <= sea || (!voids.empty() && voids[node] > 0.5f);
        rivers.baseLevel.assign(nodes.count(), std::max(sea, lowest_ - relief_));
        if (layer_.keepsBasins)
            keepLakes(rivers);
    }

    /// A lake's level holds for a little way round it, so that its dam stands.
    void keepLakes(RiverSystem& rivers) const {
        constexpr float leastDepth = 0.005f; // Of the relief.
        Watershed& nodes = rivers.nodes;
        const std::vector<float> spill = nodes.flooded(rivers.before);
        std::vector<int> spreading;
        for (int node = 0; node < nodes.count(); ++node)
            if (spill[node] - rivers.before[node] > leastDepth * relief_) {
                nodes.outlet[node] = 1;
                rivers.baseLevel[node] = spill[node];
                spreading.push_back(node);
            }
        std::vector<float> shore(nodes.count(), INFINITY); // Metres from the water.
        for (const int node : spreading)
            shore[node] = 0;
        const auto steepest = float(std::tan(glm::radians(layer_.talus)));
        for (size_t index = 0; index < spreading.size(); ++index)
            nodes.forNeighbours(spreading[index], [&, node = spreading[index]](int other, float distance) {
                const bool isWet = shore[node] == 0 && spill[other] > rivers.before[other] + 1e-4f * relief_;
                const float away = isWet ? 0 : shore[node] + distance;
                const float level =
                    rivers.baseLevel[node] - (away > 3 * nodes.spacing() ? steepest * distance : 0);
                if (level > rivers.baseLevel[other] ||
                    (level == rivers.baseLevel[other] && away < shore[other])) {
                    rivers.baseLevel[other] = level;
                    shore[other] = away;
                    nodes.outlet[other] |= isWet;
                    spreading.push_back(other);
                }
            });
    }

    /// A stream that comes out onto a floor or a plain wanders, and so spreads its own slope all round. It
    /// buries no stream that has more than `mostBuried` flow, or more than its own.
    void spreadFans(RiverSystem& rivers, float mostBuried) const {
        const Watershed& nodes = rivers.nodes;
        const float steepest = 0.5f * float(layer_.deposition);
        struct Front {
            float height;
            int node;
            float slope;
            float flow;
            bool operator<(const Front& other) const {
                return std::tie(height, node, slope, flow) <
                       std::tie(other.height, other.node, other.slope, other.flow);
            }
        };
        std::priority_queue<Front> fronts; // Highest first, so that a node is covered once.
        for (int node = 0; node < nodes.count(); ++node)
            if (const int next = nodes.receiver[node];
                next != node && rivers.flow[node] > RiverSystem::streamFlow) {
                const float slope = (rivers.after[node] - rivers.after[next]) / nodes.stride[node];
                if (slope > 0 && slope < steepest &&
                    (rivers.floor[next] > 0 || rivers.after[node] > rivers.before[node]))
                    fronts.push({rivers.after[node], node, fanSteepening * slope,
                                 std::min(rivers.flow[node], mostBuried)});
            }
        while (!fronts.empty()) {
            const Front front = fronts.top();
            fronts.pop();
            if (front.height < rivers.after[front.node])
                continue;
            nodes.forNeighbours(front.node, [&](int other, float distance) {
                const float slope = front.slope + 0.02f * rivers.meanSlope; // So that it has an end.
                const float level = front.height - slope * distance;
                if (level > rivers.after[other] && rivers.flow[other] < front.flow && !nodes.outlet[other]) {
                    rivers.fan[other] = rivers.after[other] = level;
                    fronts.push({level, other, slope, front.flow});
                }
            });
        }
    }

    /// Finds the ways of the water, how much runs at each node, and the mean depth that it has worn away.
    static std::vector<float> routeLoads(RiverSystem& rivers) {
        Watershed& nodes = rivers.nodes;
        nodes.route(rivers.after);
        const float each = 1 / float(nodes.count());
        std::vector<float> loads(nodes.count());
        rivers.flow.resize(nodes.count());
        for (int node = 0; node < nodes.count(); ++node) {
            rivers.flow[node] = rivers.rain[node] * each;
            loads[node] = (rivers.before[node] - rivers.after[node]) * rivers.flow[node];
        }
        rivers.flow = nodes.gathered(std::move(rivers.flow));
        loads = nodes.gathered(std::move(loads));
        for (int node = 0; node < nodes.count(); ++node)
            loads[node] = std::max(loads[node], 0.0f) / (rivers.flow[node] + seepFlow);
        return loads;
    }

    /// From the outlets up, gives each node the height at which it is in balance with its receiver. A river
    /// must also carry what it wore away upstream (Yuan and others, 2019), which keeps it steep on plains.
    void settle(RiverSystem& rivers) const {
        const std::vector<float> loads = routeLoads(rivers);
        const Watershed& nodes = rivers.nodes;
        const float power = cuttingPower * float(layer_.valleys) * size_;
        const auto steepest = float(std::tan(glm::radians(layer_.talus)));
        const auto deposition = float(layer_.deposition);
        const float beyond = landBeyond * size_;
        for (const int node : nodes.order) {
            const int next = nodes.receiver[node];
            const float before = rivers.before[node];
            const float lowest = std::min(before, rivers.baseLevel[node]);
            const float root = std::sqrt(std::max(rivers.flow[node], seepFlow * rivers.rain[node]));
            // How far upstream it takes to regain most of the height that was lost.
            const float reach = power * root / rivers.hardness[node];
            float height = INFINITY;
            float floor = floorWidth * deposition * size_ * (root - 0.04f);
            if (next != node) {
                const float stride = nodes.stride[node];
                const float below = std::max(rivers.after[next], std::min(rivers.baseLevel[next], before));
                const float lift = before - below + (loadCarried + 0.5f * deposition) * loads[node];
                const float rise =
                    stride * std::min(lift / (stride + reach), steepest * std::sqrt(rivers.hardness[node]));
                const float onFloor = rivers.flow[node] > RiverSystem::streamFlow
                                          ? 0
                                          : std::clamp(rivers.floor[next] / stride, 0.0f, 1.0f);
                // With less of a slope than this, water drops its load until it has one.
                const float least = rivers.meanSlope * leastGradient / (root + 0.03f);
                height = std::max({below + std::max(rise * (1 - onFloor), least * stride), lowest,
                                   rivers.fan[node], justAbove(rivers.after[next])});
                floor = std::max(floor, rivers.floor[next] - stride);
            }
            // Beyond the rim, the land is taken to fall to the lowest that is known.
            if (next == node || nodes.onRim[node])
                height = std::min(
                    height,
                    std::max(before - std::max(before - lowest_, 0.0f) * reach / (reach + beyond), lowest));
            rivers.after[node] = height;
            rivers.floor[node] = floor;
        }
    }

    const Survey& survey_;
    const ErosionLayer& layer_;
    float size_;
    Grid<float> ground_;
    Grid<float> voids_;
    float lowest_ = 0;
    float relief_ = 0;
};

} // namespace

Result<RiverSystem> RiverSystem::of(const Survey& survey, const ErosionLayer& layer, const Job& job) {
    const RiverSolver solver(survey, layer);
    const int cells = std::max(survey.shape.columns, survey.shape.rows) - 1;
    std::optional<RiverSystem> rivers;
    for (const int stride : {8, 4, 2, 1}) {
        TILTH_CHECK(job.proceed());
        rivers.emplace(
            solver.solve(surveyOf(survey.shape, cells / stride), rivers ? &*rivers : nullptr, stride == 1));
    }
    return *std::move(rivers);
}

} // namespace tilth
