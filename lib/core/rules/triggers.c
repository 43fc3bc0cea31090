#include "core/rules/triggers.h"

#include "base/sort.h"
#include "core/physics/place.h"
#include "core/rules/actions.h"
#include "core/schema/rules.h"
#include "core/state/disturb.h"
#include "core/state/log.h"
#include "core/state/progress.h"

#include <stdio.h>
#include <string.h>

/* The kind of an event that has been taken back, until the stage ends. */
#define UNDONE GS_EVENT_KINDS

/* As a share of a tick. */
#define SHORTEST_WAY 1e-3

enum { LEAST_FIRINGS = 1000, FIRINGS_A_THING = 8, MOST_NAMED = 8 };

/* One crossing or timed event, and what follows from it. All that happens at one moment. */
typedef struct {
    gs_sim *sim;
    double time;
    size_t next, end; /* the tick's events that are still to be judged */
    uint32_t body;    /* whose crossing it is, and where; only that body's place is known */
    gs_vec3 position;
} chain;

static bool is_crossing(const gs_event *event)
{
    return (event->kind == GS_EVENT_ENTER || event->kind == GS_EVENT_LEAVE) &&
           event->other_role == GS_ZONE;
}

static bool is_ruled_crossing(const gs_sim *sim, const gs_event *event)
{
    return is_crossing(event) && gs_sim_rules(sim, event->other);
}

static bool queue_crossing(gs_sim *sim, const gs_event *event)
{
    return !is_ruled_crossing(sim, event) ||
           GS_PUSH(sim->firings, (gs_firing){event->other, event->body,
                                             event->kind == GS_EVENT_LEAVE, event->position});
}

static uint64_t key_of(uint32_t body, size_t event)
{
    return (uint64_t)body << 32 | event;
}

static bool is_less(const void *a, const void *b)
{
    return *(const uint64_t *)a < *(const uint64_t *)b;
}

static bool index_by_body(gs_sim *sim)
{
    sim->by_body.count = 0;
    for (size_t i = sim->judged; i < sim->events.count; i++)
        if (!GS_PUSH(sim->by_body, key_of(sim->events.items[i].body, i)))
            return false;
    gs_sort(sim->by_body.items, sim->by_body.count, sizeof(uint64_t), is_less);
    return true;
}

/* A body's first event from `*index` on that is still to be judged, or NULL. Moves `*index` past
 * it. */
static gs_event *next_of_body(const chain *now, uint32_t body, size_t *index)
{
    if (*index >= now->end)
        return NULL;
    const uint64_t *keys = now->sim->by_body.items;
    const size_t count = now->sim->by_body.count;
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (keys[middle] < key_of(body, *index))
            low = middle + 1;
        else
            high = middle;
    }
    if (low == count || keys[low] >> 32 != body)
        return NULL;
    *index = (uint32_t)keys[low];
    return &now->sim->events.items[(*index)++];
}

/* Puts a body into the zone of a crossing, or out of it, whichever it is not. So a run of crossings
 * can be undone in any order. */
static void undo_crossing(gs_worker *worker, gs_actor actor, const gs_event *event)
{
    const uint32_t zone = gs_scene_slot(worker->scene, event->other);
    const gs_id_view held = gs_actor_zones(worker, actor);
    size_t count = 0;
    for (size_t i = 0; i < held.count; i++)
        if (held.ids[i] != zone)
            worker->ids[count++] = held.ids[i];
    if (count == held.count && zone != GS_NONE && gs_scene_present(worker->scene, zone))
        worker->ids[count++] = zone;
    gs_ids_sort(worker->ids, count);
    gs_actor_set_zones(worker, actor, (gs_id_view){worker->ids, count});
}

/* The body's next event that can still be taken back. What it did to other bodies stands. */
static gs_event *next_later(const chain *now, uint32_t body, size_t *index)
{
    for (gs_event *event; (event = next_of_body(now, body, index));)
        if (event->time > now->time && event->other_role != GS_BODY && event->kind != UNDONE)
            return event;
    return NULL;
}

static bool is_stop(const gs_event *event)
{
    return event->kind == GS_EVENT_CONTACT || event->kind == GS_EVENT_GOAL;
}

/* A body never met what lay farther along its path. It gets back the velocity of its way to the
 * first thing that stopped it; where that way is unknown or too short, what the contacts took. */
static void undo_rest_of_tick(const chain *now, gs_actor actor)
{
    gs_worker *worker = now->sim->workers;
    gs_body *body = actor.state;
    gs_event stop = {.time = GS_FOREVER};
    size_t index = now->next;
    for (gs_event *event; (event = next_later(now, actor.model->id, &index));) {
        if (is_stop(event) && event->time < stop.time)
            stop = *event;
        if (is_crossing(event))
            undo_crossing(worker, actor, event);
        if (event->kind == GS_EVENT_CONTACT)
            body->velocity =
                gs_add_scaled(body->velocity, event->normal, -event->impulse / actor.model->mass);
        if (event->kind == GS_EVENT_LAND || event->kind == GS_EVENT_GOAL)
            body->footing = GS_AIRBORNE;
        event->kind = UNDONE;
    }
    const double seconds = stop.time - now->time;
    if (actor.model->id == now->body && seconds < GS_FOREVER && seconds > SHORTEST_WAY * worker->dt)
        body->velocity = gs_scale(gs_sub(stop.position, now->position), 1 / seconds);
}

/* The first thing on the rest of a body's path; NULL if there is none, or it hits a body. */
static const gs_event *next_on_path(const chain *now, uint32_t body)
{
    const gs_event *first = NULL;
    size_t index = now->next;
    for (const gs_event *event; (event = next_of_body(now, body, &index));) {
        if (event->time > now->time && event->other_role == GS_BODY)
            return NULL;
        if (!first && event->time > now->time && (is_stop(event) || is_crossing(event)))
            first = event;
    }
    return first;
}

/* A body that an action sends elsewhere does not meet what lay ahead. One that keeps its place then
 * ends the tick halfway there, well off the edge of the zone that it has just crossed. */
static void leave_path(const chain *now, const gs_action_def *action, const gs_cause *cause)
{
    const gs_actor actor = gs_sim_actor(now->sim, cause->body);
    if (gs_given(action->teleport.x) || action->respawn) {
        undo_rest_of_tick(now, actor);
        return;
    }
    const bool turns =
        gs_given(action->velocity.x) || gs_given(action->impulse.x) || action->launch.given;
    const gs_event *ahead =
        turns && actor.model->id == now->body ? next_on_path(now, now->body) : NULL;
    if (!ahead)
        return;
    const gs_vec3 halfway = gs_lerp(now->position, ahead->position, 0.5);
    undo_rest_of_tick(now, actor);
    gs_put_back(now->sim->workers, actor, halfway);
}

/* A body goes on from where it met a door, if that was opened earlier in the tick. */
static void pass_open_door(const chain *now, const gs_event *event)
{
    gs_sim *sim = now->sim;
    if (event->kind != GS_EVENT_CONTACT || event->other_role != GS_OBSTACLE ||
        gs_sim_item(sim, event->other).enabled)
        return;
    const chain before = {sim, nextafter(now->time, 0), now->next - 1, now->end, GS_NONE};
    if (!next_on_path(&before, event->body))
        return;
    const gs_actor actor = gs_sim_actor(sim, gs_body_slot(sim, event->body));
    undo_rest_of_tick(&before, actor);
    gs_put_back(sim->workers, actor, event->position);
}

/* The body's next crossing of a zone in this tick, or NULL. */
static gs_event *next_crossing(const chain *now, uint32_t body, uint32_t zone)
{
    size_t index = now->next;
    for (gs_event *event; (event = next_of_body(now, body, &index));)
        if (event->other == zone && is_crossing(event))
            return event;
    return NULL;
}

static bool is_queued(const gs_sim *sim, size_t first, uint32_t body, uint32_t zone)
{
    for (const gs_firing *firing = sim->firings.items + first;
         firing < sim->firings.items + sim->firings.count; firing++)
        if (firing->body == body && firing->zone == zone && !firing->leaving)
            return true;
    return false;
}

/* A counter that has just gone up. */
typedef struct {
    const char *name;
    uint32_t value;
    size_t waiting; /* the first of the firings that have yet to be done */
} gain;

/* For a body that is in the zone. */
static bool queue_if_unlocked(gs_sim *sim, const gain *gained, uint32_t body, uint32_t zone)
{
    const gs_rules_def *rules = gs_sim_rules(sim, zone);
    bool reached = false;
    for (size_t i = 0; rules && i < rules->needs.count; i++)
        reached |= ceil(rules->needs.items[i].value) == gained->value &&
                   strcmp(rules->needs.items[i].name.text, gained->name) == 0;
    if (!reached || !gs_sim_would_fire(sim, zone, body, false) ||
        (gained->waiting < sim->firings.count && is_queued(sim, gained->waiting, body, zone)))
        return true;
    const gs_vec3 position = gs_sim_row(sim, gs_body_slot(sim, body))->state.position;
    return GS_PUSH(sim->firings, (gs_firing){zone, body, false, position});
}

/* A zone whose needs are met acts on the bodies that are in it already. Their lists of zones are
 * those of the tick's end, so the crossings still to come tell where they are now. */
static bool queue_unlocked(const chain *now, const char *counter, size_t waiting)
{
    gs_sim *sim = now->sim;
    const gain gained = {
        counter, gs_sim_counter(sim, gs_scene_find(&sim->scene, GS_COUNTER, counter)), waiting};
    if (!gs_rule_digest_awaits(&sim->world->level.rules, counter, gained.value) &&
        !gs_rule_digest_awaits(&sim->scene.rules, counter, gained.value))
        return true;
    bool done = true;
    for (size_t i = 0; done && i < sim->roster.all.count; i++) {
        const gs_actor actor = gs_sim_actor(sim, sim->roster.all.items[i]);
        const gs_id_view zones = gs_actor_zones(sim->workers, actor);
        for (size_t k = 0; done && k < zones.count; k++) {
            const gs_item *zone = gs_scene_item(&sim->scene, zones.ids[k]);
            if (zone->zone->rules && zone->zone->rules->needs.count > 0 &&
                !next_crossing(now, actor.model->id, zone->id))
                done = queue_if_unlocked(sim, &gained, actor.model->id, zone->id);
        }
    }
    for (size_t i = now->next; done && i < now->end; i++) {
        const gs_event *event = &sim->events.items[i];
        if (event->kind == GS_EVENT_LEAVE && next_crossing(now, event->body, event->other) == event)
            done = queue_if_unlocked(sim, &gained, event->body, event->other);
    }
    return done;
}

/* For the `leave` of a zone that has been switched off, which the body was to cross later on. */
static void undo_later_crossings(const chain *now, gs_event *leave)
{
    gs_event *later = next_crossing(now, leave->body, leave->other);
    if (!later || later->time <= now->time)
        return;
    if (later->kind == GS_EVENT_ENTER)
        leave->kind = UNDONE;
    for (; later; later = next_crossing(now, leave->body, leave->other))
        later->kind = UNDONE;
}

/* Takes in what an action has logged, as of the chain's moment, and queues its crossings. */
static bool take_outcome(const chain *now, size_t first)
{
    gs_sim *sim = now->sim;
    gs_sim_collect_events(sim);
    for (size_t i = first; i < sim->events.count; i++)
        sim->events.items[i].time = now->time;
    gs_log_sort(sim, first);
    for (size_t i = first; i < sim->events.count; i++) {
        gs_event *event = &sim->events.items[i];
        if (event->kind == GS_EVENT_LEAVE && !gs_sim_item(sim, event->other).enabled)
            undo_later_crossings(now, event);
        if (!queue_crossing(sim, event))
            return false;
    }
    return true;
}

/* Done at once after a switch, since a zone may have come or gone round a body. Balls that rested
 * on a launched one are updated at the end of the stage, so that many launches take one pass. */
static void catch_up(gs_sim *sim)
{
    gs_sim_collect_events(sim);
    gs_bodies_catch_up(sim);
    gs_sim_collect_events(sim);
}

/* `waiting` is as in a gain. False when memory runs out. */
static bool act(const chain *now, const gs_action_def *action, gs_cause *cause, size_t waiting)
{
    gs_sim *sim = now->sim;
    if (cause->body != GS_NONE)
        leave_path(now, action, cause);
    const size_t first = sim->events.count;
    if (!gs_act(sim, action, cause))
        return false;
    if (action->enable.text || action->disable.text)
        catch_up(sim);
    return take_outcome(now, first) &&
           (!action->collect.text || queue_unlocked(now, action->collect.text, waiting));
}

static bool fire(const chain *now, size_t nth)
{
    gs_sim *sim = now->sim;
    const gs_firing firing = sim->firings.items[nth];
    if (!gs_sim_would_fire(sim, firing.zone, firing.body, firing.leaving)) {
        sim->firings.items[nth].zone = GS_NONE;
        return true;
    }
    const gs_rules_def *rules = gs_sim_rules(sim, firing.zone);
    gs_cause cause = {gs_body_slot(sim, firing.body), gs_scene_slot(&sim->scene, firing.zone),
                      now->time, firing.position};
    const unsigned spent =
        gs_zone_spent(sim, cause.zone) | (firing.leaving ? GS_SPENT_LEAVE : GS_SPENT_ENTER);
    bool done = !rules->once || gs_zone_set_spent(sim, cause.zone, spent);
    const gs_action_def *actions = firing.leaving ? rules->on_leave.items : rules->on_enter.items;
    const size_t count = firing.leaving ? rules->on_leave.count : rules->on_enter.count;
    for (size_t i = 0; done && i < count; i++)
        done = act(now, &actions[i], &cause, nth + 1);
    return done;
}

/* Names the zones that acted in the later half of the chain, which are those of the cycle.
 */
static bool fail_endless(const chain *now, size_t fired, gs_error *error)
{
    const gs_sim *sim = now->sim;
    uint32_t zones[MOST_NAMED + 1];
    size_t count = 0;
    for (size_t i = fired / 2; i < fired && count <= MOST_NAMED; i++) {
        const uint32_t zone = sim->firings.items[i].zone;
        if (zone != GS_NONE && !gs_sorted_ids_have(zones, count, zone)) {
            zones[count++] = zone;
            gs_ids_sort(zones, count);
        }
    }
    char names[MOST_NAMED * 80] = "";
    for (size_t i = 0, used = 0; i < count && i < MOST_NAMED; i++, used = strlen(names))
        snprintf(names + used, sizeof names - used, "%s'%.70s'", i > 0 ? ", " : "",
                 gs_sim_name(sim, GS_ZONE, zones[i]));
    return gs_fail(error, gs_sim_item(sim, count > 0 ? zones[0] : GS_NONE).place,
                   "at %g s rules set one another off for ever, in the zones %s%s", now->time,
                   names, count > MOST_NAMED ? " and more" : "");
}

/* Does the queued firings, and those that they queue. A chain that ends visits each zone and body
 * but a few times. */
static bool follow(const chain *now, gs_error *error)
{
    gs_sim *sim = now->sim;
    const size_t things = sim->scene.slots + (size_t)gs_body_slots(sim);
    for (size_t i = 0; i < sim->firings.count; i++) {
        if (i == LEAST_FIRINGS + FIRINGS_A_THING * things)
            return fail_endless(now, i, error);
        if (!fire(now, i))
            return gs_fail_memory(error);
    }
    return true;
}

static void drop_undone(gs_sim *sim)
{
    size_t kept = sim->judged;
    gs_log_sort(sim, kept);
    for (size_t i = kept; i < sim->events.count; i++) {
        sim->events.items[kept] = sim->events.items[i];
        sim->events.items[kept].order = kept;
        kept += sim->events.items[i].kind != UNDONE;
    }
    sim->events.count = sim->judged = kept;
}

bool gs_trigger_crossings(gs_sim *sim, gs_error *error)
{
    gs_sim_collect_events(sim);
    size_t first = sim->judged;
    while (first < sim->events.count && !is_ruled_crossing(sim, &sim->events.items[first]))
        first++;
    if (first == sim->events.count) {
        sim->judged = first;
        return true;
    }
    gs_log_sort(sim, sim->judged);
    bool done = index_by_body(sim) || gs_fail_memory(error);
    for (chain now = {sim, 0, sim->judged, sim->events.count}; done && now.next < now.end;) {
        const gs_event *event = &sim->events.items[now.next++];
        now.time = event->time;
        now.body = event->body;
        now.position = event->position;
        pass_open_door(&now, event);
        sim->firings.count = 0;
        done = (queue_crossing(sim, event) || gs_fail_memory(error)) && follow(&now, error);
    }
    catch_up(sim);
    drop_undone(sim);
    return done;
}

bool gs_trigger_event(gs_sim *sim, const gs_event_def *event, uint32_t body, gs_error *error)
{
    const chain now = {sim, sim->scene.time, .body = GS_NONE};
    const gs_action_def own = gs_event_own_action(event);
    gs_cause cause = {body, GS_NONE, now.time,
                      body == GS_NONE ? GS_ZERO : gs_sim_row(sim, body)->state.position};
    gs_sim_collect_events(sim);
    sim->firings.count = 0;
    bool done = act(&now, &own, &cause, 0);
    for (size_t i = 0; done && i < event->actions.count; i++)
        done = act(&now, &event->actions.items[i], &cause, 0);
    done = (done || gs_fail_memory(error)) && follow(&now, error);
    sim->judged = sim->events.count;
    return done;
}
