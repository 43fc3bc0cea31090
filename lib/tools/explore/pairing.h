/* Choosing, for each subgoal, the cells from which a jump is likeliest to get there. */
#ifndef GS_TOOLS_EXPLORE_PAIRING_H
#define GS_TOOLS_EXPLORE_PAIRING_H

#include "tools/explore/task.h"

enum { GS_CHOICES = 3 };

typedef struct {
    uint32_t cell;      /* or GS_NONE */
    float cost;         /* by which choices are ranked */
    bool likely;        /* a plain jump might do it */
    bool other_gravity; /* the subgoal's ground faces another way, or the way is far and by a planet
                         */
} gs_choice;

typedef struct {
    gs_subgoal subgoal;
    uint32_t id;
    bool dropped;
    gs_choice choices[GS_CHOICES]; /* of the last pairing, best first, and apart from each other */
    gs_choice best;                /* of all pairings */
    bool best_tried;
} gs_open_subgoal;

typedef GS_ARRAY(gs_open_subgoal) gs_open_subgoals;

static inline gs_open_subgoal gs_open_subgoal_of(gs_subgoal subgoal, uint32_t id)
{
    return (gs_open_subgoal){subgoal, id, .best = {GS_NONE, INFINITY}, .best_tried = true};
}

/* Pairs the open subgoals with some cells of one rule state. False when memory runs out. */
bool gs_pair_up(const gs_archive *archive, gs_workers *workers, gs_id_view cells,
                gs_open_subgoals *subgoals);

/* A hash of the voxel of that size which a site lies in. */
static inline uint64_t gs_hash_site(uint64_t hash, gs_site site, double size)
{
    return gs_hash_voxel(gs_hash(hash, site.frame), gs_scale(site.local, 1 / size));
}

#endif
