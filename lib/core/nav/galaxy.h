/* Which solids are ground, which planets they make up, and where the teleporters stand. */
#ifndef GS_CORE_NAV_GALAXY_H
#define GS_CORE_NAV_GALAXY_H

#include "core/level/scene.h"

/* What is kept about an item that moves is kept in its own axes, so that it goes along. */

static inline gs_vec3 gs_point_on_item(const gs_scene *scene, uint32_t item, gs_vec3 point)
{
    const gs_mover_state *mover = gs_scene_mover(scene, item);
    return mover ? gs_shape_to_local(&mover->shape, point) : point;
}

static inline gs_vec3 gs_point_in_world(const gs_scene *scene, uint32_t item, gs_vec3 kept)
{
    const gs_mover_state *mover = gs_scene_mover(scene, item);
    return mover ? gs_shape_to_world(&mover->shape, kept) : kept;
}

static inline gs_vec3 gs_way_on_item(const gs_scene *scene, uint32_t item, gs_vec3 way)
{
    const gs_mover_state *mover = gs_scene_mover(scene, item);
    return mover ? gs_to_axes(&mover->shape.axes, way) : way;
}

static inline gs_vec3 gs_way_in_world(const gs_scene *scene, uint32_t item, gs_vec3 kept)
{
    const gs_mover_state *mover = gs_scene_mover(scene, item);
    return mover ? gs_from_axes(&mover->shape.axes, kept) : kept;
}

/* One end of a teleporter. Teleporter t has the gates 2t, its `from`, and 2t + 1, its `to`. */
typedef struct {
    gs_vec3 position; /* on its item */
    double height;    /* how far that is from the item's surface */
    uint32_t item;
    bool entrance;
} gs_gate;

static inline uint32_t gs_far_gate(uint32_t gate)
{
    return gate ^ 1;
}

/* It depends on the world alone. */
typedef struct {
    gs_arena arena;
    const gs_navigation_def *def;
    GS_ARRAY(const char *) names; /* of the world's planets */
    uint32_t *planet_of;          /* by the world's item, or GS_NONE */
    uint32_t *planet_of_group;    /* likewise */
    gs_ids unranged;              /* the world's attractors that pull at any distance */
    gs_gate *gates;
    size_t gate_count;
} gs_galaxy;

/* `start` is the world's level at time 0. Fails on a planet or a teleporter that cannot be. Free
 * the galaxy either way. */
bool gs_galaxy_init(gs_galaxy *galaxy, const gs_navigation_def *def, const gs_scene *start,
                    gs_error *error);
void gs_galaxy_free(gs_galaxy *galaxy);

/* The world's planet that a solid is part of, or GS_NONE. An added one joins that of its group. */
uint32_t gs_world_planet_of(const gs_galaxy *galaxy, const gs_scene *scene, uint32_t solid);

static inline bool gs_is_ground(const gs_galaxy *galaxy, const gs_scene *scene, uint32_t solid)
{
    return galaxy->def->planets.count == 0 ? !gs_scene_item(scene, solid)->is_fence
                                           : gs_world_planet_of(galaxy, scene, solid) != GS_NONE;
}

/* A point of the ground. */
typedef struct {
    gs_vec3 position, normal;
    double distance; /* from the point that was asked about; negative if that is buried */
    uint32_t item;   /* or GS_NONE, when there is no ground */
} gs_landing;

/* The nearest, by the true shapes. `meshes` may be NULL. */
gs_landing gs_nearest_ground(const gs_galaxy *galaxy, const gs_scene *scene, gs_vec3 point,
                             gs_mesh_cache *meshes);

#endif
