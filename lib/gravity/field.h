/* The gravity of a scene at a point: the whole pipeline, through the index or exhaustively. */
#ifndef GS_GRAVITY_FIELD_H
#define GS_GRAVITY_FIELD_H

#include "gravity/combine.h"
#include "level/query.h"

/* One thread's view of gravity, with its working memory. */
typedef struct {
    const gs_scene *scene;
    const gs_gravity_rules *rules;
    uint32_t *ids, *zones; /* each has room for every item */
    gs_pull *pulls;
    float *crowd_floats;
    gs_marks attractors, groups;
} gs_gravity_field;

/* False when memory runs out. */
bool gs_gravity_field_init(gs_gravity_field *field, const gs_scene *scene,
                           const gs_gravity_rules *rules);
void gs_gravity_field_free(gs_gravity_field *field);

/* The zones around a point, sorted, in `field->zones`. */
gs_id_view gs_gravity_zones_at(gs_gravity_field *field, const gs_probe *probe);

/* Steps 1 to 6 for a body in `zones` that goes about `travel` in a tick. `nearby` must be dropped
 * whenever the zones change. */
gs_pull_sum gs_gravity_pass(gs_gravity_field *field, const gs_probe *probe, gs_id_view zones,
                            double travel, gs_nearby *nearby, gs_mesh_cache *meshes);

/* Starts to fetch what a pass over this list will read. */
void gs_gravity_prefetch(const gs_scene *scene, const gs_nearby *nearby);

/* The end of step 6, and step 7: the acceleration before any zone inverts it. `direction` is the
 * one that the body keeps, and is updated. */
static inline gs_vec3 gs_gravity_total(const gs_gravity_rules *rules, const gs_pull_sum *sum,
                                       gs_vec3 *direction)
{
    if (sum->count == 0)
        return gs_scale(*direction, rules->g);
    const gs_vec3 total = gs_add(sum->nearest_term, sum->other_terms);
    const double length = gs_length(total);
    /* What is left of pulls that cancel is rounding error, and has no direction. */
    if (length <= 1e-10 * sum->weight)
        return GS_ZERO;
    *direction = gs_scale(total, 1 / length);
    return length * rules->g > rules->max ? gs_scale(*direction, rules->max)
                                          : gs_scale(total, rules->g);
}

/* Fills in the part of a result that is about one attractor. */
void gs_gravity_describe(const gs_scene *scene, uint32_t attractor, gs_vec3 point,
                         gs_mesh_cache *meshes, gs_gravity *result);

/* As a new body would feel it. */
gs_gravity gs_gravity_probe(gs_gravity_field *field, const gs_probe *probe, gs_mesh_cache *meshes);

/* The same answer from every zone and attractor in turn, with no index. Leaves a verdict on each
 * attractor in `field->pulls`: the kept, then the filtered, then the rest. */
gs_gravity gs_gravity_explain(gs_gravity_field *field, const gs_probe *probe);

#endif
