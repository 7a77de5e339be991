#include "base/Parallel.h"
#include "base/Random.h"
#include "terrain/rivers/RiverSystem.h"
#include "terrain/rivers/Softening.h"

#include <ranges>

namespace tilth {

/// Turns the nodes of a river system into grooves, and the maps that go with them.
class ValleyDrafter {
public:
    ValleyDrafter(RiverSystem rivers, const ErosionLayer& layer, Carver carver)
        : rivers_(std::move(rivers)), nodes_(rivers_.nodes), layer_(layer), spacing_(nodes_.spacing()) {
        valleys_.spacing_ = spacing_;
        valleys_.windiness_ = float(0.45 * (1 - 0.5 * layer.rounding));
        valleys_.gullies_ = {surveyOf(nodes_.shape, 96), float(0.6 * layer.detail), scramble(layer.seed),
                             carver};
        if (layer.strata > 0)
            valleys_.strata_.emplace(layer);
    }

    Valleys draft() && {
        nodes_.roundCorners(rivers_.flow, 1);
        loose_ = mapOf([&](int node) {
            return rivers_.floor[node] > 0 || rivers_.after[node] > rivers_.before[node] ||
                   rivers_.fan[node] >= rivers_.after[node];
        });
        findScree();
        creep();
        meander();
        draftGrooves();
        draftMaps();
        return std::move(valleys_);
    }

private:
    template <class Value>
    Grid<float> mapOf(Value value) const {
        Grid<float> map(nodes_.shape.columns, nodes_.shape.rows);
        for (int node = 0; node < nodes_.count(); ++node)
            map.values()[node] = float(value(node));
        return map;
    }

    bool isStream(int node) const { return rivers_.flow[node] > RiverSystem::streamFlow; }

    /// It gathers in hollows, under slopes that are near the steepest that the rock stands.
    void findScree() {
        const auto steepest = float(std::tan(glm::radians(layer_.talus)));
        const Grid<float> around = softened(nodes_.asGrid(rivers_.after), 4);
        const Grid<float> cliffs =
            softened(mapOf([&](int node) {
                         return rivers_.after[node] - rivers_.after[nodes_.receiver[node]] >
                                0.8f * steepest * nodes_.stride[node];
                     }),
                     2);
        scree_ = mapOf([&](int node) {
            const float hollow = (around.values()[node] - rivers_.after[node]) / (steepest * spacing_);
            return float(layer_.thermal) * std::clamp(12 * hollow * cliffs.values()[node], 0.0f, 1.0f);
        });
    }

    /// Soil creeps and loose ground levels out, while streams keep their beds. A node moves sideways as much
    /// as its height is averaged, or a plane would come out bumpy.
    void creep() {
        const auto soil = float(9 * layer_.rounding * layer_.rounding);
        const int passes = std::max(int(std::ceil(soil)), 3);
        const Grid<float> rates = mapOf([&](int node) {
            const float held =
                nodes_.outlet[node] ? 1 : std::min(rivers_.flow[node] / (2 * RiverSystem::streamFlow), 1.0f);
            return std::max({soil, 2.5f * loose_.values()[node], 3 * scree_.values()[node]}) * (1 - held) /
                   float(passes);
        });
        std::array axes{mapOf([&](int node) { return nodes_.places[node].x; }),
                        mapOf([&](int node) { return nodes_.places[node].y; }), nodes_.asGrid(rivers_.after)};
        parallelFor(int(axes.size()), [&](int axis) {
            for (int pass = 0; pass < passes; ++pass) {
                const Grid<float> around = softened(axes[axis], 1);
                const std::span<float> values = axes[axis].values();
                for (size_t at = 0; at < values.size(); ++at)
                    values[at] += (around.values()[at] - values[at]) * rates.values()[at];
            }
        });
        for (int node = 0; node < nodes_.count(); ++node) {
            nodes_.places[node] = {axes[0].values()[node], axes[1].values()[node]};
            rivers_.after[node] = axes[2].values()[node];
        }
        keepStreamsFalling(rivers_.after);
    }

    /// The larger a river, the more it swings from side to side. The land near it moves along, so that its
    /// bends lie between spurs.
    void meander() {
        constexpr float swing = 0.38f; // Of a bend's length, before it is spread.
        std::vector<float> phases(nodes_.count());
        Random random(layer_.seed);
        Grid<float> weights = mapOf([](int) { return 0; });
        std::array pushes{weights, weights};
        for (const int node : nodes_.order) {
            const float size = glm::smoothstep(-6.5f, -3.0f, std::log(rivers_.flow[node] + 1e-9f));
            if (size == 0 || nodes_.receiver[node] == node)
                continue;
            const float bendLength = (10 + 4 * size) * spacing_;
            phases[node] =
                phases[nodes_.receiver[node]] +
                float(2 * std::numbers::pi * random.between(0.1, 1.9)) * nodes_.stride[node] / bendLength;
            int ahead = node;
            for (int step = 0; step < 5; ++step)
                ahead = nodes_.receiver[ahead];
            const glm::vec2 along = nodes_.places[ahead] - nodes_.places[node];
            const float push =
                size * size * swing * bendLength * std::sin(phases[node]) / (glm::length(along) + 1e-9f);
            weights.values()[node] = size;
            pushes[0].values()[node] = along.y * push;
            pushes[1].values()[node] = -along.x * push;
        }
        const auto spread = [](const Grid<float>& values) { return softened(values, 5); };
        weights = spread(weights);
        pushes = {spread(pushes[0]), spread(pushes[1])};
        const glm::vec2 corner(nodes_.shape.width / 2, nodes_.shape.depth / 2);
        for (int node = 0; node < nodes_.count(); ++node) {
            const glm::vec2 inset = (corner - glm::abs(nodes_.places[node])) / (5 * spacing_);
            nodes_.places[node] += glm::vec2(pushes[0].values()[node], pushes[1].values()[node]) /
                                   (weights.values()[node] + 0.04f) *
                                   std::clamp(std::min(inset.x, inset.y), 0.0f, 1.0f);
        }
    }

    void keepStreamsFalling(std::vector<float>& heights) const {
        for (const int node : nodes_.order | std::views::reverse)
            if (isStream(node))
                heights[nodes_.receiver[node]] = std::min(heights[nodes_.receiver[node]], heights[node]);
    }

    /// A groove's sides are about as steep as the ground round it, or it would bite into that.
    void draftGrooves() {
        const Grid<float> rises = nodes_.asGrid(nodes_.steepestRises(rivers_.after));
        sides_ = softened(rises, 1);
        const float tilt = 0.05f * rivers_.meanSlope;
        const auto grooveOf = [&](int node, const std::vector<float>& heights, float leastSide) {
            const int next = nodes_.receiver[node];
            return Groove{nodes_.places[node],
                          nodes_.places[next] - nodes_.places[node],
                          heights[node],
                          heights[node] - heights[next],
                          std::max(0.9f * std::max(rises.values()[node], sides_.values()[node]), leastSide),
                          2 * spacing_,
                          0,
                          tilt};
        };
        const float dip = std::tan(glm::radians(float(layer_.dip)));
        valleys_.bareness_ =
            softened(sides_.map([&](float side) { return glm::smoothstep(dip, 2 * dip + 0.3f, side); }), 1);
        std::vector<float> beds = rivers_.after;
        for (int node = 0; valleys_.strata_ && node < nodes_.count(); ++node)
            beds[node] += valleys_.bareness_.values()[node] *
                          valleys_.strata_->shiftAt(nodes_.places[node], beds[node]);
        keepStreamsFalling(beds);

        std::vector<Groove> slopes(nodes_.count());
        std::vector<Groove> streams;
        for (int node = 0; node < nodes_.count(); ++node) {
            slopes[node] = grooveOf(node, rivers_.after, 0);
            if (isStream(node))
                streams.push_back(grooveOf(node, beds, 6 * tilt));
        }
        valleys_.slopes_ = GrooveMap(slopes, nodes_.shape);
        valleys_.streams_ = GrooveMap(streams, nodes_.shape);
    }

    void draftMaps() {
        const GridShape& shape = nodes_.shape;
        const float highest = std::ranges::max(rivers_.after);
        valleys_.smooth_ = Grid<float>(shape.columns, shape.rows);
        constexpr int band = 32;
        parallelFor((shape.rows + band - 1) / band, [&](int index) {
            const Swath swath =
                valleys_.winding({shape, Window{0, index * band, shape.columns, band}.within(shape.whole())});
            Grid<float> facets = swath.filled(highest);
            valleys_.slopes_.carve(swath, facets, valleys_.gullies_.carver);
            valleys_.smooth_.paste(facets, {0, 0, shape.columns, swath.window.rows}, 0, index * band);
        });

        // Ridges and ravines keep their edges. On even slopes the facets would look like scales.
        const std::span<const float> smooth = valleys_.smooth_.values();
        const Grid<float> broad = softened(valleys_.smooth_, 2);
        const auto looseAt = [&](int node) { return std::max(loose_.values()[node], scree_.values()[node]); };
        valleys_.smoothness_ =
            softened(mapOf([&](int node) {
                         const float bend = std::abs(smooth[node] - broad.values()[node]) /
                                            (sides_.values()[node] * spacing_ + 1e-9f);
                         return std::max({looseAt(node), std::min(1.5f * float(layer_.rounding), 1.0f),
                                          0.75f * (1 - 2.5f * bend)});
                     }),
                     1);
        const float cellRise = rivers_.meanSlope * spacing_;
        valleys_.headroom_ = mapOf([&](int node) {
            return 2 * (std::max(rivers_.after[node] - rivers_.before[node], 0.0f) +
                        loose_.values()[node] * cellRise);
        });
        valleys_.gullying_ =
            softened(mapOf([&](int node) {
                         return rivers_.flow[node] > 3 * RiverSystem::streamFlow
                                    ? 0
                                    : (1 - looseAt(node)) * std::min(rivers_.rain[node], 1.0f);
                     }),
                     1);
        valleys_.cover_ = mapOf([&](int node) { return looseAt(node) * 2 * cellRise; });
        valleys_.before_ = nodes_.asGrid(rivers_.before);
        valleys_.baseLevel_ = nodes_.asGrid(rivers_.baseLevel);
    }

    RiverSystem rivers_;
    Watershed& nodes_;
    const ErosionLayer& layer_;
    float spacing_;
    Grid<float> loose_; // 1 on floors and fans.
    Grid<float> scree_;
    Grid<float> sides_;
    Valleys valleys_;
};

Result<Valleys> Valleys::of(const Survey& survey, const ErosionLayer& layer, const Job& job, Carver carver) {
    TILTH_TRY(RiverSystem rivers, RiverSystem::of(survey, layer, job));
    return ValleyDrafter(std::move(rivers), layer, carver).draft();
}

} // namespace tilth
