/* Tilth's physics engine, for C and for any language that can call it: link libtilth-physics.
 *
 * It is stable. One thread at a time may use an engine. Functions that give an int give 0, or else 1 with the
 * cause in tilthError(). */
#pragma once

/* NOLINTBEGIN(modernize-*): this is C. */
#include <tilth/law.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct TilthEngine TilthEngine;

/* It knows the laws that were installed with it, and runs none. */
TilthEngine* tilthCreate(void);
void tilthDestroy(TilthEngine* engine);
const char* tilthError(const TilthEngine* engine);

/* Makes the laws in a folder known. It fails if any was refused, and still takes the others. */
int tilthFindLaws(TilthEngine* engine, const char* folder);
/* Within a stage, laws run in the order in which they were first switched on. */
int tilthSwitchLaw(TilthEngine* engine, const char* law, int on);
int tilthSetParameter(TilthEngine* engine, const char* law, const char* key, const char* value);
/* The properties that a law is waiting for, with commas between; empty if it has them all. */
const char* tilthMissing(TilthEngine* engine, const char* law);

/* New bodies come last, with 0 in every dense property. */
int tilthAddBodies(TilthEngine* engine, size_t count);
/* The last body takes its number, and rows that name it go. */
int tilthRemoveBody(TilthEngine* engine, size_t body);
size_t tilthBodies(const TilthEngine* engine);

int tilthDeclare(TilthEngine* engine, const char* name, TilthLayout layout, TilthType type,
                 uint32_t components);
/* A dense property in the caller's own arrays, each with room for `capacity` bodies. Nothing is copied. */
int tilthLend(TilthEngine* engine, const char* name, TilthType type, uint32_t components,
              void* const* columns, size_t capacity);
int tilthSetField(TilthEngine* engine, const char* name, uint32_t components, TilthSample sample,
                  void* field);
/* For a sparse property, or one of pairs or triples. */
int tilthAddRow(TilthEngine* engine, const char* name, const uint32_t* bodies, const double* values);
int tilthRemoveProperty(TilthEngine* engine, const char* name);
/* Null if there is none. It holds until bodies, rows or properties come or go. */
void* tilthColumn(TilthEngine* engine, const char* name, uint32_t component);

/* A terrain centred on the origin, north row first, which is -Z. The heights are copied. */
int tilthSetGround(TilthEngine* engine, const float* heights, int columns, int rows, double cell);

/* With a fixed step, what is left over is carried to the next call. At 0, each call is one step. */
int tilthSetStep(TilthEngine* engine, double seconds);
int tilthAdvance(TilthEngine* engine, double seconds);
double tilthTime(const TilthEngine* engine);
double tilthEnergy(TilthEngine* engine);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */
