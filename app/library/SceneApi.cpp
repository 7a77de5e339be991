// tilth/scene.h, over the console.
#include "commands/Console.h"
#include "documents/SceneFile.h"
#include "project/TerrainQueries.h"

#include <tilth/scene.h>

using namespace tilth;

struct TilthScene {
    Project project;
    Grid<float> heights;
    Warnings warnings;
    std::string message;

    /// No exception may cross into C.
    template <class Work>
    int attempt(Work work) {
        try {
            warnings.clear();
            const Result<Outcome> outcome = runGuarded(0, work);
            message = outcome ? outcome->summary : outcome.error().message;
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

int tilthSceneOpen(TilthScene* scene, const char* file) {
    return scene->attempt([&]() -> Result<Outcome> {
        TILTH_TRY(Project project, loadScene(file, scene->warnings));
        return Outcome{std::move(project)};
    });
}

int tilthSceneSave(TilthScene* scene, const char* file) {
    return scene->attempt([&]() -> Result<Outcome> {
        TILTH_CHECK(saveScene(scene->project, file));
        return Outcome{};
    });
}

int tilthSceneRun(TilthScene* scene, const char* command) {
    return scene->attempt([&] { return runInConsole(scene->project, command, {}, scene->warnings); });
}

const float* tilthSceneHeights(TilthScene* scene, int* columns, int* rows, double* cell) {
    const int failed = scene->attempt([&]() -> Result<Outcome> {
        TILTH_TRY(const TerrainRecipe recipe, recipeOf(scene->project));
        TILTH_TRY(const SharedGround ground, groundOf(scene->project, {}));
        scene->heights = ground->samples().read(ground->shape().whole());
        *columns = recipe.terrain.columns;
        *rows = recipe.terrain.rows;
        *cell = recipe.terrain.cell;
        return Outcome{};
    });
    return failed ? nullptr : scene->heights.values().data();
}
