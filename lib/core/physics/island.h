/* One step of the balls that may touch one another in it.
 *
 * Fast impacts rebound first. Then the solver finds velocities with which no gap closes by more
 * than it has, starting from the last step's forces. The balls move, and what overlap is left is
 * solved for in the same way, but as a shift that gives them no speed. */
#ifndef GS_CORE_PHYSICS_ISLAND_H
#define GS_CORE_PHYSICS_ISLAND_H

#include "core/physics/colliders.h"

/* A gap of this share of the radius is watched however slow a ball is. */
#define GS_WATCHED_GAP 0.06

/* A ball that presses on this many things is confined. */
enum { GS_CONFINING_CONTACTS = 4 };

typedef struct {
    gs_colliders *all;
    gs_island *island;
    gs_member *members;
    gs_solver_body *bodies;
    double begin, end, seconds;
    double gentle;
    double radius; /* the least */
} gs_island_step;

static inline gs_collider *gs_collider_of(const gs_island_step *job, uint32_t member)
{
    return &job->all->items[job->members[member].collider];
}

static inline gs_ball *gs_ball_of(const gs_island_step *job, uint32_t member)
{
    return &job->all->moves[job->members[member].collider];
}

/* island_rebounds.c: the impacts that are not gentle. */
void gs_island_rebound(const gs_island_step *job);

/* island.c: solves these rows, with the first `frictions` of the island's. */
void gs_island_solve(const gs_island_step *job, gs_row *rows, size_t count, size_t frictions,
                     double tolerance);

/* island_moves.c, once each member's `shift` is its whole way through the step. */
void gs_island_solve_overlaps(const gs_island_step *job);
void gs_island_move(const gs_island_step *job);

#endif
