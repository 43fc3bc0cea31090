/* Paths, and the agents that follow them. Include gravsim.h, not this file.
 * The members of the definitions are the scenario keys of the same names; see
 * gravsim-navigation(7). */
#ifndef GRAVSIM_NAVIGATION_H
#define GRAVSIM_NAVIGATION_H

typedef enum { GS_ROUTE_HOPS, GS_ROUTE_SHORTEST } gs_route_rule;

typedef struct {
    gs_place place;
    const char *name;
    gs_vec3 from, to;
    bool both_ways;
    GS_ROOM(8);
} gs_teleporter_def;

typedef struct {
    bool given;
    int grid;
    double agent_radius, max_slope; /* optional */
    gs_route_rule route;
    GS_LIST(gs_name) planets;
    GS_LIST(gs_teleporter_def) teleporters;
    GS_ROOM(8);
} gs_navigation_def;

/* The target is a name or a point; one that only patrols has neither. */
typedef struct {
    bool given;
    gs_name target;
    gs_vec3 point; /* optional */
    double within;
    bool jumps, avoid;
    GS_LIST(gs_vec3) patrol;
    double sight, leash, patrol_speed; /* each optional */
    double view_angle, give_up, pause;
    GS_ROOM(8);
} gs_seek_def;

/* The functions below answer for the level as it stands in the run, in world coordinates, and none
 * changes how the run goes on. A list that one returns belongs to the run, and is valid until that
 * function is next called. `kind` is from gs_world_find with GS_KIND, or GS_NONE. */

typedef struct {
    const char *name;
    const uint32_t *items; /* what it is made of */
    size_t item_count;
} gs_planet;

typedef struct {
    const char *name;
    gs_place place;
    gs_vec3 from, to;
    uint32_t from_planet, to_planet;
    bool both_ways;
} gs_teleporter;

/* Planets and teleporters are known everywhere else by their places in these two lists. */
typedef struct {
    GS_LIST(gs_planet) planets;
    GS_LIST(gs_teleporter) teleporters;
} gs_galaxy_view;

bool gs_sim_galaxy(gs_sim *sim, gs_galaxy_view *view, gs_error *error);

typedef enum {
    GS_PATH_FOUND,
    GS_PATH_NO_PLANET,
    GS_PATH_START_BLOCKED, /* by an obstacle, or because gravity would not hold an agent there */
    GS_PATH_END_BLOCKED,
    GS_PATH_NO_ROUTE,
} gs_path_status;

typedef enum { GS_LEAP_NONE, GS_LEAP_DROP, GS_LEAP_JUMP } gs_leap_kind;

typedef struct {
    gs_vec3 position, normal; /* on the surface */
    double length;            /* walked so far */
    uint32_t planet;
    uint32_t teleporter; /* that is taken from here to the next point, or GS_NONE */
    gs_leap_kind leap;   /* likewise */
    uint32_t zone;       /* likewise: one that launches, teleports or throws */
} gs_path_point;

typedef struct {
    gs_path_status status;
    uint32_t from_planet, to_planet;
    GS_LIST(gs_path_point) points; /* none unless it was found */
    double length;
    GS_ROOM(4);
} gs_path;

/* The way between the surface points under `from` and `to`. Finding none is not a failure. */
bool gs_sim_path(gs_sim *sim, gs_vec3 from, gs_vec3 to, uint32_t kind, gs_path *path,
                 gs_error *error);

typedef struct {
    uint32_t kind;
    uint32_t body; /* whose size and `walk` to go by, or GS_NONE for the defaults */
    bool jumps;
} gs_path_options;

/* The same for a body's build, or with drops and jumps. */
bool gs_sim_path_for(gs_sim *sim, gs_vec3 from, gs_vec3 to, gs_path_options options, gs_path *path,
                     gs_error *error);

/* What is left of the way of a body that seeks, and the tick at which that way was planned.
 * Any other body has no points, and -1. */
bool gs_sim_agent_path(gs_sim *sim, uint32_t body, gs_path *path, int64_t *planned,
                       gs_error *error);

typedef struct {
    gs_path_status status;     /* GS_PATH_FOUND, unless there is nowhere to start from */
    uint32_t planet;           /* under the start, or GS_NONE */
    GS_LIST(bool) planets;     /* whether some part of each can be got to */
    GS_LIST(bool) teleporters; /* whether each can be walked to and taken */
    GS_ROOM(4);
} gs_reach;

/* Everywhere that an agent can get to from the surface point under `from`. */
bool gs_sim_reach(gs_sim *sim, gs_vec3 from, uint32_t kind, gs_reach *reach, gs_error *error);

/* The same for a body's build and the zones that act on it. Without `jumps`, a player still jumps
 * into a launcher. */
bool gs_sim_reach_for(gs_sim *sim, gs_vec3 from, gs_path_options options, gs_reach *reach,
                      gs_error *error);

typedef struct {
    gs_vec3 position, normal;
    bool blocked;
    uint32_t region; /* the same for nodes that are joined by any walk; GS_NONE when blocked */
} gs_graph_node;

typedef struct {
    uint32_t from, to; /* nodes; an edge is listed once, and is walked both ways */
} gs_graph_edge;

typedef struct {
    GS_LIST(gs_graph_node) nodes;
    GS_LIST(gs_graph_edge) edges;
} gs_graph_view;

/* A planet's graph, which is built if it has not been: a node in each polygon of its navigation
 * mesh, and a blocked one on each of its faces that has none. */
bool gs_sim_graph(gs_sim *sim, uint32_t planet, uint32_t kind, gs_graph_view *view,
                  gs_error *error);

typedef struct {
    GS_LIST(gs_vec3) corners; /* anticlockwise from above */
    gs_vec3 normal;
    uint32_t region;
} gs_ground_polygon;

typedef struct {
    GS_LIST(gs_ground_polygon) polygons;
} gs_navmesh_view;

/* The convex polygons of a planet on which an agent can stand. */
bool gs_sim_navmesh(gs_sim *sim, uint32_t planet, uint32_t kind, gs_navmesh_view *view,
                    gs_error *error);

#endif
