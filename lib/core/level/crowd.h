/* Many attractors of one priority that count everywhere. Unless there is a cutoff no index can
 * leave any of them out, so each is boiled down to two spheres in floats, by which nearly all can
 * be dropped without finding a closest point. */
#ifndef GS_CORE_LEVEL_CROWD_H
#define GS_CORE_LEVEL_CROWD_H

#include "base/index.h"

enum { GS_CROWD_BLOCK = 16 };

typedef struct {
    float centre[3][GS_CROWD_BLOCK], radius[GS_CROWD_BLOCK];
} gs_crowd_spheres;

typedef struct {
    gs_crowd_spheres bounds; /* hold the shapes */
    gs_crowd_spheres aims;   /* hold all that a shape, or any of its group, can pull toward */
    float sign[GS_CROWD_BLOCK];
    uint32_t id[GS_CROWD_BLOCK];
} gs_crowd_block;

typedef struct {
    gs_crowd_block *blocks;
    size_t count; /* of attractors */
    gs_vec3 origin;
    double extent; /* no centre is farther from the origin on any axis */
    gs_index index;
    bool has_groups, is_one_group;
    int priority;
} gs_crowd;

/* The length of a working array that whole vectors are read from. */
static inline size_t gs_crowd_room(size_t count)
{
    return (count + 63) / 64 * 64;
}

#endif
