#include "tools/expect/expect.h"

#include "base/sort.h"
#include "base/table.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* What one row showed. Its text lasts as long as the world. */
typedef struct {
    double time;
    const char *body; /* or "" */
    double value;     /* of the column or the measure, or a distance, or a speed */
    const char *text; /* of the column, or the name of the ground */
    gs_vec3 position;
    double miss;     /* how far it is from holding; 0 or less if it holds */
    gs_moment worst; /* of a measure */
} observation;

typedef struct {
    gs_assertion assertion;
    int64_t first_tick, last_tick; /* outside these, no row can matter */
    uint32_t next;                 /* in its chain, or GS_NONE */
    size_t rows;
    observation first_miss, worst, best, first;
    observation outside_span; /* an event outside the span; its `body` is NULL if there was none */
} tally;

typedef struct {
    int64_t tick;
    uint32_t tally;
} span_start;

struct gs_checker {
    const gs_world *world;
    gs_ids bodies; /* all of them */

    /* Tallies by their first ticks, of which `begun` have come; and those not yet past their last.
     */
    GS_ARRAY(span_start) schedule;
    size_t begun;
    gs_ids due;

    /* The first of each chain of tallies. A row goes down its body's, its shot's and the general
     * one, so that an expectation for each of a crowd does not see the rows of all. The general
     * one has only those that are due. */
    gs_table by_body, by_shot;
    uint32_t general;

    size_t count;
    tally tallies[];
};

/* How far a value is outside its bounds. It allows for rounding, so that a gravity of 9.81 is at
 * most 9.81. */
static double beyond(double value, double min, double max)
{
    if (isnan(value))
        return GS_FOREVER;
    const double below = gs_given(min) ? min - value - gs_slop(fabs(min)) : -GS_FOREVER;
    const double above = gs_given(max) ? value - max - gs_slop(fabs(max)) : -GS_FOREVER;
    return gs_max(below, above);
}

static bool in_group(const gs_world *world, uint32_t item, uint32_t group)
{
    return gs_world_item(world, item).group == group;
}

static gs_vec3 vector_at(const gs_cell *cells)
{
    return (gs_vec3){cells[0].number, cells[1].number, cells[2].number};
}

/* Negative inside a shape. */
static double distance_to_other(const gs_expectation *def, const gs_sim *sim, gs_vec3 point)
{
    if (!def->other.text && def->kind == GS_EXPECT_NEAR)
        return gs_length(gs_sub(point, def->near_point));
    if (def->other.text && def->target.role == GS_BODY)
        return gs_length(gs_sub(point, gs_sim_body(sim, def->target.index).position));
    const gs_shape *shape =
        def->other.text ? gs_sim_item(sim, def->target.index).shape : &def->region;
    return gs_shape_closest(shape, point, NULL).distance;
}

static void observe_position(const gs_assertion *assertion, const gs_sim *sim, const gs_cell *row,
                             observation *seen)
{
    const gs_expectation *def = assertion->def;
    seen->position = vector_at(row + assertion->value);
    seen->value = distance_to_other(def, sim, seen->position);
    seen->miss = def->kind == GS_EXPECT_NEAR     ? beyond(fabs(seen->value), GS_UNSET, def->within)
                 : def->kind == GS_EXPECT_INSIDE ? beyond(seen->value, GS_UNSET, 0)
                                                 : beyond(seen->value, 0, GS_UNSET);
}

static void observe_ground(const gs_expectation *def, const gs_sim *sim, observation *seen)
{
    const uint32_t id =
        def->body.text ? def->body_id : gs_world_find(gs_sim_world(sim), GS_BODY, seen->body);
    const gs_body_state body = gs_sim_body(sim, id);
    const bool there = def->target.role == GS_GROUP
                           ? in_group(gs_sim_world(sim), body.ground, def->target.index)
                           : body.ground == def->target.index;
    seen->position = body.position;
    seen->value = body.resting ? 0 : gs_length(body.velocity);
    seen->text = gs_world_item_name(gs_sim_world(sim), body.ground);
    seen->miss = !there || (def->kind == GS_EXPECT_RESTING && !body.resting);
}

static void observe_column(const gs_assertion *assertion, const gs_cell *row, observation *seen)
{
    const gs_cell *cell = row + assertion->value;
    if (assertion->def->is.text) {
        seen->text = cell->text;
        seen->miss = strcmp(cell->text, assertion->def->is.text) != 0;
        return;
    }
    seen->value = assertion->is_length ? gs_length(vector_at(cell)) : cell->number;
    seen->miss = beyond(seen->value, assertion->def->min, assertion->def->max);
}

static void record(tally *sum, const observation *seen)
{
    if (sum->rows++ == 0)
        sum->first = sum->first_miss = sum->worst = sum->best = *seen;
    if (seen->miss > 0 && sum->first_miss.miss <= 0)
        sum->first_miss = *seen;
    if (seen->miss > sum->worst.miss)
        sum->worst = *seen;
    if (seen->miss < sum->best.miss)
        sum->best = *seen;
}

static bool has_text(const gs_cell *row, uint32_t column, gs_name wanted)
{
    return !wanted.text || strcmp(row[column].text, wanted.text) == 0;
}

static bool matches_row(const gs_assertion *assertion, const gs_world *world, const gs_cell *row)
{
    const gs_expectation *def = assertion->def;
    return has_text(row, assertion->event, def->event) &&
           has_text(row, assertion->body, def->body) && has_text(row, assertion->shot, def->shot) &&
           (has_text(row, assertion->with, def->with) ||
            (def->with_group != GS_NONE &&
             in_group(world, gs_world_find(world, GS_ATTRACTOR, row[assertion->with].text),
                      def->with_group)));
}

static bool in_span(const gs_expectation *def, const gs_world *world, double time)
{
    if (gs_given(def->time))
        return gs_given(time) &&
               gs_world_tick_at(world, time) == gs_world_tick_at(world, def->time);
    return (!gs_given(def->from) && !gs_given(def->to)) || beyond(time, def->from, def->to) <= 0;
}

static void check_row(tally *sum, const gs_sim *sim, const gs_cell *row)
{
    const gs_assertion *assertion = &sum->assertion;
    const gs_expectation *def = assertion->def;
    if (!matches_row(assertion, gs_sim_world(sim), row))
        return;
    observation seen = {.time = assertion->time == GS_NONE ? gs_sim_time(sim)
                                                           : row[assertion->time].number,
                        .body = assertion->body == GS_NONE ? "" : row[assertion->body].text};
    if (!in_span(def, gs_sim_world(sim), seen.time)) {
        if (!sum->outside_span.body)
            sum->outside_span = seen;
        return;
    }
    if (def->kind == GS_EXPECT_COLUMN)
        observe_column(assertion, row, &seen);
    else if (def->kind == GS_EXPECT_RESTING || def->kind == GS_EXPECT_STANDING)
        observe_ground(def, sim, &seen);
    else if (def->kind != GS_EXPECT_EVENT)
        observe_position(assertion, sim, row, &seen);
    if (assertion->last_only && !assertion->trace->sampled)
        sum->rows = 0;
    record(sum, &seen);
}

/* For a measure or a counter. */
static void check_measure(tally *sum, const gs_sim *sim)
{
    const gs_expectation *def = sum->assertion.def;
    if (!in_span(def, gs_sim_world(sim), gs_sim_time(sim)))
        return;
    const gs_reading reading = sum->assertion.measure
                                   ? sum->assertion.measure->read(sim)
                                   : (gs_reading){.value = gs_sim_counter(sim, def->target.index)};
    const double value = gs_reading_part(reading, sum->assertion.part);
    record(sum, &(observation){.time = gs_sim_time(sim),
                               .body = "",
                               .value = value,
                               .worst = reading.worst,
                               .miss = beyond(value, def->min, def->max)});
}

static bool is_due(const tally *sum, const gs_sim *sim)
{
    return gs_sim_tick(sim) >= sum->first_tick && gs_sim_tick(sim) <= sum->last_tick;
}

/* Such an assertion is given its body's row alone, so that it costs the same in a crowd. */
static bool follows_one_body(const gs_assertion *assertion)
{
    return assertion->trace == &gs_bodies_trace && assertion->def->body.text;
}

/* What one call of a trace's `emit` serves. */
typedef struct {
    gs_checker *checker;
    const gs_sim *sim;
    tally *first; /* that waits for these rows */
} row_dispatch;

static void take_own_row(void *context, const gs_cell *row)
{
    const row_dispatch *group = context;
    check_row(group->first, group->sim, row);
}

static void check_chain(const row_dispatch *group, uint32_t chain, const gs_cell *row)
{
    for (; chain != GS_NONE; chain = group->checker->tallies[chain].next) {
        tally *sum = &group->checker->tallies[chain];
        if (sum->assertion.trace == group->first->assertion.trace && is_due(sum, group->sim))
            check_row(sum, group->sim, row);
    }
}

static void take_shared_row(void *context, const gs_cell *row)
{
    const row_dispatch *group = context;
    const gs_checker *checker = group->checker;
    const gs_assertion *assertion = &group->first->assertion;
    check_chain(group, checker->general, row);
    if (assertion->body != GS_NONE && assertion->trace != &gs_bodies_trace)
        check_chain(group, gs_table_get(&checker->by_body, row[assertion->body].text), row);
    if (assertion->shot != GS_NONE)
        check_chain(group, gs_table_get(&checker->by_shot, row[assertion->shot].text), row);
}

static bool emit_shared(gs_checker *checker, const gs_trace *trace, gs_sim *sim, gs_error *error)
{
    for (size_t i = 0; i < checker->due.count; i++) {
        tally *sum = &checker->tallies[checker->due.items[i]];
        if (sum->assertion.trace == trace && !follows_one_body(&sum->assertion))
            return trace->emit(sim, (gs_id_view){checker->bodies.items, checker->bodies.count},
                               (gs_row_sink){take_shared_row, &(row_dispatch){checker, sim, sum}},
                               error);
    }
    return true;
}

static bool is_general(const gs_assertion *assertion)
{
    return assertion->trace && !assertion->def->body.text && !assertion->def->shot.text;
}

static void update_due(gs_checker *checker, int64_t tick)
{
    gs_ids *due = &checker->due;
    while (checker->begun < checker->count && checker->schedule.items[checker->begun].tick <= tick)
        due->items[due->count++] = checker->schedule.items[checker->begun++].tally;
    size_t kept = 0;
    checker->general = GS_NONE;
    for (size_t i = 0; i < due->count; i++) {
        const uint32_t index = due->items[i];
        tally *sum = &checker->tallies[index];
        if (sum->last_tick < tick)
            continue;
        due->items[kept++] = index;
        if (is_general(&sum->assertion)) {
            sum->next = checker->general;
            checker->general = index;
        }
    }
    due->count = kept;
}

bool gs_checker_tick(gs_checker *checker, gs_sim *sim, gs_error *error)
{
    update_due(checker, gs_sim_tick(sim));
    for (size_t i = 0; i < checker->due.count; i++) {
        tally *sum = &checker->tallies[checker->due.items[i]];
        if (!sum->assertion.trace && !gs_expect_is_searched(sum->assertion.def->kind))
            check_measure(sum, sim);
        if (follows_one_body(&sum->assertion) &&
            !gs_bodies_trace.emit(sim, (gs_id_view){&sum->assertion.def->body_id, 1},
                                  (gs_row_sink){take_own_row, &(row_dispatch){checker, sim, sum}},
                                  error))
            return false;
    }
    for (size_t i = 0; i < GS_TRACES; i++)
        if (!emit_shared(checker, gs_traces[i], sim, error))
            return false;
    return true;
}

static bool add_to_chain(gs_checker *checker, uint32_t index)
{
    tally *sum = &checker->tallies[index];
    const gs_expectation *def = sum->assertion.def;
    if (!sum->assertion.trace || is_general(&sum->assertion) || follows_one_body(&sum->assertion))
        return true;
    const char *name = def->shot.text ? def->shot.text : def->body.text;
    gs_table *table = def->shot.text ? &checker->by_shot : &checker->by_body;
    sum->next = gs_table_get(table, name);
    return gs_table_put(table, name, index);
}

static bool starts_earlier(const void *a, const void *b)
{
    const span_start *one = a;
    const span_start *other = b;
    return one->tick != other->tick ? one->tick < other->tick : one->tally < other->tally;
}

/* The rows of a trace that is not sampled have times of their own, so any tick may bring one. */
static void set_ticks(tally *sum, const gs_world *world)
{
    const gs_expectation *def = sum->assertion.def;
    const double from = gs_given(def->time) ? def->time : def->from;
    const double to = gs_given(def->time) ? def->time : def->to;
    sum->last_tick = gs_world_ticks(world);
    if (sum->assertion.trace && !sum->assertion.trace->sampled)
        return;
    if (sum->assertion.last_only)
        sum->first_tick = sum->last_tick;
    if (gs_given(from))
        sum->first_tick = gs_world_tick_at(world, from);
    if (gs_given(to))
        sum->last_tick = gs_world_tick_at(world, to);
}

static bool verify_tolerated_column(gs_name name, gs_error *error)
{
    gs_suggestion suggestion = {.typed = name.text};
    for (size_t i = 0; i < GS_TRACES; i++) {
        if (gs_trace_column(gs_traces[i], name.text) != GS_NONE)
            return true;
        for (size_t column = 0; column < gs_traces[i]->columns.count; column++)
            gs_suggestion_offer(&suggestion, gs_traces[i]->columns.items[column].name);
    }
    return gs_same_word(name.text, "default") ||
           gs_fail(error, name.place, "no trace has a column '%s'%s", name.text,
                   gs_suggestion_text(&suggestion));
}

bool gs_checks_verify(const gs_checks_def *checks, const gs_world *world, gs_error *error)
{
    gs_assertion assertion;
    for (size_t i = 0; i < checks->expect.count; i++)
        if (!gs_assertion_bind(&assertion, &checks->expect.items[i], world, error))
            return false;
    const gs_column_tolerance *const tolerances[] = {&checks->tolerance.abs,
                                                     &checks->tolerance.rel};
    for (size_t i = 0; i < GS_COUNT_OF(tolerances); i++)
        for (size_t column = 0; column < tolerances[i]->columns.count; column++)
            if (!verify_tolerated_column(tolerances[i]->columns.items[column].name, error))
                return false;
    return true;
}

gs_checker *gs_checker_new(const gs_checks_def *checks, const gs_world *world, gs_error *error)
{
    if (!gs_checks_verify(checks, world, error))
        return NULL;
    const size_t count = checks->expect.count;
    const size_t bodies = count > 0 ? gs_world_count(world, GS_BODY) : 0;
    gs_checker *checker = calloc(1, sizeof *checker + count * sizeof checker->tallies[0]);
    bool room = checker && GS_RESERVE(checker->bodies, bodies) &&
                GS_RESERVE(checker->schedule, count) && GS_RESERVE(checker->due, count);
    if (room) {
        checker->world = world;
        checker->count = count;
    }
    for (uint32_t body = 0; room && body < bodies; body++)
        checker->bodies.items[checker->bodies.count++] = body;
    for (uint32_t i = 0; room && i < count; i++) {
        gs_assertion_bind(&checker->tallies[i].assertion, &checks->expect.items[i], world, error);
        set_ticks(&checker->tallies[i], world);
        checker->schedule.items[i] = (span_start){checker->tallies[i].first_tick, i};
        room = add_to_chain(checker, i);
    }
    if (room) {
        gs_sort(checker->schedule.items, count, sizeof(span_start), starts_earlier);
        return checker;
    }
    gs_checker_free(checker);
    gs_fail_memory(error);
    return NULL;
}

void gs_checker_free(gs_checker *checker)
{
    if (!checker)
        return;
    gs_table_free(&checker->by_body);
    gs_table_free(&checker->by_shot);
    free(checker->bodies.items);
    free(checker->schedule.items);
    free(checker->due.items);
    free(checker);
}

static const char *describe(const gs_assertion *assertion, const observation *seen, gs_arena *arena)
{
    const gs_expectation *def = assertion->def;
    const char *who = seen->body[0] ? seen->body : "it";
    char what[512];
    if (assertion->measure && assertion->part == 0 && seen->value > 0) {
        const gs_vec3 place = seen->worst.position;
        return gs_arena_format(
            arena, "at %g s it was %.9g, worst at %g s with the player at [%g, %g, %g]", seen->time,
            seen->value, seen->worst.time, place.x, place.y, place.z);
    }
    if (gs_expect_is_bounded(def->kind)) {
        if (seen->text)
            gs_format(what, sizeof what, "'%.200s'", seen->text);
        else
            gs_format(what, sizeof what, isnan(seen->value) ? "empty" : "%.9g", seen->value);
        const bool named = seen->body[0] && !def->body.text;
        return gs_arena_format(arena, "at %g s it was %s%s%s", seen->time, what,
                               named ? " for " : "", named ? who : "");
    }
    if (!seen->text)
        gs_format(what, sizeof what, "%g %s", fabs(seen->value),
                  seen->value < 0               ? "inside"
                  : def->kind == GS_EXPECT_NEAR ? "away"
                                                : "outside");
    else
        gs_format(what, sizeof what, "%s%.200s, at %g m/s", seen->text[0] ? "on " : "in the air",
                  seen->text, seen->value);
    return gs_arena_format(arena, "at %g s %s was at [%g, %g, %g], %s", seen->time, who,
                           seen->position.x, seen->position.y, seen->position.z, what);
}

static const char *describe_count(const tally *sum, gs_arena *arena)
{
    const observation *first = sum->rows > 0 ? &sum->first : &sum->outside_span;
    if (!first->body)
        return "it never happened";
    const bool named = first->body[0] && !sum->assertion.def->body.text;
    char how_often[64] = "only at another time, first";
    if (sum->rows > 0)
        snprintf(how_often, sizeof how_often, sum->rows == 1 ? "once," : "%zu times, first",
                 sum->rows);
    return gs_arena_format(arena, "it happened %s at %g s%s%s", how_often, first->time,
                           named ? " to " : "", named ? first->body : "");
}

static const char *describe_rows(const tally *sum, bool met, gs_arena *arena)
{
    const gs_assertion *assertion = &sum->assertion;
    if (sum->rows == 0)
        return assertion->def->event.text ? describe_count(sum, arena)
                                          : "there was no row to judge";
    const observation *told = assertion->def->sometime ? &sum->best
                              : met                    ? &sum->worst
                                                       : &sum->first_miss;
    const char *first = describe(assertion, told, arena);
    if (!first || met || (!assertion->def->sometime && sum->worst.miss == told->miss))
        return first;
    if (assertion->def->sometime)
        return gs_arena_format(arena, "at best, %s", first);
    const char *worst = describe(assertion, &sum->worst, arena);
    return worst ? gs_arena_format(arena, "%s; at worst, %s", first, worst) : NULL;
}

/* A span that the run never reaches fails, or a shorter run would pass by saying nothing. */
static gs_check_result result_of(const tally *sum, const gs_world *world, gs_arena *arena)
{
    const gs_expectation *def = sum->assertion.def;
    gs_check_result check = {def, .statement = gs_assertion_statement(&sum->assertion, arena)};
    const double start = gs_given(def->time) ? def->time : def->from;
    if (gs_given(start) && gs_world_tick_at(world, start) > gs_world_ticks(world) &&
        sum->assertion.trace != &gs_shots_trace) {
        check.outcome =
            gs_arena_format(arena, "the run ended at %g s", gs_world_settings(world)->duration);
    } else if (def->kind == GS_EXPECT_EVENT) {
        check.met = (double)sum->rows >= def->count.min && (double)sum->rows <= def->count.max;
        check.outcome = describe_count(sum, arena);
    } else {
        check.met = sum->rows > 0 && (def->sometime ? sum->best : sum->worst).miss <= 0;
        check.outcome = describe_rows(sum, check.met, arena);
    }
    return check;
}

const gs_check_result *gs_checker_results(const gs_checker *checker, gs_arena *arena)
{
    gs_check_result *results = gs_arena_alloc(arena, checker->count * sizeof *results);
    for (size_t i = 0; results && i < checker->count; i++) {
        results[i] = result_of(&checker->tallies[i], checker->world, arena);
        if (!results[i].statement || !results[i].outcome)
            return NULL;
    }
    return results;
}
