/* Where a run's time and work go. Include gravsim.h, not this file. No result depends on these. */
#ifndef GRAVSIM_PROFILE_H
#define GRAVSIM_PROFILE_H

/* How long it took to build the world's meshes, trees and indexes. */
double gs_world_build_seconds(const gs_world *world);

/* The wall time of each kind of work in one tick, in seconds. */
typedef struct {
    double level, inputs, contacts, zones, gravity, navigation, shots, camera;
    GS_ROOM(4);
} gs_step_times;

/* gs_sim_step, with a clock on each stage. */
bool gs_sim_step_timed(gs_sim *sim, gs_step_times *times, gs_error *error);

/* How often shapes were tried: for their pull, as zones, as solids and as goals. */
typedef struct {
    uint64_t pulls, zones, solids, goals;
} gs_test_counts;

typedef struct {
    gs_test_counts tests;
    gs_vec3 last_point; /* that it was tried against */
} gs_item_counts;

typedef struct {
    gs_test_counts tests;
    uint64_t nodes;         /* of every tree, opened by searches */
    double filtering_share; /* of the time spent on gravity; the rest goes to finding pulls */
} gs_work_counts;

/* Counts the work of a run on one thread, until it is freed, which must be before the run is.
 * It counts in the world's trees too, so meanwhile no other thread may use that world. Items
 * that are added meanwhile are left out. */
typedef struct gs_counter gs_counter;

gs_counter *gs_counter_new(gs_sim *sim, gs_error *error);
gs_work_counts gs_counter_total(const gs_counter *counter);
gs_item_counts gs_counter_item(const gs_counter *counter, uint32_t item);
void gs_counter_free(gs_counter *counter);

#endif
