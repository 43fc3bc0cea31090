/* Seeded levels that are hard on whatever moves in them, and random play there.
 *
 * A level is a pen with one hard thing across it, ahead of the start, and clutter behind. It lies
 * anywhere in the world, any way up, on a flat floor, on a planet or inside a hollow one. */
#ifndef GS_TESTS_HARD_LEVELS_H
#define GS_TESTS_HARD_LEVELS_H

#include "support/check.h"

#include "base/random.h"

typedef enum {
    HARD_WEDGE,        /* a corner of any angle, whose walls may lean, or a roof that comes down */
    HARD_PRESS,        /* it closes on the floor or on a wall */
    HARD_THIN_WALL,    /* with a doorway that may be too narrow or too low */
    HARD_STAIRS,       /* whose steps may be too high */
    HARD_LIFT,         /* between the floor and a roof, beside a paddle that turns */
    HARD_SEAMS,        /* tiles that abut, overlap or leave cracks */
    HARD_SLOPE,        /* that may be too steep */
    HARD_OPEN_MESH,    /* rough ground with holes */
    HARD_CROSSED_MESH, /* triangles and boxes through one another */
    HARD_KINDS
} hard_kind;

typedef enum { HARD_UNKNOWN, HARD_PASSABLE, HARD_BARRED } hard_verdict;

typedef struct {
    uint64_t seed;
    hard_kind kind;
    double radius, speed; /* of the body */
    gs_vec3 start;        /* of its centre, on the floor */
    gs_vec3 up, forward;  /* of the floor there; forward is toward the hard thing */
    double depth;         /* a centre that has gone this far forward is past it */
    hard_verdict verdict; /* on a default character that walks straight forward */
    bool moves;           /* some solid does */
    bool uniform;         /* gravity is the same everywhere */
    char yaml[1 << 15];   /* `gravity`, `attractors` and `obstacles` */
} hard_level;

/* The kinds take turns, seed by seed. */
void hard_level_make(hard_level *level, uint64_t seed);

/* The seeds for a test to try: `usual` from 0, unless $HARD_LEVELS is COUNT or FIRST+COUNT. */
typedef struct {
    uint64_t first, end;
} hard_seeds;

hard_seeds hard_seeds_to_try(uint64_t usual);

/* Runs the level with one body, "hero". It is a character with the level's speed, or else a ball.
 * `body_keys` are more of its keys, each followed by a comma; `sections` are more lines of YAML. */
trial hard_start_character(const hard_level *level, int rate, const char *body_keys,
                           const char *sections);
trial hard_start_ball(const hard_level *level, int rate, const char *body_keys,
                      const char *sections);

/* Random play for `seconds`, the same at any rate: `inputs` as `body_keys` for a character, and
 * `events` that kick the hero as `sections` for either. Each text lasts until the next call. */
const char *hard_inputs(const hard_level *level, double seconds);
const char *hard_kicks(const hard_level *level, double seconds);

/* The solid that stands still and is crossed by the straight line between two points, or GS_NONE.
 * This goes by distances alone, and so is a check on the sweeps. */
uint32_t hard_solid_crossed(const trial *run, gs_vec3 from, gs_vec3 to);

/* The least gap between a sphere and the solids that stand still. */
double hard_clearance(const trial *run, gs_vec3 centre, double radius);

/* Fails the test, naming the seed. With $HARD_SHOW set it prints the scenario last started. */
void hard_fail(const hard_level *level, const trial *run, const char *format, ...) GS_PRINTF(3, 4);

#endif
