#include "evaluation/ValueSpread.h"

#include "evaluation/GroundProducts.h"
#include "evaluation/MaskWeights.h"
#include "evaluation/WaterProducts.h"
#include "terrain/Filters.h"
#include "terrain/LayerStack.h"
#include "terrain/Mask.h"
#include "terrain/Water.h"

namespace tilth {
namespace {

Result<ValueSpread> buildSpread(const Build<ValueSpread>& build, const Derived<TerrainRecipe>& terrain,
                                const GridShape& grid, size_t level, const Mask& mask,
                                const Weights& toWater) {
    if (toWater)
        return ValueSpread::of({toWater->values().begin(), toWater->values().end()}, 0.05);
    LayerStack stack(*terrain, build.parts);
    const LayerRecipe recipe(mask);
    TILTH_TRY(const Heights heights, stack.heights(level, grid, build.job));
    const HeightSource beneath = [&](const Window& window) { return heights.read(window); };
    TILTH_TRY(const Painter judge,
              valuesPainter(mask, recipe, {grid, recipe, &stack, level, beneath, build.job}));
    TILTH_TRY(
        const Grid<float> values,
        paintWindow([&](const Window& window, Grid<float>& part) { judge(window, part = beneath(window)); },
                    grid.whole(), build.job));
    // A few cliffs or gullies must not take up most of a slider.
    const bool hasTails = mask.type == Mask::Type::Curvature || mask.type == Mask::Type::Wear ||
                          mask.type == Mask::Type::Deposit;
    return ValueSpread::of({values.values().begin(), values.values().end()}, hasTails ? 0.005 : 0);
}

} // namespace

ValueSpread ValueSpread::of(std::vector<float> values, double trimmed) {
    std::erase_if(values, [](float value) { return !std::isfinite(value); });
    if (values.empty())
        return {{0, 1}};
    const auto quantile = [&](double share) -> double {
        const auto at = values.begin() + std::ptrdiff_t(share * double(values.size() - 1));
        std::ranges::nth_element(values, at);
        return *at;
    };
    const Range exact{quantile(trimmed), quantile(1 - trimmed)};
    const double step = exact.span() > 1e-6 ? std::pow(10, std::floor(std::log10(exact.span())) - 1) : 1;
    ValueSpread spread{{step * std::floor(exact.min / step), step * (std::floor(exact.max / step) + 1)}};
    const auto bins = double(spread.counts.size());
    std::vector<std::int64_t> counts(spread.counts.size());
    for (const float value : values)
        ++counts[size_t(std::clamp((value - spread.range.min) / spread.range.span() * bins, 0.0, bins - 1))];
    std::ranges::transform(counts, spread.counts.begin(),
                           [most = double(std::ranges::max(counts))](std::int64_t count) {
                               return float(double(count) / most);
                           });
    return spread;
}

std::vector<std::string_view> keysWithSpread(const Node& node) {
    if (const Mask* mask = node.as<Mask>();
        mask && mask->type != Mask::Type::Outline && mask->type != Mask::Type::Painted)
        return {"min", "max"};
    if (node.as<Water>() || node.as<CoastLayer>())
        return {"level"};
    return {};
}

Result<Derived<ValueSpread>> valueSpreadOf(const Query& query, const Node& node) {
    const GridShape grid = maskGridOf(query);
    // Without the bounds, so that dragging one does not count again.
    Mask judged{Mask::Type::Height};
    if (const Mask* own = node.as<Mask>())
        judged = {.type = own->type, .scale = own->scale, .seed = own->seed};
    Weights toWater;
    if (judged.type == Mask::Type::ToWater) {
        TILTH_TRY(toWater, waterDistancesOf(query.on(grid)));
    }
    const size_t level = levelOf(query, node.as<Mask>() ? *query.project.find(node.parent) : node);
    return query.derive({query.onGrid("value spread"), true}, buildSpread, query.terrain, grid, level, judged,
                        toWater);
}

} // namespace tilth
