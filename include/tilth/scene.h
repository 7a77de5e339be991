/* Tilth's scenes and terrains, for C and for any language that can call it: link libtilth.
 *
 * It is stable. One thread at a time may use a scene. Functions that give an int give 0, or else 1 with the
 * cause in tilthSceneMessage(). */
#pragma once

/* NOLINTBEGIN(modernize-*): this is C. */
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct TilthScene TilthScene;

/* It is empty. */
TilthScene* tilthSceneCreate(void);
void tilthSceneDestroy(TilthScene* scene);
/* What the last call had to say: an error, or a command's output. Each warning follows on a line that starts
 * with "warning: ", or with --json is in the object's "warnings". */
const char* tilthSceneMessage(const TilthScene* scene);
/* The last call's warnings alone. Each text holds until the next call; past the last one it is null. */
size_t tilthSceneWarningCount(const TilthScene* scene);
const char* tilthSceneWarning(const TilthScene* scene, size_t index);

/* Opening and saving wait while another program is changing the file. */
int tilthSceneOpen(TilthScene* scene, const char* file);
/* The same, and then others wait until this scene is saved there, opens another file or is destroyed. */
int tilthSceneOpenLocked(TilthScene* scene, const char* file);
/* It fails rather than undo what another program did to the file since this scene opened or saved it. */
int tilthSceneSave(TilthScene* scene, const char* file);
/* Any command of tilth, without SCENE, such as "new --preset island" or "info --json". */
int tilthSceneRun(TilthScene* scene, const char* command);

/* The terrain in metres, north row first, with NaN for voids; null on failure. It holds until the next call
 * of this function, and suits tilthSetGround(). A terrain with oblong cells is given on square ones. */
const float* tilthSceneHeights(TilthScene* scene, int* columns, int* rows, double* cell);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */
