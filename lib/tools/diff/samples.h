/* The rows of one body in one file, as a function of time, and how far a row is from it. */
#ifndef GS_TOOLS_DIFF_SAMPLES_H
#define GS_TOOLS_DIFF_SAMPLES_H

#include "tools/diff/comparison.h"

typedef struct gs_sample {
    struct gs_sample *previous, *next;
    double time;
    double step;   /* since the last earlier time; 0 for the first */
    size_t repeat; /* how many rows before it have its time */
    size_t number;
    int line;
    gs_value values[]; /* in the order of the diff's columns; those of keys are not set */
} gs_sample;

/* Of the current row of one side. The caller frees it. */
gs_sample *gs_read_sample(const gs_comparison *pair, int side, gs_error *error);

/* Puts it after the last of a list, which must not be later. */
void gs_link_sample(const gs_comparison *pair, gs_sample *last, gs_sample *sample);

/* The other file around the time of a row: from one of its rows to the next, or just one row. */
typedef struct {
    const gs_sample *from, *to;
    double time;
} gs_bracket;

/* Compares a row of `side` with the other file. `keys` are the cells that name its body. */
void gs_compare_sample(gs_comparison *pair, int side, const gs_sample *sample, const char **keys,
                       gs_bracket other);

#endif
