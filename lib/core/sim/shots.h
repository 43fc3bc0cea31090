/* A world's shots in the order in which they are due, and a run's tools for dry runs. */
#ifndef GS_CORE_SIM_SHOTS_H
#define GS_CORE_SIM_SHOTS_H

#include "core/sim/sim.h"

typedef struct {
    gs_shot_def def; /* with a name, even if it was given none */
    int64_t tick;    /* 0 for a shot without a time */
    uint32_t order;  /* in the file */
    uint32_t body;
} gs_shot;

typedef struct {
    const gs_shot *items;
    size_t count;
} gs_shot_view;

/* In order of their ticks, then of the file. */
gs_shot_view gs_world_shots(const gs_world *world);
gs_shot_view gs_shots_due(const gs_world *world, int64_t tick);

/* Finds the body that a shot launches and the one that its prediction follows. */
bool gs_shot_resolve(const gs_world *world, const gs_shot_def *shot, uint32_t *body,
                     uint32_t *followed, gs_error *error);

/* Another run of the same world, which `sim` makes once and keeps. NULL on failure. */
gs_sim *gs_sim_spare(gs_sim *sim, gs_error *error);

typedef struct {
    uint32_t body, followed;
    gs_vec3 velocity;
    bool alone; /* the body's timed shots are left out */
} gs_dry_shot;

/* Makes `spare` go on as `sim` would after a shot, as far as the followed body can tell. */
bool gs_start_dry_run(gs_sim *spare, const gs_sim *sim, const gs_dry_shot *shot, gs_error *error);

#endif
