#include "evaluation/ScatterInstances.h"

#include "base/Text.h"
#include "evaluation/GroundMaterials.h"
#include "evaluation/GroundProducts.h"
#include "evaluation/MaskWeights.h"
#include "evaluation/WaterProducts.h"
#include "nature/GrownModels.h"
#include "project/TerrainQueries.h"
#include "scene/Pose.h"
#include "terrain/Pads.h"
#include "terrain/Spline.h"

namespace tilth {
namespace {

/// Each is grown once.
std::shared_ptr<const StoredModel> variantOf(const GrownModel& grown, int variant) {
    static std::mutex mutex;
    static std::map<std::pair<const GrownModel*, int>, std::shared_ptr<const StoredModel>> known;
    const std::scoped_lock lock(mutex);
    auto& model = known[{&grown, variant}];
    if (!model) {
        StoredModel stored{grown.grow(variant)};
        stored.atRest = stored.posed(Pose::atRest(stored.asset));
        model = std::make_shared<const StoredModel>(std::move(stored));
    }
    return model;
}

std::vector<Planting::Form> formsOf(const Node& scatter, const SceneInstances& instances,
                                    std::vector<ScatterInstances::Model>& models, Warnings& warnings) {
    std::vector<std::pair<const Node*, Species>> mix{{&scatter, {scatter.as<Scatter>()->model}}};
    for (const Node* child : instances.project().children(scatter.id))
        if (const auto* species = child->as<Species>(); species && !species->hidden && species->weight > 0)
            mix.emplace_back(child, *species);
    std::vector<Planting::Form> forms;
    for (const auto& [node, species] : mix) {
        const auto& stored = instances.entity(node->id)->model;
        const GrownModel* grown = GrownModel::named(species.model);
        const int variants = grown ? GrownModel::variants : stored ? 1 : 0;
        if (forms.size() + variants > Planting::mostForms) {
            warnings.push_back(
                fmt::format("{} is left out, since a scatter has at most {} models and variants", node->name,
                            Planting::mostForms));
            continue;
        }
        for (int variant = 0; variant < variants; ++variant) {
            forms.push_back({species.weight / variants, species.size, species.colour});
            models.push_back({species.model, grown ? variantOf(*grown, variant) : stored});
        }
    }
    return forms;
}

Result<OpenGround> buildOpenGround(const Build<OpenGround>&, const GridShape& grid, const Weights& masks,
                                   const std::vector<Weights>& splines, const std::vector<Pad>& pads,
                                   const Derived<WaterSurface>& water, bool keepsOutOfSea) {
    OpenGround open{grid, *masks, {grid.columns, grid.rows, 1}};
    for (const Weights& taken : splines)
        std::ranges::transform(open.room.values(), taken->values(), open.room.values().begin(),
                               [](float room, float share) { return room * (1 - share); });
    for (const Pad& pad : pads) {
        const double cell = std::hypot(grid.cellWidth(), grid.cellDepth());
        const Window near = pad.windowOn(grid, cell);
        for (int y = near.row; y < near.endRow(); ++y)
            for (int x = near.column; x < near.endColumn(); ++x)
                open.room(x, y) *= float(pad.distanceTo(grid.pointAt(x, y)) > cell);
    }
    // Chances are interpolated, so all corners of a cell with any water in it must have none.
    for (int y = 0; water && y < grid.rows; ++y)
        for (int x = 0; x < grid.columns; ++x)
            if (const float level = water->levels(x, y);
                keepsOutOfSea ? !std::isnan(level) : level > water->seaLevel)
                for (int row = std::max(y - 1, 0); row <= std::min(y + 1, grid.rows - 1); ++row)
                    std::fill(&open.room(std::max(x - 1, 0), row),
                              &open.room(std::min(x + 1, grid.columns - 1), row) + 1, 0.0f);
    open.summarise();
    return open;
}

Result<Derived<OpenGround>> openGroundOf(const Query& query, const Node& node) {
    TILTH_TRY(const Weights masks, maskWeightsOf(query, node));
    std::vector<Weights> splines;
    for (const Node* spline : splinesOf(query.project)) {
        TILTH_TRY(splines.emplace_back(),
                  splineWeightsOf(query, *spline, spline->as<SplineLayer>()->width / 3));
    }
    std::vector<Pad> pads;
    for (const LayerRecipe& layer : query.terrain->layers)
        for (const LayerRecipe& part :
             layer.settings.as<Pads>() ? layer.parts : std::span<const LayerRecipe>())
            pads.push_back(*part.settings.as<Pad>());
    const bool keepsOutOfSea = node.as<Scatter>()->keepsDry && query.project.only<Water>();
    Derived<WaterSurface> water;
    if (keepsOutOfSea || hasInlandWater(query.project)) {
        TILTH_TRY(water, waterOf(query.on(maskGridOf(query))));
    }
    return query.derive({query.onGrid("open ground").add(std::uint64_t(node.id))}, buildOpenGround,
                        maskGridOf(query), masks, splines, pads, water, keepsOutOfSea);
}

Result<Planting> buildPlanting(const Build<Planting>& build, const Scatter& scatter,
                               const std::vector<Planting::Form>& forms, const SharedGround& ground,
                               const Derived<OpenGround>& open, const std::vector<LayerRecipe>& paint,
                               const Derived<MaterialWeights>& weights, const std::vector<size_t>& materials,
                               const std::vector<Derived<Planting>>& earlier) {
    return Planting::of(scatter, forms,
                        {ground, open, paint, weights, materials, {earlier.begin(), earlier.end()}},
                        build.previous, build.job);
}

Result<Derived<Planting>> plantingOf(const Query& query, const Node& node,
                                     const std::vector<Planting::Form>& forms,
                                     const std::vector<ScatterInstances>& before, Warnings& warnings) {
    const Scatter& scatter = *node.as<Scatter>();
    TILTH_TRY(const auto ground, groundOf(query));
    TILTH_TRY(const auto open, openGroundOf(query, node));
    TILTH_TRY(const GroundMaterials all,
              trim(scatter.on).empty() ? GroundMaterials() : groundMaterialsOf(query));
    std::vector<size_t> materials;
    for (const std::string_view name : words(scatter.on, ",")) {
        const auto found = std::ranges::find(all.cover.materials, trim(name), &MaterialCover::Entry::name);
        if (found != all.cover.materials.end())
            materials.push_back(found - all.cover.materials.begin());
        else
            warnings.push_back(
                fmt::format("{}.on: no visible ground material is named '{}'", node.name, trim(name)));
    }
    std::vector<Derived<Planting>> earlier;
    for (const ScatterInstances& other : before)
        if (scatter.clearance > 0 && other.planting->scatter().range == 0)
            earlier.push_back(other.planting);
    constexpr double mostQuickPlaces = 1e6; // About a quarter of a second.
    const double places =
        open->share * open->grid.width * open->grid.depth / (scatter.plot().x * scatter.plot().y);
    return query.derive(
        {query.onGrid("scatter").add(std::uint64_t(node.id)), scatter.range == 0 && places > mostQuickPlaces},
        buildPlanting, scatter, forms, ground, open, paintOf(query.project, node), all.weights, materials,
        earlier);
}

} // namespace

Stand ScatterInstances::stand() const {
    Stand drawn{planting};
    for (const Model& model : models) {
        const GrownModel* grown = GrownModel::named(model.name);
        drawn.looks.push_back({model.stored->atRest, grown ? grown->sway : 0, grown && grown->sway > 0});
    }
    return drawn;
}

Result<std::vector<ScatterInstances>> scatterOf(const Query& query, const SceneInstances& instances,
                                                Warnings& warnings) {
    std::vector<ScatterInstances> all;
    if (!query.terrain || (query.isHasty && query.shape != query.terrain->terrain.shape()))
        return all;
    for (const Node* node : visibleInScene(query.project, Scatter::kind())) {
        ScatterInstances own{node->id};
        const std::vector<Planting::Form> forms = formsOf(*node, instances, own.models, warnings);
        if (forms.empty())
            continue;
        TILTH_TRY(own.planting, plantingOf(query, *node, forms, all, warnings));
        if (!own.planting)
            return std::vector<ScatterInstances>();
        if (own.planting->thinning() > 1)
            warnings.push_back(
                fmt::format("{}: the plants stand {:.3g} times as far apart as asked, to fit in memory",
                            node->name, own.planting->thinning()));
        all.push_back(std::move(own));
    }
    return all;
}

} // namespace tilth
