#include "terrain/Layer.h"

#include "terrain/ElevationLayer.h"
#include "terrain/Erosion.h"
#include "terrain/Filters.h"
#include "terrain/Glacier.h"
#include "terrain/Mask.h"
#include "terrain/NoiseLayers.h"
#include "terrain/Pads.h"
#include "terrain/PerlinLayer.h"
#include "terrain/Sampling.h"
#include "terrain/Sculpt.h"
#include "terrain/Snow.h"
#include "terrain/Spline.h"
#include "terrain/Stamp.h"
#include "terrain/Terrain.h"
#include "terrain/WhiteNoise.h"
#include "terrain/water/Streams.h"

namespace tilth {

namespace {

template <class Layer>
LayerKind layerKind() {
    return {&Layer::kind(), Layer::traits,
            [](const LayerInput& input) -> Result<Painter> {
                return input.recipe.settings.as<Layer>()->painter(input);
            },
            [](const Settings& settings) { return settings.as<Layer>()->blending; }};
}

void resampleWindow(const Grid<float>& values, const GridShape& from, const GridShape& to,
                    const Window& window, Grid<float>& out) {
    if (from == to)
        out.paste(values, window, 0, 0);
    else
        forSamples(to, window, out, [&](float& value, Point point) {
            value = sampleBilinear(values.values(), {from.columns, from.rows}, from.sampleAt(point));
        });
}

} // namespace

std::uint64_t LayerRecipe::digest() const {
    Hash hash = Hash().add(settings.digest()).add(span);
    for (const LayerRecipe& part : parts)
        hash.add(part.digest());
    return hash.value();
}

double LayerInput::heightBeneath(Point point) const {
    const glm::dvec2 last(shape.columns - 1, shape.rows - 1);
    const glm::dvec2 place = glm::clamp(shape.sampleAt(point), glm::dvec2(0), last);
    const glm::ivec2 cell = glm::min(glm::floor(place), last - 1.0);
    return sampleBilinear(beneath({cell.x, cell.y, 2, 2}).values(), {2, 2}, place - glm::dvec2(cell));
}

std::vector<Parameter> Blending::parameters() {
    return {
        parameter("blend", &Blending::mode,
                  {.label = "Blend",
                   .help = "How its heights meet those beneath.",
                   .choices = {"add", "subtract", "multiply", "min", "max", "replace"},
                   .section = "Blending"}),
        parameter("strength", &Blending::strength,
                  {.label = "Strength",
                   .help = "The share of its effect that shows.",
                   .limits = {0, 10},
                   .slider = {0, 1}}),
        parameter("hidden", &Blending::hidden,
                  {.label = "Hidden", .help = "It has no effect while it is hidden."}),
    };
}

float Blending::apply(float beneath, float own, float weight) const {
    const std::array results{beneath + own,          beneath - own,          beneath * own,
                             std::min(beneath, own), std::max(beneath, own), own};
    const float result = results[int(mode)];
    weight *= float(strength);
    return weight == 1 ? result : weight > 0 ? beneath + (result - beneath) * weight : beneath;
}

const Kind& LayerGroup::kind() {
    static const Kind table = makeLayerKind<LayerGroup>(
        "layer-group", "Group of layers",
        "Holds layers, so that one mask and one strength apply to all of them.", {});
    return table;
}

const std::vector<LayerKind>& layerKinds() {
    static const std::vector<LayerKind> all{
        layerKind<PerlinLayer>(),    layerKind<RidgedLayer>(),  layerKind<BillowLayer>(),
        layerKind<CellularLayer>(),  layerKind<DuneLayer>(),    layerKind<WhiteNoiseLayer>(),
        layerKind<ElevationLayer>(), layerKind<StampLayer>(),   layerKind<ErosionLayer>(),
        layerKind<TerraceLayer>(),   layerKind<CurveLayer>(),   layerKind<ClampLayer>(),
        layerKind<SmoothLayer>(),    layerKind<FalloffLayer>(), layerKind<SculptLayer>(),
        layerKind<SplineLayer>(),    layerKind<CoastLayer>(),   layerKind<GlacierLayer>(),
        layerKind<SnowLayer>(),      layerKind<LayerGroup>(),   layerKind<Pads>(),
        layerKind<Rivers>()};
    return all;
}

const LayerKind* findLayerKind(const Kind& kind) {
    const auto found = std::ranges::find(layerKinds(), &kind, &LayerKind::kind);
    return found == layerKinds().end() ? nullptr : &*found;
}

bool looksAround(const LayerRecipe& layer) {
    return findLayerKind(layer.settings.kind())->traits.looksAround ||
           std::ranges::any_of(layer.parts, [](const LayerRecipe& part) {
               return part.settings.as<Mask>() && part.settings.as<Mask>()->looksAround();
           });
}

Result<Painter> layerPainter(const LayerInput& input) {
    const LayerKind& kind = *findLayerKind(input.recipe.settings.kind());
    const Blending blending = kind.blending(input.recipe.settings);
    TILTH_TRY(Painter paint, kind.painter(input));
    TILTH_TRY(const Painter weigh, masksPainter(input));
    if (!weigh && blending.strength == 1 &&
        blending.mode == (kind.traits.filters ? Blending::Mode::Replace : Blending::Mode::Add))
        return paint;
    const HeightSource outside = input.recipe.span > 0 ? input.beneath : nullptr;
    return Painter([paint, weigh, blending, outside, filters = kind.traits.filters](const Window& window,
                                                                                    Grid<float>& heights) {
        Grid<float> own = filters ? heights : Grid<float>(window.columns, window.rows);
        if (outside)
            heights = outside(window);
        Grid<float> weights = weigh ? heights : Grid<float>(window.columns, window.rows, 1);
        if (weigh)
            weigh(window, weights);
        paint(window, own);
        for (size_t index = 0; index < heights.values().size(); ++index)
            heights.values()[index] =
                blending.apply(heights.values()[index], own.values()[index], weights.values()[index]);
    });
}

Painter resamplingPainter(std::shared_ptr<const Grid<float>> values, const GridShape& from,
                          const GridShape& to) {
    return [values = std::move(values), from, to](const Window& window, Grid<float>& out) {
        resampleWindow(*values, from, to, window, out);
    };
}

Grid<float> resampled(const Grid<float>& values, const GridShape& from, const GridShape& to) {
    return *paintWindow(
        [&](const Window& window, Grid<float>& out) { resampleWindow(values, from, to, window, out); },
        to.whole(), {});
}

} // namespace tilth
