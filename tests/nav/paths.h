/* What the tests of navigation share. */
#ifndef GS_TESTS_NAV_PATHS_H
#define GS_TESTS_NAV_PATHS_H

#include "support/check.h"

#include "base/random.h"
#include "core/state/sim.h"

static inline gs_path path_between(const trial *run, gs_vec3 from, gs_vec3 to)
{
    gs_path path;
    gs_error error;
    if (!gs_sim_path(run->sim, from, to, GS_NONE, &path, &error))
        fail_msg("%s", error.message);
    return path;
}

/* path_of(&run, 0, 10, 0, 0, -10, 0) */
static inline gs_path path_of(const trial *run, double x, double y, double z, double to_x,
                              double to_y, double to_z)
{
    return path_between(run, (gs_vec3){x, y, z}, (gs_vec3){to_x, to_y, to_z});
}

/* Of the items of one role. A hollow one is taken from within. */
static inline gs_nearest nearest_of(const trial *run, gs_role role, gs_vec3 point)
{
    const gs_scene *scene = &run->sim->scene;
    gs_nearest best = {GS_FOREVER};
    for (uint32_t id = 0; id < run->world->level.items.count; id++) {
        if (gs_scene_item(scene, id)->role != role)
            continue;
        gs_nearest nearest = gs_shape_nearest(gs_scene_shape(scene, id), point, NULL);
        if (gs_scene_item(scene, id)->inside == GS_INSIDE_INVERT)
            nearest = (gs_nearest){-nearest.distance, gs_negate(nearest.normal)};
        if (nearest.distance < best.distance)
            best = nearest;
    }
    return best;
}

/* The centre of a body of radius 0.5 that stands on the attractors, clear of every solid. */
static inline gs_vec3 random_standing_place(const trial *run, gs_random *random)
{
    gs_box box = gs_box_empty();
    for (uint32_t id = 0; id < run->world->level.items.count; id++)
        if (gs_scene_item(&run->sim->scene, id)->role == GS_ATTRACTOR)
            box = gs_box_union(box, gs_shape_bounds(gs_scene_shape(&run->sim->scene, id)));
    for (;;) {
        const gs_vec3 point = gs_random_in_box(random, gs_box_grow(box, 0.6));
        const gs_nearest nearest = nearest_of(run, GS_ATTRACTOR, point);
        const gs_vec3 centre = gs_add_scaled(point, nearest.normal, 0.5 - nearest.distance);
        if (nearest_of(run, GS_ATTRACTOR, centre).distance > 0.4999 &&
            nearest_of(run, GS_OBSTACLE, centre).distance > 0.55)
            return centre;
    }
}

#endif
