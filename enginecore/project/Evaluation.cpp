#include "project/Evaluation.h"

#include "project/GroundLines.h"
#include "project/Photo.h"
#include "project/TerrainQueries.h"
#include "sensors/Field.h"

namespace tilth {
namespace {

constexpr Pen fieldPen{Colour::fromHex(0xffe45c), 2.4f};
constexpr Pen exclusionPen{Colour::fromHex(0xff5a5a), 2.2f};

GridShape coarseShape(const GridShape& full) {
    constexpr int mostCells = 512;
    const int stride = (std::max(full.columns, full.rows) - 2) / mostCells + 1;
    return full.resampled((full.columns - 2) / stride + 2, (full.rows - 2) / stride + 2);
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
    Evaluation result{project, detail};
    DrawList& list = result.drawList;
    if (const auto* water = project.only<Water>())
        list.water = *water;
    if (const Result<TerrainRecipe> recipe = recipeOf(project)) {
        const GridShape shape = recipe->terrain.shape();
        TILTH_TRY(list.ground,
                  buildGround(*recipe, detail == Detail::Full ? shape : coarseShape(shape), cache, job));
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
    TILTH_CHECK(job.proceed());
    return result;
}

} // namespace tilth
