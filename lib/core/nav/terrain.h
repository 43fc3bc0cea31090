/* A planet as an agent meets it at one moment: its ground, what stands in the way, and where
 * gravity holds. Everything is in the planet's own axes.
 *
 * The agent is a sphere that touches the ground. That gives a sharp edge a fan of normals to walk
 * round and a sheet two sides, and it closes the cracks and caves that the agent does not fit. */
#ifndef GS_CORE_NAV_TERRAIN_H
#define GS_CORE_NAV_TERRAIN_H

#include "core/gravity/field.h"
#include "core/nav/solids.h"

/* The share of the agent's radius by which it may overlap a solid and still fit. */
#define GS_GRAZE 0.004

/* One place for the agent. */
typedef struct {
    gs_vec3 foot, normal;
    double room;    /* at least this much lies between the agent and any obstacle */
    uint32_t solid; /* of the ground */
} gs_spot;

typedef struct {
    gs_solids ground, obstacles;
    double radius; /* of the agent */
    int grid;      /* nodes along a side of each of the six grids */
    double cell;   /* the usual distance between nodes */
    double lift;   /* nodes are spread evenly at this height over the ground; see measure_ground */
    gs_box box;    /* of the ground */
    gs_vec3 middle;
    double core; /* no ground is nearer to the middle than this */
    bool convex; /* one convex solid */
    bool rough;  /* it can hide a wall or a hole between two spots that look alike */

    /* Gravity is only probed when `doubtful`. */
    bool doubtful;
    gs_solids influences; /* the attractors and zones that make it so */
    gs_gravity_field *field;
    const gs_scene *scene;
    gs_local_frame frame; /* in that scene */
    uint32_t kind;
    double least_upright; /* the cosine of the steepest slope */
} gs_terrain;

/* Reads a planet off a scene, for one kind of body. False when memory runs out; free the terrain
 * either way. */
bool gs_terrain_survey(gs_terrain *terrain, const gs_galaxy *galaxy, uint32_t planet, uint32_t kind,
                       const gs_scene *scene, gs_gravity_field *field);
void gs_terrain_free(gs_terrain *terrain);

/* Whether nothing that matters has changed between two surveys, to within `tolerance`. */
bool gs_terrains_match(const gs_terrain *a, const gs_terrain *b, double tolerance);

/* One convex solid that holds an agent everywhere, with nothing on it. */
static inline bool gs_terrain_is_bare(const gs_terrain *terrain)
{
    return terrain->convex && !terrain->doubtful && terrain->obstacles.list.count == 0;
}

static inline gs_vec3 gs_spot_centre(const gs_terrain *terrain, const gs_spot *spot)
{
    return gs_add_scaled(spot->foot, spot->normal, terrain->radius);
}

/* The closest spot to a point, given the gap from that point to the ground. */
static inline gs_spot gs_spot_under(gs_vec3 point, const gs_gap *gap)
{
    return (gs_spot){gs_add_scaled(point, gap->normal, -gap->distance), gap->normal, 0, gap->solid};
}

/* Whether the agent surely fits on that spot: coming down onto the nearest point of the ground
 * brings no other nearer. */
static inline bool gs_terrain_fits(const gs_terrain *terrain, const gs_gap *gap)
{
    return terrain->convex || gap->distance >= terrain->radius * (1 - GS_GRAZE);
}

/* Sets the agent on the ground, as near to `centre` as it fits. Leaves `room` unset. */
bool gs_terrain_settle(gs_terrain *terrain, gs_vec3 centre, gs_spot *spot);

/* Sets a spot's `room`, and says whether it is clear of obstacles and held by gravity. */
bool gs_terrain_allows(gs_terrain *terrain, gs_spot *spot);

/* Where a walk to or from a point ends: the spot `under` it, and a `clear` one. They differ when
 * the agent must keep off an obstacle, or make do with any place within `leeway`. */
typedef struct {
    gs_spot under, clear;
    bool substitute; /* the agent cannot get to `under` at all */
} gs_stand;

/* False when there is no such place. */
bool gs_terrain_stand(gs_terrain *terrain, gs_vec3 point, double leeway, gs_stand *stand);

/* No walk between two feet is shorter than this. */
double gs_terrain_least_walk(const gs_terrain *terrain, gs_vec3 from, gs_vec3 to);

#endif
