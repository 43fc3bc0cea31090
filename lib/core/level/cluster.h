/* Many attractors without a range, of one priority, that the same zones list. Unless there is a
 * cutoff no index can leave any of them out, so each is given two bounding spheres in floats, by
 * which nearly all can be culled without finding a closest point. */
#ifndef GS_CORE_LEVEL_CLUSTER_H
#define GS_CORE_LEVEL_CLUSTER_H

#include "base/index.h"

enum { GS_CLUSTER_BLOCK = 64 };

/* The members of a group that is larger than this make a cluster of their own. */
enum { GS_LARGE_GROUP = 256 };

typedef struct {
    gs_vec3 centre;
    double radius; /* infinite when nothing is known */
} gs_pull_cluster_sphere;

/* Relative to the cluster's origin. */
typedef struct {
    float centre[3][GS_CLUSTER_BLOCK], radius[GS_CLUSTER_BLOCK];
} gs_pull_cluster_spheres;

/* Members that lie close together. */
typedef struct {
    gs_pull_cluster_spheres bounds; /* hold the shapes */
    gs_pull_cluster_spheres aims; /* hold all that a shape, or any of its group, can pull toward */
    uint32_t id[GS_CLUSTER_BLOCK];
} gs_pull_cluster_block;

typedef struct {
    size_t count;
    uint32_t first; /* a member, for what they all have in common */
    int priority;
    bool pushes, has_groups, is_one_group;
    bool moves; /* it, or a group of any of its members; then each scene has its own copy */

    gs_index_entry *members; /* in the order of the index and the blocks; only if it moves */
    gs_index index;
    gs_pull_cluster_block *blocks;
    gs_pull_cluster_spheres *outlines; /* a sphere round each block's bounds */
    gs_vec3 origin;
    double extent;  /* no centre is farther from the origin on any axis */
    double compact; /* the sum of the outlines' radii when it was last sorted */
} gs_pull_cluster;

/* How many blocks it takes to hold that many members, or outlines to hold that many blocks. */
static inline size_t gs_pull_cluster_blocks(size_t count)
{
    return (count + GS_CLUSTER_BLOCK - 1) / GS_CLUSTER_BLOCK;
}

/* How many spheres its outlines have room for. */
static inline size_t gs_pull_cluster_outline_room(const gs_pull_cluster *cluster)
{
    return gs_pull_cluster_blocks(gs_pull_cluster_blocks(cluster->count)) * GS_CLUSTER_BLOCK;
}

#endif
