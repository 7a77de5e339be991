#include "project/Dressing.h"

#include "base/Parallel.h"
#include "base/Text.h"
#include "project/Photo.h"
#include "project/TerrainQueries.h"
#include "scene/Scatter.h"
#include "terrain/Mask.h"
#include "terrain/Sampling.h"
#include "terrain/Spline.h"

namespace tilth {

namespace {

struct MaskWeights {
    Grid<float> values;
    size_t bytes() const { return values.values().size_bytes(); }
};

/// 1 on the spline and `margin` beyond it, with an edge one cell wide.
Grid<float> footprintOf(const SplineLayer& spline, const GridShape& shape, double margin) {
    Grid<float> covered(shape.columns, shape.rows);
    const double half = spline.width / 2 + margin;
    forSamplesNear(spline.line(), half + shape.cellWidth() / 2, shape, shape.whole(),
                   [&](int x, int y, size_t, double, double distance) {
                       covered(x, y) = std::max(
                           covered(x, y), float(std::min(0.5 + (half - distance) / shape.cellWidth(), 1.0)));
                   });
    return covered;
}

/// With premultiplied alpha.
void layOver(Grid<glm::vec4>& canvas, const Grid<float>& shares, Colour colour, double opacity) {
    const glm::vec4 paint(toLinear(colour), 1);
    for (size_t at = 0; at < shares.values().size(); ++at)
        canvas.values()[at] = glm::mix(canvas.values()[at], paint, shares.values()[at] * float(opacity));
}

} // namespace

Dressing::Dressing(Project project, const GridShape& shape, StageCache& cache, Job job)
    : project_(std::move(project)),
      cache_(cache),
      stack_(*recipeOf(project_), cache),
      shape_(shape),
      grid_(shape.thinnedTo(Drainage::mostCellsToShow)),
      job_(std::move(job)) {}

bool Dressing::isNeeded(const Project& project) {
    return project.only<Tint>() || project.only<Scatter>() || project.only<SplineLayer>();
}

size_t Dressing::levelOf(const Node& node) const {
    if (!findLayerKind(node.kind()))
        return stack_.top();
    return std::ranges::count_if(project_.children(node.parent), [&](const Node* other) {
        return other->order < node.order && !isHidden(*other);
    });
}

DrapedImage Dressing::draped(Image image) const {
    const Point half(grid_.cellWidth() / 2, grid_.cellDepth() / 2);
    return {std::move(image), {grid_.extent().min - half, grid_.extent().max + half}};
}

Result<Grid<float>> Dressing::weights(const LayerRecipe& recipe, size_t level) {
    Hash key = keyFor("weights", level);
    for (const LayerRecipe& part : recipe.parts)
        key.add(part.digest());
    TILTH_TRY(const auto known, cache_.obtain<MaskWeights>(key.value(), [&]() -> Result<MaskWeights> {
        TILTH_TRY(const Heights heights, stack_.heights(level, grid_, job_));
        TILTH_TRY(const Painter weigh, masksPainter({grid_, recipe, &stack_, level, heights, job_}));
        if (!weigh)
            return MaskWeights{{grid_.columns, grid_.rows, 1}};
        TILTH_TRY(Grid<float> values,
                  paintWindow([&](const Window& window,
                                  Grid<float>& part) { weigh(window, part = heights.read(window)); },
                              grid_.whole(), job_));
        return MaskWeights{std::move(values)};
    }));
    return known->values;
}

Result<Grid<float>> Dressing::presence(size_t layer, double margin) {
    const LayerRecipe& recipe = stack_.recipe().layers[layer];
    const SplineLayer& spline = *recipe.settings.as<SplineLayer>();
    Grid<float> shares = footprintOf(spline, grid_, margin);
    TILTH_TRY(const Grid<float> masked,
              recipe.parts.empty() ? Grid<float>(grid_.columns, grid_.rows, 1) : weights(recipe, layer));
    std::ranges::transform(shares.values(), masked.values(), shares.values().begin(),
                           [&](float share, float weight) {
                               return share * std::min(weight * float(spline.blending.strength), 1.0f);
                           });
    return shares;
}

Result<GroundCover> Dressing::cover() {
    const auto* photo = project_.only<Photo>();
    GroundCover cover;
    TILTH_TRY(cover.photo, photo ? photo->draped(cache_, job_) : Picture());
    std::vector<LayerRecipe> tints;
    for (const Node* node : project_.only<Bands>() ? project_.children(project_.only(Bands::kind())->id)
                                                   : std::vector<const Node*>{})
        if (node->as<Tint>() && !isHidden(*node))
            tints.push_back(recipeOf(project_, *node));
    if (tints.empty() && !project_.only<SplineLayer>())
        return cover;

    Hash key = keyFor("cover", stack_.top()).add(photo ? Settings(*photo).digest() : 0);
    for (const LayerRecipe& tint : tints)
        key.add(tint.digest());
    TILTH_TRY(cover.colours, cache_.obtain<DrapedImage>(key.value(), [&]() -> Result<DrapedImage> {
        Grid<glm::vec4> canvas(grid_.columns, grid_.rows, glm::vec4(0));
        for (const LayerRecipe& tint : tints) {
            TILTH_TRY(const Grid<float> shares, weights(tint, stack_.top()));
            layOver(canvas, shares, tint.settings.as<Tint>()->colour, tint.settings.as<Tint>()->opacity);
        }
        // This picture lies over the photo, where tints belong under it.
        for (int y = 0; cover.photo && y < grid_.rows; ++y)
            for (int x = 0; x < grid_.columns; ++x)
                canvas(x, y) *= 1 - float(cover.photo->at(grid_.pointAt(x, y)).alpha) / 255;
        for (size_t layer = 0; layer < stack_.recipe().layers.size(); ++layer)
            if (const auto* spline = stack_.recipe().layers[layer].settings.as<SplineLayer>()) {
                TILTH_TRY(const Grid<float> shares, presence(layer, 0));
                layOver(canvas, shares, spline->colour, spline->opacity);
            }
        Image image(grid_.columns, grid_.rows, Colour{110, 110, 100, 0});
        parallelFor(grid_.rows, [&](int y) {
            for (int x = 0; x < grid_.columns; ++x)
                if (const glm::vec4 sum = canvas(x, y); sum.a > 0.002f) {
                    image(x, y) = fromLinear(glm::vec3(sum) / sum.a);
                    image(x, y).alpha = std::uint8_t(std::lround(sum.a * 255));
                }
        });
        return draped(std::move(image));
    }));
    return cover;
}

Result<Planted> Dressing::scatter(const Node& node, const Ground& ground, const SharedModel& model) {
    const LayerRecipe recipe = recipeOf(project_, node);
    TILTH_TRY(
        const auto planted,
        cache_.obtain<Planted>(
            keyFor("scatter", stack_.top()).add(node.name).add(recipe.digest()).add(model->serial()).value(),
            [&]() -> Result<Planted> {
                TILTH_TRY(Grid<float> chances, weights(recipe, stack_.top()));
                for (size_t layer = 0; layer < stack_.recipe().layers.size(); ++layer)
                    if (const auto* spline = stack_.recipe().layers[layer].settings.as<SplineLayer>()) {
                        TILTH_TRY(const Grid<float> taken, presence(layer, spline->width / 3));
                        std::ranges::transform(
                            chances.values(), taken.values(), chances.values().begin(),
                            [](float chance, float share) { return chance * (1 - share); });
                    }
                const auto [instances, thinning] = node.as<Scatter>()->over(ground, chances, grid_);
                std::vector<Object> objects;
                objects.reserve(instances.size());
                for (const auto& [transform, tint] : instances)
                    objects.push_back({model, transform, tint});
                Planted made{std::make_shared<const Objects>(std::move(objects))};
                if (thinning > 1)
                    made.warnings.push_back(
                        fmt::format("{} is spread out to {:.3g} times its spacing, to stay within {} places",
                                    node.name, thinning, withThousands(Scatter::mostPlaces)));
                return made;
            }));
    return *planted;
}

Result<Dressing::Picture> Dressing::preview(const Node& mask) {
    const LayerRecipe alone(Tint{}, {recipeOf(project_, mask)});
    const size_t level = levelOf(*project_.find(mask.parent));
    return cache_.obtain<DrapedImage>(
        keyFor("preview", level).add(alone.digest()).value(), [&]() -> Result<DrapedImage> {
            TILTH_TRY(const Grid<float> shares, weights(alone, level));
            return draped(
                shares.map([](float share) { return Colour::fromHex(0xff3fb4, std::uint8_t(150 * share)); }));
        });
}

Result<Dressing::Picture> Dressing::drainageMap(Overlays::Water map) {
    return cache_.obtain<DrapedImage>(
        keyFor("water", stack_.top()).add(int(map)).value(), [&]() -> Result<DrapedImage> {
            TILTH_TRY(const auto water, stack_.drainage(stack_.top(), grid_, job_));
            const Legend legend = Legend::of(Overlays{.water = map});
            Image image(grid_.columns, grid_.rows, Colour{0, 114, 178, 0});
            for (size_t at = 0; at < image.values().size(); ++at) {
                const bool isStream = water->streams.values()[at] > 0;
                const bool isLake = water->lakes.values()[at] > 0.05f;
                if (std::isnan(water->area.values()[at]) ||
                    (map == Overlays::Water::Streams && !isStream && !isLake))
                    continue;
                image.values()[at] =
                    legend.colourAt(map == Overlays::Water::Flow ? std::log10(water->area.values()[at]) / 6
                                    : map == Overlays::Water::Wetness ? (water->wetness.values()[at] - 2) / 12
                                                                      : double(isLake));
                image.values()[at].alpha = 215;
            }
            return draped(std::move(image));
        });
}

Result<Earthworks> Dressing::earthworks(const Node& spline) {
    if (isHidden(spline))
        return Earthworks{};
    const size_t level = levelOf(spline);
    TILTH_TRY(const auto known,
              cache_.obtain<Earthworks>(keyFor("earthworks", level + 1).value(), [&]() -> Result<Earthworks> {
                  TILTH_TRY(const Heights before, stack_.heights(level, shape_, job_));
                  TILTH_TRY(const Heights after, stack_.heights(level + 1, shape_, job_));
                  Earthworks works;
                  for (int tile = 0; tile < after.tileCount(); ++tile)
                      for (size_t at = 0;
                           before.tile(tile) != after.tile(tile) && at < after.tile(tile)->values().size();
                           ++at)
                          if (const double change =
                                  after.tile(tile)->values()[at] - before.tile(tile)->values()[at];
                              !std::isnan(change))
                              (change < 0 ? works.cut : works.fill) +=
                                  std::abs(change) * shape_.cellWidth() * shape_.cellDepth();
                  const std::vector<Point> line = spline.as<SplineLayer>()->line();
                  for (size_t at = 1; at < line.size(); ++at)
                      works.length += glm::distance(line[at - 1], line[at]);
                  return works;
              }));
    return *known;
}

Result<GroundCover> coverOf(const Project& project, StageCache& cache, const Job& job) {
    return project.only<Terrain>() ? Dressing(project, project.only<Terrain>()->shape(), cache, job).cover()
                                   : GroundCover();
}

} // namespace tilth
