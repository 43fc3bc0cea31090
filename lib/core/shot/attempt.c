#include "core/shot/attempt.h"

#include "base/caps.h"
#include "core/physics/goal.h"

gs_aim_def gs_default_aim(void)
{
    const gs_span unset = {GS_UNSET, GS_UNSET};
    return (gs_aim_def){.point = gs_splat(GS_UNSET),
                        .within = GS_UNSET,
                        .axis = gs_splat(GS_UNSET),
                        .bounds = {{-180, 180}, unset, unset},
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

static bool name_only_goal(const gs_scene *scene, gs_name *goal, gs_error *error)
{
    size_t count = 0;
    for (uint32_t id = 0; id < scene->slots; id++) {
        if (gs_scene_has_role(scene, id, GS_GOAL)) {
            goal->text = gs_scene_item(scene, id)->name;
            count++;
        }
    }
    return count == 1 ||
           gs_fail(error, GS_NOWHERE,
                   "there are %zu goals; say where to aim with --goal NAME or --point X,Y,Z",
                   count);
}

static bool choose_goal(gs_aim_setup *setup, gs_error *error)
{
    gs_aim_def *def = &setup->def;
    setup->goal = GS_NONE;
    if (gs_given(def->point.x))
        return !def->goal.text || gs_fail(error, GS_NOWHERE, "aim at a goal or a point, not both");
    if (gs_given(def->within))
        return gs_fail(error, GS_NOWHERE, "--within is for --point; a goal has its own size");
    gs_target target;
    if ((!def->goal.text && !name_only_goal(&setup->sim->scene, &def->goal, error)) ||
        !gs_resolve_slot(setup->sim, GS_ROLE(GS_GOAL), def->goal, &target, error))
        return false;
    setup->goal = target.index;
    return true;
}

/* Angle 0 is toward the target. A ball on a slope is aimed along the slope, and a weightless one
 * in a plane that holds the target. */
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

bool gs_aim_setup_init(gs_aim_setup *setup, const gs_sim *sim, const gs_aim_def *given,
                       gs_error *error)
{
    *setup = (gs_aim_setup){.def = *given, .sim = sim, .shot = gs_default_shot(), .digits = 1};
    gs_aim_def *def = &setup->def;
    if (!gs_given(def->bounds[GS_ANGLE].min))
        def->bounds[GS_ANGLE] = gs_default_aim().bounds[GS_ANGLE];
    if (!check_aim(def, error) || !choose_ball(sim, &def->ball, error) ||
        !choose_goal(setup, error))
        return false;
    setup->shot.body = def->ball;
    setup->shot.follow = def->follow;
    setup->shot.velocity = GS_ZERO;
    setup->shot.time = gs_sim_time(sim);
    setup->shot.duration = gs_given(def->duration) ? def->duration : sim->world->def.duration;
    if (!gs_launch_of(sim, &setup->shot, &setup->launch, error))
        return false;
    if (setup->launch.duration == 0)
        return gs_fail(error, GS_NOWHERE, "no time is left for a shot; lengthen the duration");

    const gs_launch *launch = &setup->launch;
    const gs_vec3 ball = gs_sim_row(sim, launch->body)->state.position;
    const gs_vec3 followed = gs_sim_row(sim, launch->followed)->state.position;
    gs_vec3 target = def->point;
    if (setup->goal != GS_NONE) {
        const gs_shape *shape = gs_scene_shape(&sim->scene, setup->goal);
        target = gs_shape_to_world(shape, gs_box_centre(gs_shape_core_box(shape)));
    } else if (!gs_given(def->within)) {
        def->within = gs_sim_row(sim, launch->followed)->model.radius;
    }
    choose_frame(setup, gs_sub(launch->followed == launch->body ? target : followed, ball));
    if (!gs_given(def->bounds[GS_POWER].min))
        def->bounds[GS_POWER] = (gs_span){
            0, ample_power(setup, gs_distance(ball, followed) + gs_distance(followed, target))};
    def->decimals = (int)gs_min(def->decimals, GS_MOST_AIM_DECIMALS);
    for (int i = 0; i < def->decimals; i++)
        setup->digits *= 10;
    return true;
}

typedef struct {
    const gs_shooter *shooter;
    gs_attempt attempt;
    gs_vec3 last; /* of the path so far */
} flight;

static double distance_to_segment(gs_vec3 point, gs_vec3 from, gs_vec3 to)
{
    const gs_vec3 along = gs_sub(to, from);
    const double squared = gs_length_squared(along);
    const double fraction = squared > 0 ? gs_dot(gs_sub(point, from), along) / squared : 0;
    return gs_distance(point, gs_lerp(from, to, gs_clamp(fraction, 0, 1)));
}

/* By how much the latest piece of the path misses the target. */
static double miss_of(const flight *shot, const gs_shot_point *point)
{
    const gs_aim_setup *setup = shot->shooter->setup;
    if (setup->goal == GS_NONE)
        return distance_to_segment(setup->def.point, shot->last, point->position) -
               setup->def.within;
    const gs_scene *scene = &shot->shooter->spare->scene;
    const gs_nearest nearest =
        gs_shape_nearest(gs_scene_shape(scene, setup->goal), point->position, NULL);
    return distance_to_segment(gs_closest_point(point->position, &nearest), shot->last,
                               point->position) -
           gs_goal_reach(gs_scene_item(scene, setup->goal),
                         gs_sim_row(setup->sim, setup->launch.followed)->model.radius);
}

static bool watch_point(void *context, const gs_shot_point *point)
{
    flight *shot = context;
    gs_attempt *attempt = &shot->attempt;
    const gs_aim_setup *setup = shot->shooter->setup;
    if (point->kind == GS_POINT_START)
        shot->last = point->position;
    const double miss = miss_of(shot, point);
    shot->last = point->position;
    const bool in =
        setup->goal == GS_NONE
            ? miss <= 0
            : point->kind == GS_POINT_GOAL &&
                  gs_sim_row(shot->shooter->spare, setup->launch.followed)->state.footing.goal ==
                      setup->goal;
    if (in || miss < attempt->miss) {
        attempt->miss = in ? 0 : gs_max(miss, 0);
        attempt->time = point->time;
    }
    attempt->contacts += !in && point->kind == GS_POINT_CONTACT;
    attempt->outcome = in                             ? GS_AIM_IN
                       : point->kind == GS_POINT_GOAL ? GS_AIM_OTHER_GOAL
                       : point->kind == GS_POINT_REST ? GS_AIM_RESTS
                                                      : GS_AIM_MOVING;
    return !in;
}

/* The very number that reading its decimals back gives. */
static double rounded(double value, double digits)
{
    return fabs(value) * digits < 0x1p52 ? floor(value * digits + 0.5) / digits : value;
}

gs_attempt gs_attempt_shot(gs_shooter *shooter, gs_aim_values controls)
{
    const gs_aim_setup *setup = shooter->setup;
    const gs_angle turn = gs_sincos(controls.of[GS_ANGLE]);
    const gs_angle rise = gs_sincos(controls.of[GS_LOFT]);
    const gs_vec3 level = gs_add_scaled(gs_scale(setup->forward, turn.cos), setup->left, turn.sin);
    const gs_vec3 exact = gs_scale(
        gs_add_scaled(gs_scale(level, rise.cos), setup->def.axis, rise.sin), controls.of[GS_POWER]);
    gs_launch launch = setup->launch;
    launch.velocity = (gs_vec3){rounded(exact.x, setup->digits), rounded(exact.y, setup->digits),
                                rounded(exact.z, setup->digits)};
    flight shot = {shooter, {controls, launch.velocity, GS_AIM_MOVING, 0, GS_FOREVER}};
    shooter->tried++;
    shooter->failed = shooter->failed ||
                      !gs_predict_by_dry_run(shooter->spare, setup->sim, &launch,
                                             (gs_shot_sink){watch_point, &shot}, &shooter->error);
    return shot.attempt;
}
