#include "core/physics/manifold.h"

#include "core/level/solids.h"

/* As shares of the radius. Faces this nearly level are flush, as those of a model saved in floats
 * are. A point this near to a plane is in it, which makes one of normals 0.03 degrees apart. */
#define FLUSH 1e-4
#define IN_PLANE 1e-7

/* A contact is the same one if its normal has turned by less than 20 degrees in a leg. */
#define SUCCESSOR_COSINE 0.94

enum { MOST_FOUND = 32 };

typedef struct {
    gs_contact_point *points; /* in order */
    int count;
    bool overflowed, concave;
    double skin;
    gs_beside sphere;
    gs_contact_point next; /* has what the pieces of the solid in hand share */
} finds;

/* A total order, since solids and pieces come in none. A face comes before its own edges. */
static inline bool precedes(const gs_contact_point *a, const gs_contact_point *b, double skin)
{
    const double own = a->gap + (a->flat ? 0 : skin);
    const double other = b->gap + (b->flat ? 0 : skin);
    if (own != other)
        return own < other;
    return a->solid != b->solid ? a->solid < b->solid : a->piece < b->piece;
}

static void keep_piece(void *context, const gs_piece *piece)
{
    finds *found = context;
    const gs_contact_point point = {piece->normal,       piece->gap,   found->next.shift,
                                    found->next.solid,   piece->index, piece->flat,
                                    found->sphere.within};
    found->concave |= gs_piece_is_concave(&found->sphere, piece->index);
    int at = found->count;
    for (; at > 0 && precedes(&point, &found->points[at - 1], found->skin); at--)
        found->points[at] = found->points[at - 1];
    found->points[at] = point;
    found->overflowed |= found->count == MOST_FOUND;
    found->count += found->count < MOST_FOUND;
}

/* For the many solids that are boxes, stand still and are out of reach, one axis most often shows
 * it. It is no use for any other. */
static inline bool is_out_of_reach(const gs_item *solid, gs_vec3 centre, double radius,
                                   double reach)
{
    const gs_shape *shape = &solid->shape;
    if (shape->family != GS_FAMILY_BOX || solid->mover != GS_NONE)
        return false;
    const gs_vec3 offset = gs_sub(centre, shape->position);
    const double limit = shape->rounding + radius + reach;
    return fabs(gs_dot(shape->axes.x, offset)) - shape->size.x > limit ||
           fabs(gs_dot(shape->axes.z, offset)) - shape->size.z > limit ||
           fabs(gs_dot(shape->axes.y, offset)) - shape->size.y > limit;
}

/* Returns the clearance from the solid's other pieces. */
static double search_solid(finds *found, const gs_contact_query *from, uint32_t solid, double reach)
{
    const gs_scene *scene = from->worker->scene;
    const bool moved = gs_scene_moved(scene, solid);
    found->next.solid = solid;
    found->next.shift = moved ? gs_scene_shift(scene, solid, from->anchor) : GS_ZERO;
    found->next.within = false;
    found->sphere = gs_beside_solid(from, &found->next);
    found->sphere.within = gs_scene_within(scene, solid, found->sphere.centre);
    const double rest = gs_visit_pieces(&found->sphere, reach, keep_piece, found);
    return moved ? rest - gs_length(found->next.shift) : rest;
}

/* How far the surface point of one contact stands out from the tangent plane of another. */
static double height_over(const gs_contact_point *point, const gs_contact_point *plane,
                          double radius)
{
    const double alike = gs_dot(point->normal, plane->normal);
    return radius * (1 - alike) + plane->gap - point->gap * alike;
}

static bool is_flush(const gs_contact_point *a, const gs_contact_point *b, double radius)
{
    return a->flat && b->flat && fabs(a->gap - b->gap) <= FLUSH * radius &&
           gs_dot(a->normal, b->normal) >= 1 - IN_PLANE;
}

/* True if the point adds nothing to the manifold but, perhaps, the name of a flush face. */
static bool merge(gs_manifold *manifold, const gs_contact_point *point, double radius, double skin)
{
    for (gs_contact_point *kept = manifold->points; kept < manifold->points + manifold->count;
         kept++) {
        if (is_flush(kept, point, radius)) {
            if (point->solid < kept->solid) {
                const gs_contact_point nearer = *kept;
                *kept = *point;
                kept->gap = nearer.gap;
                kept->normal = nearer.normal;
            }
            return true;
        }
        /* What crushes the ball must not hide what it stands on. */
        if (kept->gap > -4 * GS_GIVE * radius &&
            height_over(point, kept, radius) <= (point->flat ? 0 : skin) + IN_PLANE * radius)
            return true;
    }
    return false;
}

void gs_find_manifold(gs_manifold *manifold, const gs_contact_query *from, double reach)
{
    const double radius = from->actor.model->radius;
    const double searched = reach + FLUSH * radius;
    const gs_near_query query = {from->centre, radius + searched + from->travel, from->travel};
    const gs_id_view near = gs_actor_near(from->worker, from->actor, GS_LAYER_SOLIDS, &query);
    gs_contact_point points[MOST_FOUND + 1];
    finds found;
    found.points = points;
    found.count = 0;
    found.overflowed = found.concave = false;
    found.skin = gs_skin(from->centre, radius);
    double clearance = searched + from->travel;
    manifold->sweeps_exact = true;
    for (size_t i = 0; i < near.count; i++) {
        const gs_item *solid = gs_scene_item(from->worker->scene, near.ids[i]);
        if (is_out_of_reach(solid, from->centre, radius, searched + from->travel))
            continue;
        manifold->sweeps_exact &= !gs_may_sink_into(solid);
        clearance = gs_min(clearance, search_solid(&found, from, near.ids[i], searched));
    }
    manifold->count = 0;
    manifold->crowded = false;
    for (const gs_contact_point *point = points; point < points + found.count; point++) {
        if (!merge(manifold, point, radius, found.skin) && point->gap <= reach &&
            manifold->count < GS_MOST_HALFSPACES) {
            manifold->points[manifold->count++] = *point;
        } else {
            manifold->crowded |= point->gap <= reach;
            clearance = gs_min(clearance, point->gap);
        }
    }
    manifold->clearance = found.overflowed || found.concave ? 0 : clearance;
}

const gs_contact_point *gs_manifold_successor(const gs_manifold *found, gs_vec3 normal)
{
    const gs_contact_point *best = NULL;
    double nearest = SUCCESSOR_COSINE;
    for (const gs_contact_point *point = found->points; point < found->points + found->count;
         point++)
        if (gs_dot(point->normal, normal) > nearest) {
            nearest = gs_dot(point->normal, normal);
            best = point;
        }
    return best;
}

gs_vec3 gs_manifold_way_out(const gs_manifold *manifold, double slop, double most)
{
    if (manifold->count == 1 && manifold->points[0].gap >= -slop)
        return GS_ZERO;
    gs_halfspace planes[GS_MOST_HALFSPACES];
    bool sunk = false;
    for (int i = 0; i < manifold->count; i++) {
        planes[i] = (gs_halfspace){manifold->points[i].normal, -manifold->points[i].gap, 0};
        sunk |= planes[i].least > slop;
    }
    gs_vec3 way = GS_ZERO;
    return sunk && gs_halfspaces_solve(planes, manifold->count, &way) && gs_length(way) <= most
               ? way
               : GS_ZERO;
}
