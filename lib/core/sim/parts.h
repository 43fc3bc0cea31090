/* The parts of a world beyond its level and bodies. Each keeps what is constant in the world and
 * what changes in the run, behind a pointer of its own, and has a stage in step.c. */
#ifndef GS_CORE_SIM_PARTS_H
#define GS_CORE_SIM_PARTS_H

#include "gravsim.h"

/* Any of these may be NULL. `release` and `free` are also called after a failure. */
typedef struct {
    bool (*add_items)(gs_world *world, gs_error *error); /* before the level is indexed */
    bool (*prepare)(gs_world *world, gs_error *error);   /* after */
    void (*release)(gs_world *world);

    bool (*start)(gs_sim *sim, gs_error *error);  /* at tick 0, once the bodies are in place */
    bool (*copy)(gs_sim *to, const gs_sim *from); /* false when memory runs out */
    void (*free)(gs_sim *sim);
} gs_part;

extern const gs_part gs_controls_part, gs_agents_part, gs_balls_part, gs_shots_part, gs_camera_part;

/* A dry run has only the first few. */
enum { GS_PARTS = 5, GS_DRY_RUN_PARTS = 2 };

extern const gs_part *const gs_parts[GS_PARTS];

/* Turns the inputs that are due into characters' wishes. */
bool gs_controls_step(gs_sim *sim, gs_error *error);

/* Sets the wishes of the bodies that seek, for the next tick. */
bool gs_agents_step(gs_sim *sim, gs_error *error);

/* Moves the bodies that collide with one another, which cannot be moved one by one. */
bool gs_balls_step(gs_sim *sim, gs_error *error);

/* Fires the shots that are due. */
bool gs_shots_step(gs_sim *sim, gs_error *error);

bool gs_camera_step(gs_sim *sim, gs_error *error);

#endif
