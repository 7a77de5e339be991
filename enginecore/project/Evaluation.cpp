#include "project/Evaluation.h"

#include "base/Text.h"
#include "project/GroundLines.h"
#include "project/Markers.h"
#include "project/NetworkDrawing.h"
#include "project/Photo.h"
#include "project/PhysicsDrawing.h"
#include "project/SeasonQueries.h"
#include "project/TerrainQueries.h"
#include "project/Tool.h"
#include "scene/Scatter.h"
#include "sensors/Field.h"
#include "terrain/Mask.h"
#include "terrain/Spline.h"
#include "terrain/Sun.h"

namespace tilth {
namespace {

constexpr Pen fieldPen{markColour, 2.4f};
constexpr Pen exclusionPen{Colour::fromHex(0xff5a5a), 2.2f};
constexpr double quickWork = 2.5e6; // Samples of plain noise.
constexpr double dabWork = 6e5;

/// A scene that lies on the earth has the sun of its own latitude.
Result<Sun> sunOf(const Project& project, StageCache& cache) {
    struct Latitude {
        std::optional<double> degrees;
        size_t bytes() const { return sizeof degrees; }
    };
    const Georeference place = georeferenceOf(project);
    TILTH_TRY(const auto latitude,
              cache.obtain<Latitude>(Hash().add("latitude").add(Settings(place).digest()).value(),
                                     [&] { return Latitude{latitudeOf(project)}; }));
    Sun sun = project.onlyOrUsual<Sun>();
    sun.latitude = latitude->degrees.value_or(sun.latitude);
    if (!project.only<Sun>() && sun.latitude < 0)
        sun.month -= 6; // With no date chosen, it is late summer in either hemisphere.
    return sun;
}

Result<> lightGround(DrawList& list, std::uint64_t groundDigest, StageCache& cache, const Job& job) {
    const glm::dvec3 sun = list.daylight.towardsSun;
    const std::optional<double> sea = list.water ? std::optional(list.water->level) : std::nullopt;
    const std::uint64_t key =
        Hash().add(groundDigest).add(sun.x).add(sun.y).add(sun.z).add(sea.value_or(-INFINITY)).value();
    TILTH_TRY(list.daylight.onGround,
              cache.obtain<GroundLight>(key, [&] { return GroundLight::of(*list.ground, sun, sea, job); }));
    return {};
}

/// The light, colours and scatter of the last full result. A brush's quick pass borrows them.
struct Dress {
    GridShape shape;
    std::uint64_t ground;
    std::shared_ptr<const GroundLight> light;
    GroundCover cover;
    std::vector<Planted> scatter;
    size_t bytes() const { return sizeof(Dress); }
};
const std::uint64_t dressKey = Hash().add("dress").value();

GridShape previewShape(const TerrainRecipe& recipe) {
    double cost = 0;
    for (const LayerRecipe& layer : recipe.layers)
        cost += findLayerKind(layer.settings.kind())->traits.cost;
    const GridShape shape = recipe.terrain.shape();
    if (cost * 512 * 512 <= 2 * quickWork)
        return shape.thinnedTo(512);
    // On anything coarser than its second grid, erosion stops after the first.
    const GridShape second = shape.thinnedTo(256);
    return shape.thinnedTo(std::max({second.columns - 2, second.rows - 2, 128}));
}

Result<Dress> dressGround(Evaluation& result, Dressing& dressing, std::uint64_t groundDigest,
                          StageCache& cache, const Job& job) {
    DrawList& list = result.drawList;
    TILTH_CHECK(lightGround(list, groundDigest, cache, job));
    Dress dress{list.ground->shape(), groundDigest, list.daylight.onGround};
    TILTH_TRY(dress.cover, dressing.cover());
    for (const Node* node : result.project.all(Scatter::kind()))
        if (const Cast& cast = *result.stage->castOf(node->id); cast.model && !isHidden(*node)) {
            TILTH_TRY(dress.scatter.emplace_back(),
                      dressing.scatter(*node, *list.ground, cast.model->atRest));
        }
    return dress;
}

Result<> evaluateSensors(Evaluation& result, std::uint64_t groundDigest, StageCache& cache, const Job& job) {
    DrawList& list = result.drawList;
    const Project& project = result.project;
    const SensorDisplay& display = result.display.sensors;
    drawSurvey(list, project, *result.survey, display, cache);
    const std::uint64_t networkKey = Hash().add("network").value();
    result.network = std::make_shared<const Network>(
        Network::of(*result.stage, list.ground, groundDigest, cache.find<Network>(networkKey).get()));
    cache.replace(networkKey, result.network);
    // The count of unknown links changes with each step of a drag, and the table shows them.
    if (!result.network->gateways.empty())
        std::ranges::copy(result.network->land.radio.objections(result.network->usualPlan),
                          std::back_inserter(result.warnings));
    if (project.only<Sensor>())
        warnOfFlatGround(project, result.warnings);
    TILTH_CHECK(drawNetwork(list, project, *result.network, display, cache));

    if (!project.only<Weather>() && display.shading < SensorDisplay::Shading::Moisture)
        return {};
    const Hash key = Hash()
                         .add(groundDigest)
                         .add(Settings(soilOf(project)).digest())
                         .add(project.only<Weather>() ? Settings(*project.only<Weather>()).digest()
                                                      : Settings(georeferenceOf(project)).digest())
                         .add(list.daylight.towardsSun.y);
    TILTH_TRY(result.season, cache.obtain<Season>(key.value(), [&] {
        return Season::simulate(*list.ground, soilOf(project), weatherOf(project, *list.ground), job);
    }));
    drawSeason(list, project, *result.season, *result.survey, display);
    return {};
}

Result<> evaluateGround(Evaluation& result, const TerrainRecipe& recipe, StageCache& cache, const Job& job) {
    DrawList& list = result.drawList;
    const Project& project = result.project;
    GridShape shape = recipe.terrain.shape();
    auto dress = cache.find<Dress>(dressKey);
    const bool borrows = result.detail == Detail::Coarse && dress && dress->shape == shape &&
                         LayerStack(recipe, cache).work(shape) < dabWork;
    if (result.detail == Detail::Coarse && !borrows)
        shape = previewShape(recipe);
    TILTH_TRY(list.ground, buildGround(recipe, shape, cache, job.part(0, 0.85)));
    list.ramp = rampOf(project);

    Dressing dressing(project, shape, cache, job.silent());
    if (!borrows) {
        TILTH_TRY(Dress fresh, dressGround(result, dressing, recipe.digest(shape), cache, job.silent()));
        dress = std::make_shared<const Dress>(std::move(fresh));
        if (result.detail == Detail::Full)
            cache.replace(dressKey, dress);
    }
    list.daylight.onGround = dress->light;
    list.cover = dress->cover;
    for (const Planted& planted : dress->scatter) {
        list.add(planted.objects);
        std::ranges::copy(planted.warnings, std::back_inserter(result.warnings));
    }

    if (const auto* field = project.only<Field>())
        GroundLines(list).add(*field->outline, fieldPen);
    for (const Node* zone : project.all(Exclusion::kind()))
        GroundLines(list).add(*zone->as<Exclusion>()->outline, exclusionPen);
    TILTH_TRY(result.survey, surveyOf(project, cache));
    if (result.display.showSensors)
        TILTH_CHECK(evaluateSensors(result, recipe.digest(shape), cache, job.silent()));

    if (const Node* focus = project.find(result.display.focus); focus && focus->as<Mask>()) {
        TILTH_TRY(list.paint, dressing.preview(*focus));
    } else if (focus && focus->as<SplineLayer>()) {
        TILTH_TRY(result.earthworks, dressing.earthworks(*focus));
    }
    if (Legend legend = Legend::of(list.overlays); !legend.colours.empty())
        list.legend = std::move(legend);
    if (list.overlays.water != Overlays::Water::None) {
        TILTH_TRY(list.paint, dressing.drainageMap(list.overlays.water));
    }
    return {};
}

} // namespace

bool needsCoarsePass(const Project& project, StageCache& cache) {
    const Result<TerrainRecipe> recipe = recipeOf(project);
    if (!recipe)
        return false;
    const GridShape shape = recipe->terrain.shape();
    if (const auto last = cache.find<Dress>(dressKey); last && last->ground == recipe->digest(shape))
        return false;
    const double samples = double(shape.columns) * shape.rows;
    return LayerStack(*recipe, cache).work(shape) + (Dressing::isNeeded(project) ? 10 : 1) * samples >
           quickWork;
}

Result<Evaluation> evaluate(const Project& project, const Display& display, Detail detail, StageCache& cache,
                            const Job& job) {
    Evaluation result{project, detail, display};
    DrawList& list = result.drawList;
    TILTH_TRY(const Sun sun, sunOf(project, cache));
    list.daylight = {sun.direction(), sun.haze, sun.lightsMap};
    list.overlays = display.overlays;
    if (const auto* water = project.only<Water>())
        list.water = *water;

    const std::uint64_t stageKey = Hash().add("stage").value();
    TILTH_TRY(Stage stage,
              Stage::build(project, display.steered, cache.find<Stage>(stageKey).get(), job.silent()));
    result.stage = std::make_shared<const Stage>(std::move(stage));
    cache.replace(stageKey, result.stage);
    result.warnings = result.stage->warnings();
    if (const Result<TerrainRecipe> recipe = recipeOf(project))
        TILTH_CHECK(evaluateGround(result, *recipe, cache, job));
    result.stage->addFixed(list, display.showAids);
    if (display.showAids && !list.ground)
        addFloorGrid(list);
    if (display.showAids)
        drawFields(project, list);
    if (display.overlays.index)
        list.drawIndex();
    TILTH_CHECK(job.proceed());
    return result;
}

DrawList Evaluation::at(const Moment& moment) const {
    DrawList list = drawList;
    if (stage)
        stage->perform(moment, list);
    return list;
}

} // namespace tilth
