/* The points at which a ball touches solids, or nearly does. */
#ifndef GS_CORE_PHYSICS_MANIFOLD_H
#define GS_CORE_PHYSICS_MANIFOLD_H

#include "core/geometry/halfspaces.h"
#include "core/geometry/pieces.h"
#include "core/physics/body.h"

typedef struct {
    gs_vec3 normal; /* toward the ball */
    double gap;
    gs_vec3 shift; /* of the surface, over the whole tick */
    uint32_t solid, piece;
    bool flat, within;
} gs_contact_point;

typedef struct {
    int count;
    bool crowded;      /* it also touches pieces that are not among these */
    bool sweeps_exact; /* gs_may_sink_into holds for nothing within its travel */
    double clearance;  /* a ball that goes less far than this into none of those planes is safe */
    gs_contact_point points[GS_MOST_HALFSPACES]; /* the nearest first */
} gs_manifold;

/* Where and when to look for a ball's contacts. */
typedef struct {
    gs_worker *worker;
    gs_actor actor;
    gs_vec3 centre;
    gs_vec3 anchor; /* see gs_passage */
    double moment;  /* of the tick; at 1 everything is where it is now */
    double travel;  /* the most that it will go from here */
} gs_contact_query;

/* Sweeps are exact but for solids that move, or that curve toward the body. */
static inline bool gs_may_sink_into(const gs_item *solid)
{
    return solid->mover != GS_NONE ||
           gs_shape_curves_inward(&solid->shape, gs_solid_is_hollow(solid));
}

/* Gaps up to this are contacts. */
static inline double gs_skin(gs_vec3 centre, double radius)
{
    return GS_SKIN * radius + 16 * gs_slop(gs_largest(centre));
}

/* Finds the pieces of solids within `reach`, but for those that lie behind a nearer one's tangent
 * plane, as the edges of a flat floor's other tiles do. Of flush faces the first solid's stands. */
void gs_find_manifold(gs_manifold *manifold, const gs_contact_query *from, double reach);

/* The ball at a contact, as the solid sees it. */
static inline gs_beside gs_beside_solid(const gs_contact_query *from, const gs_contact_point *point)
{
    return (gs_beside){gs_scene_shape(from->worker->scene, point->solid),
                       gs_add_scaled(from->centre, point->shift, 1 - from->moment),
                       from->actor.model->radius, point->within};
}

/* The point that a contact with that normal has become a little farther on, or NULL. */
const gs_contact_point *gs_manifold_successor(const gs_manifold *found, gs_vec3 normal);

/* The least shift that takes the ball out of the points that it has sunk into. Zero if it has not,
 * or if that would be more than `most`. */
gs_vec3 gs_manifold_way_out(const gs_manifold *manifold, double slop, double most);

#endif
