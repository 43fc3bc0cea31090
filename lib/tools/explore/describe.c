#include "tools/explore/describe.h"

#include "tools/explore/standing.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const gs_environment *env;
    const gs_playthrough *play;
    gs_arena *arena;
    gs_listed_jumps *jumps;
    GS_ARRAY(gs_route_step) steps;
    GS_ARRAY(gs_route_step) events; /* in the step under way, to be told after it */
    GS_ARRAY(gs_vec3) path;
    bool room;

    /* Of the step under way, or of the part of a walk since something happened. */
    size_t step;
    gs_route_step current;
    double length;
    gs_recorded_jump jump;
    const char *teleporter;
    const char *launcher; /* the zone that has thrown it, or NULL */
} describer;

#define FORMAT(...) gs_arena_format(job->arena, __VA_ARGS__)

static const char *name_of(const describer *job, uint32_t item)
{
    return gs_world_item_name(job->env->world, item);
}

static const gs_step *step_at(const describer *job, size_t index)
{
    return index < job->play->steps.count ? &job->play->steps.items[index] : NULL;
}

static bool moves(const describer *job, uint32_t item)
{
    return gs_frame_of(job->env, item) != GS_NONE;
}

/* Whether the ground ends just ahead, on the way to where the next step leaves it for. */
static bool is_at_edge(const describer *job, gs_sim *sim, const gs_body_state *body)
{
    const gs_step *next = step_at(job, job->step + 1);
    if (!next || (next->kind != GS_STEP_JUMP && next->kind != GS_STEP_FALL) ||
        next->first != gs_sim_tick(sim))
        return false;
    const double radius = job->env->radius;
    const gs_vec3 way = gs_unit_or(gs_flatten(gs_sub(next->to, body->position), body->up), GS_ZERO);
    const gs_vec3 ahead = gs_add_scaled(body->position, way, 3 * radius);
    return !gs_sim_nearest(sim, ahead, radius, radius, GS_AMONG_SOLIDS).found;
}

static const char *word_walk(const describer *job, gs_sim *sim, const gs_body_state *body)
{
    const uint32_t ground = body->ground != GS_NONE ? body->ground : job->jump.from_ground;
    if (ground == GS_NONE)
        return FORMAT("walk %.1f m", job->length);
    return FORMAT("walk %.1f m %s %s", job->length,
                  is_at_edge(job, sim, body)        ? "to the edge of"
                  : ground == job->jump.from_ground ? "on"
                                                    : "to",
                  name_of(job, ground));
}

static const char *word_wait(describer *job)
{
    const gs_step *wait = step_at(job, job->step);
    const uint32_t ground = wait->to_ground;
    const uint32_t carrier = moves(job, ground) ? ground : wait->from_ground;
    if (moves(job, carrier) && job->length >= job->env->radius) {
        job->current.kind = "ride";
        return FORMAT("ride %s for %.1f s", name_of(job, carrier), job->current.duration);
    }
    const gs_step *next = NULL;
    for (size_t i = job->step + 1; (next = step_at(job, i)) && next->kind != GS_STEP_WAIT; i++)
        if (next->to_ground != ground)
            break;
    return next && moves(job, next->to_ground)
               ? FORMAT("wait %.1f s for %s", job->current.duration, name_of(job, next->to_ground))
               : FORMAT("wait %.1f s", job->current.duration);
}

static const char *word_flight(describer *job, const char *verb)
{
    const gs_recorded_jump *jump = &job->jump;
    const bool arrives =
        jump->to_ground != GS_NONE && (jump->to_ground != jump->from_ground || job->launcher);
    const uint32_t end = arrives ? jump->to_ground : jump->trigger;
    if (end != GS_NONE && job->launcher)
        return FORMAT("%s by %s to %s", verb, job->launcher, name_of(job, end));
    if (end != GS_NONE)
        return FORMAT("%s to %s", verb, name_of(job, end));
    return jump->to_ground == GS_NONE
               ? verb
               : FORMAT("%s %.1f m on %s", verb, gs_distance(jump->from.local, jump->to.local),
                        name_of(job, jump->to_ground));
}

/* Reads from the rows when the run-up began, how hard, and for how long the button was held. */
static void read_controls(const describer *job, gs_recorded_jump *jump)
{
    const gs_input_row *rows = job->play->rows.items;
    const gs_step *step = step_at(job, job->step);
    bool still = true;
    jump->run_up = jump->press = step->first;
    for (size_t i = 0; i < job->play->rows.count && rows[i].tick < step->last; i++) {
        const double pace = sqrt(rows[i].move.x * rows[i].move.x + rows[i].move.y * rows[i].move.y);
        if (rows[i].tick <= jump->press) {
            jump->run_up =
                still || pace == 0 ? (pace > 0 ? rows[i].tick : jump->press) : jump->run_up;
            jump->pace = gs_min(pace, 1);
            still = pace == 0;
        } else if (rows[i].buttons & GS_BUTTON_RELEASE && jump->hold == 0) {
            jump->hold = (double)(rows[i].tick - jump->press) * job->env->dt;
        }
    }
}

static const char *word_step(describer *job, gs_sim *sim, const gs_body_state *body)
{
    switch (step_at(job, job->step)->kind) {
    case GS_STEP_WALK:
        job->current.kind = "walk";
        return word_walk(job, sim, body);
    case GS_STEP_WAIT:
        job->current.kind = "wait";
        return word_wait(job);
    case GS_STEP_USE:
        job->current.kind = "use";
        return FORMAT("take the teleporter %s", job->teleporter ? job->teleporter : "");
    case GS_STEP_JUMP:
        return word_flight(job, job->current.kind = "jump");
    default:
        return word_flight(job, job->current.kind = job->launcher ? "fly" : "fall");
    }
}

/* A shuffle is not worth a line, nor is coming to rest once the target is reached. */
static bool is_worth_listing(const describer *job)
{
    const gs_step_kind kind = step_at(job, job->step)->kind;
    return job->current.time <= job->play->time &&
           (kind != GS_STEP_WALK || job->length >= job->env->radius);
}

static void end_step(describer *job, gs_sim *sim, const gs_body_state *body)
{
    gs_recorded_jump *jump = &job->jump;
    jump->to_ground = body->ground;
    jump->to = gs_site_at(sim, gs_frame_of(job->env, body->ground), body->position);
    jump->toward = gs_site_at(sim, jump->from.frame, body->position);
    job->current.duration = gs_sim_time(sim) - job->current.time;
    if (is_worth_listing(job)) {
        job->current.text = word_step(job, sim, body);
        job->room = job->room && job->current.text && GS_PUSH(job->steps, job->current);
        if (step_at(job, job->step)->kind == GS_STEP_JUMP) {
            read_controls(job, jump);
            job->room = job->room && GS_PUSH(*job->jumps, (gs_listed_jump){job->play, *jump});
        }
    }
    for (size_t i = 0; i < job->events.count; i++)
        job->room = job->room && GS_PUSH(job->steps, job->events.items[i]);
    job->events.count = 0;
}

/* After a step off an edge, a jump still counts as from that ground. */
static void begin_step(describer *job, const gs_sim *sim, const gs_body_state *body)
{
    const uint32_t ground = body->ground != GS_NONE ? body->ground : job->jump.from_ground;
    job->current = (gs_route_step){.time = gs_sim_time(sim), .position = body->position};
    job->length = 0;
    job->jump =
        (gs_recorded_jump){.from = gs_site_at(sim, gs_frame_of(job->env, ground), body->position),
                           .from_ground = ground,
                           .trigger = GS_NONE};
}

/* NULL for an event that is no part of the way. */
static const char *verb_for(const gs_event *event, uint32_t body)
{
    static const char *const verbs[GS_EVENT_KINDS] = {
        [GS_EVENT_COLLECT] = "collect",      [GS_EVENT_GOAL] = "reach",
        [GS_EVENT_TELEPORT] = "teleport by", [GS_EVENT_RESPAWN] = "respawn by",
        [GS_EVENT_CRUSH] = "be crushed by",  [GS_EVENT_ENABLE] = "switch on",
        [GS_EVENT_DISABLE] = "switch off",   [GS_EVENT_START] = "set off"};
    return event->body == body && event->with[0] && event->other_role != GS_TELEPORTER
               ? verbs[event->kind]
               : NULL;
}

static void note_trigger(describer *job, const gs_sim *sim, const gs_event *event)
{
    const bool enters = event->kind == GS_EVENT_ENTER && event->other_role == GS_ZONE;
    const gs_item_notes *notes = enters ? &job->env->notes[event->other] : NULL;
    const bool needed =
        notes && (notes->acts || notes->matters || event->other == job->play->proof.other);
    if (event->kind != GS_EVENT_GOAL && !(needed && job->jump.trigger == GS_NONE))
        return;
    job->jump.trigger = event->other;
    job->jump.trigger_site = gs_site_at(sim, gs_frame_of(job->env, event->other),
                                        gs_sim_item(sim, event->other).shape->position);
}

/* Returns whether the character was put somewhere else. */
static bool note_events(describer *job, const gs_sim *sim)
{
    size_t count = 0;
    bool moved = false;
    for (const gs_event *event = gs_sim_events(sim, &count); count > 0; event++, count--) {
        if (event->body != job->env->body)
            continue;
        moved |= event->kind == GS_EVENT_TELEPORT || event->kind == GS_EVENT_RESPAWN;
        if ((event->kind == GS_EVENT_LAUNCH || event->kind == GS_EVENT_IMPULSE) && event->with[0])
            job->launcher = FORMAT("%s", event->with);
        if (event->other_role == GS_TELEPORTER)
            job->teleporter = FORMAT("%s", event->with);
        note_trigger(job, sim, event);
        const char *verb = verb_for(event, job->env->body);
        if (!verb)
            continue;
        const gs_route_step entry = {gs_event_name(event->kind), FORMAT("%s %s", verb, event->with),
                                     event->time, 0, event->position};
        job->room = job->room && entry.text && GS_PUSH(job->events, entry);
    }
    return moved;
}

static bool watch_tick(void *context, gs_sim *trial)
{
    describer *job = context;
    const gs_step *step = step_at(job, job->step);
    const gs_body_state body = gs_sim_body(trial, job->env->body);
    const bool moved = note_events(job, trial);
    job->jump.moved |= moved;
    job->length += moved ? 0 : gs_distance(job->path.items[job->path.count - 1], body.position);
    job->room = job->room && (!moved || GS_PUSH(job->path, gs_splat(GS_UNSET))) &&
                GS_PUSH(job->path, body.position);
    const bool ends = step && gs_sim_tick(trial) >= step->last;
    if (ends || (step && step->kind == GS_STEP_WALK && job->events.count > 0)) {
        end_step(job, trial, &body);
        begin_step(job, trial, &body);
        job->launcher = step->kind == GS_STEP_WALK && body.ground == GS_NONE ? job->launcher : NULL;
        job->step += ends;
    }
    return job->room;
}

static const gs_walkthrough *publish(describer *job, size_t first_jump)
{
    gs_route_step *steps = gs_arena_alloc(job->arena, (job->steps.count + 1) * sizeof *steps);
    const gs_walkthrough walkthrough = {
        {steps, job->steps.count},
        {gs_arena_copy(job->arena, job->path.items, job->path.count * sizeof(gs_vec3)),
         job->path.count}};
    for (size_t i = 0; steps && i < job->steps.count; i++) {
        steps[i] = job->steps.items[i];
        if (strcmp(steps[i].kind, "jump") == 0)
            job->jumps->items[first_jump++].step = &steps[i];
    }
    return steps && walkthrough.path.items
               ? gs_arena_copy(job->arena, &walkthrough, sizeof walkthrough)
               : NULL;
}

const gs_walkthrough *gs_describe(const gs_environment *env, gs_sim *trial,
                                  const gs_playthrough *play, gs_listed_jumps *jumps,
                                  gs_arena *arena, gs_error *error)
{
    const gs_body_state start = gs_sim_body(env->origin, env->body);
    const size_t first_jump = jumps->count;
    describer job = {env, play, arena, jumps, .jump.from_ground = GS_NONE};
    job.room = GS_PUSH(job.path, start.position);
    begin_step(&job, env->origin, &start);
    note_events(&job, env->origin);
    const bool played =
        !job.room || gs_replay_inputs(trial, env->origin, env->body, play, watch_tick, &job, error);
    const gs_walkthrough *walkthrough = played && job.room ? publish(&job, first_jump) : NULL;
    if (played && !walkthrough)
        gs_fail_memory(error);
    free(job.steps.items);
    free(job.events.items);
    free(job.path.items);
    return walkthrough;
}
