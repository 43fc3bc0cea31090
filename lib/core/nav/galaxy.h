/* Which items make up which planet, and where on them the teleporters stand. */
#ifndef GS_CORE_NAV_GALAXY_H
#define GS_CORE_NAV_GALAXY_H

#include "core/level/scene.h"

/* A planet's own axes, those of its first item. All that is kept about a planet is kept in these,
 * so it goes wherever the planet does. */
typedef struct {
    gs_vec3 origin;
    gs_axes axes;
} gs_local_frame;

static inline gs_vec3 gs_into_frame(const gs_local_frame *frame, gs_vec3 point)
{
    return gs_to_axes(&frame->axes, gs_sub(point, frame->origin));
}

static inline gs_vec3 gs_out_of_frame(const gs_local_frame *frame, gs_vec3 local)
{
    return gs_add(frame->origin, gs_from_axes(&frame->axes, local));
}

/* One end of a teleporter. Teleporter t has the gates 2t, its `from`, and 2t + 1, its `to`. */
typedef struct {
    uint32_t planet;
    uint32_t rank; /* among that planet's gates */
    gs_vec3 local;
    bool entrance;
} gs_gate;

static inline uint32_t gs_far_gate(uint32_t gate)
{
    return gate ^ 1;
}

typedef struct {
    gs_arena arena;
    const gs_navigation_def *def;
    GS_ARRAY(gs_planet) planets;
    uint32_t *anchors;   /* by planet: the item that gives it its axes, even once removed */
    bool *edited;        /* by planet: it has gained or lost an item since the world was built */
    uint32_t *planet_of; /* see gs_planet_of */
    uint32_t slots;
    gs_ids unranged; /* the world's attractors that pull at any distance */

    gs_gate *gates;
    size_t gate_count;
    gs_ids *gates_on; /* by planet */
} gs_galaxy;

/* `start` is the world's level at time 0, and `now` has the items that there are. The world's
 * planets keep their places, without items if all have gone. Fails on a planet or a teleporter that
 * cannot be. Free the galaxy either way. */
bool gs_galaxy_init(gs_galaxy *galaxy, const gs_navigation_def *def, const gs_scene *start,
                    const gs_scene *now, gs_error *error);
void gs_galaxy_free(gs_galaxy *galaxy);

/* GS_NONE for an item that is part of none. */
static inline uint32_t gs_planet_of(const gs_galaxy *galaxy, uint32_t item)
{
    return item < galaxy->slots ? galaxy->planet_of[item] : GS_NONE;
}

static inline gs_local_frame gs_planet_frame(const gs_galaxy *galaxy, const gs_scene *scene,
                                             uint32_t planet)
{
    const gs_shape *first = gs_scene_shape(scene, galaxy->anchors[planet]);
    return (gs_local_frame){first->position, first->axes};
}

/* The surface point under a point. */
typedef struct {
    uint32_t planet; /* or GS_NONE, when there are no planets */
    uint32_t item;
    double distance;
    gs_vec3 position, normal;
} gs_landing;

/* On whichever planet is nearest, by its true shape. `meshes` may be NULL. */
gs_landing gs_galaxy_landing(const gs_galaxy *galaxy, const gs_scene *scene, gs_vec3 point,
                             gs_mesh_cache *meshes);

/* The same on a planet that is known. */
gs_landing gs_planet_landing(const gs_galaxy *galaxy, const gs_scene *scene, uint32_t planet,
                             gs_vec3 point, gs_mesh_cache *meshes);

#endif
