/* The stated limits of the product; gravsim-scenario(5) lists them for users. */
#ifndef GS_BASE_CAPS_H
#define GS_BASE_CAPS_H

#define GS_MAX_COORDINATE 1e9 /* of any length, speed or factor in a definition */
#define GS_MAX_TRAVEL 1e12    /* how far from the origin a run may take a body */
#define GS_MIN_LENGTH 1e-6

enum {
    GS_MAX_ITEMS = 4000000, /* attractors, obstacles, zones and goals together */
    GS_MAX_BODIES = 1000000,
    GS_MAX_EVENTS = 1000000,
    GS_MAX_TRIANGLES = 20000000, /* in one mesh */
    GS_MAX_LEVEL_TRIANGLES =
        50000000, /* with the segments of curves; copies of a mesh count once */
    GS_MAX_TICKS = 1000000000,
    GS_MAX_VIA = 64, /* points in one launch */
    GS_MAX_THREADS = 256,
    GS_MAX_NAME_BYTES = 1000,
    GS_MAX_SCENARIO_BYTES = 256 << 20,
    GS_MAX_MODEL_BYTES = 1 << 30,
    GS_MAX_MODEL_DEPTH = 2000,   /* of nodes below nodes */
    GS_MAX_BULK_BYTES = 1 << 30, /* of the lists and text in all items, with their copies */
    GS_MAX_NESTING = 64,
    GS_MAX_KEYS = 1000,       /* in one map */
    GS_MAX_VALUES = 50000000, /* in a scenario, with its aliases written out */
    GS_TEXT_PER_VALUE = 64    /* long text counts as one more value for each so many bytes */
};

#endif
