#include "core/physics/place.h"

#include "core/level/solids.h"
#include "core/physics/body_gravity.h"
#include "core/physics/move.h"

static gs_vec3 clear_place(const gs_worker *worker, gs_actor actor, gs_vec3 position)
{
    return gs_nearest_clear_place(worker->scene, position, actor.model->radius, worker->ids);
}

void gs_place_new_body(gs_worker *worker, gs_actor actor, uint64_t phase)
{
    actor.state->position = clear_place(worker, actor, actor.state->position);
    gs_body_gravity_start(worker, actor, phase);
    gs_find_footing(worker, actor);
}

void gs_relocate(gs_worker *worker, gs_actor actor, gs_vec3 position, gs_event_kind kind,
                 gs_party through)
{
    gs_body *body = actor.state;
    body->position = clear_place(worker, actor, position);
    body->velocity = gs_sub(body->velocity, body->footing.carry);
    gs_log_event(worker, actor, kind, through, 1);
    gs_body_gravity_refresh(worker, actor);
    gs_find_footing(worker, actor);
}

void gs_put_back(const gs_worker *worker, gs_actor actor, gs_vec3 position)
{
    gs_body *body = actor.state;
    const bool on_course = body->footing.going == GS_ON_COURSE;
    body->position = clear_place(worker, actor, position);
    gs_disturb(&body->footing);
    if (on_course)
        body->footing.going = GS_ON_COURSE;
}

static bool is_gone(const gs_scene *scene, uint32_t item)
{
    return item != GS_NONE && !gs_scene_present(scene, item);
}

/* True if its gravity came from something that has gone. */
static bool forget_absent(const gs_worker *worker, gs_actor actor)
{
    const gs_scene *scene = worker->scene;
    gs_body *body = actor.state;
    if (is_gone(scene, body->footing.ground) || is_gone(scene, body->footing.goal))
        body->footing = GS_AIRBORNE;
    bool lost = is_gone(scene, body->gravity.sum.nearest);
    const gs_id_view zones = gs_actor_zones(worker, actor);
    for (size_t i = 0; i < zones.count; i++)
        lost |= is_gone(scene, zones.ids[i]);
    return lost;
}

bool gs_body_apply_edits(gs_worker *worker, gs_actor actor, const gs_disturbance *edits)
{
    gs_body *body = actor.state;
    gs_actor_forget_lists(actor, edits->box);
    const bool lost = edits->withdrawn && forget_absent(worker, actor);
    /* Twice its radius takes in all that it rests against. */
    const gs_box own = gs_box_around(body->position, gs_splat(2 * actor.model->radius));
    if (!lost && !gs_boxes_meet(own, edits->box))
        return false;
    actor.cache->sleep_epoch = 0;
    const gs_vec3 was = body->position;
    if (edits->blocking && !body->footing.holed)
        body->position = clear_place(worker, actor, was);
    if (body->gravity.ticks_to_pass > worker->gravity.rules->refresh_ticks)
        body->gravity.ticks_to_pass = worker->gravity.rules->refresh_ticks;
    gs_body_gravity_refresh(worker, actor);
    if (!gs_equal(body->position, was) && body->footing.going != GS_ON_COURSE)
        gs_find_footing(worker, actor);
    return true;
}
