/* Bodies that walk and jump. Each tick, drive.c turns a character's wish into velocity, with jump.c
 * and air.c, and mover.c takes it through the level at that velocity: by walking.c or flying.c,
 * which ask ground.c what it can stand on. */
#ifndef GS_CORE_CHARACTER_CHARACTER_H
#define GS_CORE_CHARACTER_CHARACTER_H

#include "core/character/stance.h"
#include "core/physics/ball.h"

gs_gait gs_gait_of(const gs_walk_def *walk, double radius);

/* Sets up the character of a new body, whether or not it walks. Its gravity must be up to date. */
void gs_character_start(gs_actor actor, const gs_character_def *def);

/* For a launch or a respawn: it stays upright, and drops its stride and its jump. */
void gs_character_suspend(gs_actor actor);

/* Its move through a tick: whole, and in steps for when it is among balls. */
void gs_character_move(gs_worker *worker, gs_actor actor);
extern const gs_move_steps gs_character_steps;

/* The move of a character or a ball that no other body can meet. */
static inline void gs_move_alone(gs_worker *worker, gs_actor actor)
{
    if (actor.model->walks)
        gs_character_move(worker, actor);
    else
        gs_move_body(worker, actor);
}

#endif
