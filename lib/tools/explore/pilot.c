#include "tools/explore/pilot.h"

/* In seconds: a bump, as against a fall; and the longest flight that is waited for. */
#define MOMENT 0.25
#define PATIENCE 40.0

void gs_pilot_end(gs_pilot *pilot, gs_ending ending, uint32_t item)
{
    gs_outcome *outcome = &pilot->outcome;
    if (pilot->ended)
        return;
    pilot->ended = true;
    outcome->ending = ending;
    outcome->item = item;
    outcome->site = pilot->footprint;
    outcome->position = pilot->body.position;
    outcome->up = pilot->up;
    outcome->gravity = gs_length(pilot->body.gravity);
    outcome->tick = gs_sim_tick(pilot->sim);
}

static void touch(gs_outcome *outcome, uint32_t zone, bool collected)
{
    unsigned at = 0;
    while (at < outcome->touched_count && outcome->touched[at] != zone)
        at++;
    if (at == GS_MOST_TOUCHED)
        return;
    outcome->touched_count += at == outcome->touched_count;
    outcome->touched[at] = zone;
    outcome->collected |= (unsigned)collected << at;
}

static void enter(gs_pilot *pilot, uint32_t zone)
{
    const gs_item_notes *notes = &pilot->venue->notes[zone];
    touch(&pilot->outcome, zone, false);
    pilot->outcome.sprung |= notes->acts && !notes->respawns && !gs_pilot_stands(pilot);
    pilot->outcome.changed |= notes->matters;
    if (zone == pilot->barred)
        gs_pilot_end(pilot, GS_END_BARRED, zone);
}

static void heed_own_event(gs_pilot *pilot, const gs_event *event, bool stood)
{
    switch (event->kind) {
    case GS_EVENT_ENTER:
        if (event->other_role == GS_ZONE)
            enter(pilot, event->other);
        break;
    case GS_EVENT_COLLECT:
        if (event->other_role == GS_ZONE)
            touch(&pilot->outcome, event->other, true);
        break;
    case GS_EVENT_IMPULSE:
    case GS_EVENT_LAUNCH:
        pilot->outcome.sprung = true;
        break;
    case GS_EVENT_TELEPORT:
    case GS_EVENT_RESPAWN:
        pilot->outcome.moved = true;
        break;
    case GS_EVENT_GOAL:
        gs_pilot_end(pilot, GS_END_GOAL, event->other);
        break;
    case GS_EVENT_CRUSH:
        gs_pilot_end(pilot, stood ? GS_END_CRUSHED : GS_END_ADRIFT, event->other);
        break;
    default:
        break;
    }
}

static void heed_events(gs_pilot *pilot, const gs_sim *sim, bool stood)
{
    size_t count = 0;
    const gs_event *events = gs_sim_events(sim, &count);
    for (size_t i = 0; i < count; i++) {
        const gs_event_kind kind = events[i].kind;
        pilot->outcome.changed |= kind == GS_EVENT_ENABLE || kind == GS_EVENT_DISABLE ||
                                  kind == GS_EVENT_START || kind == GS_EVENT_COLLECT;
        if (events[i].body == pilot->venue->body)
            heed_own_event(pilot, &events[i], stood);
    }
}

static void look_round(gs_pilot *pilot)
{
    pilot->body = gs_sim_body(pilot->sim, pilot->venue->body);
    const gs_body_state *body = &pilot->body;
    pilot->up = gs_unit_or(gs_negate(body->gravity), body->up);
    const uint32_t frame = gs_frame_of(pilot->venue, body->ground);
    pilot->own = body->velocity;
    if (frame != GS_NONE && frame == pilot->footprint.frame)
        pilot->own = gs_scale(gs_sub(body->position, gs_site_now(pilot->sim, pilot->footprint)),
                              1 / pilot->venue->dt);
    pilot->footprint = gs_site_at(pilot->sim, frame, body->position);
    if (gs_pilot_stands(pilot)) {
        pilot->aloft = 0;
        pilot->outcome.left = body->position;
        pilot->outcome.left_ground = body->ground;
    }
}

static void measure_miss(gs_pilot *pilot)
{
    const gs_vec3 position = pilot->body.position;
    const gs_yardstick *gauge = &pilot->gauge;
    const double miss = gauge->item == GS_NONE
                            ? gs_distance(position, gs_site_now(pilot->sim, gauge->site))
                            : gs_max(gs_sim_gap(pilot->sim, gauge->item, position, 0).gap, 0);
    if (miss < pilot->outcome.miss) {
        pilot->outcome.miss = miss;
        pilot->outcome.nearest = position;
    }
}

void gs_pilot_begin(gs_pilot *pilot)
{
    pilot->outcome = (gs_outcome){.miss = GS_FOREVER, .left_ground = GS_NONE};
    pilot->ended = false;
    pilot->aloft = 0;
    pilot->footprint.frame = GS_NONE;
    look_round(pilot);
    pilot->outcome.left = pilot->body.position;
    if (gs_pilot_stands(pilot))
        pilot->own = GS_ZERO;
    else
        pilot->outcome.sprung = true;
    if (pilot->gauge.given)
        measure_miss(pilot);
    if (gs_sim_tick(pilot->sim) == 0)
        heed_events(pilot, pilot->venue->origin, true);
}

/* It is past all that is finite, nothing pulls it back, and no plane lies ahead. */
static bool has_escaped(const gs_pilot *pilot)
{
    const gs_body_state *body = &pilot->body;
    const gs_box box = gs_box_grow(pilot->venue->bounds, pilot->venue->stride);
    const gs_vec3 outward =
        gs_sub(body->position, gs_min_each(gs_max_each(body->position, box.min), box.max));
    const gs_vec3 way = gs_is_zero(body->gravity) ? body->velocity : body->gravity;
    if (gs_dot(outward, body->velocity) <= 0 || gs_dot(outward, way) <= 0)
        return false;
    const gs_ray ahead = {body->position, gs_scale(gs_unit_or(way, GS_UP), 1e7)};
    return !gs_sim_cast(pilot->sim, &ahead, GS_AMONG_SOLIDS | GS_AMONG_ZONES | GS_AMONG_GOALS)
                .found;
}

static void watch_flight(gs_pilot *pilot)
{
    const double seconds = (double)++pilot->aloft * pilot->venue->dt;
    pilot->outcome.fell |= seconds > MOMENT;
    const bool outside = gs_box_distance(pilot->venue->bounds, pilot->body.position) > 0;
    if (outside && has_escaped(pilot))
        gs_pilot_end(pilot, GS_END_ESCAPES, pilot->outcome.left_ground);
    else if (seconds > PATIENCE)
        gs_pilot_end(pilot, GS_END_ADRIFT, GS_NONE);
}

static bool give_controls(gs_pilot *pilot, gs_vec3 way, unsigned buttons, gs_error *error)
{
    const uint32_t body = pilot->venue->body;
    if (pilot->tape)
        return gs_tape_steer(pilot->tape, pilot->sim, body, way, buttons, error);
    if (buttons) {
        gs_input_def input = gs_default_input();
        input.jump = buttons & GS_BUTTON_JUMP;
        input.release = buttons & GS_BUTTON_RELEASE;
        input.use = buttons & GS_BUTTON_USE;
        if (!gs_sim_input(pilot->sim, body, &input, error))
            return false;
    }
    gs_trial_steer(pilot->sim, body, way);
    return true;
}

bool gs_pilot_tick(gs_pilot *pilot, gs_vec3 way, unsigned buttons)
{
    if (pilot->ended)
        return false;
    gs_error error;
    pilot->ticks++;
    if (!give_controls(pilot, way, buttons, &error) || !gs_sim_step(pilot->sim, &error)) {
        if (error.status == GS_NO_MEMORY)
            pilot->error = error;
        gs_pilot_end(pilot, GS_END_ADRIFT, GS_NONE);
        return false;
    }
    const bool stood = gs_pilot_stands(pilot);
    look_round(pilot);
    if (pilot->gauge.given && !pilot->outcome.moved)
        measure_miss(pilot);
    heed_events(pilot, pilot->sim, stood);
    if (!gs_pilot_stands(pilot))
        watch_flight(pilot);
    return !pilot->ended;
}
