/* Recast, Detour and DetourCrowd, for an agent of radius 0.5. */
#ifndef GS_TESTS_BENCH_RECAST_RECAST_H
#define GS_TESTS_BENCH_RECAST_RECAST_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct recast_mesh recast_mesh;

/* With cells of 0.125. `vertices` has three floats for each, and `triangles` three indices. */
recast_mesh *recast_build(const float *vertices, int vertex_count, const int *triangles,
                          int triangle_count);
void recast_free(recast_mesh *mesh);

/* The length of the straight path, or -1 if it does not get to the end. */
double recast_path(recast_mesh *mesh, const float *from, const float *to);

/* Each agent goes from a point to its opposite through the origin, at 5 m/s. */
void recast_start_crowd(recast_mesh *mesh, const float *starts, int count);
void recast_step_crowd(recast_mesh *mesh, float dt);

#ifdef __cplusplus
}
#endif

#endif
