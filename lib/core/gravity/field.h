/* The gravity of a scene at a point: the whole pipeline, through the index or exhaustively. */
#ifndef GS_CORE_GRAVITY_FIELD_H
#define GS_CORE_GRAVITY_FIELD_H

#include "core/gravity/pass.h"

/* False when memory runs out. */
bool gs_gravity_field_init(gs_gravity_field *field, const gs_scene *scene,
                           const gs_gravity_rules *rules);

/* Makes room for what has been added to the scene. */
bool gs_gravity_field_fit(gs_gravity_field *field);
void gs_gravity_field_free(gs_gravity_field *field);

/* The zones around a point, sorted, in `field->zones`. */
gs_id_view gs_gravity_zones_at(gs_gravity_field *field, const gs_probe *probe);

/* Steps 1 to 7 for a point in `zones`, as a new body would feel it. Leaves the kept pulls at the
 * front of `field->pulls`: the filtered from the nearest on, then the added. */
gs_pull_sum gs_gravity_fresh_pass(gs_gravity_field *field, const gs_probe *probe, gs_id_view zones,
                                  gs_mesh_cache *meshes);

/* Up to GS_PASS_BATCH passes, much sooner than one by one; only their sums are kept. */
void gs_gravity_passes(gs_gravity_field *field, const gs_pass *passes, size_t count);

/* The acceleration before any zone inverts it. `direction` is the one that the body keeps,
 * and is updated. */
static inline gs_vec3 gs_gravity_total(const gs_gravity_rules *rules, const gs_pull_sum *sum,
                                       gs_vec3 *direction)
{
    if (sum->count == 0 && !sum->is_whole)
        return gs_scale(*direction, rules->g);
    const gs_vec3 total = gs_add(sum->nearest_term, sum->other_terms);
    const double length = gs_length(total);
    if (gs_pulls_cancel(sum, length))
        return GS_ZERO;
    const gs_vec3 down = gs_scale(total, 1 / length);
    if (!sum->is_whole)
        *direction = down;
    return length * rules->g > rules->max ? gs_scale(down, rules->max) : gs_scale(total, rules->g);
}

/* As a new body would feel it. */
gs_gravity gs_gravity_probe(gs_gravity_field *field, const gs_probe *probe, gs_mesh_cache *meshes);

typedef struct {
    gs_id_view zones;
    gs_pull_sum sum;
    size_t count; /* of attractors */
} gs_gravity_trial;

/* A pass over every zone and attractor in turn, with no index. Leaves a verdict on each attractor
 * in `field->pulls`: the kept first. */
gs_gravity_trial gs_gravity_try_all(gs_gravity_field *field, const gs_probe *probe);

/* gs_gravity_probe by that means. */
gs_gravity gs_gravity_exhaustive(gs_gravity_field *field, const gs_probe *probe);

/* One attractor's verdict. If it is kept against its rivals, the nearest that is kept is left in
 * `field->pulls`. */
gs_pull gs_gravity_try_one(gs_gravity_field *field, uint32_t attractor, const gs_probe *probe,
                           gs_scrutiny scrutiny, gs_mesh_cache *meshes);

#endif
