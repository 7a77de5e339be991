// tilth/scene.h, over the console.
#include "OpenScene.h"
#include "commands/Console.h"
#include "evaluation/GroundProducts.h"
#include "project/TerrainQueries.h"

#include <tilth/scene.h>

using namespace tilth;

struct TilthScene : OpenScene {
    Grid<float> heights;
    Warnings warnings;
    std::string message;

    int tryOpening(const Path& file, bool keepsLock) {
        return attempt([&]() -> Result<Outcome> {
            TILTH_CHECK(open(file, keepsLock, warnings));
            return Outcome{};
        });
    }

    /// No exception may cross into C.
    template <class Work>
    int attempt(Work work) {
        try {
            warnings.clear();
            const Result<Outcome> outcome = runGuarded(0, work);
            message = outcome ? outcome->summary : outcome.error().message;
            for (const std::string& warning :
                 outcome && outcome->json.contains("warnings") ? Warnings{} : warnings)
                message += fmt::format("{}warning: {}\n",
                                       message.empty() || message.ends_with('\n') ? "" : "\n", warning);
            if (outcome && outcome->project)
                project = *outcome->project;
            return int(!outcome);
        } catch (const std::bad_alloc&) {
            message = "out of memory"; // Short enough to need none.
            return 1;
        }
    }
};

TilthScene* tilthSceneCreate() {
    try {
        return new TilthScene;
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}
void tilthSceneDestroy(TilthScene* scene) {
    delete scene;
}
const char* tilthSceneMessage(const TilthScene* scene) {
    return scene->message.c_str();
}

size_t tilthSceneWarningCount(const TilthScene* scene) {
    return scene->warnings.size();
}

const char* tilthSceneWarning(const TilthScene* scene, size_t index) {
    return index < scene->warnings.size() ? scene->warnings[index].c_str() : nullptr;
}

int tilthSceneOpen(TilthScene* scene, const char* file) {
    return scene->tryOpening(file, false);
}

int tilthSceneOpenLocked(TilthScene* scene, const char* file) {
    return scene->tryOpening(file, true);
}

int tilthSceneSave(TilthScene* scene, const char* file) {
    return scene->attempt([&]() -> Result<Outcome> {
        TILTH_CHECK(scene->save(file));
        return Outcome{};
    });
}

int tilthSceneRun(TilthScene* scene, const char* command) {
    return scene->attempt([&] { return runInConsole(scene->query(), command, scene->warnings); });
}

const float* tilthSceneHeights(TilthScene* scene, int* columns, int* rows, double* cell) {
    const int failed = scene->attempt([&]() -> Result<Outcome> {
        TILTH_TRY(const TerrainRecipe recipe, recipeOf(scene->project));
        Terrain square = recipe.terrain; // The caller gets one cell size.
        square.rows = std::max(int(std::lround((square.rows - 1) * std::exchange(square.stretch, 1))), 1) + 1;
        TILTH_CHECK(square.check());
        TILTH_TRY(const SharedGround ground, groundOf(scene->query().on(square.shape())));
        scene->heights = ground->samples().read(ground->shape().whole());
        *columns = recipe.terrain.columns;
        *rows = square.rows;
        *cell = recipe.terrain.cell;
        return Outcome{};
    });
    return failed ? nullptr : scene->heights.values().data();
}
