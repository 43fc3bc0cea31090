/* The impulses with which many contacts hold at once.
 *
 * This is projected Gauss-Seidel, accelerated as a nonlinear conjugate gradient (Silcowitz-Hansen,
 * Niebe and Erleben, 2010), so that a chain of n balls takes about n sweeps and not n squared. */
#ifndef GS_CORE_PHYSICS_SOLVER_H
#define GS_CORE_PHYSICS_SOLVER_H

#include "core/physics/friction.h"

/* All zero for the solids. */
typedef struct {
    gs_velocities motion;
    double inverse_mass;     /* 1 / kg */
    double inverse_rim_mass; /* that times gs_rim_response */
} gs_solver_body;

/* Body `a` must leave body `b` at a speed of at least `least`. */
typedef struct {
    gs_vec3 normal; /* toward `a` */
    double least;
    double mass; /* one over the sum of their inverse masses */
    double push; /* a first guess, and then the answer */
    double step; /* the solver's own */
    uint32_t a, b;
} gs_row;

/* The friction of a row. The impulses are first guesses, and then answers. */
typedef struct {
    gs_vec3 surface; /* the velocity of a solid */
    double friction;
    double rolling; /* only for a ball that spins, on a solid */
    gs_vec3 grip, brake;
    double twist;
    gs_vec3 step; /* this and the next are the solver's own */
    double mass;
    uint32_t row;
    bool on_solid;
} gs_friction_row;

typedef struct {
    gs_solver_body *bodies;
    gs_velocities *earlier; /* working memory for each body */
    uint32_t first, end;    /* the bodies that the rows can move */
    gs_row *rows;
    gs_friction_row *frictions;
    size_t row_count, friction_count;
} gs_problem;

static inline gs_solver_body gs_solver_body_of(gs_velocities motion, double mass, double inertia)
{
    return (gs_solver_body){motion, 1 / mass, gs_rim_response(inertia) / mass};
}

static inline gs_row gs_row_of(const gs_solver_body *bodies, uint32_t a, uint32_t b, gs_vec3 normal,
                               double least)
{
    return (gs_row){normal, least, 1 / (bodies[a].inverse_mass + bodies[b].inverse_mass), 0, 0,
                    a,      b};
}

/* How much faster than it may a row's bodies approach. */
static inline double gs_row_excess(const gs_solver_body *bodies, const gs_row *row)
{
    return row->least -
           gs_dot(gs_sub(bodies[row->a].motion.linear, bodies[row->b].motion.linear), row->normal);
}

static inline void gs_row_apply(gs_solver_body *bodies, const gs_row *row, double push)
{
    gs_solver_body *a = &bodies[row->a];
    gs_solver_body *b = &bodies[row->b];
    a->motion.linear = gs_add_scaled(a->motion.linear, row->normal, push * a->inverse_mass);
    b->motion.linear = gs_add_scaled(b->motion.linear, row->normal, -push * b->inverse_mass);
}

/* The impulse on `a`, at the point of contact, that would stop the two slipping. */
gs_vec3 gs_row_grip(const gs_solver_body *bodies, const gs_row *row, gs_vec3 surface);
void gs_row_apply_grip(gs_solver_body *bodies, const gs_row *row, gs_vec3 grip);

/* Sweeps until a sweep changes speeds by less than `tolerance` in all, or `most` times. */
void gs_solve(const gs_problem *problem, double tolerance, int most);

#endif
