// tilth/scene.h, over the console.
#include "commands/Console.h"
#include "evaluation/GroundProducts.h"
#include "io/FileLock.h"
#include "project/TerrainQueries.h"
#include "scenefile/SceneFile.h"

#include <tilth/scene.h>

using namespace tilth;

struct TilthScene {
    Project project;
    std::shared_ptr<Evaluator> evaluator = std::make_shared<Evaluator>();
    Grid<float> heights;
    Warnings warnings;
    std::string message;
    // The file that was last opened or saved.
    Path file;
    std::optional<std::uint64_t> onDisk;
    FileLock lock;

    bool isOwn(const Path& other) const {
        std::error_code missing;
        return std::filesystem::equivalent(file, other, missing);
    }

    int open(const Path& wanted, bool keepsLock) {
        return attempt([&]() -> Result<Outcome> {
            lock = {};
            TILTH_TRY(FileLock turn, FileLock::take(wanted));
            TILTH_TRY(Project opened, loadScene(wanted, warnings));
            file = std::filesystem::absolute(wanted);
            onDisk = digestOfFile(wanted);
            if (keepsLock)
                lock = std::move(turn);
            return Outcome{std::move(opened)};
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
    return scene->open(file, false);
}

int tilthSceneOpenLocked(TilthScene* scene, const char* file) {
    return scene->open(file, true);
}

int tilthSceneSave(TilthScene* scene, const char* file) {
    return scene->attempt([&]() -> Result<Outcome> {
        const bool isOwn = scene->isOwn(file);
        TILTH_TRY(const FileLock turn,
                  isOwn && scene->lock.isHeld() ? Result(std::move(scene->lock)) : FileLock::take(file));
        if (isOwn && digestOfFile(file) != scene->onDisk)
            return fail("{} was changed by another program since it was opened; open it again, or save under "
                        "another name",
                        file);
        TILTH_TRY(const std::uint64_t saved, saveScene(scene->project, file));
        if (!scene->lock.isHeld()) {
            scene->file = std::filesystem::absolute(file);
            scene->onDisk = saved;
        }
        return Outcome{};
    });
}

int tilthSceneRun(TilthScene* scene, const char* command) {
    return scene->attempt(
        [&] { return runInConsole(Query(scene->project, {}, scene->evaluator), command, scene->warnings); });
}

const float* tilthSceneHeights(TilthScene* scene, int* columns, int* rows, double* cell) {
    const int failed = scene->attempt([&]() -> Result<Outcome> {
        TILTH_TRY(const TerrainRecipe recipe, recipeOf(scene->project));
        Terrain square = recipe.terrain; // The caller gets one cell size.
        square.rows = std::max(int(std::lround((square.rows - 1) * std::exchange(square.stretch, 1))), 1) + 1;
        TILTH_CHECK(square.check());
        TILTH_TRY(const SharedGround ground,
                  groundOf(Query(scene->project, {}, scene->evaluator).on(square.shape())));
        scene->heights = ground->samples().read(ground->shape().whole());
        *columns = recipe.terrain.columns;
        *rows = square.rows;
        *cell = recipe.terrain.cell;
        return Outcome{};
    });
    return failed ? nullptr : scene->heights.values().data();
}
