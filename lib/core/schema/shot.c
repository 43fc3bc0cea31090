/* The keys of shots and goals. */
#include "core/schema/shot.h"

#include "core/schema/records.h"

enum { MOST_STEP_SIZES = 16 };

#define DRAG(member, type) GS_KEY(gs_drag_def, member, GS_FIELD_##type)

static const gs_field drag_fields[] = {
    {DRAG(vector, VECTOR), GS_XYZ, .flags = GS_REQUIRED,
     .help = "Where the shot goes, and how hard."},
    {DRAG(max, NUMBER), GS_POSITIVE, .initial = {GS_FOREVER},
     .help = "A longer vector is cut to this length."},
    {DRAG(power, NUMBER), GS_POSITIVE, .initial = {1},
     .help = "The speed for each unit of the vector's length."},
};

static bool check_drag(const void *def, gs_error *error)
{
    return gs_length(((const gs_drag_def *)def)->vector) > 1e-100 ||
           gs_fail_key(error, "vector", "a drag of zero length has no direction");
}

static const gs_record drag_record = GS_RECORD(NULL, gs_drag_def, drag_fields, check_drag);

static bool check_shot(const void *def, gs_error *error)
{
    const gs_shot_def *shot = def;
    if (gs_given(shot->velocity.x) == shot->drag.given)
        return gs_fail_key(error, "drag", "a shot needs either 'velocity' or 'drag'%s",
                           shot->drag.given ? ", not both" : "");
    const gs_vec3 velocity = gs_shot_velocity(shot);
    if (gs_largest(velocity) > GS_MAX_COORDINATE)
        return gs_fail_key(error, "drag", "this drag gives a speed past the limit of %g",
                           GS_MAX_COORDINATE);
    const bool straight = shot->method == GS_METHOD_MARCH || shot->method == GS_METHOD_EXACT;
    if (straight && gs_length(velocity) < 1e-100)
        return gs_fail_key(error, "velocity", "'%s' needs a direction, but the velocity is zero",
                           gs_shot_method_names[shot->method]);
    for (size_t i = 1; i < shot->steps.count; i++)
        if (shot->steps.items[i] >= shot->steps.items[i - 1])
            return gs_fail_key(error, "steps",
                               "'steps' must go from coarse to fine, as in [1, 0.1, 0.01]");
    return true;
}

static const gs_field step_element = {.type = GS_FIELD_NUMBER, .flags = GS_REQUIRED, GS_POSITIVE};

#define SHOT(member, type) GS_KEY(gs_shot_def, member, GS_FIELD_##type)

static const gs_field shot_fields[] = {
    {SHOT(name, TEXT), .help = "What traces and --shot call it."},
    {SHOT(body, NAME), .flags = GS_REQUIRED, .help = "The body that it launches."},
    {SHOT(velocity, VECTOR), GS_XYZ, .flags = GS_OPTIONAL,
     .help = "The body's new velocity, relative to any solid that it stands on."},
    {SHOT(drag, RECORD), .flags = GS_OPTIONAL, .record = &drag_record,
     .help = "In place of 'velocity': a vector, clamped to 'max', times 'power'."},
    {SHOT(spin, VECTOR), GS_XYZ, .flags = GS_OPTIONAL,
     .help = "The body's new spin: a rotation vector in degrees a second."},
    {SHOT(time, NUMBER), GS_NOT_NEGATIVE, .flags = GS_OPTIONAL,
     .help = "A run fires it at this time. Without one it is only predicted, from the start."},
    {SHOT(method, CHOICE), .words = gs_shot_method_names, .initial = {GS_METHOD_SIMULATE},
     .help = "How it is predicted."},
    {SHOT(follow, NAME), .help = "'simulate' gives the path of this body, such as a struck ball."},
    {SHOT(goal, NAME),
     .help = "The goal that it is meant for, which 'aim --shot' looks for a way into."},
    {SHOT(duration, NUMBER), GS_NOT_NEGATIVE, .flags = GS_OPTIONAL,
     .help = "Seconds to predict; by default, what is left of the scenario's duration."},
    {SHOT(length, NUMBER), GS_POSITIVE, .flags = GS_OPTIONAL,
     .help = "The prediction ends after this distance."},
    {SHOT(bounces, INTEGER), GS_NOT_NEGATIVE, .flags = GS_OPTIONAL,
     .help = "'simulate' goes through this many contacts, and ends at the next."},
    {SHOT(spacing, NUMBER), GS_POSITIVE, .flags = GS_OPTIONAL,
     .help = "Gives points at this distance along the path, in place of one for each tick."},
    {SHOT(steps, LIST), .element = &step_element, .most = MOST_STEP_SIZES,
     .help = "The step lengths of 'march', from coarse to fine."},
};
const gs_record gs_shot_record = GS_RECORD("shot", gs_shot_def, shot_fields, check_shot);

static const gs_field goal_fields[] = {
    {NULL, GS_FIELD_EMBED, .offset = offsetof(gs_goal_def, shape), .record = &gs_shape_record},
    {GS_KEY(gs_goal_def, trigger, GS_FIELD_CHOICE), .words = gs_trigger_words,
     .help = "Whether a body's centre must reach it, or any part of its sphere."},
    {GS_KEY(gs_goal_def, max_speed, GS_FIELD_NUMBER), GS_NOT_NEGATIVE, .initial = {GS_FOREVER},
     .help = "A body that is faster than this passes on."},
    {GS_KEY(gs_goal_def, enabled, GS_FIELD_FLAG), .initial = {1},
     .help = "Whether it is there at the start; a rule can switch it."},
};
const gs_record gs_goal_record = GS_RECORD("goal", gs_goal_def, goal_fields, NULL);

static const gs_field shot_element = {.type = GS_FIELD_RECORD, .record = &gs_shot_record};
static const gs_field goal_element = {.type = GS_FIELD_RECORD, .record = &gs_goal_record};

static const gs_field shots_fields[] = {
    {GS_KEY(gs_shots_def, shots, GS_FIELD_LIST), .flags = GS_SCATTER, .element = &shot_element,
     .most = GS_MAX_EVENTS, .help = "Launches of bodies, to predict and perhaps to fire."},
    {GS_KEY(gs_shots_def, goals, GS_FIELD_LIST), .flags = GS_SCATTER, .element = &goal_element,
     .help = "Holes and pockets: a body that enters one stops there."},
};
const gs_record gs_shots_record = GS_RECORD(NULL, gs_shots_def, shots_fields, NULL);

gs_shot_def gs_default_shot(void)
{
    gs_shot_def def;
    gs_record_reset(&gs_shot_record, &def);
    return def;
}

gs_goal_def gs_default_goal(gs_shape_kind kind)
{
    gs_goal_def def;
    gs_record_reset(&gs_goal_record, &def);
    def.shape.kind = kind;
    return def;
}

gs_vec3 gs_shot_aim_vector(const gs_shot_def *shot)
{
    if (!shot->drag.given)
        return shot->velocity;
    const double length = gs_length(shot->drag.vector);
    return gs_scale(shot->drag.vector, gs_min(shot->drag.max / length, 1));
}

gs_vec3 gs_shot_velocity(const gs_shot_def *shot)
{
    return gs_scale(gs_shot_aim_vector(shot), shot->drag.given ? shot->drag.power : 1);
}
