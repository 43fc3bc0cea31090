#include "core/script/script.h"

#include "core/rules/rule_names.h"
#include "core/script/autopilot.h"
#include "core/state/log.h"

#include <string.h>

#define PLACES                                                                                     \
    (GS_SOLID_ROLES | GS_ROLE(GS_ZONE) | GS_ROLE(GS_GOAL) | GS_ROLE(GS_BODY) | GS_ROLE(GS_GROUP) | \
     GS_ROLE(GS_TELEPORTER))

#define STANDING 0.001 /* as a share of its speed */

/* How many waits in a row can have their events ahead of time. */
enum { WAITS_AHEAD = 32 };

/* In the run if there is one. */
static bool resolve(const gs_world *world, const gs_sim *sim, unsigned roles, gs_name name,
                    gs_target *target, gs_error *error)
{
    return sim ? gs_resolve_slot(sim, roles, name, target, error)
               : gs_level_resolve(&world->level, roles, name, target, error);
}

static bool check_place(const gs_world *world, const gs_sim *sim, gs_name name, const char *own,
                        gs_error *error)
{
    gs_target target;
    if (!resolve(world, sim, PLACES, name, &target, error))
        return false;
    if (target.role == GS_BODY && strcmp(name.text, own) == 0)
        return gs_fail(error, name.place, "'%s' cannot go to itself", own);
    return target.role != GS_ATTRACTOR ||
           gs_item_in(sim ? gs_scene_item(&sim->scene, target.index)
                          : &world->level.items.items[target.index],
                      GS_LAYER_SOLIDS) ||
           gs_fail(error, name.place, "'%s' is not solid, so nothing can stand on it", name.text);
}

static bool check_steps(const gs_world *world, const gs_sim *sim, const gs_body_def *def,
                        gs_error *error)
{
    bool valid = true;
    gs_target target;
    for (size_t i = 0; valid && i < def->character.script.count; i++) {
        const gs_step_def *step = &def->character.script.items[i];
        const gs_wait_def *wait = &step->wait_for;
        if (step->go_to.text)
            valid = check_place(world, sim, step->go_to, def->name, error);
        const gs_name names[] = {wait->with, wait->body};
        const unsigned roles[] = {gs_event_parties(wait->event), GS_ROLE(GS_BODY)};
        for (size_t k = 0; valid && wait->given && k < GS_COUNT_OF(names); k++)
            valid = !names[k].text ||
                    (roles[k] & GS_ROLE(GS_BODY) && strcmp(names[k].text, def->name) == 0) ||
                    resolve(world, sim, roles[k], names[k], &target, error);
    }
    return valid;
}

bool gs_scripts_finish(const gs_world *world, gs_error *error)
{
    for (size_t body = 0; body < world->bodies.count; body++) {
        const gs_body_source *source = &world->bodies.items[body];
        if (!source->script || source->script->steps.count == 0)
            continue;
        const gs_body_def def = gs_body_source_def(source);
        if (!check_steps(world, NULL, &def, error))
            return false;
    }
    return true;
}

bool gs_script_check_added(const gs_sim *sim, const gs_body_def *def, gs_error *error)
{
    return check_steps(sim->world, sim, def, error);
}

static bool goes(const gs_step_def *step)
{
    return step->go_to.text || gs_given(step->point.x);
}

static void fail_step(gs_autopilot *pilot, gs_step_problem problem)
{
    pilot->status = GS_SCRIPT_FAILED;
    pilot->problem = problem;
    pilot->until = 0;
}

/* A point in a zone that would move the player stands for that zone. */
static void find_target(gs_sim *sim, uint32_t body, const gs_step_def *step)
{
    gs_autopilot *pilot = gs_autopilot_of(sim, body);
    gs_target target;
    if (!step->go_to.text) {
        const gs_traveller who = gs_traveller_of(sim, body);
        pilot->agent.sought = gs_item_party(&sim->scene, gs_moving_zone_at(sim, &who, step->point));
    } else if (gs_sim_resolve(sim, PLACES, step->go_to, &target, NULL)) {
        pilot->agent.sought = (gs_party){target.role, target.index};
    } else {
        fail_step(pilot, GS_PROBLEM_GONE);
    }
}

/* A leap that it is in goes on to its landing. */
static void begin_step(gs_sim *sim, uint32_t body)
{
    gs_autopilot *pilot = gs_autopilot_of(sim, body);
    const gs_step_def *step = gs_step_at(sim, body, pilot->step);
    *pilot = (gs_autopilot){pilot->agent,
                            .began = gs_sim_tick(sim),
                            .step = pilot->step,
                            .heard = pilot->heard,
                            .status = step ? GS_SCRIPT_RUNNING : GS_SCRIPT_FINISHED,
                            .culprit = GS_NOBODY,
                            .pace = pilot->pace,
                            .stalled = -1,
                            .level = pilot->level,
                            .via = GS_NONE};
    pilot->agent.sought = GS_NOBODY;
    pilot->agent.strayed = true;
    if (step && goes(step))
        find_target(sim, body, step);
}

bool gs_script_make(gs_sim *sim, uint32_t body)
{
    const gs_ref piece = gs_block_alloc(&sim->block, sizeof(gs_autopilot));
    if (!piece)
        return false;
    gs_sim_row(sim, body)->model.agent = piece;
    gs_autopilot_of(sim, body)->agent.planned = -1;
    begin_step(sim, body);
    return true;
}

void gs_script_abandon(gs_sim *sim, uint32_t body)
{
    gs_autopilot_stop(sim, body);
    gs_autopilot_of(sim, body)->status = GS_SCRIPT_NONE;
}

bool gs_script_plays(const gs_sim *sim, uint32_t body)
{
    return gs_sim_row(sim, body)->model.scripted &&
           gs_autopilot_of(sim, body)->status != GS_SCRIPT_NONE && !sim->scope.frozen &&
           !(sim->scope.without_inputs && sim->scope.subject == body);
}

static bool has_target(const gs_sim *sim, gs_party target)
{
    return target.role == GS_BODY
               ? gs_body_slot(sim, target.id) != GS_NONE
               : target.role > GS_GOAL || gs_scene_slot(&sim->scene, target.id) != GS_NONE;
}

/* A jump is pressed once it can be made, so that none is left in the buffer. From the ground it is
 * a standing one, which comes down in the same place at any `speed`. */
static void press_button(gs_sim *sim, uint32_t body, const gs_step_def *step)
{
    gs_autopilot *pilot = gs_autopilot_of(sim, body);
    const gs_actor actor = gs_sim_walker(sim, body);
    gs_character *character = actor.character;
    const bool is_down = gs_is_standing(actor.state);
    if (step->use)
        gs_sim_controls(sim, actor.model)->use = pilot->pressed = is_down;
    else if (character->gait.jump_height == 0)
        fail_step(pilot, GS_PROBLEM_CANNOT_JUMP);
    else
        character->jump |=
            is_down ? gs_length(character->stride) <= STANDING * character->gait.speed
                    : character->jumping && character->air_jumps_made < character->gait.air_jumps;
}

static void take_step(gs_sim *sim, uint32_t body)
{
    gs_autopilot *pilot = gs_autopilot_of(sim, body);
    const gs_step_def *step = gs_step_at(sim, body, pilot->step);
    if ((step->jump || step->use) && pilot->agent.leap == GS_LEAP_IDLE)
        press_button(sim, body, step);
    else if (goes(step) && !has_target(sim, pilot->agent.sought))
        fail_step(pilot, GS_PROBLEM_GONE);
    else if (goes(step))
        gs_autopilot_decide(sim, body);
}

bool gs_scripts_act(gs_sim *sim, gs_error *error)
{
    for (size_t i = 0; i < sim->roster.scripted.count; i++) {
        const uint32_t body = sim->roster.scripted.items[i];
        if (!gs_script_plays(sim, body))
            continue;
        /* In a dry run they only carry out what has been decided. */
        if (gs_autopilot_of(sim, body)->status == GS_SCRIPT_RUNNING && !sim->scope.is_dry_run) {
            if (!gs_agents_open(sim, error))
                return false;
            take_step(sim, body);
            if (sim->agents->cache.out_of_memory || sim->workers->out_of_memory)
                return gs_fail_memory(error);
        }
        gs_autopilot_steer(sim, body);
    }
    return true;
}

static bool is_named(const gs_sim *sim, gs_party party, const char *name)
{
    const uint32_t item =
        party.role == GS_ATTRACTOR ? gs_scene_slot(&sim->scene, party.id) : GS_NONE;
    const uint32_t group = item == GS_NONE ? GS_NONE : gs_scene_item(&sim->scene, item)->group;
    return strcmp(gs_sim_name(sim, party.role, party.id), name) == 0 ||
           (group != GS_NONE && strcmp(gs_sim_name(sim, GS_GROUP, group), name) == 0);
}

/* Whether it may be anyone's, unless a wait names the `body`. */
static bool concerns_all(gs_event_kind kind)
{
    return kind == GS_EVENT_ENABLE || kind == GS_EVENT_DISABLE || kind == GS_EVENT_START ||
           kind == GS_EVENT_ARRIVE || kind == GS_EVENT_UNREACHABLE || kind >= GS_EVENT_NOTICE;
}

static bool is_awaited(const gs_sim *sim, uint32_t body, const gs_wait_def *wait,
                       const gs_event *event)
{
    if ((int)event->kind != wait->event ||
        (wait->with.text &&
         !is_named(sim, (gs_party){event->other_role, event->other}, wait->with.text)))
        return false;
    return wait->body.text
               ? is_named(sim, (gs_party){GS_BODY, event->body}, wait->body.text)
               : event->body == gs_sim_row(sim, body)->model.id || concerns_all(event->kind);
}

/* An earlier landing or rest no longer counts once the player has left that state. */
static bool is_undone(const gs_body *body, const gs_wait_def *wait)
{
    return !wait->body.text && ((wait->event == GS_EVENT_LAND && body->footing.ground == GS_NONE) ||
                                (wait->event == GS_EVENT_REST && !body->footing.resting));
}

/* For the waits in a row from this step, or from the next. Each event serves one of them. */
static void listen(gs_sim *sim, uint32_t body)
{
    gs_autopilot *pilot = gs_autopilot_of(sim, body);
    const bool is_waiting = gs_step_at(sim, body, pilot->step)->wait_for.given;
    const gs_step_def *waits = gs_step_at(sim, body, pilot->step + !is_waiting);
    uint32_t count = 0;
    while (count < WAITS_AHEAD && gs_step_at(sim, body, pilot->step + !is_waiting + count) &&
           waits[count].wait_for.given)
        count++;
    for (size_t i = 0; count > 0 && i < sim->events.count; i++) {
        uint32_t k = 0;
        while (k < count && (pilot->heard >> k & 1 ||
                             !is_awaited(sim, body, &waits[k].wait_for, &sim->events.items[i])))
            k++;
        pilot->heard |= k < count ? 1U << k : 0;
    }
    for (uint32_t k = 0; !is_waiting && k < count; k++)
        if (is_undone(&gs_sim_row(sim, body)->state, &waits[k].wait_for))
            pilot->heard &= ~(1U << k);
}

/* A `start` or a `collect` happens only once, so a wait for one that is past ends at once. */
static bool has_happened_once(const gs_sim *sim, const gs_wait_def *wait)
{
    const gs_scene *scene = &sim->scene;
    if (!wait->with.text || wait->body.text)
        return false;
    if (wait->event == GS_EVENT_START)
        return gs_scene_has_started(scene, gs_find_waiting(scene, wait->with.text));
    const uint32_t zone = gs_scene_find(scene, GS_ZONE, wait->with.text);
    return wait->event == GS_EVENT_COLLECT && zone != GS_NONE && gs_is_collected(sim, zone);
}

static bool has_logged(const gs_sim *sim, uint32_t body, gs_event_kind kind)
{
    for (size_t i = 0; i < sim->events.count; i++)
        if (sim->events.items[i].kind == kind &&
            sim->events.items[i].body == gs_sim_row(sim, body)->model.id)
            return true;
    return false;
}

static bool is_done(gs_sim *sim, uint32_t body, const gs_step_def *step)
{
    gs_autopilot *pilot = gs_autopilot_of(sim, body);
    const int64_t ticks = gs_sim_tick(sim) - pilot->began;
    if (step->wait_for.given)
        return pilot->heard & 1 || has_happened_once(sim, &step->wait_for);
    if (step->jump)
        return ticks > 0 && has_logged(sim, body, GS_EVENT_JUMP);
    if (step->use && pilot->pressed && !has_logged(sim, body, GS_EVENT_TELEPORT))
        fail_step(pilot, GS_PROBLEM_NOTHING_AT_HAND);
    if (step->use)
        return pilot->pressed && pilot->status == GS_SCRIPT_RUNNING;
    if (goes(step) && ticks == 0)
        pilot->reached |= gs_autopilot_has_arrived(sim, body);
    return goes(step) ? pilot->reached : ticks >= gs_ticks_of(sim, step->wait);
}

static void advance(gs_sim *sim, uint32_t body)
{
    gs_autopilot *pilot = gs_autopilot_of(sim, body);
    listen(sim, body);
    while (pilot->status == GS_SCRIPT_RUNNING) {
        const gs_step_def *step = gs_step_at(sim, body, pilot->step);
        if (!is_done(sim, body, step))
            return;
        pilot->heard >>= step->wait_for.given;
        pilot->step++;
        begin_step(sim, body);
    }
}

bool gs_scripts_advance(gs_sim *sim, gs_error *error)
{
    (void)error;
    for (size_t i = 0; i < sim->roster.scripted.count; i++) {
        const uint32_t body = sim->roster.scripted.items[i];
        if (!gs_script_plays(sim, body))
            continue;
        gs_sim_collect_events(sim);
        gs_autopilot_read_events(sim, body);
        if (gs_autopilot_of(sim, body)->status == GS_SCRIPT_RUNNING && !sim->scope.is_dry_run)
            advance(sim, body);
    }
    return true;
}
