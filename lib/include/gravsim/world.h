/* Building a world. Include gravsim.h, not this file. */
#ifndef GRAVSIM_WORLD_H
#define GRAVSIM_WORLD_H

typedef struct {
    gs_place place;
    double duration, rate;
    int64_t seed;
    gs_gravity_def gravity;
    gs_camera_def camera;
    gs_navigation_def navigation;
    gs_shots_def shots;
    GS_ROOM(32);
} gs_world_def;

gs_world_def gs_default_world(void);

/* Make a world, add to it in any order, then finish it once. Definitions are checked and copied.
 * Once one of these calls has failed, so does every later one: free the world. */
gs_world *gs_world_new(gs_error *error);
bool gs_world_add_attractor(gs_world *world, const gs_attractor_def *def, gs_error *error);
bool gs_world_add_obstacle(gs_world *world, const gs_obstacle_def *def, gs_error *error);
bool gs_world_add_zone(gs_world *world, const gs_zone_def *def, gs_error *error);
bool gs_world_add_body(gs_world *world, const gs_body_def *def, gs_error *error);
bool gs_world_add_event(gs_world *world, const gs_event_def *def, gs_error *error);
bool gs_world_finish(gs_world *world, const gs_world_def *def, gs_error *error);
void gs_world_free(gs_world *world);

/* A mesh that any number of shapes can share; the world owns it. Without triangles it is the
 * convex hull of the vertices. */
const gs_mesh *gs_world_add_mesh(gs_world *world, const gs_vec3 *vertices, size_t vertex_count,
                                 const gs_triangle *triangles, size_t triangle_count,
                                 gs_error *error);

/* The index of a name, or GS_NONE. Attractors, obstacles, zones, goals and camera zones are all
 * "items" and share one run of indices; bodies, groups and kinds each have their own. */
uint32_t gs_world_find(const gs_world *world, gs_role role, const char *name);
size_t gs_world_count(const gs_world *world, gs_role role);
const char *gs_world_item_name(const gs_world *world, uint32_t item); /* "" for GS_NONE */
const char *gs_world_body_name(const gs_world *world, uint32_t body); /* "" for GS_NONE */

/* The number of steps in `duration`. */
int64_t gs_world_ticks(const gs_world *world);

#endif
