#include "core/character/queries.h"

#include "core/character/slopes.h"
#include "core/level/solids.h"

/* The sine of 10 degrees. A groove that falls away by less than that wedges what is in it. */
#define WEDGING_SINE 0.1736

static gs_id_view solids_near(const gs_move *move, gs_vec3 centre, double reach)
{
    const double travel = gs_largest(move->actor.state->velocity) * move->worker->dt;
    return gs_actor_near(move->worker, move->actor, GS_LAYER_SOLIDS,
                         &(gs_near_query){centre, reach, travel});
}

static gs_passage passage_now(const gs_move *move, gs_vec3 from, gs_vec3 delta, double radius)
{
    const double moment = gs_move_moment(move, move->spent);
    return (gs_passage){from, delta, radius, moment, moment, move->start};
}

gs_hit gs_character_nearest(const gs_move *move, gs_vec3 centre, double radius, double reach)
{
    const gs_passage place = passage_now(move, centre, GS_ZERO, radius);
    return gs_nearest_of_solids(move->worker->scene, solids_near(move, centre, radius + reach),
                                &place, reach, gs_actor_meshes(move->worker, move->actor));
}

gs_sphere_touch gs_character_sweep(const gs_move *move, gs_vec3 from, gs_vec3 delta)
{
    const double radius = move->actor.model->radius;
    const gs_passage passage = passage_now(move, from, delta, radius);
    const gs_hit hit = gs_sweep_solids(
        move->worker->scene, solids_near(move, from, radius + gs_length(delta)), &passage);
    return (gs_sphere_touch){gs_add_scaled(from, delta, hit.fraction), hit.normal, hit.id};
}

gs_vec3 gs_character_push_out(const gs_move *move, gs_vec3 from, const gs_hit *overlap)
{
    const gs_scene *scene = move->worker->scene;
    const double radius = move->actor.model->radius;
    const gs_vec3 delta = gs_scale(overlap->normal, -overlap->gap);
    const gs_passage passage = passage_now(move, from, delta, radius);
    const gs_id_view near = solids_near(move, from, radius - overlap->gap);
    double fraction = 1;
    for (const uint32_t *id = near.ids; id < near.ids + near.count; id++)
        if (*id != overlap->id || gs_scene_shape(scene, *id)->family == GS_FAMILY_MESH)
            fraction =
                gs_min(fraction, gs_sweep_solids(scene, (gs_id_view){id, 1}, &passage).fraction);
    return gs_add_scaled(from, delta, fraction);
}

static gs_slide_result wedged(const gs_move *move, gs_sphere_touch end, const gs_contacts *contacts,
                              gs_vec3 support)
{
    double lowest = 0;
    for (int i = 0; i < contacts->count; i++)
        lowest = gs_max(lowest, gs_dot(contacts->items[i].normal, support));
    return (gs_slide_result){end, GS_SLIDE_WEDGED, support, lowest * move->actor.model->radius};
}

/* Each slide is short, and then `way` is tried again, so that the sphere keeps close to an edge
 * that it goes round. It may go twice as far as `distance` in all. */
gs_slide_result gs_character_slide(const gs_move *move, gs_vec3 from, gs_vec3 way, double distance,
                                   gs_vec3 barred)
{
    enum { MOST_PIECES = 64 };
    const double cosine = move->actor.character->gait.slope_cosine;
    const double least_headway = gs_min(WEDGING_SINE, sqrt(1 - cosine * cosine));
    const double longest_slide = gs_max(move->actor.model->radius / 4, distance / 8);
    const double slop = gs_slop(gs_largest(from));
    double spare = distance;
    gs_contacts contacts = {.count = 0};
    gs_sphere_touch at = {from, GS_ZERO, GS_NONE};
    gs_sphere_touch passed = at;
    double farthest = -GS_FOREVER;
    gs_vec3 slide = way;
    for (int i = 0; i < MOST_PIECES && distance > slop && spare >= 0; i++) {
        const double headway = gs_length(slide);
        const double length =
            contacts.count > 0 ? gs_min(distance / headway, longest_slide) : distance;
        const gs_vec3 before = at.centre;
        at = gs_character_sweep(move, before, gs_scale(slide, length / headway));
        const double gone = gs_distance(at.centre, before);
        distance -= gone * headway;
        spare -= gone * (1 - headway);
        if (at.solid == GS_NONE) {
            contacts.count = 0;
            slide = way;
            continue;
        }
        if (gs_can_stand(move->worker, move->actor, at.solid, at.centre, at.normal))
            return (gs_slide_result){at, GS_SLIDE_STANDS, .passed = passed};
        const double along =
            gs_dot(gs_add_scaled(at.centre, at.normal, -move->actor.model->radius), way);
        passed = along > farthest ? at : passed;
        farthest = gs_max(along, farthest);
        if (contacts.count == 0 && !gs_is_zero(barred))
            gs_contacts_add(&contacts, (gs_contact){.normal = gs_negate(barred)});
        gs_contacts_add(&contacts, (gs_contact){.normal = at.normal});
        slide = gs_contacts_solve(&contacts, way);
        if (gs_length(slide) < least_headway)
            return wedged(move, at, &contacts, gs_unit_or(gs_sub(slide, way), GS_UP));
    }
    return (gs_slide_result){at, GS_SLIDE_FREE};
}
