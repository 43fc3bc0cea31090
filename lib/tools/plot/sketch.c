#include "tools/plot/sketch.h"

#include "base/text.h"
#include "tools/picture/rules.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED_BODIES = 14, MOST_WITH_EVENTS = 40, EVENT_OWNER = GS_ROW_REST };

void gs_sketch_free(gs_sketch *sketch)
{
    gs_inventory_free(&sketch->level);
    free(sketch->tracks.items);
    free(sketch->points.items);
    gs_arena_free(&sketch->arena);
}

void gs_sketch_point(gs_sketch *sketch, gs_vec3 point)
{
    sketch->spoilt |= !GS_PUSH(sketch->points, point);
}

void gs_sketch_track(gs_sketch *sketch, gs_track track)
{
    track.points.count = sketch->points.count;
    sketch->points.count = 0;
    if (track.points.count == 0)
        return;
    track.points.items =
        gs_arena_copy(&sketch->arena, sketch->points.items, track.points.count * sizeof(gs_vec3));
    sketch->spoilt |= !track.points.items || !GS_PUSH(sketch->tracks, track);
}

bool gs_sketch_pose(gs_sketch *sketch, double usual)
{
    const double time = sketch->recording->options->time;
    return !sketch->sim || gs_inventory_take(&sketch->level, sketch->sim,
                                             gs_given(time) ? time : usual, sketch->error);
}

double gs_sketch_end(const gs_sketch *sketch)
{
    const gs_tap *tap = &sketch->recording->taps[GS_TAP_BODIES];
    double end = 0;
    for (size_t i = 0; i < tap->strands.count; i++) {
        const gs_strand *strand = &tap->strands.items[i];
        end = gs_max(gs_tap_row(tap, strand, strand->rows - 1)[GS_ROW_TIME], end);
    }
    return end;
}

static double radius_of(const gs_sketch *sketch, const char *name)
{
    const uint32_t body =
        sketch->sim ? gs_world_find(gs_sim_world(sketch->sim), GS_BODY, name) : GS_NONE;
    return body == GS_NONE ? 1e-9 : gs_sim_body_def(sketch->sim, body).radius;
}

/* The events that put a body somewhere else. */
static const gs_event_kind leap_kinds[] = {GS_EVENT_TELEPORT, GS_EVENT_RESPAWN};

/* Whether a body has had such an event by `time`, from each kind's row in `rows` on. Those are
 * moved past that time. */
static bool has_leapt(const gs_tap *events, size_t body, double time, size_t *rows)
{
    bool leapt = false;
    for (size_t i = 0; i < GS_COUNT_OF(leap_kinds); i++) {
        const gs_strand leaps = gs_tap_strand(events, gs_event_name(leap_kinds[i]));
        for (; rows[i] < leaps.rows; rows[i]++) {
            const double *event = gs_tap_row(events, &leaps, rows[i]);
            if (event[EVENT_OWNER] == (double)body && event[GS_ROW_TIME] > time + 1e-6)
                break;
            leapt = leapt || event[EVENT_OWNER] == (double)body;
        }
    }
    return leapt;
}

/* The path, broken at teleports and respawns; or with `leaps`, only those. */
static void trace_body(gs_sketch *sketch, size_t body, gs_span times, bool leaps)
{
    const gs_tap *tap = &sketch->recording->taps[GS_TAP_BODIES];
    const gs_tap *events = &sketch->recording->taps[GS_TAP_EVENTS];
    const gs_strand *strand = &tap->strands.items[body];
    size_t event_rows[GS_COUNT_OF(leap_kinds)] = {0};
    for (size_t i = 0; i < strand->rows; i++) {
        const double *row = gs_tap_row(tap, strand, i);
        const double time = row[GS_ROW_TIME];
        const bool leapt = has_leapt(events, body, time, event_rows) && i > 0;
        if (time < times.min || time > times.max)
            continue;
        if (leapt && sketch->points.count > 0)
            gs_sketch_point(sketch, GS_BREAK);
        if (leapt && leaps)
            gs_sketch_point(sketch, gs_vec3_at(row - tap->width));
        if (leapt || !leaps)
            gs_sketch_point(sketch, gs_vec3_at(row));
    }
}

void gs_sketch_bodies(gs_sketch *sketch, gs_span times)
{
    const gs_tap *tap = &sketch->recording->taps[GS_TAP_BODIES];
    const size_t count = tap->strands.count;
    for (size_t i = 0; i < count; i++) {
        const char *name = tap->strands.items[i].name;
        const bool named = name[0] && count <= MOST_NAMED_BODIES;
        trace_body(sketch, i, times, false);
        gs_sketch_track(sketch, (gs_track){named ? name : NULL, .colour = gs_series_colour(i),
                                           .radius = radius_of(sketch, name),
                                           .notes = named ? &tap->strands.items[i].name : NULL});
        trace_body(sketch, i, times, true);
        gs_sketch_track(sketch, (gs_track){.style = GS_TRACK_LEAP, .colour = gs_series_colour(i)});
    }
    const size_t all = count + tap->left_out + sketch->recording->bodies_left_out;
    if (count > MOST_NAMED_BODIES && sketch->tracks.count > 0)
        sketch->tracks.items[0].label =
            all > count ? gs_arena_format(&sketch->arena, "%zu of %zu bodies", count, all)
                        : gs_arena_format(&sketch->arena, "%zu bodies", count);
}

static gs_track event_track(const char *name)
{
    static const struct {
        gs_symbol symbol;
        unsigned colour;
    } marks[GS_EVENT_KINDS] = {
        [GS_EVENT_CONTACT] = {GS_SYMBOL_CROSS, GS_INK},
        [GS_EVENT_LAND] = {GS_SYMBOL_DOWN, GS_INK},
        [GS_EVENT_JUMP] = {GS_SYMBOL_UP, GS_INK},
        [GS_EVENT_REST] = {GS_SYMBOL_SQUARE, GS_INK},
        [GS_EVENT_ENTER] = {GS_SYMBOL_DIAMOND, 0x0b7a45},
        [GS_EVENT_LEAVE] = {GS_SYMBOL_DIAMOND, GS_ALARM},
        [GS_EVENT_TELEPORT] = {GS_SYMBOL_RING, 0x7b2fbe},
        [GS_EVENT_IMPULSE] = {GS_SYMBOL_STAR, GS_INK},
        [GS_EVENT_ENABLE] = {GS_SYMBOL_PLUS, 0x0b7a45},
        [GS_EVENT_DISABLE] = {GS_SYMBOL_PLUS, GS_ALARM},
        [GS_EVENT_ARRIVE] = {GS_SYMBOL_RING, 0x0b7a45},
        [GS_EVENT_UNREACHABLE] = {GS_SYMBOL_RING, GS_ALARM},
        [GS_EVENT_SHOT] = {GS_SYMBOL_STAR, 0x7b2fbe},
        [GS_EVENT_GOAL] = {GS_SYMBOL_STAR, 0x0b7a45},
        [GS_EVENT_NOTICE] = {GS_SYMBOL_STAR, GS_ALARM},
        [GS_EVENT_GIVE_UP] = {GS_SYMBOL_CROSS, GS_FAINT_INK},
        [GS_EVENT_RETURN] = {GS_SYMBOL_RING, GS_FAINT_INK},
        [GS_EVENT_PATROL] = {GS_SYMBOL_SQUARE, GS_FAINT_INK},
        [GS_EVENT_CRUSH] = {GS_SYMBOL_CROSS, GS_ALARM},
        [GS_EVENT_LAUNCH] = {GS_SYMBOL_STAR, GS_LAUNCHER_INK},
        [GS_EVENT_COLLECT] = {GS_SYMBOL_RING, GS_PICKUP_INK},
        [GS_EVENT_CHECKPOINT] = {GS_SYMBOL_SQUARE, GS_CHECKPOINT_INK},
        [GS_EVENT_RESPAWN] = {GS_SYMBOL_SQUARE, GS_HAZARD_INK},
        [GS_EVENT_START] = {GS_SYMBOL_PLUS, GS_SWITCH_INK},
    };
    gs_track track = {name, .style = GS_TRACK_MARKS, .colour = GS_FAINT_INK, .shy = true};
    for (int kind = 0; kind < GS_EVENT_KINDS; kind++)
        if (strcmp(name, gs_event_name((gs_event_kind)kind)) == 0) {
            track.symbol = marks[kind].symbol;
            track.colour = marks[kind].colour;
        }
    return track;
}

void gs_sketch_events(gs_sketch *sketch, const char *const *only)
{
    const gs_tap *tap = &sketch->recording->taps[GS_TAP_EVENTS];
    if (sketch->picture.hidden & GS_HIDE_EVENTS ||
        sketch->recording->taps[GS_TAP_BODIES].strands.count > MOST_WITH_EVENTS)
        return;
    /* Where events coincide the first drawn is the one that shows, so the commonest come last. */
    static const char *const common[] = {"enter", "leave", "jump", "rest", "land", "contact", NULL};
    for (size_t i = 0; i < GS_COUNT_OF(common) * tap->strands.count; i++) {
        const gs_strand *strand = &tap->strands.items[i % tap->strands.count];
        const int turn = (int)(i / tap->strands.count) - 1;
        if (gs_find_word(strand->name, common) != turn ||
            (only && gs_find_word(strand->name, only) < 0))
            continue;
        for (size_t k = 0; k < strand->rows; k++)

            gs_sketch_point(sketch, gs_vec3_at(gs_tap_row(tap, strand, k)));
        gs_sketch_track(sketch, event_track(strand->name));
    }
}

void gs_sketch_starts(gs_sketch *sketch)
{
    const gs_ids *bodies = &sketch->recording->bodies;
    for (size_t i = 0; i < bodies->count; i++) {
        const gs_body_def body = gs_sim_body_def(sketch->sim, bodies->items[i]);
        gs_sketch_point(sketch, body.position);
        gs_sketch_track(sketch,
                        (gs_track){i == 0 ? "body at the start" : NULL, .style = GS_TRACK_BALLS,
                                   .colour = GS_INK, .radius = body.radius, .backdrop = true});
    }
}

bool gs_sketch_complete(gs_sketch *sketch, const char *what)
{
    const gs_scenario *scenario = sketch->recording->scenario;
    gs_picture *picture = &sketch->picture;
    picture->tracks.items = sketch->tracks.items;
    picture->tracks.count = sketch->tracks.count;
    if (!picture->title)
        picture->title =
            scenario ? gs_arena_format(&sketch->arena, "%s: %s", scenario->name, what) : what;
    return (!sketch->spoilt && picture->title) || gs_fail_memory(sketch->error);
}

gs_plot_result gs_sketch_draw(gs_sketch *sketch, const char *what)
{
    const gs_inventory *scene = sketch->picture.scene;
    char timed[100];
    if (scene && scene->changes) {
        gs_format(timed, sizeof timed, "%s (level at %.6g s)", what, scene->time);
        what = timed;
    }
    return gs_sketch_complete(sketch, what)
               ? gs_draw_picture(&sketch->picture, sketch->target, sketch->error)
               : GS_PLOT_FAILED;
}

gs_plot_result gs_sketch_lacks(const gs_sketch *sketch, const char *what)
{
    (void)gs_fail(sketch->error, GS_NOWHERE, "there is no %s to draw", what);
    return GS_PLOT_FAILED;
}
