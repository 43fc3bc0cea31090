/* The keys of the camera and its zones. */
#include "core/schema/records.h"

static const char *const up_words[] = {"gravity", "ground", "inverted", NULL};
static const char *const auto_words[] = {"tight", "wide", "follow", "none", NULL};

#define VIEW(member, type) GS_KEY(gs_view_def, member, GS_FIELD_##type)
#define VIEW_VECTOR(key, member)                                                                   \
    key, GS_FIELD_VECTOR, .offset = offsetof(gs_view_def, member), GS_XYZ

/* The camera and its zones have the same rows, but a zone's are all optional, and its shape has
 * taken the keys `position` and `offset`. */
// clang-format off
#define VIEW_FIELDS(optional, prefix)                                                              \
    {VIEW(up, CHOICE), .flags = (optional), .words = up_words,                                     \
     .help = "What the pivot takes for up."},                                                      \
    {VIEW_VECTOR("up", custom_up), .flags = GS_OPTIONAL | GS_NONZERO,                              \
     .help = "A fixed up, in the world's axes."},                                                  \
    {VIEW(target, LIST), .element = &gs_name_element,                                              \
     .help = "The bodies or shapes that it looks at; several are averaged."},                      \
    {VIEW_VECTOR("direction", direction), .flags = GS_OPTIONAL | GS_NONZERO,                       \
     .help = "A fixed direction to look in, in the world's axes."},                                \
    {VIEW(auto_rotate, CHOICE), .flags = (optional), .words = auto_words,                          \
     .help = "How it comes back behind the player."},                                              \
    {VIEW(auto_speed, NUMBER), .flags = (optional), GS_NOT_NEGATIVE, .initial = {90},              \
     .help = "The fastest that it turns by itself, in degrees a second."},                         \
    {VIEW(auto_delay, NUMBER), .flags = (optional), GS_NOT_NEGATIVE, .initial = {2},               \
     .help = "Seconds for which an input locks it out of turning by itself."},                     \
    {VIEW_VECTOR(prefix "position", position), .flags = GS_OPTIONAL | GS_POINT,                    \
     .help = "A fixed place for the camera, in the world."},                                       \
    {VIEW(position_smoothing, NUMBER), .flags = (optional), GS_NOT_NEGATIVE, .initial = {0.4},     \
     .help = "The smoothing of the way to that place and back."},                                  \
    {VIEW(dolly, NUMBER), .flags = (optional), GS_ZERO_TO_ONE, .initial = {0.38},                  \
     .help = "Where it is along its spline, from 0 (low) to 1 (high)."},                           \
    {VIEW(zoom, NUMBER), .flags = (optional), GS_POSITIVE, .initial = {1},                         \
     .help = "The scale of the whole rig."},                                                       \
    {VIEW(fov, NUMBER), .flags = (optional), .range = {1, 179}, .initial = {60},                   \
     .help = "The field of view from top to bottom, in degrees."},                                 \
    {VIEW_VECTOR(prefix "offset", offset), .flags = (optional),                                    \
     .help = "Shifts the camera and its aim: right, up and back."},                                \
    {VIEW(manual, SWITCH), .help = "Whether 'look' turns it; true unless set."},                   \
    {VIEW(follow_jumps, SWITCH), .help = "Whether it rises with a jump; true unless set."},        \
    {VIEW(occlusion, SWITCH),                                                                      \
     .help = "Whether it keeps out of solids, with the player in sight; true unless set."}
// clang-format on

static bool check_view(const void *def, gs_error *error)
{
    const gs_view_def *view = def;
    return view->target.count == 0 || !gs_given(view->direction.x) ||
           gs_fail_key(error, "direction", "give 'target' or 'direction', not both");
}

static const gs_field base_view_fields[] = {VIEW_FIELDS(0, "")};
static const gs_field zone_view_fields[] = {VIEW_FIELDS(GS_OPTIONAL, "camera_")};
static const gs_record base_view_record =
    GS_RECORD(NULL, gs_view_def, base_view_fields, check_view);
static const gs_record zone_view_record =
    GS_RECORD(NULL, gs_view_def, zone_view_fields, check_view);

#define ZONE(member, type) GS_KEY(gs_camera_zone_def, member, GS_FIELD_##type)

static const gs_field zone_fields[] = {
    {NULL, GS_FIELD_EMBED, .offset = offsetof(gs_camera_zone_def, shape),
     .record = &gs_shape_record},
    {NULL, GS_FIELD_EMBED, .offset = offsetof(gs_camera_zone_def, view),
     .record = &zone_view_record},
    {ZONE(trigger, CHOICE), .words = gs_trigger_words,
     .help = "Whether it tests the player's centre or its whole sphere."},
    {ZONE(restore, FLAG), .initial = {1}, .help = "Whether its settings end when it is left."},
    {ZONE(reset_lock, FLAG), .help = "On entry, ends the wait that 'auto_delay' sets."},
};
static const gs_record zone_record =
    GS_RECORD("camera zone", gs_camera_zone_def, zone_fields, NULL);
static const gs_field zone_element = {.type = GS_FIELD_RECORD, .record = &zone_record};

static const gs_field point_fields[] = {
    {GS_KEY(gs_dolly_point, position, GS_FIELD_VECTOR), GS_XYZ, .flags = GS_REQUIRED,
     .help = "Where the camera is from the player: right, up and back."},
    {GS_KEY(gs_dolly_point, aim, GS_FIELD_VECTOR), GS_XYZ,
     .help = "The point that it looks at, in the same axes."},
};
static const gs_record point_record = GS_RECORD("spline point", gs_dolly_point, point_fields, NULL);
static const gs_field point_element = {.type = GS_FIELD_RECORD, .record = &point_record};

#define DEAD_ZONE(member) GS_KEY(gs_dead_zones, member, GS_FIELD_NUMBER), .range = {0, 0.99}

static const gs_field dead_zone_fields[] = {
    {DEAD_ZONE(yaw), .initial = {0.25}, .help = "Of the first number of 'look'."},
    {DEAD_ZONE(dolly), .initial = {0.3}, .help = "Of the second number of 'look'."},
    {DEAD_ZONE(zoom), .initial = {0.1}, .help = "Of 'zoom'."},
};
static const gs_record dead_zone_record = GS_RECORD(NULL, gs_dead_zones, dead_zone_fields, NULL);

static bool check_zoom(double zoom, gs_span range, gs_error *error)
{
    return !(zoom < range.min || zoom > range.max) ||
           gs_fail_key(error, "zoom", "'zoom' is %g, outside the 'zoom_range' of %g to %g", zoom,
                       range.min, range.max);
}

static bool check_camera(const void *def, gs_error *error)
{
    const gs_camera_def *camera = def;
    const gs_span range = camera->zoom_range;
    if (range.min > range.max)
        return gs_fail_key(error, "zoom_range",
                           "the minimum of 'zoom_range', %g, is above its maximum, %g", range.min,
                           range.max);
    for (size_t i = 0; i < camera->zones.count; i++) {
        const gs_camera_zone_def *zone = &camera->zones.items[i];
        if (!check_zoom(zone->view.zoom, range, error)) {
            error->key = NULL;
            return gs_fail_within(error, zone->shape.place);
        }
    }
    /* The default is brought into whatever range is set. */
    return camera->view.zoom == 1 || check_zoom(camera->view.zoom, range, error);
}

#define CAMERA(member, type) GS_KEY(gs_camera_def, member, GS_FIELD_##type)
#define AMOUNT(member, value) CAMERA(member, NUMBER), GS_NOT_NEGATIVE, .initial = {value}

static const gs_field camera_fields[] = {
    {CAMERA(follow, NAME), .help = "The player; by default the first body that walks."},
    {NULL, GS_FIELD_EMBED, .offset = offsetof(gs_camera_def, view), .record = &base_view_record},
    {AMOUNT(smoothing, 0.1), .help = "Seconds in which a layer goes 63% of the way to its goal."},
    {AMOUNT(air_smoothing, 0.25), .help = "The same for the pivot while the player is in the air."},
    {AMOUNT(transition, 0.4),
     .help = "Seconds over which the pivot gathers speed when gravity changes abruptly."},
    {AMOUNT(jump_hold, GS_FOREVER),
     .help = "The longest that a jump holds the up of its take-off."},
    {CAMERA(dead_zone, RECORD), .record = &dead_zone_record,
     .help = "How far each control can be pushed without effect."},
    {AMOUNT(yaw_speed, 110), .help = "Degrees a second at full stick."},
    {AMOUNT(yaw_ramp, 1), .help = "Seconds that the yaw takes to reach that speed."},
    {CAMERA(yaw_curve, NUMBER), .range = {0.1, 10}, .initial = {1},
     .help = "Over the ramp, the speed grows as the time to this power."},
    {AMOUNT(dolly_speed, 0.5), .help = "The share of the spline in a second, at full stick."},
    {CAMERA(spline, LIST), .element = &point_element,
     .help = "The dolly's track, through points at equal steps from 0 to 1."},
    {AMOUNT(zoom_speed, 1), .help = "The change of zoom in a second, at full stick."},
    {CAMERA(zoom_range, VECTOR), GS_MIN_MAX, GS_POSITIVE, .initial = {0.4, 2.5},
     .help = "The limits of the zoom."},
    {CAMERA(zoom_tilt, NUMBER), .range = {-180, 180},
     .help = "Degrees by which the rig rises for each unit of zoom above 1."},
    {CAMERA(turn_rate, NUMBER), GS_POSITIVE, .initial = {300},
     .help = "The fastest that the view and its up turn, in degrees a second."},
    {CAMERA(turn_acceleration, NUMBER), GS_POSITIVE, .initial = {1400},
     .help = "The most that the view's turning changes, in degrees a second squared."},
    {CAMERA(framing, NUMBER), .range = {0, 180}, .initial = {25},
     .help = "The player stays within this angle of the view, unless it has another aim."},
    {CAMERA(radius, NUMBER), GS_POSITIVE, .initial = {0.3}, .help = "Its clearance from solids."},
    {AMOUNT(recovery, 0.4), .help = "The smoothing of its way back out after it has pulled in."},
    {CAMERA(aspect, NUMBER), .range = {0.01, 100}, .initial = {16.0 / 9},
     .help = "The screen's width over its height."},
    {CAMERA(zones, LIST), .element = &zone_element, .flags = GS_SCATTER, .most = GS_MAX_ITEMS,
     .help = "Shapes that change its settings while they hold the player."},
};
const gs_record gs_camera_record = GS_RECORD(NULL, gs_camera_def, camera_fields, check_camera);

gs_camera_zone_def gs_default_camera_zone(gs_shape_kind kind)
{
    gs_camera_zone_def def;
    gs_record_reset(&zone_record, &def);
    def.shape.kind = kind;
    return def;
}
