/* Following the line on the ground along which the agent just clears an obstacle. Each obstacle is
 * followed as if it stood alone, so its line runs through a gap however narrow, and the nodes that
 * others block are left out. */
#include "core/nav/builder.h"

#include <stdlib.h>

enum { MOST_CORRECTIONS = 8, MOST_STEPS = 8192 };

/* In agent radii. */
#define CLEARANCE 1.025 /* of the line from its obstacle */
#define SHORTEST_STEP 0.15
#define MOST_BEND 0.2 /* a step's length times its turn: eight times what it cuts off the line */

typedef struct {
    gs_spot spot;
    gs_vec3 centre;
    gs_vec3 away;            /* from the obstacle */
    gs_vec3 outward, onward; /* along the ground */
} station;

typedef struct {
    gs_vec3 from, to, outward;
} stretch;

typedef struct {
    gs_builder *builder;
    uint32_t obstacle;
    double longest_step;
    GS_ARRAY(stretch) followed;
} outliner;

/* Moves onto the line by Newton's method. */
static bool find_station(const outliner *job, gs_vec3 centre, station *found)
{
    gs_terrain *terrain = job->builder->terrain;
    for (int i = 0; i < MOST_CORRECTIONS; i++) {
        if (!gs_terrain_settle(terrain, centre, &found->spot))
            return false;
        centre = gs_spot_centre(terrain, &found->spot);
        const gs_gap gap = gs_solids_gap(&terrain->obstacles, job->obstacle, centre);
        const gs_vec3 aside = gs_flatten(gap.normal, found->spot.normal);
        const double slope = gs_length(aside);
        if (slope < 0.02)
            return false;
        const double error = CLEARANCE * terrain->radius - gap.distance;
        found->centre = centre;
        found->away = gap.normal;
        found->outward = gs_scale(aside, 1 / slope);
        found->onward = gs_cross(found->spot.normal, found->outward);
        if (fabs(error) < 0.005 * terrain->radius)
            return true;
        const double farthest = terrain->cell + terrain->radius;
        centre =
            gs_add_scaled(centre, found->outward, gs_clamp(error / slope, -farthest, farthest));
    }
    return false;
}

/* Whether a station lies on one of the first `count` stretches. */
static bool was_followed(const outliner *job, const station *here, size_t count)
{
    const double radius = job->builder->terrain->radius;
    for (size_t i = 0; i < count; i++) {
        const stretch *old = &job->followed.items[i];
        const gs_vec3 line = gs_sub(old->to, old->from);
        const gs_vec3 offset = gs_sub(here->centre, old->from);
        const double squared = gs_length_squared(line);
        const double along = gs_dot(offset, line);
        if (along < -0.05 * squared || along > 1.05 * squared)
            continue;
        const gs_vec3 off = gs_add_scaled(offset, line, -along / squared);
        if (gs_length_squared(off) < 0.1 * radius * radius + 0.003 * squared &&
            fabs(gs_dot(off, here->outward)) < 0.3 * radius &&
            gs_dot(here->outward, old->outward) > 0.5)
            return true;
    }
    return false;
}

/* Takes as long a step as keeps to the line, trying `*step` first. False where the line ends. */
static bool advance(const outliner *job, const station *here, double sense, double *step,
                    station *next)
{
    const double radius = job->builder->terrain->radius;
    for (;; *step *= 0.6) {
        const bool shortest = *step <= SHORTEST_STEP * radius;
        const gs_vec3 aim = gs_add_scaled(here->centre, here->onward, sense * *step);
        if (find_station(job, aim, next)) {
            const double turn = gs_max(fabs(gs_dot(here->onward, next->outward)),
                                       fabs(gs_dot(next->onward, here->outward)));
            const double astray = gs_distance(aim, next->centre);
            if (shortest)
                return astray < 3 * *step && gs_distance(here->centre, next->centre) > 0.3 * *step;
            if (turn * *step <= MOST_BEND * radius && astray < 0.25 * *step &&
                gs_dot(here->onward, next->onward) > 0.8)
                return true;
        }
        if (shortest)
            return false;
    }
}

static uint32_t add_station(gs_builder *builder, const station *here)
{
    gs_node_spot node = {.spot = here->spot, .on_outline = true};
    const uint32_t added =
        gs_terrain_allows(builder->terrain, &node.spot) ? gs_builder_add(builder, &node) : GS_NONE;
    if (added != GS_NONE)
        builder->lists.items[added].away = here->away;
    return added;
}

/* True if it came round to a part that was followed before. */
static bool follow(outliner *job, station here, uint32_t node, double sense)
{
    gs_builder *builder = job->builder;
    double step = gs_min(builder->terrain->radius, job->longest_step);
    station next;
    for (size_t steps = 0; job->followed.count < MOST_STEPS && !builder->out_of_memory; steps++) {
        if (!advance(job, &here, sense, &step, &next))
            return false;
        const uint32_t next_node = add_station(builder, &next);
        gs_builder_join(builder, node, next_node);
        const bool closed = was_followed(job, &next, job->followed.count - (steps > 0));
        builder->out_of_memory |=
            !GS_PUSH(job->followed, (stretch){here.centre, next.centre, here.outward});
        if (closed)
            return true;
        here = next;
        node = next_node;
        step = gs_min(1.3 * step, job->longest_step);
    }
    return true;
}

static void follow_from(outliner *job, gs_vec3 centre)
{
    station start;
    if (!find_station(job, centre, &start) || was_followed(job, &start, job->followed.count))
        return;
    const uint32_t node = add_station(job->builder, &start);
    if (!follow(job, start, node, 1))
        follow(job, start, node, -1);
}

/* An obstacle can meet the ground in several places, so every node near it is tried as a start. */
static void try_start(outliner *job, uint32_t node)
{
    gs_terrain *terrain = job->builder->terrain;
    const gs_node_spot *start = &job->builder->graph->nodes.items[node];
    const gs_vec3 centre = gs_spot_centre(terrain, &start->spot);
    if (!start->on_outline && start->spot.room < terrain->cell &&
        fabs(gs_solids_gap(&terrain->obstacles, job->obstacle, centre).distance - terrain->radius) <
            terrain->cell)
        follow_from(job, centre);
}

static void outline(outliner *job, size_t ground_nodes)
{
    gs_builder *builder = job->builder;
    const gs_terrain *terrain = builder->terrain;
    const gs_shape *shape = &terrain->obstacles.list.items[job->obstacle].shape;
    job->followed.count = 0;
    job->longest_step = terrain->cell;
    /* A mesh can have a door anywhere along a straight wall. */
    if (shape->kind == GS_CONCAVE_MESH)
        job->longest_step = gs_clamp(1.5 * terrain->radius, terrain->cell / 32, terrain->cell);

    const gs_box box = gs_shape_bounds(shape);
    const double reach = gs_length(gs_box_half(box)) + 2 * terrain->radius + terrain->cell;
    if (reach > terrain->grid * terrain->cell / 2) {
        for (uint32_t node = 0; node < ground_nodes; node++)
            try_start(job, node);
        return;
    }
    gs_builder_near(builder, &(gs_spot){.foot = gs_box_centre(box)}, reach);
    for (size_t i = 0; i < builder->near.count; i++)
        try_start(job, builder->near.items[i].node);
}

void gs_outline_obstacles(gs_builder *builder)
{
    const size_t ground_nodes = builder->graph->nodes.count;
    const gs_solids *obstacles = &builder->terrain->obstacles;

    /* From left to right, so that on a crowded planet the nodes at hand stay in the cache. */
    gs_nav_links order = {0};
    for (uint32_t i = 0; i < obstacles->list.count; i++)
        builder->out_of_memory |=
            !gs_nav_links_push(&order, (gs_nav_link){obstacles->list.items[i].shape.position.x, i});
    outliner job = {builder};
    while (!builder->out_of_memory && order.count > 0) {
        job.obstacle = gs_nav_links_pop(&order).node;
        outline(&job, ground_nodes);
    }
    free(order.items);
    free(job.followed.items);
}
