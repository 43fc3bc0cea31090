#include "tools/explore/narrator.h"

#include "tools/explore/standing.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const gs_venue *venue;
    const gs_playthrough *play;
    gs_arena *arena;
    gs_told_jumps *jumps;
    GS_ARRAY(gs_direction) directions;
    GS_ARRAY(gs_direction) happenings; /* in the step under way, to be told after it */
    GS_ARRAY(gs_vec3) path;
    bool room;

    /* Of the step under way, or of the part of a walk since something happened. */
    size_t step;
    gs_direction telling;
    double length;
    gs_recorded_jump jump;
    const char *teleporter;
    const char *launcher; /* the zone that has thrown it, or NULL */
} narrator;

#define SAY(...) gs_arena_format(job->arena, __VA_ARGS__)

static const char *name_of(const narrator *job, uint32_t item)
{
    return gs_world_item_name(job->venue->world, item);
}

static const gs_step *step_at(const narrator *job, size_t index)
{
    return index < job->play->steps.count ? &job->play->steps.items[index] : NULL;
}

static bool moves(const narrator *job, uint32_t item)
{
    return gs_frame_of(job->venue, item) != GS_NONE;
}

/* Whether the ground ends just ahead, on the way to where the next step leaves it for. */
static bool is_at_edge(const narrator *job, gs_sim *sim, const gs_body_state *body)
{
    const gs_step *next = step_at(job, job->step + 1);
    if (!next || (next->kind != GS_STEP_JUMP && next->kind != GS_STEP_FALL) ||
        next->first != gs_sim_tick(sim))
        return false;
    const double radius = job->venue->radius;
    const gs_vec3 way = gs_unit_or(gs_flatten(gs_sub(next->to, body->position), body->up), GS_ZERO);
    const gs_vec3 ahead = gs_add_scaled(body->position, way, 3 * radius);
    return !gs_sim_nearest(sim, ahead, radius, radius, GS_AMONG_SOLIDS).found;
}

static const char *word_walk(const narrator *job, gs_sim *sim, const gs_body_state *body)
{
    const uint32_t ground = body->ground != GS_NONE ? body->ground : job->jump.from_ground;
    if (ground == GS_NONE)
        return SAY("walk %.1f m", job->length);
    return SAY("walk %.1f m %s %s", job->length,
               is_at_edge(job, sim, body)        ? "to the edge of"
               : ground == job->jump.from_ground ? "on"
                                                 : "to",
               name_of(job, ground));
}

static const char *word_wait(narrator *job)
{
    const uint32_t ground = step_at(job, job->step)->to_ground;
    if (moves(job, ground) && job->length >= job->venue->radius) {
        job->telling.kind = "ride";
        return SAY("ride %s for %.1f s", name_of(job, ground), job->telling.duration);
    }
    const gs_step *next = NULL;
    for (size_t i = job->step + 1; (next = step_at(job, i)) && next->kind != GS_STEP_WAIT; i++)
        if (next->to_ground != ground)
            break;
    return next && moves(job, next->to_ground)
               ? SAY("wait %.1f s for %s", job->telling.duration, name_of(job, next->to_ground))
               : SAY("wait %.1f s", job->telling.duration);
}

static const char *word_flight(narrator *job, const char *verb)
{
    const gs_recorded_jump *jump = &job->jump;
    const bool arrives =
        jump->to_ground != GS_NONE && (jump->to_ground != jump->from_ground || job->launcher);
    const uint32_t end = arrives ? jump->to_ground : jump->prize;
    if (end != GS_NONE && job->launcher)
        return SAY("%s by %s to %s", verb, job->launcher, name_of(job, end));
    if (end != GS_NONE)
        return SAY("%s to %s", verb, name_of(job, end));
    return jump->to_ground == GS_NONE
               ? verb
               : SAY("%s %.1f m on %s", verb, gs_distance(jump->from.local, jump->to.local),
                     name_of(job, jump->to_ground));
}

/* Reads from the rows when the run-up began, how hard, and for how long the button was held. */
static void read_controls(const narrator *job, gs_recorded_jump *jump)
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
            jump->hold = (double)(rows[i].tick - jump->press) * job->venue->dt;
        }
    }
}

static const char *word_step(narrator *job, gs_sim *sim, const gs_body_state *body)
{
    switch (step_at(job, job->step)->kind) {
    case GS_STEP_WALK:
        job->telling.kind = "walk";
        return word_walk(job, sim, body);
    case GS_STEP_WAIT:
        job->telling.kind = "wait";
        return word_wait(job);
    case GS_STEP_USE:
        job->telling.kind = "use";
        return SAY("take the teleporter %s", job->teleporter ? job->teleporter : "");
    case GS_STEP_JUMP:
        return word_flight(job, job->telling.kind = "jump");
    default:
        return word_flight(job, job->telling.kind = job->launcher ? "fly" : "fall");
    }
}

/* A shuffle is not worth a line, nor is coming to rest once the target is reached. */
static bool is_worth_telling(const narrator *job)
{
    const gs_step_kind kind = step_at(job, job->step)->kind;
    return job->telling.time <= job->play->time &&
           (kind != GS_STEP_WALK || job->length >= job->venue->radius);
}

static void tell(narrator *job, gs_sim *sim, const gs_body_state *body)
{
    gs_recorded_jump *jump = &job->jump;
    jump->to_ground = body->ground;
    jump->to = gs_site_at(sim, gs_frame_of(job->venue, body->ground), body->position);
    jump->toward = gs_site_at(sim, jump->from.frame, body->position);
    job->telling.duration = gs_sim_time(sim) - job->telling.time;
    if (is_worth_telling(job)) {
        job->telling.text = word_step(job, sim, body);
        job->room = job->room && job->telling.text && GS_PUSH(job->directions, job->telling);
        if (step_at(job, job->step)->kind == GS_STEP_JUMP) {
            read_controls(job, jump);
            job->room = job->room && GS_PUSH(*job->jumps, (gs_told_jump){job->play, *jump});
        }
    }
    for (size_t i = 0; i < job->happenings.count; i++)
        job->room = job->room && GS_PUSH(job->directions, job->happenings.items[i]);
    job->happenings.count = 0;
}

/* After a step off an edge, a jump still counts as from that ground. */
static void begin_telling(narrator *job, const gs_sim *sim, const gs_body_state *body)
{
    const uint32_t ground = body->ground != GS_NONE ? body->ground : job->jump.from_ground;
    job->telling = (gs_direction){.time = gs_sim_time(sim), .position = body->position};
    job->length = 0;
    job->jump =
        (gs_recorded_jump){.from = gs_site_at(sim, gs_frame_of(job->venue, ground), body->position),
                           .from_ground = ground,
                           .prize = GS_NONE};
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

static void note_prize(narrator *job, const gs_sim *sim, const gs_event *event)
{
    const bool enters = event->kind == GS_EVENT_ENTER && event->other_role == GS_ZONE;
    const gs_item_notes *notes = enters ? &job->venue->notes[event->other] : NULL;
    const bool needed =
        notes && (notes->acts || notes->matters || event->other == job->play->proof.other);
    if (event->kind != GS_EVENT_GOAL && !(needed && job->jump.prize == GS_NONE))
        return;
    job->jump.prize = event->other;
    job->jump.prize_site = gs_site_at(sim, gs_frame_of(job->venue, event->other),
                                      gs_sim_item(sim, event->other).shape->position);
}

/* Returns whether the character was put somewhere else. */
static bool note_events(narrator *job, const gs_sim *sim)
{
    size_t count = 0;
    bool moved = false;
    for (const gs_event *event = gs_sim_events(sim, &count); count > 0; event++, count--) {
        if (event->body != job->venue->body)
            continue;
        moved |= event->kind == GS_EVENT_TELEPORT || event->kind == GS_EVENT_RESPAWN;
        if ((event->kind == GS_EVENT_LAUNCH || event->kind == GS_EVENT_IMPULSE) && event->with[0])
            job->launcher = SAY("%s", event->with);
        if (event->other_role == GS_TELEPORTER)
            job->teleporter = SAY("%s", event->with);
        note_prize(job, sim, event);
        const char *verb = verb_for(event, job->venue->body);
        if (!verb)
            continue;
        const gs_direction happening = {gs_event_name(event->kind), SAY("%s %s", verb, event->with),
                                        event->time, 0, event->position};
        job->room = job->room && happening.text && GS_PUSH(job->happenings, happening);
    }
    return moved;
}

static bool watch_tick(void *context, gs_sim *trial)
{
    narrator *job = context;
    const gs_step *step = step_at(job, job->step);
    const gs_body_state body = gs_sim_body(trial, job->venue->body);
    const bool moved = note_events(job, trial);
    job->jump.moved |= moved;
    job->length += moved ? 0 : gs_distance(job->path.items[job->path.count - 1], body.position);
    job->room = job->room && (!moved || GS_PUSH(job->path, gs_splat(GS_UNSET))) &&
                GS_PUSH(job->path, body.position);
    const bool ends = step && gs_sim_tick(trial) >= step->last;
    if (ends || (step && step->kind == GS_STEP_WALK && job->happenings.count > 0)) {
        tell(job, trial, &body);
        begin_telling(job, trial, &body);
        job->launcher = step->kind == GS_STEP_WALK && body.ground == GS_NONE ? job->launcher : NULL;
        job->step += ends;
    }
    return job->room;
}

static const gs_guide *publish(narrator *job, size_t first_jump)
{
    gs_direction *directions =
        gs_arena_alloc(job->arena, (job->directions.count + 1) * sizeof *directions);
    const gs_guide guide = {
        {directions, job->directions.count},
        {gs_arena_copy(job->arena, job->path.items, job->path.count * sizeof(gs_vec3)),
         job->path.count}};
    for (size_t i = 0; directions && i < job->directions.count; i++) {
        directions[i] = job->directions.items[i];
        if (strcmp(directions[i].kind, "jump") == 0)
            job->jumps->items[first_jump++].direction = &directions[i];
    }
    return directions && guide.path.items ? gs_arena_copy(job->arena, &guide, sizeof guide) : NULL;
}

const gs_guide *gs_narrate(const gs_venue *venue, gs_sim *trial, const gs_playthrough *play,
                           gs_told_jumps *jumps, gs_arena *arena, gs_error *error)
{
    const gs_body_state start = gs_sim_body(venue->origin, venue->body);
    const size_t first_jump = jumps->count;
    narrator job = {venue, play, arena, jumps, .jump.from_ground = GS_NONE};
    job.room = GS_PUSH(job.path, start.position);
    begin_telling(&job, venue->origin, &start);
    note_events(&job, venue->origin);
    const bool played = !job.room || gs_replay_inputs(trial, venue->origin, venue->body, play,
                                                      watch_tick, &job, error);
    const gs_guide *guide = played && job.room ? publish(&job, first_jump) : NULL;
    if (played && !guide)
        gs_fail_memory(error);
    free(job.directions.items);
    free(job.happenings.items);
    free(job.path.items);
    return guide;
}
