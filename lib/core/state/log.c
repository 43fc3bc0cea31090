#include "core/state/log.h"

#include "base/sort.h"
#include "base/words.h"

#include <string.h>

void gs_log_open(gs_sim *sim)
{
    gs_block_array *pending = &gs_state(sim)->pending_events;
    const gs_event *events = gs_block_at(&sim->block, pending->items);
    sim->events.count = sim->judged = 0;
    for (size_t i = 0; i < pending->count; i++)
        if (gs_body_slot(sim, events[i].body) != GS_NONE)
            gs_push_event(sim->workers, events[i]);
    gs_block_release_array(&sim->block, pending, sizeof(gs_event));
}

/* Out of line, since most ticks have none. */
__attribute__((noinline)) static void take_events(gs_sim *sim, gs_worker *worker)
{
    for (size_t i = 0; i < worker->events.count; i++) {
        worker->events.items[i].order = sim->events.count;
        worker->out_of_memory |= !GS_PUSH(sim->events, worker->events.items[i]);
    }
    worker->events.count = 0;
}

void gs_sim_collect_events(gs_sim *sim)
{
    for (gs_worker *worker = sim->workers; worker < sim->workers + sim->threads; worker++)
        if (worker->events.count > 0)
            take_events(sim, worker);
}

static bool is_earlier(const void *left, const void *right)
{
    const gs_event *a = left;
    const gs_event *b = right;
    if (a->time != b->time)
        return a->time < b->time;
    return a->body != b->body ? a->body < b->body : a->order < b->order;
}

void gs_log_sort(gs_sim *sim, size_t first)
{
    if (sim->events.count > first + 1)
        gs_sort(sim->events.items + first, sim->events.count - first, sizeof(gs_event), is_earlier);
}

static bool is_of_older_body(const void *left, const void *right)
{
    return ((const gs_zone_change *)left)->body < ((const gs_zone_change *)right)->body;
}

static bool store_zones(gs_sim *sim, const gs_zone_change *change)
{
    const uint32_t body = gs_body_slot(sim, change->body);
    const uint32_t count = gs_sim_row(sim, body)->state.gravity.zones.count;
    const uint32_t *ids = sim->caches.items[body].triggers->new_zones;
    if (change->old.count > 1)
        gs_block_release(&sim->block, change->old.at, change->old.count * sizeof *ids);
    gs_ref at = count == 1 ? ids[0] : 0;
    if (count > 1) {
        at = gs_block_alloc(&sim->block, count * sizeof *ids);
        if (!at)
            return false;
        memcpy(gs_block_at(&sim->block, at), ids, count * sizeof *ids);
    }
    gs_sim_row(sim, body)->state.gravity.zones.at = at;
    return true;
}

static void drop_zone_changes(gs_sim *sim, gs_worker *worker)
{
    for (size_t i = 0; i < worker->zone_changes.count; i++) {
        const uint32_t body = gs_body_slot(sim, worker->zone_changes.items[i].body);
        sim->caches.items[body].triggers->new_zones = NULL;
    }
    worker->zone_changes.count = 0;
    gs_arena_reset(&worker->new_zones);
}

void gs_log_discard(gs_sim *sim)
{
    for (gs_worker *worker = sim->workers; worker < sim->workers + sim->threads; worker++) {
        drop_zone_changes(sim, worker);
        worker->events.count = 0;
        worker->out_of_memory = false;
    }
}

/* In the order of the bodies, so that the block's bytes do not depend on the threads. */
static bool settle(gs_sim *sim)
{
    gs_worker *first = sim->workers;
    bool done = !first->out_of_memory;
    for (const gs_worker *worker = first + 1; worker < first + sim->threads; worker++) {
        done = done && !worker->out_of_memory;
        for (size_t i = 0; done && i < worker->zone_changes.count; i++)
            done = GS_PUSH(first->zone_changes, worker->zone_changes.items[i]);
    }
    if (done && first->zone_changes.count == 0)
        return true;
    gs_sort(first->zone_changes.items, first->zone_changes.count, sizeof(gs_zone_change),
            is_of_older_body);
    for (size_t i = 0; done && i < first->zone_changes.count; i++)
        done = store_zones(sim, &first->zone_changes.items[i]);
    gs_log_discard(sim);
    return done;
}

void gs_log_name_events(gs_sim *sim)
{
    for (size_t i = 0; i < sim->events.count; i++) {
        gs_event *event = &sim->events.items[i];
        event->order = i;
        event->with = gs_sim_name(sim, event->other_role, event->other);
    }
}

bool gs_log_close(gs_sim *sim)
{
    gs_sim_collect_events(sim);
    gs_log_sort(sim, 0);
    gs_log_name_events(sim);
    return settle(sim);
}

bool gs_log_defer(gs_sim *sim)
{
    gs_worker *worker = sim->workers;
    worker->out_of_memory |=
        !gs_block_extend(&sim->block, &gs_state(sim)->pending_events, worker->events.items,
                         worker->events.count, sizeof(gs_event));
    worker->events.count = 0;
    return settle(sim);
}

const gs_event *gs_sim_events(const gs_sim *sim, size_t *count)
{
    *count = sim->events.count;
    return sim->events.items;
}

const char *gs_event_name(gs_event_kind kind)
{
    return (unsigned)kind < GS_EVENT_KINDS ? gs_event_names[kind] : "";
}
