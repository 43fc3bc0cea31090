/* The fast impacts within a step of an island, two sides at a time. */
#include "core/physics/island.h"

#include "core/physics/ball_pair.h"

enum { MOST_PASSES = 32 };

static double closing_of(const gs_island_step *job, size_t index)
{
    const gs_row *row = &job->all->rows.items[index];
    return gs_row_excess(job->bodies, row) +
           gs_dot(job->all->links.items[index].surface, row->normal);
}

/* When in the step a row's two sides meet, at their present velocities; and the normal there. */
static double time_of_impact(const gs_island_step *job, gs_row *row, const gs_link *link,
                             double closing)
{
    const gs_member *a = &job->members[row->a];
    const gs_member *b = &job->members[row->b];
    const double since = gs_max(a->since, b->since);
    if (row->b == 0)
        return gs_max((link->gap + gs_dot(a->shift, row->normal)) / closing, since);
    const gs_vec3 velocity =
        gs_sub(job->bodies[row->a].motion.linear, job->bodies[row->b].motion.linear);
    const gs_vec3 offset = gs_add_scaled(
        gs_sub(gs_add(a->position, a->shift), gs_add(b->position, b->shift)), velocity, since);
    const double left = job->seconds - since;
    const double time =
        left * gs_ball_sweep(offset, gs_scale(velocity, left), a->radius + b->radius, 0);
    if (time <= left)
        row->normal = gs_unit_or(gs_add_scaled(offset, velocity, time), row->normal);
    return since + time;
}

static bool rebound(const gs_island_step *job, size_t index)
{
    gs_link *link = &job->all->links.items[index];
    gs_row row = job->all->rows.items[index];
    const double time = time_of_impact(job, &row, link, closing_of(job, index));
    const double closing = gs_row_excess(job->bodies, &row) + gs_dot(link->surface, row.normal);
    if (!(time <= job->seconds) || closing <= 0)
        return false;
    const uint32_t sides[] = {row.a, row.b};
    const gs_vec3 before[] = {job->bodies[row.a].motion.linear, job->bodies[row.b].motion.linear};
    const double push = (1 + link->restitution) * closing * row.mass;
    gs_row_apply(job->bodies, &row, push);
    if (link->friction != GS_NONE)
        gs_row_apply_grip(
            job->bodies, &row,
            gs_clamp_length(gs_row_grip(job->bodies, &row, link->surface),
                            job->all->frictions.items[link->friction].friction * push));
    for (int side = 0; side < (row.b == 0 ? 1 : 2); side++) {
        gs_member *member = &job->members[sides[side]];
        const gs_vec3 change = gs_sub(job->bodies[sides[side]].motion.linear, before[side]);
        member->shift = gs_add_scaled(member->shift, change, -time);
        member->since = time;
    }
    link->moment = link->struck == 0 ? time : link->moment;
    link->struck += push;
    return true;
}

/* Passes go to and fro, so that a blow runs along a row either way. */
void gs_island_rebound(const gs_island_step *job)
{
    const size_t count = job->all->rows.count;
    gs_link *links = job->all->links.items;
    bool fast = false;
    for (size_t i = 0; i < count; i++) {
        links[i].closing = closing_of(job, i);
        fast |= links[i].restitution * links[i].closing > job->gentle;
    }
    for (int pass = 0; fast && pass < MOST_PASSES; pass++) {
        fast = false;
        for (size_t nth = 0; nth < count; nth++) {
            const size_t i = pass % 2 ? count - 1 - nth : nth;
            if (links[i].restitution * closing_of(job, i) > job->gentle)
                fast |= rebound(job, i);
        }
    }
}
