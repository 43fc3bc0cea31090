/* The keys of navigation, teleporters and seeking. */
#include "core/schema/records.h"

enum { MOST_TELEPORTERS = 10000 };

#define TELEPORTER(member, type) GS_KEY(gs_teleporter_def, member, GS_FIELD_##type)

static const gs_field teleporter_fields[] = {
    {TELEPORTER(name, TEXT), .help = "What paths and events call it."},
    {TELEPORTER(from, VECTOR), GS_XYZ, .flags = GS_REQUIRED | GS_POINT,
     .help = "Where it is entered: a point on a planet, which carries it."},
    {TELEPORTER(to, VECTOR), GS_XYZ, .flags = GS_REQUIRED | GS_POINT,
     .help = "Where it comes out: a point on a planet, which carries it."},
    {TELEPORTER(both_ways, FLAG), .help = "Whether it also leads from 'to' back to 'from'."},
};
static const gs_record teleporter_record =
    GS_RECORD("teleporter", gs_teleporter_def, teleporter_fields, NULL);
static const gs_field teleporter_element = {NULL, GS_FIELD_RECORD, .record = &teleporter_record};

static const char *const route_words[] = {"hops", "shortest", NULL};

#define NAVIGATION(member, type) GS_KEY(gs_navigation_def, member, GS_FIELD_##type)

static const gs_field navigation_fields[] = {
    {NAVIGATION(grid, INTEGER), .range = {5, 256}, .initial = {14},
     .help = "A round planet is tessellated by six grids of this many cells a side."},
    {NAVIGATION(agent_radius, NUMBER), GS_NOT_NEGATIVE, .flags = GS_OPTIONAL,
     .help = "The least clearance that paths keep from walls; by default an agent's own radius."},
    {NAVIGATION(max_slope, NUMBER), .range = {0, 90}, .flags = GS_OPTIONAL,
     .help = "Paths keep off ground that leans more than this many degrees against gravity; by "
             "default an agent's own limit."},
    {NAVIGATION(route, CHOICE), .words = route_words,
     .help = "The fewest teleporters and then the shortest walk, or the shortest walk."},
    {NAVIGATION(planets, LIST), .element = &gs_name_element,
     .help = "The attractors, groups or obstacles to walk on; by default every solid."},
    {NAVIGATION(teleporters, LIST), .element = &teleporter_element, .most = MOST_TELEPORTERS,
     .help = "Links between places on planets, which agents take."},
};
const gs_record gs_navigation_record = GS_RECORD(NULL, gs_navigation_def, navigation_fields, NULL);

static bool check_seek(const void *def, gs_error *error)
{
    const gs_seek_def *seek = def;
    const int targets = (seek->target.text != NULL) + gs_given(seek->point.x);
    const bool patrols = seek->patrol.count > 0;
    if (targets != 1 && (targets > 1 || !patrols || gs_given(seek->sight)))
        return gs_fail_key(error, "target", "'seek' needs one 'target': a name, or [x, y, z]");
    if (targets > 0 && patrols && !gs_given(seek->sight))
        return gs_fail_key(error, "patrol",
                           "a patrol with a 'target' needs 'sight': how far it sees");
    const char *idle = gs_given(seek->sight)    ? NULL
                       : gs_given(seek->leash)  ? "leash"
                       : seek->view_angle < 360 ? "view_angle"
                                                : NULL;
    return !idle || gs_fail_key(error, idle, "'%s' needs 'sight': how far it sees", idle);
}

static const gs_field seek_fields[] = {
    {GS_KEY(gs_seek_def, target, GS_FIELD_NAME),
     .help = "The body, goal or other shape to go to, wherever it moves."},
    {"target", GS_FIELD_VECTOR, GS_OPTIONAL | GS_POINT, offsetof(gs_seek_def, point), GS_XYZ,
     .help = "The point to go to."},
    {GS_KEY(gs_seek_def, within, GS_FIELD_NUMBER), GS_POSITIVE, .initial = {0.5},
     .help = "It arrives when the surface points under it and its target are this near."},
    {GS_KEY(gs_seek_def, jumps, GS_FIELD_FLAG),
     .help = "Whether it may drop off ledges, and jump over gaps and between planets."},
    {GS_KEY(gs_seek_def, avoid, GS_FIELD_FLAG), .initial = {1},
     .help = "Whether it steers round other bodies."},
    {GS_KEY(gs_seek_def, patrol, GS_FIELD_LIST), .element = &gs_point_element,
     .help = "Points that it walks round, in order, while it has not noticed its target."},
    {GS_KEY(gs_seek_def, patrol_speed, GS_FIELD_NUMBER), GS_POSITIVE, .flags = GS_OPTIONAL,
     .help = "How fast it patrols and goes back, if that is below its 'speed'."},
    {GS_KEY(gs_seek_def, pause, GS_FIELD_NUMBER), GS_NOT_NEGATIVE,
     .help = "For how many seconds it stands at each point of its patrol."},
    {GS_KEY(gs_seek_def, sight, GS_FIELD_NUMBER), GS_POSITIVE, .flags = GS_OPTIONAL,
     .help = "It seeks its target only once that is this near, with no solid between them."},
    {GS_KEY(gs_seek_def, view_angle, GS_FIELD_NUMBER), .range = {0, 360}, .initial = {360},
     .help = "The width in degrees, about where it faces, within which it notices its target."},
    {GS_KEY(gs_seek_def, give_up, GS_FIELD_NUMBER), GS_NOT_NEGATIVE, .initial = {2},
     .help = "After this many seconds without sight of its target, it goes back."},
    {GS_KEY(gs_seek_def, leash, GS_FIELD_NUMBER), GS_POSITIVE, .flags = GS_OPTIONAL,
     .help = "A target this far from where it left its patrol counts as out of sight."},
};
const gs_record gs_seek_record = GS_RECORD(NULL, gs_seek_def, seek_fields, check_seek);
