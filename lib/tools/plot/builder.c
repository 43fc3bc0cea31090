#include "tools/plot/builder.h"

#include "base/text.h"
#include "tools/picture/rules.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED_BODIES = 14, MOST_WITH_EVENTS = 40, EVENT_OWNER = GS_ROW_REST };

void gs_plot_free(gs_plot *plot)
{
    gs_inventory_free(&plot->level);
    free(plot->tracks.items);
    free(plot->points.items);
    gs_arena_free(&plot->arena);
}

void gs_plot_add_point(gs_plot *plot, gs_vec3 point)
{
    plot->out_of_memory |= !GS_PUSH(plot->points, point);
}

void gs_plot_add_track(gs_plot *plot, gs_track track)
{
    track.points.count = plot->points.count;
    plot->points.count = 0;
    if (track.points.count == 0)
        return;
    track.points.items =
        gs_arena_copy(&plot->arena, plot->points.items, track.points.count * sizeof(gs_vec3));
    plot->out_of_memory |= !track.points.items || !GS_PUSH(plot->tracks, track);
}

bool gs_plot_pose_level(gs_plot *plot, double usual)
{
    const double time = plot->data->options->time;
    return !plot->sim ||
           gs_inventory_take(&plot->level, plot->sim, gs_given(time) ? time : usual, plot->error);
}

double gs_plot_end_time(const gs_plot *plot)
{
    const gs_sampler *sampler = &plot->data->samplers[GS_SAMPLER_BODIES];
    double end = 0;
    for (size_t i = 0; i < sampler->groups.count; i++) {
        const gs_row_group *group = &sampler->groups.items[i];
        end = gs_max(gs_sampler_row(sampler, group, group->rows - 1)[GS_ROW_TIME], end);
    }
    return end;
}

static double radius_of(const gs_plot *plot, const char *name)
{
    const uint32_t body =
        plot->sim ? gs_world_find(gs_sim_world(plot->sim), GS_BODY, name) : GS_NONE;
    return body == GS_NONE ? 1e-9 : gs_sim_body_def(plot->sim, body).radius;
}

/* The events that put a body somewhere else. */
static const gs_event_kind teleport_kinds[] = {GS_EVENT_TELEPORT, GS_EVENT_RESPAWN};

/* Whether a body has had such an event by `time`, from each kind's row in `rows` on. Those are
 * moved past that time. */
static bool has_teleported(const gs_sampler *events, size_t body, double time, size_t *rows)
{
    bool teleported = false;
    for (size_t i = 0; i < GS_COUNT_OF(teleport_kinds); i++) {
        const gs_row_group teleports = gs_sampler_group(events, gs_event_name(teleport_kinds[i]));
        for (; rows[i] < teleports.rows; rows[i]++) {
            const double *event = gs_sampler_row(events, &teleports, rows[i]);
            if (event[EVENT_OWNER] == (double)body && event[GS_ROW_TIME] > time + 1e-6)
                break;
            teleported = teleported || event[EVENT_OWNER] == (double)body;
        }
    }
    return teleported;
}

/* The path, broken at teleports and respawns; or with `teleports`, only those. */
static void trace_body(gs_plot *plot, size_t body, gs_span times, bool teleports)
{
    const gs_sampler *sampler = &plot->data->samplers[GS_SAMPLER_BODIES];
    const gs_sampler *events = &plot->data->samplers[GS_SAMPLER_EVENTS];
    const gs_row_group *group = &sampler->groups.items[body];
    size_t event_rows[GS_COUNT_OF(teleport_kinds)] = {0};
    for (size_t i = 0; i < group->rows; i++) {
        const double *row = gs_sampler_row(sampler, group, i);
        const double time = row[GS_ROW_TIME];
        const bool teleported = has_teleported(events, body, time, event_rows) && i > 0;
        if (time < times.min || time > times.max)
            continue;
        if (teleported && plot->points.count > 0)
            gs_plot_add_point(plot, GS_BREAK);
        if (teleported && teleports)
            gs_plot_add_point(plot, gs_vec3_at(row - sampler->width));
        if (teleported || !teleports)
            gs_plot_add_point(plot, gs_vec3_at(row));
    }
}

void gs_plot_add_bodies(gs_plot *plot, gs_span times)
{
    const gs_sampler *sampler = &plot->data->samplers[GS_SAMPLER_BODIES];
    const size_t count = sampler->groups.count;
    for (size_t i = 0; i < count; i++) {
        const char *name = sampler->groups.items[i].name;
        const bool named = name[0] && count <= MOST_NAMED_BODIES;
        trace_body(plot, i, times, false);
        gs_plot_add_track(plot, (gs_track){named ? name : NULL, .colour = gs_series_colour(i),
                                           .radius = radius_of(plot, name),
                                           .notes = named ? &sampler->groups.items[i].name : NULL});
        trace_body(plot, i, times, true);
        gs_plot_add_track(plot,
                          (gs_track){.style = GS_TRACK_TELEPORT, .colour = gs_series_colour(i)});
    }
    const size_t all = count + sampler->left_out + plot->data->bodies_left_out;
    if (count > MOST_NAMED_BODIES && plot->tracks.count > 0)
        plot->tracks.items[0].label =
            all > count ? gs_arena_format(&plot->arena, "%zu of %zu bodies", count, all)
                        : gs_arena_format(&plot->arena, "%zu bodies", count);
}

static gs_track event_track(const char *name)
{
    static const struct {
        gs_symbol symbol;
        unsigned colour;
    } marks[GS_EVENT_KINDS] = {
        [GS_EVENT_CONTACT] = {GS_SYMBOL_CROSS, GS_TEXT_COLOUR},
        [GS_EVENT_LAND] = {GS_SYMBOL_DOWN, GS_TEXT_COLOUR},
        [GS_EVENT_JUMP] = {GS_SYMBOL_UP, GS_TEXT_COLOUR},
        [GS_EVENT_REST] = {GS_SYMBOL_SQUARE, GS_TEXT_COLOUR},
        [GS_EVENT_ENTER] = {GS_SYMBOL_DIAMOND, 0x0b7a45},
        [GS_EVENT_LEAVE] = {GS_SYMBOL_DIAMOND, GS_ALERT_COLOUR},
        [GS_EVENT_TELEPORT] = {GS_SYMBOL_RING, 0x7b2fbe},
        [GS_EVENT_IMPULSE] = {GS_SYMBOL_STAR, GS_TEXT_COLOUR},
        [GS_EVENT_ENABLE] = {GS_SYMBOL_PLUS, 0x0b7a45},
        [GS_EVENT_DISABLE] = {GS_SYMBOL_PLUS, GS_ALERT_COLOUR},
        [GS_EVENT_ARRIVE] = {GS_SYMBOL_RING, 0x0b7a45},
        [GS_EVENT_UNREACHABLE] = {GS_SYMBOL_RING, GS_ALERT_COLOUR},
        [GS_EVENT_SHOT] = {GS_SYMBOL_STAR, 0x7b2fbe},
        [GS_EVENT_GOAL] = {GS_SYMBOL_STAR, 0x0b7a45},
        [GS_EVENT_NOTICE] = {GS_SYMBOL_STAR, GS_ALERT_COLOUR},
        [GS_EVENT_GIVE_UP] = {GS_SYMBOL_CROSS, GS_MUTED_COLOUR},
        [GS_EVENT_RETURN] = {GS_SYMBOL_RING, GS_MUTED_COLOUR},
        [GS_EVENT_PATROL] = {GS_SYMBOL_SQUARE, GS_MUTED_COLOUR},
        [GS_EVENT_CRUSH] = {GS_SYMBOL_CROSS, GS_ALERT_COLOUR},
        [GS_EVENT_LAUNCH] = {GS_SYMBOL_STAR, GS_LAUNCHER_COLOUR},
        [GS_EVENT_COLLECT] = {GS_SYMBOL_RING, GS_PICKUP_COLOUR},
        [GS_EVENT_CHECKPOINT] = {GS_SYMBOL_SQUARE, GS_CHECKPOINT_COLOUR},
        [GS_EVENT_RESPAWN] = {GS_SYMBOL_SQUARE, GS_HAZARD_COLOUR},
        [GS_EVENT_START] = {GS_SYMBOL_PLUS, GS_SWITCH_COLOUR},
    };
    gs_track track = {name, .style = GS_TRACK_MARKS, .colour = GS_MUTED_COLOUR, .sparse = true};
    for (int kind = 0; kind < GS_EVENT_KINDS; kind++)
        if (strcmp(name, gs_event_name((gs_event_kind)kind)) == 0) {
            track.symbol = marks[kind].symbol;
            track.colour = marks[kind].colour;
        }
    return track;
}

void gs_plot_add_events(gs_plot *plot, const char *const *only)
{
    const gs_sampler *sampler = &plot->data->samplers[GS_SAMPLER_EVENTS];
    if (plot->picture.hidden & GS_HIDE_EVENTS ||
        plot->data->samplers[GS_SAMPLER_BODIES].groups.count > MOST_WITH_EVENTS)
        return;
    /* Where events coincide the first drawn is the one that shows, so the commonest come last. */
    static const char *const common[] = {"enter", "leave", "jump", "rest", "land", "contact", NULL};
    for (size_t i = 0; i < GS_COUNT_OF(common) * sampler->groups.count; i++) {
        const gs_row_group *group = &sampler->groups.items[i % sampler->groups.count];
        const int turn = (int)(i / sampler->groups.count) - 1;
        if (gs_find_word(group->name, common) != turn ||
            (only && gs_find_word(group->name, only) < 0))
            continue;
        for (size_t k = 0; k < group->rows; k++)

            gs_plot_add_point(plot, gs_vec3_at(gs_sampler_row(sampler, group, k)));
        gs_plot_add_track(plot, event_track(group->name));
    }
}

void gs_plot_add_starts(gs_plot *plot)
{
    const gs_ids *bodies = &plot->data->bodies;
    for (size_t i = 0; i < bodies->count; i++) {
        const gs_body_def body = gs_sim_body_def(plot->sim, bodies->items[i]);
        gs_plot_add_point(plot, body.position);
        gs_plot_add_track(plot, (gs_track){i == 0 ? "body at the start" : NULL,
                                           .style = GS_TRACK_BALLS, .colour = GS_TEXT_COLOUR,
                                           .radius = body.radius, .backdrop = true});
    }
}

bool gs_plot_complete(gs_plot *plot, const char *what)
{
    const gs_scenario *scenario = plot->data->scenario;
    gs_picture *picture = &plot->picture;
    picture->tracks.items = plot->tracks.items;
    picture->tracks.count = plot->tracks.count;
    if (!picture->title)
        picture->title =
            scenario ? gs_arena_format(&plot->arena, "%s: %s", scenario->name, what) : what;
    return (!plot->out_of_memory && picture->title) || gs_fail_memory(plot->error);
}

gs_plot_result gs_plot_draw(gs_plot *plot, const char *what)
{
    const gs_inventory *scene = plot->picture.scene;
    char timed[100];
    if (scene && scene->changes) {
        gs_format(timed, sizeof timed, "%s (level at %.6g s)", what, scene->time);
        what = timed;
    }
    return gs_plot_complete(plot, what) ? gs_draw_picture(&plot->picture, plot->target, plot->error)
                                        : GS_PLOT_FAILED;
}

gs_plot_result gs_plot_fail_empty(const gs_plot *plot, const char *what)
{
    (void)gs_fail(plot->error, GS_NOWHERE, "there is no %s to draw", what);
    return GS_PLOT_FAILED;
}
