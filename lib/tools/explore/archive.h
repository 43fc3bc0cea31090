/* The cells: places where the character has stood, each with the state of the run that got it
 * there first, and the directed graph of the maneuvers between them. */
#ifndef GS_TOOLS_EXPLORE_ARCHIVE_H
#define GS_TOOLS_EXPLORE_ARCHIVE_H

#include "base/arena.h"
#include "tools/explore/maneuvers.h"
#include "tools/explore/map.h"

typedef struct {
    gs_site site;
    gs_vec3 position; /* when it got there */
    gs_vec3 up;       /* in the site's frame */
    double gravity;
    double stride;   /* of the walks from it; until those are made, of the walk to it */
    uint32_t ground; /* GS_NONE for the first, which is the start of the run */
    uint32_t rule_state;
    int64_t tick;
    const uint64_t *state; /* packed */

    uint32_t parent;
    gs_maneuver maneuver; /* from there */

    uint32_t last_link; /* of those that lead to it */
    bool aimed;         /* that maneuver was an attempt at a subgoal */
    bool expanded;
    bool finishes;  /* a maneuver from it ends in a goal */
    bool transient; /* waiting there ends badly */
    bool safe;      /* it leads to one that is marked so */
} gs_archive_cell;

typedef struct {
    uint32_t from, earlier;
} gs_cell_link;

/* A cell in one of the voxels that its stride reaches into. */
typedef struct {
    gs_vec3 local;
    uint32_t cell, earlier;
} gs_voxel_entry;

/* Start one at {env}. */
typedef struct {
    const gs_environment *env;
    GS_ARRAY(gs_archive_cell) cells;
    GS_ARRAY(gs_cell_link) links;
    GS_ARRAY(gs_voxel_entry) entries;
    gs_map voxels; /* to the last entry of each */
    gs_ids work;
    gs_arena states;
} gs_archive;

/* A walk that ends within this share of a cell's stride has got to that cell. */
#define GS_SAME_PLACE 0.7

/* The cell that a maneuver has got to, or GS_NONE. `stride` is that of where it set out, and
 * `sim` has the level as it is in that rule state. */
uint32_t gs_archive_match(const gs_archive *archive, gs_sim *sim, uint32_t rule_state, gs_site site,
                          double stride);

/* The nearest cell that has a site within its stride and on its ground, or GS_NONE. */
uint32_t gs_archive_find(const gs_archive *archive, gs_sim *sim, uint32_t rule_state, gs_site site);

/* Each is false when memory runs out. */
bool gs_archive_add(gs_archive *archive, const gs_archive_cell *cell);
bool gs_archive_set_stride(gs_archive *archive, uint32_t cell, double stride);
bool gs_archive_link(gs_archive *archive, uint32_t from, uint32_t to);

/* Marks a cell and all that lead to it, and from now on all that are linked to those. */
bool gs_archive_mark_safe(gs_archive *archive, uint32_t cell);
void gs_archive_free(gs_archive *archive);

#endif
