/* gravsim beside the engines that a user could build the same thing on. */
#ifndef GS_BENCH_PEERS_H
#define GS_BENCH_PEERS_H

#include "gravsim.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A whole tick on Embree: spheres, capsules and cubes with ranges, and bodies that nothing blocks.
 */
typedef struct embree_sim embree_sim;

embree_sim *embree_sim_new(const gs_sim *start);
void embree_sim_step(embree_sim *sim);
void embree_sim_free(embree_sim *sim);

/* False when nothing pulls. Adds the number of attractors in range to `in_range`. */
bool embree_gravity(const embree_sim *sim, gs_vec3 point, gs_vec3 *acceleration, size_t *in_range);

/* A mesh in the floats that both engines take. */
typedef struct {
    float *vertices; /* x, y and z of each, and one float of padding at the end */
    int *corners;
    int vertex_count, triangle_count;
} float_mesh;

typedef struct embree_mesh embree_mesh;

/* `thorough` is the slower build that gives the faster tree. */
embree_mesh *embree_mesh_new(const float_mesh *mesh, bool thorough);
void embree_mesh_free(embree_mesh *mesh);

/* Starts from `triangle` unless that is GS_NONE, and leaves the nearest there. */
double embree_mesh_distance(const embree_mesh *mesh, gs_vec3 point, uint32_t *triangle);

/* A whole tick on that: the bodies of `start`, pulled toward the mesh from either side. */
typedef struct embree_planet embree_planet;

embree_planet *embree_planet_new(const embree_mesh *mesh, const gs_sim *start);
void embree_planet_step(embree_planet *planet);
void embree_planet_free(embree_planet *planet);

/* The unit vector toward the closest point; `triangle` is as above. */
gs_vec3 embree_mesh_pull(const embree_mesh *mesh, gs_vec3 point, uint32_t *triangle);

typedef struct bullet_mesh bullet_mesh;

bullet_mesh *bullet_mesh_new(const float_mesh *mesh);
void bullet_mesh_free(bullet_mesh *mesh);

/* The fraction of `delta` at the first hit, or 1. */
double bullet_mesh_sweep(const bullet_mesh *mesh, gs_vec3 from, gs_vec3 delta, double radius);

#ifdef __cplusplus
}
#endif

#endif
