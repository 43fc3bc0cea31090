#include "core/camera/rig.h"

#define STEPS_A_SECOND 240

/* The smoothing of what the camera does by itself, which should be gentler than the player. */
#define SLOW_SMOOTHING_RATIO 2.5

/* The smoothing of a swing round solids, and of the last of the view's lag. */
#define QUICK_SMOOTHING 0.06

/* Keeps the limits true of a trace too, whose numbers are rounded. */
#define MARGIN 0.99

double gs_ease_share(double seconds, double dt)
{
    return seconds > 0 ? 1 - gs_exp(-dt / seconds) : 1;
}

gs_rig *gs_rig_new(const gs_camera_def *def, double rate, gs_level *level, gs_error *error)
{
    gs_rig *rig = gs_arena_alloc(&level->arena, sizeof *rig);
    gs_camera_zone *zones = gs_arena_alloc(&level->arena, (def->zones.count + 1) * sizeof *zones);
    if (!rig || !zones) {
        gs_fail_memory(error);
        return NULL;
    }
    const double steps = gs_clamp(ceil(STEPS_A_SECOND / rate), 1, GS_MOST_CAMERA_STEPS);
    const double step = 1 / (rate * steps);
    const double half_step = step * GS_RADIANS_PER_DEGREE / 2;
    *rig = (gs_rig){.def = def,
                    .zones = zones,
                    .steps = (int)steps,
                    .step = step,
                    .ease = gs_ease_share(def->smoothing, step),
                    .air_ease = gs_ease_share(def->air_smoothing, step),
                    .slow_ease = gs_ease_share(def->smoothing * SLOW_SMOOTHING_RATIO, step),
                    .quick_ease = gs_ease_share(QUICK_SMOOTHING, step),
                    .recovery_ease = gs_ease_share(def->recovery, step),
                    .most_turn = MARGIN * def->turn_rate * half_step,
                    .most_gain = MARGIN * def->turn_acceleration * half_step * step,
                    .framing = gs_sincos(MARGIN * def->framing)};
    for (size_t i = 0; i < def->zones.count; i++) {
        zones[i].def = &def->zones.items[i];
        gs_item *item = gs_level_add(level, &zones[i].def->shape, GS_CAMERA_ZONE,
                                     1U << GS_LAYER_CAMERA_ZONES, error);
        if (!item)
            return NULL;
        item->detail = &zones[i];
        zones[i].item = (uint32_t)(level->items.count - 1);
    }
    return rig;
}

static bool resolve_targets(const gs_view_def *view, gs_level *level, gs_targets *targets,
                            gs_error *error)
{
    if (view->target.count == 0)
        return true;
    gs_target *items = gs_arena_alloc(&level->arena, view->target.count * sizeof *items);
    if (!items)
        return gs_fail_memory(error);
    *targets = (gs_targets){items, view->target.count};
    const unsigned roles = GS_ROLE(GS_BODY) | GS_ROLE(GS_ATTRACTOR) | GS_ROLE(GS_OBSTACLE) |
                           GS_ROLE(GS_GOAL) | GS_ROLE(GS_ZONE) | GS_ROLE(GS_CAMERA_ZONE);
    for (size_t i = 0; i < view->target.count; i++) {
        const gs_name name = view->target.items[i];
        items[i] = (gs_target){GS_BODY, gs_table_get(&level->names[GS_BODY], name.text)};
        if (items[i].index == GS_NONE && !gs_level_resolve(level, roles, name, &items[i], error))
            return false;
    }
    return true;
}

bool gs_rig_resolve(gs_rig *rig, gs_level *level, gs_error *error)
{
    bool done = resolve_targets(&rig->def->view, level, &rig->targets, error);
    for (size_t i = 0; done && i < rig->def->zones.count; i++)
        done = resolve_targets(&rig->zones[i].def->view, level, &rig->zones[i].targets, error);
    return done;
}

/* Low down it looks up past the player; at the top it looks down on them. */
static const gs_dolly_point default_spline[] = {
    {.position = {0, 0, 3.5}, .aim = {0, 1, 0}},
    {.position = {0, 3, 6}, .aim = {0, 0.6, 0}},
    {.position = {0, 8, 2.5}, .aim = {0, 0, 0}},
};

/* A uniform Catmull-Rom spline, whose ends head straight for their neighbours. Uniform steps keep
 * the camera and its aim together, which a spline timed by its chords would not. */
gs_dolly_point gs_rig_dolly(const gs_rig *rig, double dolly)
{
    const bool own = rig->def->spline.count > 0;
    const gs_dolly_point *points = own ? rig->def->spline.items : default_spline;
    const size_t last = (own ? rig->def->spline.count : GS_COUNT_OF(default_spline)) - 1;
    if (last == 0)
        return points[0];
    const size_t span = (size_t)gs_clamp(floor(dolly * (double)last), 0, (double)last - 1);
    const double t = dolly * (double)last - (double)span;
    const size_t before = span - (span > 0);
    const size_t after = span + 1 + (span + 1 < last);
    const double out = t * (1 - t) * (1 - t) / (double)(span + 1 - before);
    const double in = t * t * (t - 1) / (double)(after - span);
    const double across = t * t * (3 - 2 * t);
    const size_t knots[] = {before, span, span + 1, after};
    const double weights[] = {-out, 1 - across - in, across + out, in};
    gs_dolly_point point = {.position = GS_ZERO};
    for (size_t i = 0; i < GS_COUNT_OF(knots); i++) {
        point.position = gs_add_scaled(point.position, points[knots[i]].position, weights[i]);
        point.aim = gs_add_scaled(point.aim, points[knots[i]].aim, weights[i]);
    }
    return point;
}
