#include "terrain/Erosion.h"

#include "terrain/LayerStack.h"
#include "terrain/Spline.h"
#include "terrain/rivers/Valleys.h"

namespace tilth {
namespace {

Result<Painter> classicPainter(const LayerInput& input) {
    TILTH_TRY(const auto maps, input.stack->erosion(input.level + 1, input.shape, input.job));
    Grid<float> change = maps->deposit;
    std::ranges::transform(change.values(), maps->wear.values(), change.values().begin(), std::minus());
    return Painter(
        [paint = resamplingPainter(std::make_shared<const Grid<float>>(std::move(change)), maps->shape,
                                   input.shape)](const Window& window, Grid<float>& heights) {
            Grid<float> part(window.columns, window.rows);
            paint(window, part);
            std::ranges::transform(heights.values(), part.values(), heights.values().begin(), std::plus());
        });
}

/// Multiplies `factors` by `inside` where the masks of `part` apply, and by `outside` elsewhere.
Result<> scaleByMasks(Grid<float>& factors, glm::dvec2 outsideAndInside, const LayerRecipe& part,
                      const Survey& survey, const LayerInput& input) {
    const auto beneath = [tiles = Heights(survey.heights)](const Window& window) {
        return tiles.read(window);
    };
    TILTH_TRY(const Painter weigh,
              masksPainter({survey.shape, part, input.stack, input.level, beneath, input.job.silent()}));
    Grid<float> weights(survey.shape.columns, survey.shape.rows, 1);
    if (weigh)
        weigh(survey.shape.whole(), weights = survey.heights);
    std::ranges::transform(
        factors.values(), weights.values(), factors.values().begin(), [&](float factor, float weight) {
            return factor *
                   float(std::lerp(outsideAndInside.x, outsideAndInside.y, std::isnan(weight) ? 0 : weight));
        });
    return {};
}

/// A drawn ridge has a core of hard rock, or erosion would take a third of the heights that it was given.
void hardenRidges(Survey& survey, std::span<const LayerRecipe> beneath) {
    constexpr double coreHardness = 12;
    const double reach = std::sqrt(survey.shape.width * survey.shape.depth) / 5;
    for (const LayerRecipe& layer : beneath)
        if (const auto* spline = layer.settings.as<SplineLayer>();
            spline && spline->type == SplineLayer::Type::Ridge)
            forSamplesNear(lineOf(spline->course()), reach, survey.shape, survey.shape.whole(),
                           [&](int x, int y, size_t, double, double distance) {
                               const double near = 1 - distance / reach;
                               const double share = near * near * std::min(spline->blending.strength, 1.0);
                               survey.hardness(x, y) =
                                   std::max(survey.hardness(x, y), float(std::lerp(1, coreHardness, share)));
                           });
}

Result<std::shared_ptr<const Valleys>> valleysOf(ErosionLayer layer, const LayerInput& input) {
    layer.blending = {}; // So that changing it, or its own masks, erodes nothing again.
    LayerRecipe effect(layer, input.recipe.parts);
    std::erase_if(effect.parts, [](const LayerRecipe& part) { return part.settings.as<Mask>(); });
    const GridShape grid = surveyOf(input.shape);
    return input.stack->surveyed<Valleys>(
        input, grid, effect.digest(), [&](Grid<float> ground) -> Result<Valleys> {
            const Grid<float> ordinary(grid.columns, grid.rows, 1);
            Survey survey{grid, std::move(ground), ordinary, ordinary};
            hardenRidges(survey, std::span(input.stack->recipe().layers).first(input.level));
            for (const LayerRecipe& part : effect.parts) {
                if (const auto* hardness = part.settings.as<Hardness>())
                    TILTH_CHECK(scaleByMasks(survey.hardness, {1, hardness->amount}, part, survey, input));
                if (const auto* rain = part.settings.as<Rain>())
                    TILTH_CHECK(
                        scaleByMasks(survey.rain, {rain->elsewhere, rain->amount}, part, survey, input));
            }
            return Valleys::of(survey, layer, input.job);
        });
}

} // namespace

const Kind& ErosionLayer::kind() {
    using E = ErosionLayer;
    static const Condition byRivers = keyIs("method", "rivers");
    static const Condition hasStrata = keyIsNot("strata", "0");
    static const Kind table = makeLayerKind<E>(
        "erosion", "Erosion", "Lets water carve the layers beneath, and loose rock slide.",
        {
            parameter("method", &E::method,
                      {.label = "Method",
                       .help = "Rivers drain every valley, and are the same at any number of samples. A file "
                               "without this key has the classic method.",
                       .choices = {"classic", "rivers"},
                       .whenAbsent = "classic"}),
            parameter("style", &E::style,
                      {.label = "Style",
                       .help = "A starting point, which sets the numbers below.",
                       .choices = {"custom", "alpine", "badlands", "rolling"}}),
            parameter("valleys", &E::valleys,
                      {.label = "Valleys",
                       .help = "How deep rivers cut the large, branching valleys.",
                       .limits = {0, 10},
                       .slider = {0, 3}}),
            parameter("detail", &E::detail,
                      {.label = "Detail",
                       .help = "How deep running water cuts gullies into slopes. Rivers need 290 samples a "
                               "side for any.",
                       .limits = {0, 10},
                       .slider = {0, 3}}),
            parameter("deposition", &E::deposition,
                      {.label = "Deposition",
                       .help = "How readily it drops its load as fans and valley floors.",
                       .limits = {0, 1}}),
            parameter("rounding", &E::rounding,
                      {.label = "Rounding",
                       .help = "From bare, sharp ridges to soft hills.",
                       .limits = {0, 1},
                       .needs = {byRivers}}),
            parameter("talus", &E::talus,
                      {.label = "Talus angle",
                       .help = "Rock slides where it is steeper than this.",
                       .unit = "°",
                       .limits = {5, 89},
                       .needs = {byRivers || keyIsNot("thermal", "0")}}),
            parameter("thermal", &E::thermal,
                      {.label = "Sliding",
                       .help = "How much slides, and lies as scree at the foot of slopes.",
                       .limits = {0, 1}}),
            parameter("sea-level", &E::seaLevel,
                      {.label = "Sea level",
                       .help = "Water cuts nothing below it.",
                       .unit = "m",
                       .limits = {-1e6, 1e6},
                       .slider = {-200, 200}}),
            parameter("keep-basins", &E::keepsBasins,
                      {.label = "Keep basins",
                       .help = "Leaves hollows for lakes. Otherwise they are breached or silted up.",
                       .needs = {byRivers}}),
            parameter("seed", &E::seed,
                      {.label = "Seed", .help = "Of the rock's hardness.", .slider = {0, 999}}),
            parameter("strata", &E::strata,
                      {.label = "Ledges",
                       .help = "How far hard beds stand out as cliffs, ledges and waterfalls.",
                       .limits = {0, 1},
                       .section = "Strata",
                       .needs = {byRivers}}),
            parameter("bed-thickness", &E::bedThickness,
                      {.label = "Thickness",
                       .help = "Of a hard bed and the soft one under it, on average.",
                       .unit = "m",
                       .limits = {0.01, 1e5},
                       .slider = {2, 300},
                       .logarithmic = true,
                       .needs = {byRivers, hasStrata}}),
            parameter("dip", &E::dip,
                      {.label = "Dip",
                       .help = "How far the beds are tilted.",
                       .unit = "°",
                       .limits = {0, 60},
                       .slider = {0, 30},
                       .needs = {byRivers, hasStrata}}),
            parameter("dip-direction", &E::dipDirection,
                      {.label = "Dip towards",
                       .help = "Clockwise from north.",
                       .unit = "°",
                       .limits = {0, 360},
                       .needs = {byRivers, hasStrata, keyIsNot("dip", "0")}}),
        });
    return table;
}

void ErosionLayer::follow(const std::vector<Assignment>& changes) {
    struct Number {
        std::string_view key;
        double& value;
        std::array<double, 3> byStyle;
    };
    const bool isChosen = assigns(changes, "style");
    if (style == Style::Custom)
        return;
    const int index = int(style) - 1;
    for (const Number& number : std::initializer_list<Number>{{"valleys", valleys, {2.2, 0.6, 1.6}},
                                                              {"detail", detail, {1, 2, 0.3}},
                                                              {"deposition", deposition, {0.4, 0.2, 0.25}},
                                                              {"rounding", rounding, {0.1, 0.05, 0.6}},
                                                              {"talus", talus, {41, 52, 22}},
                                                              {"thermal", thermal, {0.8, 0.1, 0.3}},
                                                              {"strata", strata, {0, 0.35, 0}}})
        if (isChosen && !assigns(changes, number.key))
            number.value = number.byStyle[index];
        else if (number.value != number.byStyle[index])
            style = Style::Custom;
}

Result<Painter> ErosionLayer::painter(const LayerInput& input) const {
    if (isClassic())
        return classicPainter(input);
    TILTH_TRY(const auto cut, valleysOf(*this, input));
    return Painter([cut, shape = input.shape](const Window& window, Grid<float>& heights) {
        cut->cutInto(shape, window, heights);
    });
}

Result<Painter> ErosionLayer::depthPainter(const LayerInput& input, bool ofWear) const {
    TILTH_TRY(const auto cut, valleysOf(*this, input));
    return Painter([cut, ofWear, shape = input.shape](const Window& window, Grid<float>& heights) {
        Grid<float> after = heights;
        cut->cutInto(shape, window, after);
        const Grid<float> cover = cut->coverOf(shape, window);
        for (int y = 0; y < window.rows; ++y)
            for (int x = 0; x < window.columns; ++x) {
                const float gain = after(x, y) - heights(x, y);
                const float deposit = std::max(gain, cover(x, y));
                heights(x, y) = ofWear ? deposit - gain : deposit;
            }
    });
}

const Kind& Hardness::kind() {
    static const Kind table = makeKind<Hardness>(
        "hardness", "Hardness",
        "Makes the rock harder or softer where its masks say. Hard rock stands higher and steeper.",
        {parameter("amount", &Hardness::amount,
                   {.label = "Amount",
                    .help = "Times as hard as other rock.",
                    .limits = {0.05, 50},
                    .slider = {0.1, 10},
                    .logarithmic = true}),
         parameter("hidden", &Hardness::hidden,
                   {.label = "Hidden", .help = "It has no effect while it is hidden."})});
    return table;
}

const Kind& Rain::kind() {
    static const Kind table = makeKind<Rain>(
        "rain", "Rain", "Lets rain fall where its masks say. Rivers still cross the dry land.",
        {parameter("amount", &Rain::amount,
                   {.label = "Amount", .help = "Times the usual rain.", .limits = {0, 50}, .slider = {0, 5}}),
         parameter("elsewhere", &Rain::elsewhere,
                   {.label = "Elsewhere",
                    .help = "The same, outside its masks.",
                    .limits = {0, 50},
                    .slider = {0, 5}}),
         parameter("hidden", &Rain::hidden,
                   {.label = "Hidden", .help = "It has no effect while it is hidden."})});
    return table;
}

} // namespace tilth
