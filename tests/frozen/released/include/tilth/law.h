/* The interface between Tilth's physics engine and a law. docs/laws.md shows how to write one.
 *
 * It is stable: within one TILTH_LAW_VERSION nothing here moves or changes its meaning, and only TilthHost
 * and TilthStep may grow, at their ends. Units are metres, kilograms and seconds, with Y up. */
#pragma once

/* NOLINTBEGIN(modernize-*): this is C. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TILTH_LAW_VERSION 1
#define TILTH_MOST_COMPONENTS 16

typedef enum { TilthDouble, TilthFloat, TilthInt32 } TilthType;

typedef enum {
    TilthDense,    /* A row for each body. */
    TilthSparse,   /* Each row names one body. */
    TilthPairs,    /* Each row names two. */
    TilthTriples,  /* Each row names three. */
    TilthConstant, /* One row. */
    TilthField     /* A function of position. */
} TilthLayout;

enum {
    TilthReads = 1,
    TilthWrites = 2,
    TilthSums = 4,    /* The engine sets it to 0 before the force laws add to it. */
    TilthOptional = 8 /* The law runs without it, and then sees no rows. */
};

typedef struct {
    const char* name;
    TilthLayout layout;
    TilthType type;
    uint32_t components;
    uint32_t access;
} TilthNeed;

typedef void (*TilthSample)(void* field, const double* position, double* values);

/* A structure of arrays. Those that the engine owns are aligned to 64 bytes. */
typedef struct {
    size_t rows; /* 1 for a field. */
    void* columns[TILTH_MOST_COMPONENTS];
    const uint32_t* bodies[3];
    TilthSample sample;
    void* field;
} TilthProperty;

typedef struct {
    const char* key;
    const char* label;
    const char* help;
    const char* unit; /* May be null. */
    double initial;
    double min;
    double max;
    const char* choices; /* Null, or names with spaces between; the value is then the index of one. */
} TilthParameter;

/* What a law may ask of the engine. Pass `context` first. */
typedef struct {
    void* context;
    /* Runs the force laws again, for the present positions and velocities. Not 0 if one failed. */
    int (*sumForces)(void* context);
    /* Calls `work` for each index below `count`, on any thread. */
    void (*parallel)(void* context, size_t count, void (*work)(void* data, size_t index), void* data);
    /* The terrain's height and upward normal. 0 where there is no ground. Any thread may ask. */
    int (*ground)(void* context, double x, double z, double* height, double* normal);
    /* Visits the fixed triangles near a box, as nine numbers each, anticlockwise from outside: those of the
     * terrain, or else those of objects. Any thread may ask. */
    void (*triangles)(void* context, int ofGround, const double* min, const double* max,
                      void (*visit)(void* data, const double* corners), void* data);
    /* Visits each pair that overlaps among boxes of six numbers, the least corner first, in a fixed order. */
    void (*overlaps)(void* context, const float* boxes, size_t count,
                     void (*visit)(void* data, uint32_t first, uint32_t second), void* data);
} TilthHost;

typedef struct {
    int64_t body; /* The one that blew up, or -1. */
    char message[248];
} TilthFault;

/* Its pointers hold for one call. */
typedef struct {
    size_t bodies;
    double time;
    double seconds;
    uint64_t revision;               /* Changes when bodies, rows or properties come or go. */
    const TilthProperty* properties; /* In the order of the law's needs. */
    const double* parameters;        /* In the order of its table. */
    const TilthHost* host;
    TilthFault* fault;
} TilthStep;

typedef enum {
    TilthForce, /* Adds to sums. It may run several times in a step, so it must keep nothing from a call. */
    TilthReaction, /* The same, after all those, so that it sees what they added. */
    TilthAdvance   /* Once in a step, with the forces summed. */
} TilthStage;

typedef struct {
    uint32_t version; /* TILTH_LAW_VERSION */
    const char* name;
    const char* help;
    TilthStage stage;
    const TilthNeed* needs;
    size_t needCount;
    const TilthParameter* parameters;
    size_t parameterCount;
    /* Gives 0, or fills in the fault and gives 1. */
    int (*step)(void* state, const TilthStep* step);

    /* The rest may be null. */
    void* (*create)(void);
    void (*destroy)(void* state);
    double (*energy)(void* state, const TilthStep* step);
    /* The longest step that the law is stable at. */
    double (*longestStep)(void* state, const TilthStep* step);
} TilthLaw;

/* What a law's library exports. It gives null to stay out of the list, on a computer that cannot run it. */
__attribute__((visibility("default"))) const TilthLaw* tilthLaw(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */
