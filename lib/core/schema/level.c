/* The keys of attractors, obstacles and zones. */
#include "core/schema/records.h"
#include "core/schema/rules.h"

static const gs_field material_fields[] = {
    {GS_KEY(gs_material, restitution, GS_FIELD_NUMBER), GS_ZERO_TO_ONE, .flags = GS_OPTIONAL,
     .help = "Replaces the restitution of a body that hits it."},
    {GS_KEY(gs_material, friction, GS_FIELD_NUMBER), GS_NOT_NEGATIVE, .flags = GS_OPTIONAL,
     .help = "Replaces the friction of a body that touches it."},
    {GS_KEY(gs_material, rolling, GS_FIELD_NUMBER), GS_NOT_NEGATIVE, .flags = GS_OPTIONAL,
     .help = "Replaces the rolling resistance of a body that is on it."},
};
const gs_record gs_material_record = GS_RECORD(NULL, gs_material, material_fields, NULL);

static bool check_attractor(const void *def, gs_error *error)
{
    const gs_attractor_def *attractor = def;
    const gs_span range = attractor->range;
    if (range.min > range.max)
        return gs_fail_key(error, "range", "the range's min (%g) is above its max (%g)", range.min,
                           range.max);
    if (attractor->fade > 0 && isinf(range.max))
        return gs_fail_key(error, "fade", "'fade' needs a range with a max");
    if (attractor->sector.min == attractor->sector.max)
        return gs_fail_key(error, "sector", "the sector is empty: it starts where it ends");
    return true;
}

static const char *const inside_words[] = {"attract", "none", "invert", NULL};
static const char *const from_to_words[] = {"from", "to", NULL};

#define ATTRACTOR(member, type) GS_KEY(gs_attractor_def, member, GS_FIELD_##type)

static const gs_field attractor_fields[] = {
    {NULL, GS_FIELD_EMBED, .offset = offsetof(gs_attractor_def, shape), .record = &gs_shape_record},
    {NULL, GS_FIELD_EMBED, .offset = offsetof(gs_attractor_def, material),
     .record = &gs_material_record},
    {ATTRACTOR(solid, FLAG), .initial = {1}, .help = "Whether it blocks bodies."},
    {ATTRACTOR(enabled, FLAG), .initial = {1},
     .help = "Whether it pulls at the start; an event can switch it."},
    {ATTRACTOR(disable, LIST), .element = &gs_name_element,
     .help = "Features that give no pull when the closest point is on them."},
    {ATTRACTOR(range, VECTOR), GS_MIN_MAX, GS_NOT_NEGATIVE, .initial = {0, GS_FOREVER},
     .help = "The distances from the surface between which it pulls."},
    {ATTRACTOR(fade, NUMBER), GS_NOT_NEGATIVE,
     .help = "The distance over which the pull eases out before the range's max."},
    {ATTRACTOR(factor, NUMBER), .initial = {1},
     .help = "Multiplies the pull; a negative one pushes."},
    {"factor", GS_FIELD_NUMBERS, .offset = offsetof(gs_attractor_def, kind_factors),
     .help = "A factor for each kind of body, with 'default' for the rest."},
    {ATTRACTOR(inside, CHOICE), .words = inside_words,
     .help = "Inside the shape: keep pulling inward, do not pull, or pull toward the surface."},
    {ATTRACTOR(tilt, VECTOR), GS_XYZ, .help = "Turns the pull: Euler degrees in its own frame."},
    {ATTRACTOR(priority, INTEGER), .help = "Only the pulls of the highest priority count."},
    {ATTRACTOR(group, TEXT), .help = "Of each group only the nearest pulls."},
    {"sector", GS_FIELD_NUMBER, GS_OPTIONAL, offsetof(gs_attractor_def, sector_width),
     .range = {GS_MIN_LENGTH, 360}, .help = "It pulls within this many degrees, centred on +z."},
    {ATTRACTOR(sector, VECTOR), .length = 2, .words = from_to_words, .flags = GS_OPTIONAL,
     .range = {-360, 360}, .help = "It pulls between these angles about y; +z is 0 and +x is 90."},
    {ATTRACTOR(direction, VECTOR), GS_XYZ, .flags = GS_OPTIONAL | GS_NONZERO,
     .help = "A fixed pull in its own frame, in place of the one toward it."},
    {ATTRACTOR(swirl, NUMBER), .range = {-180, 180},
     .help = "Turns the pull toward the tangent about its y, in degrees."},
    {ATTRACTOR(falloff, NUMBER), GS_NOT_NEGATIVE,
     .help = "The pull goes by the inverse square, and is at full strength at this distance."},
    {ATTRACTOR(add, FLAG), .help = "Its pull is added to whatever else acts, past the filters."},
};
const gs_record gs_attractor_record =
    GS_RECORD("attractor", gs_attractor_def, attractor_fields, check_attractor);

static const gs_field obstacle_fields[] = {
    {NULL, GS_FIELD_EMBED, .offset = offsetof(gs_obstacle_def, shape), .record = &gs_shape_record},
    {NULL, GS_FIELD_EMBED, .offset = offsetof(gs_obstacle_def, material),
     .record = &gs_material_record},
    {GS_KEY(gs_obstacle_def, enabled, GS_FIELD_FLAG), .initial = {1},
     .help = "Whether it blocks at the start; a rule can switch it."},
};
const gs_record gs_obstacle_record = GS_RECORD("obstacle", gs_obstacle_def, obstacle_fields, NULL);

static const char *const mode_words[] = {"inclusive", "exclusive", "subtract", NULL};
const char *const gs_trigger_words[] = {"point", "collider", NULL};

static const gs_field zone_fields[] = {
    {NULL, GS_FIELD_EMBED, .offset = offsetof(gs_zone_def, shape), .record = &gs_shape_record},
    {GS_KEY(gs_zone_def, attractors, GS_FIELD_LIST), .element = &gs_name_element,
     .help = "The attractors and groups that it lists."},
    {GS_KEY(gs_zone_def, mode, GS_FIELD_CHOICE), .words = mode_words,
     .help = "Inside it, what it lists is added, is all that counts, or is removed."},
    {GS_KEY(gs_zone_def, trigger, GS_FIELD_CHOICE), .words = gs_trigger_words,
     .help = "Whether it tests a body's centre or its whole sphere."},
    {GS_KEY(gs_zone_def, weightless, GS_FIELD_FLAG), .help = "There is no gravity inside it."},
    {GS_KEY(gs_zone_def, priority, GS_FIELD_INTEGER),
     .help = "For 'stop' and 'replace', zones are taken from the highest priority down."},
    {GS_KEY(gs_zone_def, stop, GS_FIELD_FLAG),
     .help = "Inside it, later zones' lists and the gravity that no zone lists do not count."},
    {GS_KEY(gs_zone_def, replace, GS_FIELD_FLAG),
     .help = "Inside it, earlier zones' lists do not count."},
    {GS_KEY(gs_zone_def, invert, GS_FIELD_FLAG), .help = "Reverse gravity inside it."},
    {GS_KEY(gs_zone_def, tilt, GS_FIELD_VECTOR), GS_XYZ,
     .help = "Turns gravity inside it: Euler degrees in its own frame."},
    {GS_KEY(gs_zone_def, surface, GS_FIELD_RECORD), .record = &gs_material_record,
     .help = "Replaces what the solids are made of, for contacts within it."},
    {GS_KEY(gs_zone_def, enabled, GS_FIELD_FLAG), .initial = {1},
     .help = "Whether it is there at the start; a rule can switch it."},
    {NULL, GS_FIELD_EMBED, .offset = offsetof(gs_zone_def, rules), .record = &gs_rules_record},
};
const gs_record gs_zone_record = GS_RECORD("zone", gs_zone_def, zone_fields, NULL);

gs_attractor_def gs_default_attractor(gs_shape_kind kind)
{
    gs_attractor_def def;
    gs_record_reset(&gs_attractor_record, &def);
    def.shape.kind = kind;
    return def;
}

gs_obstacle_def gs_default_obstacle(gs_shape_kind kind)
{
    gs_obstacle_def def;
    gs_record_reset(&gs_obstacle_record, &def);
    def.shape.kind = kind;
    return def;
}

gs_zone_def gs_default_zone(gs_shape_kind kind)
{
    gs_zone_def def;
    gs_record_reset(&gs_zone_record, &def);
    def.shape.kind = kind;
    return def;
}
