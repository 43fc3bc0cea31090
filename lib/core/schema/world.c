/* The settings of a world. */
#include "core/schema/records.h"

static const char *const between_words[] = {"hold", "nearest", NULL};
static const char *const outside_words[] = {"keep", "none", NULL};

#define GRAVITY(member, type) GS_KEY(gs_gravity_def, member, GS_FIELD_##type)

static const gs_field gravity_fields[] = {
    {GRAVITY(g, NUMBER), GS_NOT_NEGATIVE, .initial = {9.81},
     .help = "The strength of the nearest pull."},
    {GRAVITY(direction, VECTOR), GS_XYZ, .flags = GS_NONZERO, .initial = {0, -1, 0},
     .help = "Where a body falls until something has pulled it."},
    {GRAVITY(merge_angle, NUMBER), .range = {0, 180}, .initial = {15},
     .help = "A pull within this angle of a nearer one is dropped; 0 drops none."},
    {GRAVITY(cutoff, NUMBER), .range = {1, GS_MAX_COORDINATE}, .initial = {GS_FOREVER},
     .help = "Drops pulls farther than this many times the nearest."},
    {GRAVITY(max, NUMBER), GS_NOT_NEGATIVE, .initial = {GS_FOREVER},
     .help = "Caps the combined acceleration."},
    {GRAVITY(refresh, NUMBER), GS_NOT_NEGATIVE,
     .help = "Seconds between a body's full passes; 0 means every tick."},
    {GRAVITY(between, CHOICE), .words = between_words,
     .help = "Between passes: hold the result, or follow the nearest attractor."},
    {GRAVITY(outside, CHOICE), .words = outside_words,
     .help = "Where nothing pulls: keep falling the last way, or float."},
    {GRAVITY(turn_rate, NUMBER), GS_POSITIVE, .initial = {360},
     .help = "How fast a body's up follows its gravity, in degrees a second."},
};
const gs_record gs_gravity_record = GS_RECORD(NULL, gs_gravity_def, gravity_fields, NULL);

static bool check_world(const void *def, gs_error *error)
{
    const gs_world_def *world = def;
    return world->duration * world->rate <= GS_MAX_TICKS ||
           gs_fail_key(error, "duration", "%g s at %g ticks a second is past the limit of %d ticks",
                       world->duration, world->rate, GS_MAX_TICKS);
}

#define WORLD(member, type) GS_KEY(gs_world_def, member, GS_FIELD_##type)

static const gs_field world_fields[] = {
    {WORLD(duration, NUMBER), GS_NOT_NEGATIVE, .initial = {10}, .help = "Seconds to run."},
    {WORLD(rate, NUMBER), .range = {0.01, 1e6}, .initial = {60}, .help = "Ticks a second."},
    {WORLD(seed, LONG), .range = {-0x1p53, 0x1p53}, .initial = {1},
     .help = "The source of all randomness."},
    {WORLD(gravity, RECORD), .record = &gs_gravity_record, .help = "How pulls are combined."},
    {WORLD(camera, RECORD), .flags = GS_OPTIONAL, .record = &gs_camera_record,
     .help = "A camera that follows a body."},
    {WORLD(navigation, RECORD), .flags = GS_OPTIONAL, .record = &gs_navigation_record,
     .help = "How paths are found."},
    {NULL, GS_FIELD_EMBED, .offset = offsetof(gs_world_def, shots), .record = &gs_shots_record},
};
const gs_record gs_world_record = GS_RECORD("world", gs_world_def, world_fields, check_world);

gs_world_def gs_default_world(void)
{
    gs_world_def def;
    gs_record_reset(&gs_world_record, &def);
    return def;
}
