/* Taking the balls of an island through a step, and out of each other. */
#include "core/physics/island.h"

#include "core/physics/goal.h"

/* In an island of this many rows, an overlap of this share of the radius is not worth a solution.
 */
enum { MANY_ROWS = 256 };
#define ALLOWED_OVERLAP 0.004

/* The gap of a row at the end of the step, with its normal brought up to date. */
static double gap_after(const gs_island_step *job, gs_row *row, const gs_link *link)
{
    const gs_member *a = &job->members[row->a];
    const gs_member *b = &job->members[row->b];
    if (row->b == 0)
        return link->gap +
               gs_dot(gs_add_scaled(a->shift, link->surface, -job->seconds), row->normal);
    const gs_vec3 offset = gs_sub(gs_add(a->position, a->shift), gs_add(b->position, b->shift));
    const double distance = gs_length(offset);
    if (distance > 0)
        row->normal = gs_scale(offset, 1 / distance);
    return distance - a->radius - b->radius;
}

/* Balls that stay well inside each other have no room in line, so one rides up over the other. */
static void mark_crowded(const gs_island_step *job, gs_row *row)
{
    gs_collider *a = gs_collider_of(job, row->a);
    gs_collider *b = gs_collider_of(job, row->b);
    const gs_vec3 up = a->actor.state->gravity.up;
    if (a->pile->crowded && b->pile->crowded)
        row->normal =
            gs_unit_or(gs_add_scaled(row->normal, up, copysign(0.1, gs_dot(row->normal, up))), up);
    job->members[row->a].crowded = job->members[row->b].crowded = true;
}

/* The bodies' velocities stand for their shifts. */
void gs_island_solve_overlaps(const gs_island_step *job)
{
    gs_colliders *all = job->all;
    size_t count = 0;
    double deepest = 0;
    for (size_t i = 0; i < all->rows.count; i++) {
        gs_row row = all->rows.items[i];
        const double gap = gap_after(job, &row, &all->links.items[i]);
        const double radius = job->members[row.a].radius;
        if (row.b != 0 && gap < -GS_BALLS_OVERLAP * radius)
            mark_crowded(job, &row);
        row.least = -gap;
        row.push = 0;
        all->chosen_rows.items[count] = row;
        count += gap < GS_WATCHED_GAP * radius || row.b == 0;
        deepest = gs_max(deepest, -gap / radius);
    }
    if (deepest > (count < MANY_ROWS ? 1e-10 : ALLOWED_OVERLAP))
        gs_island_solve(job, all->chosen_rows.items, count, 0, 1e-11 * job->radius);
}

/* The solver is approximate, so the move is projected exactly out of the solids. */
static gs_vec3 kept_out_of_solids(const gs_island_step *job, uint32_t index, gs_vec3 delta)
{
    const gs_member *member = &job->members[index];
    if (member->solids == 0)
        return delta;
    gs_ball *ball = gs_ball_of(job, index);
    gs_halfspace planes[GS_MOST_HALFSPACES];
    for (uint32_t i = 0; i < member->solids; i++) {
        const gs_vec3 normal = job->all->rows.items[member->first_solid + i].normal;
        const gs_link *link = &job->all->links.items[member->first_solid + i];
        const double gap = ball->move.pinned ? gs_max(link->gap, 0) : link->gap;
        planes[i] = (gs_halfspace){
            normal, -gap - gs_dot(gs_add_scaled(delta, link->surface, -job->seconds), normal), 0};
    }
    gs_vec3 push = GS_ZERO;
    if (gs_halfspaces_solve(planes, (int)member->solids, &push) &&
        gs_length(push) <= member->radius + gs_length(delta))
        return gs_add(delta, push);
    ball->move.pinned = ball->may_overlap = true;
    gs_collider_of(job, index)->velocity = GS_ZERO;
    return GS_ZERO;
}

static void move_ball(const gs_island_step *job, uint32_t index, gs_vec3 delta)
{
    const gs_member *member = &job->members[index];
    gs_collider *one = gs_collider_of(job, index);
    gs_ball *ball = gs_ball_of(job, index);
    gs_move *move = &ball->move;
    delta = kept_out_of_solids(job, index, delta);
    gs_passage passage = gs_move_passage(move, delta, job->begin, job->end);
    passage.gives = true;
    gs_hit hit = GS_NO_HIT;
    if (gs_length(delta) >= member->clearance) {
        hit = gs_move_sweep_solids(move, &passage);
        ball->may_overlap = true;
    }
    if (gs_scene_has_goals(move->worker->scene))
        gs_look_for_goals(move->worker, one->actor, &passage, one->velocity, GS_ZERO, &hit);
    move->spent = job->begin;
    gs_move_go(move, gs_scale(delta, hit.fraction), hit.fraction * (job->end - job->begin));
    if (hit.id != GS_NONE && gs_move_enters_goal(move, &hit))
        one->course.radius = 0;
    one->course.position = one->actor.state->position;
}

void gs_island_move(const gs_island_step *job)
{
    for (uint32_t i = job->island->first; i < job->island->end; i++) {
        const gs_member *member = &job->members[i];
        gs_collider *one = gs_collider_of(job, i);
        const gs_vec3 correction = gs_clamp_length(job->bodies[i].motion.linear, member->radius);
        const gs_vec3 delta = gs_add(member->shift, correction);
        one->pile->crowded = member->crowded;
        one->pile->confined =
            member->pushes >= (member->locked ? GS_CONFINING_CONTACTS - 1 : GS_CONFINING_CONTACTS);
        one->loaded = member->loaded || (one->loaded && one->steps);
        one->relative_speed = gs_distance(one->velocity, job->island->carry);
        if (one->steps) {
            one->correction = gs_add(one->correction, correction);
            one->course.position = gs_add(one->course.position, delta);
        } else {
            move_ball(job, i, delta);
        }
    }
}
