/* Tilth's scenes and terrains, for C and for any language that can call it: link libtilth.
 *
 * It is stable. One thread at a time may use a scene. Functions that give an int give 0, or else 1 with the
 * cause in tilthSceneMessage(). */
#pragma once

/* NOLINTBEGIN(modernize-*): this is C. */
#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct TilthScene TilthScene;

/* It is empty. */
TilthScene* tilthSceneCreate(void);
void tilthSceneDestroy(TilthScene* scene);
/* What the last call had to say: an error, or a command's output. */
const char* tilthSceneMessage(const TilthScene* scene);

int tilthSceneOpen(TilthScene* scene, const char* file);
int tilthSceneSave(TilthScene* scene, const char* file);
/* Any command of tilth, without SCENE, such as "new --preset island" or "info --json". */
int tilthSceneRun(TilthScene* scene, const char* command);

/* The terrain in metres, north row first, with NaN for voids; null on failure. It holds until the next call
 * of this function, and suits tilthSetGround(). */
const float* tilthSceneHeights(TilthScene* scene, int* columns, int* rows, double* cell);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */
