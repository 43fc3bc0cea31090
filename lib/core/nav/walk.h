/* Walking straight from one spot to another, and pulling a walk taut. */
#ifndef GS_CORE_NAV_WALK_H
#define GS_CORE_NAV_WALK_H

#include "core/nav/terrain.h"

/* Spots so close that the ground between each two is nearly flat, and is clear. Start one at {0}
 * and free its spots. */
typedef struct {
    GS_ARRAY(gs_spot) spots;
    bool out_of_memory;
} gs_trail;

static inline void gs_trail_add(gs_trail *trail, const gs_spot *spot)
{
    trail->out_of_memory |= !GS_PUSH(trail->spots, *spot);
}

/* The length of the straight walk between two allowed spots, or GS_FOREVER if something is in its
 * way or the ground turns too far to tell. On success, adds its spots after `from` to `trail`,
 * which may be NULL. */
double gs_walk(gs_terrain *terrain, const gs_spot *from, const gs_spot *to, gs_trail *trail);

/* The length of the ground between two neighbours of a trail. */
double gs_step_length(const gs_terrain *terrain, const gs_spot *a, const gs_spot *b);

/* The spot `share` of the way between them, if it is allowed. */
bool gs_step_spot(gs_terrain *terrain, const gs_spot *a, const gs_spot *b, double share,
                  gs_spot *spot);

/* Where two neighbours of a trail have a corner of the ground between them that the agent does not
 * fit into: the point of that corner. */
bool gs_step_corner(gs_terrain *terrain, const gs_spot *a, const gs_spot *b, gs_spot *corner);

/* Copies a trail to `drawn`, with those corners in it. The copy is for showing and steering by, and
 * is not made of allowed spots. */
void gs_draw_corners(gs_terrain *terrain, const gs_trail *trail, gs_trail *drawn);

/* Where a spot of a trail lies once the ground along it is rolled out flat. */
typedef struct {
    double along; /* the trail */
    gs_vec2 at;
    gs_vec3 east; /* the way that x points there, on the planet */
} gs_unrolled;

/* Working memory. Start one at {0}. */
typedef struct {
    GS_ARRAY(gs_unrolled) flat;
    gs_trail shortcut;
} gs_straightener;

/* Shortens a trail, with its ends fixed, until it is taut, or plainly cannot get shorter than
 * `rival`. Returns its length. */
double gs_straighten(gs_straightener *work, gs_terrain *terrain, gs_trail *trail, double rival);
void gs_straightener_free(gs_straightener *work);

#endif
