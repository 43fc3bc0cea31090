/* `simulate`: the shot is taken in a spare run, which is then stepped like any other. */
#include "core/shot/predict.h"

#include "core/sim/balls.h"

typedef struct {
    gs_sim *sim;
    const gs_launch *launch;
    uint32_t body; /* the one that is followed */
    int64_t first_tick, last_tick;
    int contacts;
    gs_shot_pen pen;
} dry_run;

static gs_shot_point point_at(const dry_run *run, gs_shot_point_kind kind, const char *with,
                              double time, gs_vec3 position)
{
    gs_shot_point point = gs_plain_point(run->body, time, position);
    point.kind = kind;
    point.with = with;
    point.steps = run->sim->tick - run->first_tick;
    return point;
}

/* Where a body goes after one of the tick's events. */
static gs_vec3 heading_after(const gs_sim *sim, const gs_event *event)
{
    for (const gs_event *next = event + 1; next < sim->events.items + sim->events.count; next++)
        if (next->body == event->body && gs_distance(next->position, event->position) > 1e-7)
            return gs_unit_or(gs_sub(next->position, event->position), GS_ZERO);
    const gs_vec3 velocity = sim->bodies[event->body].velocity;
    return gs_largest(velocity) > 1e-9 ? gs_unit_or(velocity, GS_ZERO) : GS_ZERO;
}

/* A contact between two balls is logged for each of them; this finds the other's. Every name is
 * kept once, so pointers tell a body from a solid of the same name. */
static const gs_event *other_side(const gs_sim *sim, const gs_event *contact)
{
    const char *name = gs_world_body_name(sim->world, contact->body);
    for (const gs_event *event = sim->events.items;
         event && event < sim->events.items + sim->events.count; event++)
        if (event->with == name && event->time == contact->time &&
            gs_world_body_name(sim->world, event->body) == contact->with)
            return event;
    return NULL;
}

/* This and the next two are false once the path is over. */
static bool draw_contact(dry_run *run, const gs_event *event)
{
    gs_shot_point point =
        point_at(run, GS_POINT_CONTACT, event->with, event->time, event->position);
    point.heading = heading_after(run->sim, event);
    const gs_event *struck = other_side(run->sim, event);
    if (struck) {
        point.struck_position = struck->position;
        point.struck_heading = heading_after(run->sim, struck);
    }
    return gs_pen_draw(&run->pen, &point) && run->contacts++ != run->launch->def->bounces;
}

static bool draw_event(dry_run *run, const gs_event *event)
{
    if (event->kind == GS_EVENT_CONTACT)
        return draw_contact(run, event);
    if (event->kind == GS_EVENT_GOAL) {
        gs_shot_point point =
            point_at(run, GS_POINT_GOAL, event->with, event->time, event->position);
        gs_pen_draw(&run->pen, &point);
        return false;
    }
    /* The jump is no part of the path's length. */
    if (event->kind == GS_EVENT_TELEPORT)
        run->pen.position = event->position;
    return true;
}

/* A ball that waits to be struck is not at rest while any other moves. */
static bool has_stopped(const dry_run *run)
{
    const gs_id_view bodies =
        run->body == run->launch->dry.body ? (gs_id_view){&run->body, 1} : gs_balls_of(run->sim);
    for (size_t i = 0; i < bodies.count; i++)
        if (!run->sim->bodies[bodies.ids[i]].footing.resting)
            return false;
    return true;
}

static bool draw_tick(dry_run *run)
{
    const gs_sim *sim = run->sim;
    for (size_t i = 0; sim->tick > run->first_tick && i < sim->events.count; i++)
        if (sim->events.items[i].body == run->body && !draw_event(run, &sim->events.items[i]))
            return false;
    const gs_body *body = &sim->bodies[run->body];
    gs_shot_point point = point_at(run, GS_POINT_PLAIN, "", gs_sim_time(sim), body->position);
    if (has_stopped(run)) {
        point.kind = GS_POINT_REST;
        point.with = gs_world_item_name(sim->world, body->footing.ground);
    } else if (sim->tick == run->last_tick) {
        point.kind = GS_POINT_END;
    }
    return gs_pen_draw(&run->pen, &point) && point.kind == GS_POINT_PLAIN;
}

bool gs_predict_by_dry_run(gs_sim *spare, const gs_sim *sim, const gs_launch *launch,
                           gs_shot_sink sink, gs_error *error)
{
    if (!gs_start_dry_run(spare, sim, &launch->dry, error))
        return false;
    dry_run run = {spare, launch, launch->dry.followed, sim->tick,
                   sim->tick + gs_world_tick_at(sim->world, launch->duration)};
    gs_shot_point start = gs_start_point(spare, run.body);
    start.heading = gs_unit_or(spare->bodies[run.body].velocity, GS_ZERO);
    for (bool going = gs_pen_start(&run.pen, launch->def, sink, &start); going;) {
        if (spare->tick < run.last_tick && !gs_sim_step(spare, error))
            return false;
        going = draw_tick(&run);
    }
    return gs_pen_finish(&run.pen, error);
}
