/* `simulate`: the shot is taken in a rollout. */
#include "core/shot/predict.h"

typedef struct {
    gs_sim *sim;
    const gs_resolved_shot *launch;
    uint32_t body; /* the id of the one that is followed */
    int64_t first_tick, last_tick;
    int contacts;
    gs_shot_sink sink;
    gs_path_writer writer;
} dry_run;

static gs_shot_point point_at(const dry_run *run, gs_shot_point_kind kind, const char *with,
                              double time, gs_vec3 position)
{
    gs_shot_point point = gs_plain_point(run->body, time, position);
    point.kind = kind;
    point.with = with;
    point.steps = gs_sim_tick(run->sim) - run->first_tick;
    return point;
}

/* Where a body goes after one of the tick's events. */
static gs_vec3 heading_after(const gs_sim *sim, const gs_event *event)
{
    for (const gs_event *next = event + 1; next < sim->events.items + sim->events.count; next++)
        if (next->body == event->body && gs_distance(next->position, event->position) > 1e-7)
            return gs_unit_or(gs_sub(next->position, event->position), GS_ZERO);
    const gs_vec3 velocity = gs_sim_body(sim, event->body).velocity;
    return gs_largest(velocity) > 1e-9 ? gs_unit_or(velocity, GS_ZERO) : GS_ZERO;
}

/* A contact between two balls is logged for each of them; this finds the other's. */
static const gs_event *other_side(const gs_sim *sim, const gs_event *contact)
{
    for (size_t i = 0; contact->other_role == GS_BODY && i < sim->events.count; i++) {
        const gs_event *event = &sim->events.items[i];
        if (event->body == contact->other && event->other_role == GS_BODY &&
            event->other == contact->body && event->time == contact->time)
            return event;
    }
    return NULL;
}

/* This and the next two are false once the path is over. */
static bool write_contact(dry_run *run, const gs_event *event)
{
    gs_shot_point point =
        point_at(run, GS_POINT_CONTACT, event->with, event->time, event->position);
    point.heading = heading_after(run->sim, event);
    const gs_event *struck = other_side(run->sim, event);
    if (struck) {
        point.struck_position = struck->position;
        point.struck_heading = heading_after(run->sim, struck);
    }
    return gs_path_writer_add(&run->writer, &point) && run->contacts++ != run->launch->def->bounces;
}

static bool write_event(dry_run *run, const gs_event *event)
{
    if (event->kind == GS_EVENT_CONTACT)
        return write_contact(run, event);
    if (event->kind == GS_EVENT_GOAL) {
        gs_shot_point point =
            point_at(run, GS_POINT_GOAL, event->with, event->time, event->position);
        gs_path_writer_add(&run->writer, &point);
        return false;
    }
    /* The jump is no part of the path's length. */
    if (gs_event_relocates(event))
        run->writer.position = event->position;
    return true;
}

/* A ball that waits to be struck is not at rest while any other moves. */
static bool has_stopped(const dry_run *run)
{
    const gs_resolved_shot *launch = run->launch;
    const gs_ids *balls = &run->sim->roster.balls;
    const gs_id_view bodies = launch->followed == launch->body
                                  ? (gs_id_view){&launch->body, 1}
                                  : (gs_id_view){balls->items, balls->count};
    for (size_t i = 0; i < bodies.count; i++)
        if (!gs_sim_row(run->sim, bodies.ids[i])->state.footing.resting)
            return false;
    return true;
}

static bool write_tick(dry_run *run)
{
    const gs_sim *sim = run->sim;
    for (size_t i = 0; gs_sim_tick(sim) > run->first_tick && i < sim->events.count; i++)
        if (sim->events.items[i].body == run->body && !write_event(run, &sim->events.items[i]))
            return false;
    const gs_body *body = &gs_sim_row(sim, run->launch->followed)->state;
    gs_shot_point point = point_at(run, GS_POINT_PLAIN, "", gs_sim_time(sim), body->position);
    if (has_stopped(run)) {
        point.kind = GS_POINT_REST;
        point.with = body->footing.ground == GS_NONE
                         ? ""
                         : gs_scene_item(&sim->scene, body->footing.ground)->name;
    } else if (gs_sim_tick(sim) == run->last_tick) {
        point.kind = GS_POINT_END;
    }
    return gs_path_writer_add(&run->writer, &point) && point.kind == GS_POINT_PLAIN;
}

static bool take_shot(void *context, gs_sim *trial, gs_error *error)
{
    const gs_resolved_shot *launch = ((const dry_run *)context)->launch;
    const uint32_t body = gs_sim_row(trial, launch->body)->model.id;
    return gs_shoot_with_spin(trial, body, launch->velocity, launch->spin, error);
}

static bool watch(void *context, gs_sim *trial)
{
    dry_run *run = context;
    if (gs_sim_tick(trial) > run->first_tick)
        return write_tick(run);
    gs_shot_point start = gs_start_point(trial, run->launch->followed);
    start.heading = gs_unit_or(gs_sim_row(trial, run->launch->followed)->state.velocity, GS_ZERO);
    return gs_path_writer_start(&run->writer, run->launch->def, run->sink, &start) &&
           (run->last_tick > run->first_tick || write_tick(run));
}

bool gs_predict_by_dry_run(gs_sim *spare, const gs_sim *sim, const gs_resolved_shot *launch,
                           gs_shot_sink sink, gs_error *error)
{
    const int64_t tick = gs_sim_tick(sim);
    dry_run run = {spare,
                   launch,
                   gs_sim_row(sim, launch->followed)->model.id,
                   tick,
                   tick + gs_world_tick_at(sim->world, launch->duration),
                   .sink = sink};
    const gs_rollout_def rollout = {.body = run.body,
                                    .duration = launch->duration,
                                    .unscripted = gs_sim_row(sim, launch->body)->model.id,
                                    .without_shots = !gs_given(launch->def->time),
                                    .begin = take_shot,
                                    .watch = watch,
                                    .context = &run};
    return gs_rollout(spare, sim, &rollout, error) && gs_path_writer_finish(&run.writer, error);
}
