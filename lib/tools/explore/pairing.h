/* Choosing, for each want, the stations from which a jump is likeliest to get there. */
#ifndef GS_TOOLS_EXPLORE_PAIRING_H
#define GS_TOOLS_EXPLORE_PAIRING_H

#include "tools/explore/sortie.h"

enum { GS_CHOICES = 3 };

typedef struct {
    uint32_t station; /* or GS_NONE */
    float cost;       /* by which choices are ranked */
    bool likely;      /* a plain jump might do it */
    bool foreign;     /* the want's ground faces another way, or the way is far and by a planet */
} gs_choice;

typedef struct {
    gs_want want;
    uint32_t id;
    bool dropped;
    gs_choice choices[GS_CHOICES]; /* of the last pairing, best first, and apart from each other */
    gs_choice best;                /* of all pairings */
    bool best_tried;
} gs_quarry;

typedef GS_ARRAY(gs_quarry) gs_quarries;

static inline gs_quarry gs_quarry_of(gs_want want, uint32_t id)
{
    return (gs_quarry){want, id, .best = {GS_NONE, INFINITY}, .best_tried = true};
}

/* Pairs the quarries with some stations of one situation. False when memory runs out. */
bool gs_pair_up(const gs_archive *archive, gs_crew *crew, gs_id_view stations,
                gs_quarries *quarries);

/* A hash of the cell of that size which a site lies in. */
static inline uint64_t gs_hash_site(uint64_t hash, gs_site site, double size)
{
    return gs_hash_cell(gs_hash(hash, site.frame), gs_scale(site.local, 1 / size));
}

#endif
