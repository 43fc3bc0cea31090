/* Half-edge collapses, judged by Garland and Heckbert's quadric error. Rims, and whatever else is
 * not a plain fan of triangles round a vertex, stay as they are. */
#include "core/navmesh/simplify.h"

#include "base/memory.h"
#include "core/geometry/mesh.h"

#include <string.h>

/* No triangle turns by more than about 25 degrees in a collapse. */
#define LEAST_COSINE 0.9

enum { MOST_NEIGHBOURS = 16, MOST_ROUNDS = 12 };

/* The sum of the squared distances from `planes` planes: p'Ap + 2b'p + c. */
typedef struct {
    gs_vec3 a[3], b;
    double c, planes;
} quadric;

typedef struct {
    gs_vec3 position;
    quadric error;
    double sag;
    uint32_t first_corner; /* of a list, in which those of dropped triangles remain */
    int touched;           /* the last round in which it took in another */
} vertex;

typedef struct {
    GS_ARRAY(vertex) vertices;
    gs_triangle *triangles; /* a dropped one has -1 for its first corner */
    gs_ids next_corner;
} simplifier;

/* The triangles round a vertex, each as its two other corners. */
typedef struct {
    uint32_t corners[MOST_NEIGHBOURS];
    int from[MOST_NEIGHBOURS], to[MOST_NEIGHBOURS];
    int count;
} fan;

static void add_quadric(quadric *sum, const quadric *other)
{
    for (int i = 0; i < 3; i++)
        sum->a[i] = gs_add(sum->a[i], other->a[i]);
    sum->b = gs_add(sum->b, other->b);
    sum->c += other->c;
    sum->planes += other->planes;
}

static double mean_error(const quadric *error, gs_vec3 p)
{
    const gs_vec3 product = {gs_dot(error->a[0], p), gs_dot(error->a[1], p),
                             gs_dot(error->a[2], p)};
    return (gs_dot(gs_add_scaled(product, error->b, 2), p) + error->c) / error->planes;
}

static void link_corner(simplifier *job, uint32_t corner, int owner)
{
    job->triangles[corner / 3].corner[corner % 3] = owner;
    job->next_corner.items[corner] = job->vertices.items[owner].first_corner;
    job->vertices.items[owner].first_corner = corner;
}

static void take_in(simplifier *job, uint32_t triangle, double sag, double share)
{
    const int *ids = job->triangles[triangle].corner;
    vertex *vertices = job->vertices.items;
    const gs_corners corners = {
        {vertices[ids[0]].position, vertices[ids[1]].position, vertices[ids[2]].position}};
    const gs_vec3 n = gs_unit_or(gs_triangle_normal(&corners), GS_ZERO);
    const double offset = -gs_dot(n, corners.corner[0]);
    const quadric plane = {{gs_scale(n, n.x), gs_scale(n, n.y), gs_scale(n, n.z)},
                           gs_scale(n, offset),
                           offset * offset,
                           1};
    for (uint32_t i = 0; i < 3; i++) {
        vertex *at = &vertices[ids[i]];
        add_quadric(&at->error, &plane);
        at->sag = gs_min(at->sag, gs_max(sag, share * gs_distance(corners.corner[i],
                                                                  corners.corner[(i + 1) % 3])));
        link_corner(job, 3 * triangle + i, ids[i]);
    }
}

static int count_of(const int *ids, int count, int id)
{
    int found = 0;
    for (int i = 0; i < count; i++)
        found += ids[i] == id;
    return found;
}

/* False if it has too many triangles. */
static bool gather_fan(simplifier *job, int middle, fan *round)
{
    round->count = 0;
    for (uint32_t *corner = &job->vertices.items[middle].first_corner; *corner != GS_NONE;) {
        const int *ids = job->triangles[*corner / 3].corner;
        if (ids[0] < 0) {
            *corner = job->next_corner.items[*corner];
            continue;
        }
        if (round->count == MOST_NEIGHBOURS)
            return false;
        round->corners[round->count] = *corner;
        round->from[round->count] = ids[(*corner + 1) % 3];
        round->to[round->count++] = ids[(*corner + 2) % 3];
        corner = &job->next_corner.items[*corner];
    }
    return true;
}

static bool is_closed(const fan *round)
{
    for (int i = 0; i < round->count; i++)
        if (count_of(round->from, round->count, round->to[i]) != 1 ||
            count_of(round->to, round->count, round->from[i]) != 1)
            return false;
    return round->count >= 3;
}

/* It must neither fold a triangle over nor pinch the surface. */
static bool may_collapse(simplifier *job, int middle, const fan *round, int onto)
{
    const vertex *vertices = job->vertices.items;
    fan other;
    if (!gather_fan(job, onto, &other) || other.count + round->count - 4 > MOST_NEIGHBOURS - 4)
        return false;
    int shared = 0;
    for (int i = 0; i < round->count; i++) {
        shared += count_of(other.from, other.count, round->from[i]) +
                      count_of(other.to, other.count, round->from[i]) >
                  0;
        if (round->from[i] == onto || round->to[i] == onto)
            continue;
        gs_corners corners = {{vertices[middle].position, vertices[round->from[i]].position,
                               vertices[round->to[i]].position}};
        const gs_vec3 before = gs_triangle_normal(&corners);
        corners.corner[0] = vertices[onto].position;
        const gs_vec3 after = gs_triangle_normal(&corners);
        if (gs_dot(before, after) <= LEAST_COSINE * gs_length(before) * gs_length(after) ||
            gs_length(after) < gs_length(before) / 10)
            return false;
    }
    return shared == 2;
}

static bool collapse(simplifier *job, int middle, int turn)
{
    vertex *vertices = job->vertices.items;
    vertex *gone = &vertices[middle];
    fan round;
    if (gone->touched == turn || !gather_fan(job, middle, &round) || !is_closed(&round))
        return false;
    int onto = -1;
    double least = gone->sag * gone->sag;
    for (int i = 0; i < round.count; i++) {
        const double error = mean_error(&gone->error, vertices[round.from[i]].position);
        if (error < least && vertices[round.from[i]].touched != turn &&
            may_collapse(job, middle, &round, round.from[i])) {
            least = error;
            onto = round.from[i];
        }
    }
    if (onto < 0)
        return false;
    for (int i = 0; i < round.count; i++) {
        if (round.from[i] == onto || round.to[i] == onto)
            job->triangles[round.corners[i] / 3].corner[0] = -1;
        else
            link_corner(job, round.corners[i], onto);
    }
    gone->first_corner = GS_NONE;
    add_quadric(&vertices[onto].error, &gone->error);
    vertices[onto].touched = turn;
    return true;
}

bool gs_simplify(const gs_shape *shape, double sag, double share, gs_triangles *triangles)
{
    const gs_mesh *mesh = shape->mesh;
    simplifier job = {0};
    const bool room = GS_RESERVE(*triangles, mesh->triangle_count) &&
                      GS_RESERVE(job.vertices, mesh->vertex_count) &&
                      GS_RESERVE(job.next_corner, 3 * mesh->triangle_count);
    if (room) {
        job.triangles =
            memcpy(triangles->items, mesh->triangles, mesh->triangle_count * sizeof(gs_triangle));
        for (size_t i = 0; i < mesh->vertex_count; i++)
            job.vertices.items[i] = (vertex){gs_mul_each(mesh->vertices[i], shape->size),
                                             .sag = GS_FOREVER, .first_corner = GS_NONE};
        for (uint32_t i = 0; i < mesh->triangle_count; i++)
            take_in(&job, i, sag, share);
        for (int turn = 1, collapsed = 1; turn <= MOST_ROUNDS && collapsed > 0; turn++) {
            collapsed = 0;
            for (int i = 0; i < (int)mesh->vertex_count; i++)
                collapsed += collapse(&job, i, turn);
        }
        for (size_t i = 0; i < mesh->triangle_count; i++)
            if (job.triangles[i].corner[0] >= 0)
                triangles->items[triangles->count++] = job.triangles[i];
    }
    gs_free(job.next_corner.items);
    gs_free(job.vertices.items);
    return room;
}
