#include "tools/explore/tour.h"

#include "tools/explore/facts.h"
#include "tools/explore/record.h"

#include <stdlib.h>

/* The share of a tour's length that must be saved for a second search to be worth its time. */
#define LEAST_GAIN 0.03

typedef struct {
    gs_vec3 position;
    uint32_t pickup; /* GS_NONE for a stop that keeps its place in the order */
} stop;

typedef GS_ARRAY(stop) tour;

/* Nothing is moved past a door or a switch, nor to another planet: there may be no way back. */
static bool add_stops(const gs_search *search, const gs_archive_cell *cell, tour *stops)
{
    const gs_environment *env = search->shared->env;
    const gs_archive_cell *parent = &search->archive.cells.items[cell->parent];
    const uint64_t *now = search->rule_states.items[cell->rule_state].facts;
    const uint64_t *before = search->rule_states.items[parent->rule_state].facts;
    bool fixed = cell->maneuver.kind == GS_DO_USE ||
                 (cell->ground != parent->ground && env->notes[cell->ground].pulls);
    for (size_t i = 0; now != before && i < env->facts.count; i++) {
        const gs_fact *fact = &env->facts.items[i];
        if (gs_has_fact(now, i) == gs_has_fact(before, i))
            continue;
        if (!gs_is_pickup_fact(fact))
            fixed = true;
        else if (!GS_PUSH(*stops, (stop){gs_world_item(env->world, fact->item).shape->position,
                                         fact->item}))
            return false;
    }
    return !fixed || GS_PUSH(*stops, (stop){cell->position, GS_NONE});
}

static void reverse(stop *first, stop *last)
{
    for (; first < last; first++, last--) {
        const stop kept = *first;
        *first = *last;
        *last = kept;
    }
}

static bool list_stops(const gs_search *search, const gs_transition *last, tour *stops)
{
    const gs_archive_cell *cells = search->archive.cells.items;
    bool room = GS_PUSH(*stops, (stop){last->outcome.position, GS_NONE});
    for (uint32_t at = last->cell; room && at != 0; at = cells[at].parent)
        room = add_stops(search, &cells[at], stops);
    if (!room || !GS_PUSH(*stops, (stop){cells->position, GS_NONE}))
        return false;
    reverse(stops->items, stops->items + stops->count - 1);
    return true;
}

static double distance(const stop *from, const stop *to)
{
    return gs_distance(from->position, to->position);
}

static double length_of(const tour *stops)
{
    double length = 0;
    for (size_t i = 1; i < stops->count; i++)
        length += distance(&stops->items[i - 1], &stops->items[i]);
    return length;
}

/* Reverses each run of pickups that is shorter the other way round. False if none is. */
static bool two_opt(tour *stops, double least_gain)
{
    bool improved = false;
    for (stop *first = stops->items; first < stops->items + stops->count; first++)
        for (stop *last = first; last->pickup != GS_NONE; last++)
            if (distance(first - 1, last) + distance(first, last + 1) + least_gain <
                distance(first - 1, first) + distance(last, last + 1)) {
                reverse(first, last);
                improved = true;
            }
    return improved;
}

/* Leaves `order` empty if there is little to gain. */
static bool choose_order(const gs_search *search, const gs_transition *last, gs_ids *order)
{
    tour stops = {0};
    bool room = list_stops(search, last, &stops);
    const double before = length_of(&stops);
    while (room && two_opt(&stops, 1e-6 * before))
        continue;
    const bool gains = length_of(&stops) < (1 - LEAST_GAIN) * before;
    for (size_t i = 0; room && gains && i < stops.count; i++)
        room = stops.items[i].pickup == GS_NONE || GS_PUSH(*order, stops.items[i].pickup);
    free(stops.items);
    return room;
}

/* It may play as long as the first search did. Its ticks, like a recording's, are not counted. */
static bool follow_order(const gs_search *first, gs_id_view order, gs_witness *witness,
                         gs_arena *arena, gs_error *error)
{
    gs_search_context shared = *first->shared;
    const gs_search_scope scope = {GS_NONE, shared.env->notes[witness->item].target, order,
                                   2 * shared.ticks};
    gs_search *search = gs_search_new(&shared, scope, error);
    gs_witness other = {GS_WITNESS_ENDING, witness->item};
    bool done = search && gs_search_run(search, error);
    if (done && search->hits[scope.sought].cell != GS_NONE) {
        other.last = search->hits[scope.sought];
        done = gs_record_witnesses(search, &other, 1, arena, error);
    }
    if (other.play && other.play->time < witness->play->time) {
        witness->play = other.play;
        witness->outcome = other.outcome;
    }
    gs_search_free(search);
    return done;
}

bool gs_shorten_tour(const gs_search *search, gs_witness *witness, gs_arena *arena, gs_error *error)
{
    gs_ids order = {0};
    const bool done =
        (choose_order(search, &witness->last, &order) || gs_fail_memory(error)) &&
        (order.count == 0 ||
         follow_order(search, (gs_id_view){order.items, order.count}, witness, arena, error));
    free(order.items);
    return done;
}
