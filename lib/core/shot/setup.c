#include "core/shot/setup.h"

#include "base/caps.h"

gs_aim_def gs_default_aim(void)
{
    const gs_span unset = {GS_UNSET, GS_UNSET};
    const gs_vec3 nowhere = gs_splat(GS_UNSET);
    return (gs_aim_def){.point = nowhere,
                        .within = GS_UNSET,
                        .conditions = {.stop_at = nowhere,
                                       .stop_within = GS_UNSET,
                                       .course_box = {nowhere, nowhere}},
                        .axis = nowhere,
                        .bounds = {{-180, 180}, unset, unset, {0, 0}, {0, 0}},
                        .duration = GS_UNSET,
                        .tries = 10000,
                        .count = 5,
                        .decimals = 6};
}

static bool check_span(gs_span span, double least, double most, const char *key, gs_error *error)
{
    return !gs_given(span.min) || (least <= span.min && span.min <= span.max && span.max <= most) ||
           gs_fail_key(error, key, "'%s' must lie between %g and %g, the least first", key, least,
                       most);
}

static bool check_number(double value, double least, double most, const char *key, gs_error *error)
{
    return !gs_given(value) || (least <= value && value <= most) ||
           gs_fail_key(error, key, "'%s' must lie between %g and %g", key, least, most);
}

static bool check_vector(gs_vec3 vector, const char *key, gs_error *error)
{
    return !gs_given(vector.x) || gs_length(vector) <= GS_MAX_TRAVEL ||
           gs_fail_key(error, key, "'%s' must be three numbers, within %g of 0", key,
                       GS_MAX_TRAVEL);
}

static bool check_conditions(const gs_aim_conditions *conditions, gs_error *error)
{
    const gs_box box = conditions->course_box;
    return check_vector(conditions->stop_at, "stop_at", error) &&
           check_number(conditions->stop_within, 0, GS_MAX_COORDINATE, "stop_within", error) &&
           (!gs_given(box.min.x) ||
            (box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z) ||
            gs_fail_key(error, "course_box", "'course_box' needs its least corner first"));
}

static bool check_hand(gs_aim_values hand, gs_error *error)
{
    const gs_aim_values most = {{90, 90, 1, 1, 1}};
    for (gs_aim_control which = 0; which < GS_AIM_CONTROLS; which++)
        if (!(hand.of[which] >= 0 && hand.of[which] <= most.of[which]))
            return gs_fail_key(error, "hand",
                               "'hand' takes errors from 0 up to 90 degrees, all of the power and "
                               "one radius");
    return true;
}

static bool check_aim(const gs_aim_def *def, gs_error *error)
{
    const gs_span angles = def->bounds[GS_ANGLE];
    return check_vector(def->point, "point", error) && check_vector(def->axis, "axis", error) &&
           check_number(def->within, 0, GS_MAX_COORDINATE, "within", error) &&
           check_span(angles, -360, 360, "angle", error) &&
           (angles.max - angles.min <= 360 ||
            gs_fail_key(error, "angle", "'angle' needs a span of at most 360 degrees")) &&
           check_span(def->bounds[GS_LOFT], -90, 90, "loft", error) &&
           check_span(def->bounds[GS_POWER], 0, GS_MAX_COORDINATE, "power", error) &&
           check_span(def->bounds[GS_TOP], -1, 1, "top", error) &&
           check_span(def->bounds[GS_SIDE], -1, 1, "side", error) &&
           check_conditions(&def->conditions, error) && check_hand(def->hand, error) &&
           check_number(def->tries, 1, GS_MOST_AIM_TRIES, "tries", error) &&
           check_number(def->count, 1, GS_MOST_AIMED_SHOTS, "count", error);
}

/* The only body, or else the only one that is no character; GS_NONE if there is none such. */
static uint32_t only_ball(const gs_sim *sim)
{
    uint32_t last[2] = {GS_NONE, GS_NONE}; /* of those that do not walk, and that do */
    size_t counts[2] = {0};
    for (uint32_t body = 0; body < gs_body_slots(sim); body++) {
        if (!gs_sim_has_body(sim, body))
            continue;
        const bool walks = gs_sim_row(sim, body)->model.walks;
        last[walks] = body;
        counts[walks]++;
    }
    const bool walks = counts[0] == 0;
    return counts[walks] == 1 ? last[walks] : GS_NONE;
}

/* Without a name: the one that the world's shots all launch, or its only ball. */
static bool choose_ball(const gs_sim *sim, gs_name *ball, gs_error *error)
{
    if (ball->text)
        return true;
    const gs_world *world = sim->world;
    uint32_t body = world->shots.count > 0 ? world->shots.items->body : only_ball(sim);
    for (size_t i = 0; i < world->shots.count; i++)
        body = world->shots.items[i].body == body ? body : GS_NONE;
    if (body == GS_NONE)
        return gs_fail(error, GS_NOWHERE,
                       "there are %zu bodies; say which to shoot with --ball NAME",
                       gs_sim_bodies(sim, NULL, 0));
    ball->text = gs_sim_source(sim, body)->name;
    return true;
}

/* A ball on a slope is aimed along the slope, and a weightless one in a plane that holds the
 * target. */
static void choose_frame(gs_aim_setup *setup, gs_vec3 to_target)
{
    const gs_body *ball = &gs_sim_row(setup->sim, setup->launch.body)->state;
    gs_vec3 axis = ball->footing.ground != GS_NONE ? ball->footing.normal : ball->gravity.up;
    if (gs_is_zero(ball->gravity.acceleration))
        axis = gs_unit_or(gs_flatten(axis, gs_unit_or(to_target, GS_ZERO)),
                          gs_perpendicular(to_target));
    axis = gs_unit_or(setup->def.axis, axis);
    const gs_vec3 ahead = gs_flatten(to_target, axis);
    setup->def.axis = axis;
    setup->forward = gs_length(ahead) > 1e-9 * gs_length(to_target) ? gs_unit_or(ahead, GS_UP)
                                                                    : gs_perpendicular(axis);
    setup->left = gs_cross(axis, setup->forward);
}

/* Twice what a lob needs, or what covers the distance four times over; to two digits. */
static double ample_power(const gs_aim_setup *setup, double distance)
{
    const double gravity =
        gs_length(gs_sim_row(setup->sim, setup->launch.body)->state.gravity.acceleration);
    const double power = gs_clamp(
        gs_max(2 * sqrt(gravity * distance), 4 * distance / setup->launch.duration), 1, 1e6);
    double unit = 1;
    while (power > 100 * unit)
        unit *= 10;
    return ceil(power / unit) * unit;
}

/* Angle 0 is toward the ball that must be hit, or else toward the target. */
static void choose_controls(gs_aim_setup *setup)
{
    const gs_sim *sim = setup->sim;
    const gs_shot_conditions *conditions = &setup->conditions;
    const gs_resolved_shot *launch = &setup->launch;
    const gs_vec3 ball = gs_sim_row(sim, launch->body)->state.position;
    const uint32_t struck = conditions->first == GS_NONE ? launch->followed : conditions->first;
    const gs_vec3 via = gs_sim_row(sim, struck)->state.position;
    const gs_vec3 target = gs_region_centre(
        gs_region_given(&conditions->target) ? &conditions->target : &conditions->stop, &sim->scene,
        via);
    choose_frame(setup, gs_sub(struck == launch->body ? target : via, ball));
    if (!gs_given(setup->def.bounds[GS_POWER].min))
        setup->def.bounds[GS_POWER] =
            (gs_span){0, ample_power(setup, gs_distance(ball, via) + gs_distance(via, target))};
}

static bool check_can_spin(const gs_aim_setup *setup, gs_error *error)
{
    const gs_aim_def *def = &setup->def;
    for (gs_aim_control which = GS_TOP; setup->inertia == 0 && which <= GS_SIDE; which++)
        if (def->bounds[which].min != 0 || def->bounds[which].max != 0 || def->hand.of[which] > 0)
            return gs_fail(error, GS_NOWHERE, "'%s' takes no spin; give it an 'inertia'",
                           def->ball.text);
    return true;
}

bool gs_aim_setup_init(gs_aim_setup *setup, const gs_sim *sim, const gs_aim_def *given,
                       gs_error *error)
{
    *setup = (gs_aim_setup){.def = *given, .sim = sim, .shot = gs_default_shot(), .digits = 1};
    gs_aim_def *def = &setup->def;
    for (gs_aim_control which = 0; which < GS_AIM_CONTROLS; which++)
        if (!gs_given(def->bounds[which].min))
            def->bounds[which] = gs_default_aim().bounds[which];
    if (!check_aim(def, error) || !choose_ball(sim, &def->ball, error))
        return false;
    setup->shot.body = def->ball;
    setup->shot.follow = def->follow;
    setup->shot.velocity = GS_ZERO;
    setup->shot.time = gs_sim_time(sim);
    setup->shot.duration = gs_given(def->duration) ? def->duration : sim->world->def.duration;
    if (!gs_resolve_shot(sim, &setup->shot, &setup->launch, error))
        return false;
    if (setup->launch.duration == 0)
        return gs_fail(error, GS_NOWHERE, "no time is left for a shot; lengthen the duration");
    setup->inertia = gs_inertia(gs_sim_actor(sim, setup->launch.body));
    if (!check_can_spin(setup, error) ||
        !gs_shot_conditions_init(&setup->conditions, sim, &setup->launch, def, error))
        return false;
    choose_controls(setup);
    def->decimals = (int)gs_min(def->decimals, GS_MOST_AIM_DECIMALS);
    for (int i = 0; i < def->decimals; i++)
        setup->digits *= 10;
    return true;
}

double gs_aim_room(const gs_aim_setup *setup, gs_aim_values controls, gs_aim_control which,
                   double direction)
{
    const gs_span bounds = setup->def.bounds[which];
    const double value = controls.of[which];
    if (which == GS_ANGLE && gs_span_width(bounds) == 360)
        return 180;
    return gs_max(direction > 0 ? bounds.max - value : value - bounds.min, 0);
}

gs_aim_values gs_aim_change(const gs_aim_setup *setup, gs_aim_values controls, gs_aim_control which,
                            double change)
{
    const gs_span bounds = setup->def.bounds[which];
    const double room = gs_aim_room(setup, controls, which, change);
    double *value = &controls.of[which];
    *value += gs_clamp(change, -room, room);
    if (which == GS_ANGLE && gs_span_width(bounds) == 360)
        *value += *value < bounds.min ? 360 : *value > bounds.max ? -360 : 0;
    return controls;
}

static int levels_of(gs_span bounds, int levels)
{
    return bounds.max > bounds.min ? levels : 1;
}

int gs_count_spins(const gs_aim_def *def, int levels)
{
    return levels_of(def->bounds[GS_TOP], levels) * levels_of(def->bounds[GS_SIDE], levels);
}

gs_aim_values gs_with_spin(const gs_aim_def *def, gs_aim_values controls, int levels, int index)
{
    for (gs_aim_control which = GS_TOP; which <= GS_SIDE; which++) {
        const gs_span bounds = def->bounds[which];
        const int count = levels_of(bounds, levels);
        controls.of[which] = bounds.min + gs_span_width(bounds) * (index % count) / (levels - 1);
        index /= count;
    }
    return controls;
}
