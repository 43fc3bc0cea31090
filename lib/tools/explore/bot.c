#include "tools/explore/bot.h"

#include "tools/inventory/purpose.h"

/* In seconds: a bump, as against a fall; and the longest flight that is waited for. */
#define MOMENT 0.25
#define LONGEST_FLIGHT 40.0

void gs_bot_end(gs_bot *bot, gs_ending ending, uint32_t item)
{
    gs_outcome *outcome = &bot->outcome;
    if (bot->ended)
        return;
    bot->ended = true;
    outcome->ending = ending;
    outcome->item = item;
    outcome->site = bot->footprint;
    outcome->position = bot->body.position;
    outcome->up = bot->up;
    outcome->gravity = gs_length(bot->body.gravity);
    outcome->tick = gs_sim_tick(bot->sim);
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

static void enter(gs_bot *bot, uint32_t zone)
{
    const gs_item_notes *notes = &bot->env->notes[zone];
    touch(&bot->outcome, zone, false);
    bot->boosted |= notes->acts && !notes->respawns && !gs_bot_stands(bot);
    bot->outcome.changed |= notes->matters;
    if (zone == bot->barred)
        gs_bot_end(bot, GS_END_BARRED, zone);
}

static gs_launch_seen launch_of(const gs_bot *bot, const gs_event *event)
{
    const gs_rules_def *rules =
        event->other_role == GS_ZONE ? gs_world_rules(bot->env->world, event->other) : NULL;
    gs_launch_seen launch = {false};
    const gs_action_def *action = NULL;
    for (size_t i = 0; (action = gs_rules_action(rules, i)); i++)
        if (action->launch.given)
            launch = (gs_launch_seen){.given = true, .zone = event->other, .to = action->launch.to};
    return launch;
}

static void end_launch(gs_bot *bot)
{
    gs_launch_seen *launch = &bot->outcome.launch;
    const gs_vec3 position = bot->body.position;
    const double radius = bot->env->radius;
    *launch = bot->launch;
    bot->launch.given = false;
    launch->solid = gs_sim_nearest(bot->sim, position, radius, radius, GS_AMONG_SOLIDS).item;
    launch->stopped = launch->solid != GS_NONE && gs_distance(position, launch->to) > 2 * radius;
}

static void read_own_event(gs_bot *bot, const gs_event *event, bool stood)
{
    switch (event->kind) {
    case GS_EVENT_ENTER:
        if (event->other_role == GS_ZONE)
            enter(bot, event->other);
        break;
    case GS_EVENT_COLLECT:
        if (event->other_role == GS_ZONE)
            touch(&bot->outcome, event->other, true);
        break;
    case GS_EVENT_IMPULSE:
    case GS_EVENT_LAUNCH:
        bot->boosted = true;
        bot->launch =
            event->kind == GS_EVENT_LAUNCH ? launch_of(bot, event) : (gs_launch_seen){false};
        break;
    case GS_EVENT_TELEPORT:
    case GS_EVENT_RESPAWN:
        bot->outcome.moved = true;
        bot->launch.given = false;
        break;
    case GS_EVENT_GOAL:
        gs_bot_end(bot, GS_END_GOAL, event->other);
        break;
    case GS_EVENT_CRUSH:
        gs_bot_end(bot, stood ? GS_END_CRUSHED : GS_END_ADRIFT, event->other);
        break;
    default:
        break;
    }
}

static void read_events(gs_bot *bot, const gs_sim *sim, bool stood)
{
    size_t count = 0;
    const gs_event *events = gs_sim_events(sim, &count);
    for (size_t i = 0; i < count; i++) {
        const gs_event_kind kind = events[i].kind;
        bot->outcome.changed |= kind == GS_EVENT_ENABLE || kind == GS_EVENT_DISABLE ||
                                kind == GS_EVENT_START || kind == GS_EVENT_COLLECT;
        if (events[i].body == bot->env->body)
            read_own_event(bot, &events[i], stood);
    }
}

static void read_body(gs_bot *bot)
{
    bot->body = gs_sim_body(bot->sim, bot->env->body);
    const gs_body_state *body = &bot->body;
    bot->up = gs_unit_or(gs_negate(body->gravity), body->up);
    const uint32_t frame = gs_frame_of(bot->env, body->ground);
    bot->own = body->velocity;
    if (frame != GS_NONE && frame == bot->footprint.frame)
        bot->own = gs_scale(gs_sub(body->position, gs_site_now(bot->sim, bot->footprint)),
                            1 / bot->env->dt);
    bot->footprint = gs_site_at(bot->sim, frame, body->position);
    if (gs_bot_stands(bot)) {
        bot->aloft = 0;
        bot->outcome.left = body->position;
        bot->outcome.left_ground = body->ground;
    }
}

static void measure_miss(gs_bot *bot)
{
    const gs_vec3 position = bot->body.position;
    const gs_miss_target *miss_target = &bot->miss_target;
    const double miss = miss_target->item == GS_NONE
                            ? gs_distance(position, gs_site_now(bot->sim, miss_target->site))
                            : gs_max(gs_sim_gap(bot->sim, miss_target->item, position, 0).gap, 0);
    if (miss < bot->outcome.miss) {
        bot->outcome.miss = miss;
        bot->outcome.nearest = position;
    }
}

void gs_bot_begin(gs_bot *bot)
{
    bot->outcome = (gs_outcome){.miss = GS_FOREVER, .left_ground = GS_NONE};
    bot->ended = bot->launch.given = false;
    bot->aloft = 0;
    bot->footprint.frame = GS_NONE;
    read_body(bot);
    bot->outcome.left = bot->body.position;
    if (gs_bot_stands(bot))
        bot->own = GS_ZERO;
    bot->boosted = !gs_bot_stands(bot);
    if (bot->miss_target.given)
        measure_miss(bot);
    if (gs_sim_tick(bot->sim) == 0)
        read_events(bot, bot->env->origin, true);
    bot->outcome.boosts = bot->boosted;
}

/* It is past all that is finite, nothing pulls it back, and no plane lies ahead. */
static bool has_escaped(const gs_bot *bot)
{
    const gs_body_state *body = &bot->body;
    const gs_box box = gs_box_grow(bot->env->bounds, bot->env->stride);
    const gs_vec3 outward =
        gs_sub(body->position, gs_min_each(gs_max_each(body->position, box.min), box.max));
    const gs_vec3 way = gs_is_zero(body->gravity) ? body->velocity : body->gravity;
    if (gs_dot(outward, body->velocity) <= 0 || gs_dot(outward, way) <= 0)
        return false;
    const gs_ray ahead = {body->position, gs_scale(gs_unit_or(way, GS_UP), 1e7)};
    return !gs_sim_cast(bot->sim, &ahead, GS_AMONG_SOLIDS | GS_AMONG_ZONES | GS_AMONG_GOALS).found;
}

static void watch_flight(gs_bot *bot)
{
    const double seconds = (double)++bot->aloft * bot->env->dt;
    bot->outcome.fell |= seconds > MOMENT;
    const bool outside = gs_box_distance(bot->env->bounds, bot->body.position) > 0;
    if (outside && has_escaped(bot))
        gs_bot_end(bot, GS_END_ESCAPES, bot->outcome.left_ground);
    else if (seconds > LONGEST_FLIGHT)
        gs_bot_end(bot, GS_END_ADRIFT, GS_NONE);
}

static bool give_controls(gs_bot *bot, gs_vec3 way, unsigned buttons, gs_error *error)
{
    const uint32_t body = bot->env->body;
    if (bot->input_log)
        return gs_input_log_steer(bot->input_log, bot->sim, body, way, buttons, error);
    if (buttons) {
        gs_input_def input = gs_default_input();
        input.jump = buttons & GS_BUTTON_JUMP;
        input.release = buttons & GS_BUTTON_RELEASE;
        input.use = buttons & GS_BUTTON_USE;
        if (!gs_sim_input(bot->sim, body, &input, error))
            return false;
    }
    gs_trial_steer(bot->sim, body, way);
    return true;
}

bool gs_bot_tick(gs_bot *bot, gs_vec3 way, unsigned buttons)
{
    if (bot->ended)
        return false;
    gs_error error;
    bot->ticks++;
    if (!give_controls(bot, way, buttons, &error) || !gs_sim_step(bot->sim, &error)) {
        if (error.status == GS_NO_MEMORY)
            bot->error = error;
        gs_bot_end(bot, GS_END_ADRIFT, GS_NONE);
        return false;
    }
    const bool stood = gs_bot_stands(bot);
    read_body(bot);
    if (bot->miss_target.given && !bot->outcome.moved)
        measure_miss(bot);
    bot->boosted = false;
    read_events(bot, bot->sim, stood);
    bot->outcome.boosts += bot->boosted;
    if (bot->launch.given && !bot->ended && !gs_sim_launched(bot->sim, bot->env->body))
        end_launch(bot);
    if (!gs_bot_stands(bot))
        watch_flight(bot);
    return !bot->ended;
}
