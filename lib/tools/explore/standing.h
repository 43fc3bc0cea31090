/* Where the character can stand, as judged from the geometry alone. This only tells the search
 * where to look and which places are one: whether it gets anywhere is always found by play. */
#ifndef GS_TOOLS_EXPLORE_STANDING_H
#define GS_TOOLS_EXPLORE_STANDING_H

#include "tools/explore/environment.h"

typedef struct {
    gs_vec3 centre, normal;
    double gap; /* from the point that was asked about */
    uint32_t solid;
} gs_stand_point;

/* Puts the character on the nearest surface within a radius. False if it cannot stand there. */
bool gs_stand_near(const gs_environment *env, gs_sim *sim, gs_vec3 centre, gs_stand_point *stand);

/* Whether unbroken ground leads straight from one place to another. */
bool gs_ground_joins(const gs_environment *env, gs_sim *sim, gs_vec3 from, gs_vec3 to);

/* The farthest that ground goes on from a place toward a point, within `most`. */
gs_vec3 gs_rim_toward(const gs_environment *env, gs_sim *sim, gs_vec3 from, gs_vec3 toward,
                      double most);

enum { GS_SPOKES = 6 };

/* A disc of ground without a wall, an edge or a hole. */
typedef struct {
    double radius;
    gs_vec3 flaw; /* the nearest of those; GS_UNSET if there is none within the limit */
    gs_vec3 wall; /* if that is a wall, the level direction out of it; otherwise zero */
    gs_vec3 rim[GS_SPOKES];
} gs_clearing;

gs_clearing gs_clearing_round(const gs_environment *env, gs_sim *sim, gs_vec3 centre, double limit);

typedef GS_ARRAY(gs_subgoal) gs_subgoals;

/* Samples of every solid's surface, whichever way it faces. False when memory runs out. */
bool gs_sample_surfaces(const gs_environment *env, gs_subgoals *samples);

/* Whether a point is in a zone that stays put, and respawns whoever enters. */
bool gs_is_in_hazard(gs_sim *sim, gs_vec3 centre);

/* Moves such a sample clear of walls. False if it is no place to stand in the level as it is. */
bool gs_settle_sample(const gs_environment *env, gs_sim *sim, gs_subgoal *sample);

#endif
