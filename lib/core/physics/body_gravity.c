#include "core/physics/body_gravity.h"

#include "core/gravity/zones.h"

static gs_probe probe_of(gs_actor actor)
{
    return (gs_probe){actor.state->position, actor.model->radius, actor.model->kind};
}

static double travel_of(const gs_worker *worker, gs_actor actor)
{
    return gs_length(actor.state->velocity) * worker->dt;
}

/* Logs each of `zones` that is not among `others`, and tells whether there was one. */
static bool log_missing(gs_worker *worker, gs_actor actor, gs_event_kind kind, gs_id_view zones,
                        gs_id_view others)
{
    bool any = false;
    for (size_t i = 0, at = 0; i < zones.count; i++) {
        while (at < others.count && others.ids[at] < zones.ids[i])
            at++;
        if (at == others.count || others.ids[at] != zones.ids[i]) {
            gs_log_event(worker, actor, kind, gs_item_party(worker->scene, zones.ids[i]), 1);
            any = true;
        }
    }
    return any;
}

static void find_zones(gs_worker *worker, gs_actor actor)
{
    const gs_probe probe = probe_of(actor);
    const gs_near_query query = {probe.position, probe.radius, travel_of(worker, actor)};
    const gs_id_view near = gs_actor_near(worker, actor, GS_LAYER_ZONES, &query);
    const gs_id_view now = gs_zones_holding(worker->scene, near, &probe, worker->ids);
    const bool left =
        log_missing(worker, actor, GS_EVENT_LEAVE, gs_actor_zones(worker, actor), now);
    if (log_missing(worker, actor, GS_EVENT_ENTER, now, gs_actor_zones(worker, actor)) || left)
        gs_actor_set_zones(worker, actor, now);
}

static inline gs_vec3 acceleration_of(const gs_worker *worker, gs_actor actor,
                                      gs_body_gravity *gravity)
{
    const gs_vec3 total =
        gs_gravity_total(worker->gravity.rules, &gravity->sum, &gravity->direction);
    return gravity->zones.count > 0
               ? gs_zones_apply(worker->scene, gs_actor_zones(worker, actor), total)
               : total;
}

static inline void apply_sum(const gs_worker *worker, gs_actor actor)
{
    gs_body_gravity *gravity = &actor.state->gravity;
    gravity->acceleration = acceleration_of(worker, actor, gravity);
    if (gravity->sum.count > 0)
        gravity->ticks_without_pull = 0;
}

static inline gs_pass pass_for(gs_worker *worker, gs_actor actor)
{
    gs_body_gravity *gravity = &actor.state->gravity;
    return (gs_pass){probe_of(actor),
                     gs_actor_zones(worker, actor),
                     gs_length_squared(actor.state->velocity) * worker->dt * worker->dt,
                     &actor.cache->pulls,
                     gs_actor_meshes(worker, actor),
                     &gravity->sum,
                     &gravity->direction};
}

static void full_pass(gs_worker *worker, gs_actor actor)
{
    const gs_pass pass = pass_for(worker, actor);
    gs_gravity_passes(&worker->gravity, &pass, 1);
    apply_sum(worker, actor);
}

/* The nearest attractor is followed and the others' share is held, until it stops pulling. */
static void follow_nearest(gs_worker *worker, gs_actor actor)
{
    gs_body_gravity *gravity = &actor.state->gravity;
    const gs_probe probe = probe_of(actor);
    const gs_pull pull =
        gs_pull_of(worker->scene, gravity->sum.nearest, &probe, gs_actor_meshes(worker, actor));
    if (pull.verdict != GS_KEPT) {
        full_pass(worker, actor);
        return;
    }
    gravity->sum.nearest_term = gs_scale(pull.direction, pull.strength);
    apply_sum(worker, actor);
}

void gs_body_gravity_refresh(gs_worker *worker, gs_actor actor)
{
    find_zones(worker, actor);
    full_pass(worker, actor);
}

void gs_body_gravity_start(gs_worker *worker, gs_actor actor, uint64_t phase)
{
    const gs_gravity_rules *rules = worker->gravity.rules;
    gs_body_gravity *gravity = &actor.state->gravity;
    gravity->direction = rules->direction;
    gravity->ticks_to_pass = 1 + (uint32_t)(phase % rules->refresh_ticks);
    gs_body_gravity_refresh(worker, actor);
    gravity->up = gs_negate(gs_unit_or(gravity->acceleration, gravity->direction));
}

void gs_body_gravity_idle(const gs_worker *worker, gs_body_gravity *gravity)
{
    if (--gravity->ticks_to_pass == 0)
        gravity->ticks_to_pass = worker->gravity.rules->refresh_ticks;
    gravity->ticks_without_pull += gravity->sum.count == 0;
}

static bool is_in_gravity_zone(const gs_worker *worker, gs_actor actor)
{
    const gs_id_view zones = gs_actor_zones(worker, actor);
    for (size_t i = 0; i < zones.count; i++)
        if (!gs_item_only_rules(gs_scene_item(worker->scene, zones.ids[i])))
            return true;
    return false;
}

static inline void turn_up(const gs_worker *worker, gs_actor actor)
{
    const gs_gravity_rules *rules = worker->gravity.rules;
    gs_body_gravity *gravity = &actor.state->gravity;
    if (gs_is_zero(gravity->acceleration))
        return;
    const gs_vec3 down =
        (gravity->zones.count > 0 && is_in_gravity_zone(worker, actor)) || gravity->sum.is_whole
            ? gs_unit_or(gravity->acceleration, GS_UP)
            : gravity->direction;
    gravity->up = gs_turn_toward(gravity->up, gs_negate(down), rules->turn);
}

/* Whether a ball is on the mesh that pulls it most, and only smoothing slants that pull. */
static bool is_on_smoothed_planet(const gs_scene *scene, const gs_body *body)
{
    const uint32_t ground = body->footing.ground;
    if (body->footing.going != GS_SUPPORTED || ground == GS_NONE ||
        ground != body->gravity.sum.nearest)
        return false;
    const gs_pull_extras *extras = gs_scene_item(scene, ground)->extras;
    return extras && extras->smoothing > 0 && !gs_given(extras->direction.x) &&
           extras->swirl.cos == 1 && extras->tilt.w == 1;
}

/* The surface that a smoothed mesh stands for is level under its own pull. The ball goes along the
 * facets, where a slanted pull would do work, so it is pulled square to them. Its up is not. */
static void pull_square_to_ground(const gs_worker *worker, gs_actor actor)
{
    gs_body_gravity square = actor.state->gravity;
    const gs_vec3 normal = actor.state->footing.normal;
    const gs_vec3 term = square.sum.nearest_term;
    square.sum.nearest_term = gs_scale(normal, copysign(gs_length(term), gs_dot(term, normal)));
    actor.state->gravity.acceleration = acceleration_of(worker, actor, &square);
}

_Static_assert(GS_PASS_BATCH <= 8 * sizeof(unsigned), "a batch has one bit for each body");

unsigned gs_body_gravity_step(gs_worker *worker, const gs_actor *actors, size_t count, bool force)
{
    const gs_gravity_rules *rules = worker->gravity.rules;
    gs_pass passes[GS_PASS_BATCH];
    size_t due = 0;
    unsigned full = 0;
    for (size_t i = 0; i < count; i++) {
        const gs_body_gravity *gravity = &actors[i].state->gravity;
        if (force || gravity->ticks_to_pass == 1) {
            passes[due++] = pass_for(worker, actors[i]);
            full |= 1U << i;
        } else if (rules->between == GS_BETWEEN_NEAREST && gravity->sum.count > 0) {
            follow_nearest(worker, actors[i]);
        }
    }
    if (due > 0)
        gs_gravity_passes(&worker->gravity, passes, due);
    for (size_t i = 0; i < count; i++)
        if (full >> i & 1)
            apply_sum(worker, actors[i]);
    for (size_t i = 0; i < count; i++) {
        gs_body_gravity_idle(worker, &actors[i].state->gravity);
        turn_up(worker, actors[i]);
        if (is_on_smoothed_planet(worker->scene, actors[i].state) &&
            (full >> i & 1 || rules->between == GS_BETWEEN_NEAREST))
            pull_square_to_ground(worker, actors[i]);
    }
    return full;
}
