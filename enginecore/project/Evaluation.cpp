#include "project/Evaluation.h"

#include "project/GroundLines.h"
#include "project/Markers.h"
#include "project/Photo.h"
#include "project/PhysicsDrawing.h"
#include "project/TerrainQueries.h"
#include "project/Tool.h"
#include "sensors/Field.h"
#include "terrain/Sun.h"

namespace tilth {
namespace {

constexpr Pen fieldPen{markColour, 2.4f};
constexpr Pen exclusionPen{Colour::fromHex(0xff5a5a), 2.2f};
constexpr int coarseCells = 512;

/// A scene that lies on the earth has the sun of its own latitude.
Result<Sun> sunOf(const Project& project, StageCache& cache) {
    struct Latitude {
        std::optional<double> degrees;
        size_t bytes() const { return sizeof degrees; }
    };
    const Georeference place = georeferenceOf(project);
    TILTH_TRY(const auto latitude,
              cache.obtain<Latitude>(Hash().add("latitude").add(Settings(place).digest()).value(), [&] {
                  const Result<PointMap> toLonLat = mapFromScene(place, wgs84);
                  const auto lonLat = toLonLat ? (*toLonLat)({}) : std::nullopt;
                  return Latitude{lonLat ? std::optional(lonLat->y) : std::nullopt};
              }));
    Sun sun = project.only<Sun>() ? *project.only<Sun>() : Sun{};
    sun.latitude = latitude->degrees.value_or(sun.latitude);
    if (!project.only<Sun>() && sun.latitude < 0)
        sun.month -= 6; // With no date chosen, it is late summer in either hemisphere.
    return sun;
}

Result<> lightGround(DrawList& list, std::uint64_t groundDigest, StageCache& cache) {
    const glm::dvec3 sun = list.daylight.towardsSun;
    const std::optional<double> sea = list.water ? std::optional(list.water->level) : std::nullopt;
    const std::uint64_t key =
        Hash().add(groundDigest).add(sun.x).add(sun.y).add(sun.z).add(sea.value_or(-INFINITY)).value();
    TILTH_TRY(list.daylight.onGround,
              cache.obtain<GroundLight>(key, [&] { return GroundLight::of(*list.ground, sun, sea); }));
    return {};
}

} // namespace

bool needsCoarsePass(const Project& project, StageCache& cache) {
    constexpr size_t quickSamples = 2'500'000; // Times the number of layers.
    const Result<TerrainRecipe> recipe = recipeOf(project);
    if (!recipe)
        return false;
    const GridShape shape = recipe->terrain.shape();
    return size_t(shape.columns) * shape.rows * recipe->layers.size() > quickSamples &&
           !cache.find<Ground>(recipe->digest(shape));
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
    if (const Result<TerrainRecipe> recipe = recipeOf(project)) {
        const GridShape shape = recipe->terrain.shape();
        TILTH_TRY(
            list.ground,
            buildGround(*recipe, detail == Detail::Full ? shape : shape.thinnedTo(coarseCells), cache, job));
        TILTH_CHECK(lightGround(list, recipe->digest(list.ground->shape()), cache));
        list.ramp = rampOf(project);
        if (const auto* photo = project.only<Photo>()) {
            TILTH_TRY(list.photo, photo->draped(cache, job.silent()));
        }
        if (const auto* field = project.only<Field>())
            GroundLines(list).add(*field->outline, fieldPen);
        for (const Node* zone : project.all(Exclusion::kind()))
            GroundLines(list).add(*zone->as<Exclusion>()->outline, exclusionPen);
        TILTH_TRY(result.survey, surveyOf(project, cache));
        if (display.showSensors)
            TILTH_CHECK(drawSurvey(list, project, *result.survey, display.sensors, cache));
    }
    const std::uint64_t stageKey = Hash().add("stage").value();
    TILTH_TRY(Stage stage, Stage::build(project, display.steered, cache.find<Stage>(stageKey).get(), job));
    result.stage = std::make_shared<const Stage>(std::move(stage));
    cache.replace(stageKey, result.stage);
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
