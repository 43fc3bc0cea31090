/* Closest points, whole ticks and swept spheres near a mesh that is scaled to be 100 across. */
#include "contest.h"
#include "peers.h"

#include "base/random.h"
#include "base/text.h"
#include "core/geometry/mesh.h"
#include "core/state/world.h"

#include <stdlib.h>

enum { ROUNDS = 7, QUERIES = 10000, WALKERS = 500, BODIES = 10000, TICKS_A_ROUND = 10 };

#define ACROSS 100.0
#define HIGHEST 5.0 /* that a point is above the surface */
#define STRIDE 0.1  /* of a moving body in a tick: 6 m/s */
#define RADIUS 0.5
#define SWEEP 0.5

typedef struct {
    gs_mesh *mesh;
    gs_shape shape;
    float_mesh floats;
    embree_mesh *embree;
    bullet_mesh *bullet;

    /* Query i is by walker i % WALKERS. */
    gs_vec3 points[ROUNDS][QUERIES], deltas[ROUNDS][QUERIES];
    double ours[ROUNDS][QUERIES], theirs[ROUNDS][QUERIES];
    bool warm;
    gs_mesh_cache caches[WALKERS];
    uint32_t triangles[WALKERS];
} mesh_job;

static void nearest_ours(void *context, int round)
{
    mesh_job *job = context;
    for (int i = 0; i < QUERIES; i++)
        job->ours[round][i] = fabs(gs_shape_nearest(&job->shape, job->points[round][i],
                                                    job->warm ? &job->caches[i % WALKERS] : NULL)
                                       .distance);
}

static void nearest_embree(void *context, int round)
{
    mesh_job *job = context;
    for (int i = 0; i < QUERIES; i++) {
        uint32_t none = GS_NONE;
        job->theirs[round][i] = embree_mesh_distance(
            job->embree, job->points[round][i], job->warm ? &job->triangles[i % WALKERS] : &none);
    }
}

static void sweep_ours(void *context, int round)
{
    mesh_job *job = context;
    for (int i = 0; i < QUERIES; i++) {
        gs_hit hit = GS_NO_HIT;
        gs_shape_sweep(&job->shape, 0,
                       &(gs_sweep){job->points[round][i], job->deltas[round][i], RADIUS, false},
                       &hit);
        job->ours[round][i] = hit.fraction;
    }
}

static void sweep_bullet(void *context, int round)
{
    mesh_job *job = context;
    for (int i = 0; i < QUERIES; i++)
        job->theirs[round][i] =
            bullet_mesh_sweep(job->bullet, job->points[round][i], job->deltas[round][i], RADIUS);
}

static void build_ours(void *context, int round)
{
    (void)round;
    gs_mesh_free_tree(((mesh_job *)context)->mesh);
    gs_mesh_build_tree(((mesh_job *)context)->mesh);
}

static void build_embree(void *context, int round)
{
    (void)round;
    embree_mesh_free(embree_mesh_new(&((mesh_job *)context)->floats, false));
}

static void compare(mesh_job *job, const char *what, const char *peer, contest_times times,
                    double target, double tolerance)
{
    int agreed = 0;
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < QUERIES; i++)
            agreed += fabs(job->ours[round][i] - job->theirs[round][i]) <= tolerance;
    char work[128];
    gs_format(work, sizeof work, "%zu triangles: %s", job->mesh->triangle_count, what);
    report_ratio(work, peer, times, QUERIES, target, (double)agreed / (ROUNDS * QUERIES));
}

static gs_vec3 point_above(const mesh_job *job, gs_random *random, gs_span heights)
{
    const uint32_t triangle = (uint32_t)(gs_random_bits(random) % job->mesh->triangle_count);
    const gs_corners corners = gs_mesh_corners(job->mesh, triangle, gs_splat(1));
    const double along = gs_random_between(random, 0, 1);
    const gs_vec3 on =
        gs_lerp(corners.corner[0], gs_lerp(corners.corner[1], corners.corner[2], along),
                sqrt(gs_random_between(random, 0, 1)));
    return gs_add_scaled(on, gs_unit_or(gs_triangle_normal(&corners), GS_UP),
                         gs_random_between(random, heights.min, heights.max));
}

static void time_closest_points(mesh_job *job, gs_random *random)
{
    for (int i = 0; i < ROUNDS * QUERIES; i++)
        job->points[i / QUERIES][i % QUERIES] = point_above(job, random, (gs_span){0, HIGHEST});
    job->warm = false;
    compare(job, "cold, with the inside test", "Embree",
            contest(nearest_ours, nearest_embree, job, ROUNDS), 0, 1e-3);
    const gs_mesh_form form = job->mesh->form;
    job->mesh->form = GS_MESH_OPEN;
    compare(job, "closest point, cold", "Embree",
            contest(nearest_ours, nearest_embree, job, ROUNDS), 5, 1e-3);
    job->mesh->form = form;

    /* Each walker goes on in a straight line, and turns back when it strays too far. */
    for (int walker = 0; walker < WALKERS; walker++) {
        gs_vec3 at = point_above(job, random, (gs_span){0, HIGHEST});
        gs_vec3 stride = gs_scale(gs_random_direction(random), STRIDE);
        for (int i = walker; i < ROUNDS * QUERIES; i += WALKERS) {
            const gs_nearest nearest = gs_shape_nearest(&job->shape, at, NULL);
            const double rising = gs_dot(stride, nearest.normal);
            if (rising > 0 ? nearest.distance > HIGHEST : nearest.distance < RADIUS)
                stride = gs_add_scaled(stride, nearest.normal, -2 * rising);
            job->points[i / QUERIES][i % QUERIES] = at = gs_add(at, stride);
        }
        job->triangles[walker] = GS_NONE;
    }
    job->warm = true;
    compare(job, "moving bodies, warm", "Embree",
            contest(nearest_ours, nearest_embree, job, ROUNDS), 5, 1e-3);
}

typedef struct {
    gs_sim *ours;
    embree_planet *embree;
} runs;

static void step_ours(void *context, int round)
{
    (void)round;
    step_or_exit(((runs *)context)->ours, TICKS_A_ROUND);
}

static void step_embree(void *context, int round)
{
    (void)round;
    for (int i = 0; i < TICKS_A_ROUND; i++)
        embree_planet_step(((runs *)context)->embree);
}

/* The bodies swing to and fro through the surface, which spares Embree an inside test. */
static gs_world *bodies_round(const mesh_job *job, gs_random *random)
{
    const gs_mesh *mesh = job->mesh;
    gs_world *world = gs_world_new(NULL);
    gs_attractor_def planet = gs_default_attractor(GS_CONCAVE_MESH);
    planet.shape.mesh = gs_world_add_mesh(world, mesh->vertices, mesh->vertex_count,
                                          mesh->triangles, mesh->triangle_count, NULL);
    planet.solid = false;
    planet.inside = GS_INSIDE_INVERT;
    gs_world_add_attractor(world, &planet, NULL);
    for (int i = 0; i < BODIES; i++) {
        gs_body_def body = gs_default_body();
        body.position = point_above(job, random, (gs_span){0, HIGHEST});
        body.velocity = gs_scale(gs_random_direction(random), 60 * STRIDE);
        gs_world_add_body(world, &body, NULL);
    }
    const gs_world_def settings = gs_default_world();
    gs_world_finish(world, &settings, NULL);
    return world;
}

static void time_ticks(const mesh_job *job, gs_random *random)
{
    gs_world *world = bodies_round(job, random);
    runs both = {start_or_exit(&(gs_scenario){.world = world}, 1)};
    both.embree = embree_planet_new(job->embree, both.ours);
    const contest_times times = contest(step_ours, step_embree, &both, ROUNDS);
    int agreed = 0;
    for (uint32_t i = 0; i < BODIES; i++) {
        const gs_body_state body = gs_sim_body(both.ours, i);
        const gs_vec3 down = embree_mesh_pull(job->embree, body.position, &(uint32_t){GS_NONE});
        agreed += gs_distance(down, gs_unit_or(body.gravity, GS_UP)) < 0.01;
    }
    char work[128];
    gs_format(work, sizeof work, "%zu triangles: tick a body", job->mesh->triangle_count);
    report_ratio(work, "Embree", times, BODIES * TICKS_A_ROUND, 5, (double)agreed / BODIES);
    embree_planet_free(both.embree);
    gs_sim_free(both.ours);
    gs_world_free(world);
}

/* Each starts clear of the surface but within reach of it, so about a quarter hit. */
static void time_sweeps(mesh_job *job, gs_random *random)
{
    for (int i = 0; i < ROUNDS * QUERIES; i++) {
        gs_vec3 *from = &job->points[i / QUERIES][i % QUERIES];
        do
            *from = point_above(job, random, (gs_span){RADIUS, RADIUS + SWEEP});
        while (gs_shape_nearest(&job->shape, *from, NULL).distance < RADIUS * 1.01);
        job->deltas[i / QUERIES][i % QUERIES] = gs_scale(gs_random_direction(random), SWEEP);
    }
    compare(job, "swept sphere", "Bullet", contest(sweep_ours, sweep_bullet, job, ROUNDS), 8, 0.02);
}

static void time_mesh(const gs_vec3 *vertices, size_t vertex_count, const gs_triangle *triangles,
                      size_t triangle_count)
{
    mesh_job *job = calloc(1, sizeof *job);
    gs_error error;
    job->mesh = gs_mesh_from_triangles(vertices, vertex_count, triangles, triangle_count, &error);
    const gs_mesh *mesh = job->mesh;
    gs_shape_def def = gs_default_obstacle(GS_CONCAVE_MESH).shape;
    def.mesh = mesh;
    job->shape = gs_shape_place(&def, &(gs_pose){GS_ZERO, GS_NO_ROTATION, {1, 1, 1}});
    job->floats =
        (float_mesh){calloc(3 * mesh->vertex_count + 1, sizeof(float)), mesh->triangles->corner,
                     (int)mesh->vertex_count, (int)mesh->triangle_count};
    for (size_t i = 0; i < 3 * mesh->vertex_count; i++)
        job->floats.vertices[i] = (float)gs_component(mesh->vertices[i / 3], (int)(i % 3));
    job->embree = embree_mesh_new(&job->floats, true);
    job->bullet = bullet_mesh_new(&job->floats);

    char work[128];
    gs_format(work, sizeof work, "%zu triangles: tree build, a triangle", mesh->triangle_count);
    report_ratio(work, "Embree", contest(build_ours, build_embree, job, 5),
                 (double)mesh->triangle_count, 1, GS_UNSET);
    gs_random random = {1};
    time_closest_points(job, &random);
    time_sweeps(job, &random);
    time_ticks(job, &random);

    bullet_mesh_free(job->bullet);
    embree_mesh_free(job->embree);
    free(job->floats.vertices);
    gs_mesh_free(job->mesh);
    free(job);
}

/* Hills and hollows of three sizes on a sphere, at an angle to the axes of its grid. */
static gs_vec3 on_asteroid(gs_vec3 cube_point)
{
    const gs_vec3 v =
        gs_rotate(gs_quat_from_euler((gs_vec3){20, 30, 40}), gs_unit_or(cube_point, GS_UP));
    const double height = 0.2 * sin(3 * v.x + 1) * sin(4 * v.y) +
                          0.06 * sin(9 * v.z + 7 * v.x) * cos(8 * v.y) +
                          0.008 * sin(31 * v.x) * sin(29 * v.y + 23 * v.z);
    return gs_scale(v, ACROSS * 0.4 * (1 + height));
}

/* Six grids of `side` by `side` squares. */
static void time_asteroid(int side)
{
    const int row = side + 1;
    gs_vec3 *vertices = calloc((size_t)6 * (size_t)row * (size_t)row, sizeof *vertices);
    gs_triangle *triangles = calloc((size_t)12 * (size_t)side * (size_t)side, sizeof *triangles);
    size_t count = 0;
    for (int i = 0; i < 6 * row * row; i++) {
        const int face = i / (row * row);
        const int u = i % row;
        const int v = i / row % row;
        double at[3];
        at[face / 2] = face % 2 ? -1 : 1;
        at[(face / 2 + 1) % 3] = (2.0 * u / side - 1) * at[face / 2];
        at[(face / 2 + 2) % 3] = 2.0 * v / side - 1;
        vertices[i] = on_asteroid((gs_vec3){at[0], at[1], at[2]});
        if (u > 0 && v > 0) {
            triangles[count++] = (gs_triangle){{i - row - 1, i - row, i}};
            triangles[count++] = (gs_triangle){{i - row - 1, i, i - 1}};
        }
    }
    time_mesh(vertices, (size_t)6 * (size_t)row * (size_t)row, triangles, count);
    free(triangles);
    free(vertices);
}

void bench_meshes(void)
{
    time_asteroid(22);
    time_asteroid(76);
    time_asteroid(289);
}

void bench_model(const char *path)
{
    gs_scenario *scenario = load_or_exit("obstacles: [{shape: concave_mesh, file: '%s'}]", path);
    const gs_mesh *mesh = scenario->world->level.items.items[0].shape.mesh;
    gs_vec3 *vertices = calloc(mesh->vertex_count, sizeof *vertices);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        vertices[i] = gs_scale(mesh->vertices[i], ACROSS / 2 / gs_largest(gs_box_half(mesh->box)));
    time_mesh(vertices, mesh->vertex_count, mesh->triangles, mesh->triangle_count);
    free(vertices);
    gs_scenario_free(scenario);
}
