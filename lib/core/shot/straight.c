/* `march` and `exact`: the first contact straight ahead, with everything else held still. */
#include "core/shot/predict.h"

#include "base/caps.h"
#include "core/physics/ball_pair.h"
#include "core/physics/goal.h"
#include "core/physics/solver.h"
#include "core/physics/surfaces.h"
#include "core/sim/body_pool.h"

enum { MOST_MARCH_STEPS = 10000000, DEFAULT_LEVELS = 3 };

typedef struct {
    const gs_sim *sim;
    const gs_body_model *model;
    uint32_t left_goal; /* that the ball is still in, or GS_NONE */
    gs_vec3 from, velocity, heading;
    uint32_t *goals; /* working memory */
    gs_actor actor;
    gs_vec3 rim; /* see gs_velocities */
} ray;

/* What is in the way: an item of the level, or else a ball, or else nothing. */
typedef struct {
    double distance; /* from the start of the ray */
    gs_vec3 normal;
    uint32_t item, ball;
} blocker;

static bool blocks(const blocker *found)
{
    return found->item != GS_NONE || found->ball != GS_NONE;
}

static gs_vec3 point_along(const ray *way, double distance)
{
    return gs_add_scaled(way->from, way->heading, distance);
}

static gs_hit first_item(const ray *way, gs_sweep sweep)
{
    const gs_scene *scene = &way->sim->scene;
    gs_hit hit = gs_scene_cast(scene, GS_LAYER_SOLIDS, sweep.from, sweep.delta, sweep.radius);
    if (!gs_scene_has_goals(scene))
        return hit;
    const size_t count =
        gs_scene_gather(scene, GS_LAYER_GOALS, gs_add_scaled(sweep.from, sweep.delta, 0.5),
                        sweep.radius + gs_length(sweep.delta) / 2, way->goals);
    for (size_t i = 0; i < count; i++)
        if (way->goals[i] != way->left_goal)
            gs_goal_sweep(
                scene, way->goals[i], sweep,
                gs_goal_window(gs_scene_item(scene, way->goals[i]), way->velocity, GS_ZERO), &hit);
    return hit;
}

/* The first thing that the ball meets on one stretch of the ray. */
static blocker sweep_stretch(const ray *way, double start, double length)
{
    const gs_sweep sweep = {point_along(way, start), gs_scale(way->heading, length),
                            way->model->radius, false};
    const gs_hit hit = first_item(way, sweep);
    blocker found = {start + hit.fraction * length, hit.normal, hit.id, GS_NONE};
    const gs_ids *balls = &way->sim->roster.balls;
    for (size_t i = 0; way->model->collides && i < balls->count; i++) {
        const gs_actor other = gs_sim_actor(way->sim, balls->items[i]);
        if (other.model == way->model || other.state->footing.holed)
            continue;
        const gs_vec3 centre = other.state->position;
        const double distance =
            start + length * gs_ball_sweep(gs_sub(sweep.from, centre), sweep.delta,
                                           sweep.radius + other.model->radius,
                                           gs_slop(gs_largest(sweep.from) + gs_largest(centre)));
        if (distance < found.distance)
            found =
                (blocker){distance, gs_unit_or(gs_sub(point_along(way, distance), centre), GS_UP),
                          GS_NONE, balls->items[i]};
    }
    return found;
}

/* A sweep's tolerance grows with its length, so the near stretches are tried first. */
static blocker first_blocker(const ray *way, double reach)
{
    for (double length = 64 * way->model->radius;;) {
        const blocker found = sweep_stretch(way, 0, gs_min(length, reach));
        if (blocks(&found) || length >= reach)
            return found;
        length *= 16;
    }
}

/* Ten to one, from the first power of ten that is no less than the radius. */
static void default_steps(double radius, double *steps)
{
    double coarsest = 1;
    while (coarsest < radius)
        coarsest *= 10;
    while (coarsest / 10 >= radius)
        coarsest /= 10;
    for (int i = 0; i < DEFAULT_LEVELS; i++)
        steps[i] = i == 0 ? coarsest : steps[i - 1] / 10;
}

/* Each step asks only whether anything is in the way of the whole of it, so none is stepped over.
 * A blocked step is taken back and tried in finer ones. `found` ends at the last clear point, no
 * farther than `reach`. */
static bool march(const ray *way, const gs_shot_def *shot, double reach, blocker *found,
                  int64_t *count, gs_error *error)
{
    double defaults[DEFAULT_LEVELS];
    default_steps(way->model->radius, defaults);
    const double *steps = shot->steps.count > 0 ? shot->steps.items : defaults;
    const size_t levels = shot->steps.count > 0 ? shot->steps.count : DEFAULT_LEVELS;
    double clear = 0;
    double span = found->distance;
    for (size_t level = 0; level < levels && (level == 0 || blocks(found)); level++) {
        if (span > steps[level] * MOST_MARCH_STEPS)
            return gs_fail(error, shot->place,
                           "marching %g in steps of %g is past the limit of %d steps; give coarser "
                           "'steps'",
                           span, steps[level], MOST_MARCH_STEPS);
        const double start = clear;
        for (int64_t taken = 1;; taken++) {
            *found = sweep_stretch(way, clear, gs_min(steps[level], reach - clear));
            ++*count;
            if (blocks(found))
                break;
            clear = gs_min(start + (double)taken * steps[level], reach);
            if (clear == reach)
                break;
        }
        span = gs_min(span, steps[level]);
    }
    found->distance = clear;
    return true;
}

/* A ball that has all but stopped has no heading. */
static gs_vec3 heading_of(const ray *way, gs_vec3 velocity)
{
    return gs_largest(velocity) > 1e-9 * gs_largest(way->velocity) ? gs_unit_or(velocity, GS_ZERO)
                                                                   : GS_ZERO;
}

static gs_solver_body solver_body(gs_actor actor, gs_vec3 velocity, gs_vec3 rim)
{
    return gs_solver_body_of((gs_velocities){velocity, rim}, actor.model->mass, gs_inertia(actor));
}

/* The ball, which is `bodies[0]`, hits the other. */
static void collide(gs_solver_body *bodies, gs_vec3 normal, double restitution, double friction)
{
    const gs_row row = gs_row_of(bodies, 0, 1, normal, 0);
    const double push = (1 + restitution) * gs_row_excess(bodies, &row) * row.mass;
    gs_row_apply(bodies, &row, push);
    gs_row_apply_grip(bodies, &row,
                      gs_clamp_length(gs_row_grip(bodies, &row, GS_ZERO), friction * push));
}

static void describe_blocker(const ray *way, const blocker *found, gs_shot_point *point)
{
    const gs_sim *sim = way->sim;
    gs_solver_body bodies[2] = {solver_body(way->actor, way->velocity, way->rim)};
    point->kind = GS_POINT_CONTACT;
    if (found->ball != GS_NONE) {
        const gs_actor other = gs_sim_actor(sim, found->ball);
        bodies[1] = solver_body(other, GS_ZERO, GS_ZERO);
        collide(bodies, found->normal, gs_ball_restitution(way->model, other.model),
                gs_ball_friction(gs_sim_pile(sim, way->model), gs_sim_pile(sim, other.model)));
        point->with = gs_sim_source(sim, found->ball)->name;
        point->struck_position = other.state->position;
        point->struck_heading = gs_unit_or(bodies[1].motion.linear, gs_negate(found->normal));
    } else {
        const gs_item *item = gs_scene_item(&sim->scene, found->item);
        point->with = item->name;
        if (item->role == GS_GOAL) {
            point->kind = GS_POINT_GOAL;
            return;
        }
        const gs_material material =
            gs_material_met(sim->workers, way->actor, point->position, found->item, found->normal);
        collide(bodies, found->normal, material.restitution, material.friction);
    }
    point->heading = heading_of(way, bodies[0].motion.linear);
}

static gs_vec3 rim_at_launch(gs_actor actor, const gs_resolved_shot *launch)
{
    gs_spin spin = actor.spin ? *actor.spin : (gs_spin){0};
    gs_set_spin(&spin, launch->spin);
    return gs_scale(spin.rate, actor.model->radius);
}

bool gs_predict_straight(gs_sim *sim, const gs_resolved_shot *launch, gs_shot_sink sink,
                         gs_error *error)
{
    if (!gs_roster_is_for(&sim->roster, sim) && !gs_roster_make(&sim->roster, sim))
        return gs_fail_memory(error);
    const gs_shot_def *shot = launch->def;
    gs_shot_point start = gs_start_point(sim, launch->body);
    const double speed = gs_length(launch->velocity);
    start.heading = gs_scale(launch->velocity, 1 / speed);
    const gs_body_row *row = gs_sim_row(sim, launch->body);
    const gs_actor actor = gs_sim_actor(sim, launch->body);
    const ray way = {sim,
                     &row->model,
                     row->state.footing.goal,
                     start.position,
                     launch->velocity,
                     start.heading,
                     sim->workers->ids,
                     actor,
                     rim_at_launch(actor, launch)};

    /* Unless the shot has a limit of its own, a contact is found however far away it is. */
    double reach = gs_given(shot->duration) ? speed * shot->duration : GS_MAX_COORDINATE;
    reach = gs_given(shot->length) ? gs_min(shot->length, reach) : reach;
    blocker found = first_blocker(&way, reach);
    if (!blocks(&found) && !gs_given(shot->length))
        found.distance = reach = speed * launch->duration;
    int64_t steps = shot->method == GS_METHOD_EXACT;
    if (shot->method == GS_METHOD_MARCH && !march(&way, shot, reach, &found, &steps, error))
        return false;

    gs_shot_point end = gs_plain_point(start.body, start.time + found.distance / speed,
                                       point_along(&way, found.distance));
    end.kind = GS_POINT_END;
    end.steps = steps;
    if (blocks(&found))
        describe_blocker(&way, &found, &end);
    gs_path_writer writer;
    if (gs_path_writer_start(&writer, shot, sink, &start))
        gs_path_writer_add(&writer, &end);
    return gs_path_writer_finish(&writer, error);
}
