#include "tools/explore/detour.h"

#include "base/heap.h"
#include "base/maths.h"
#include "tools/explore/map.h"
#include "tools/explore/standing.h"

/* In radii. */
#define STEP 0.7
#define VOXEL 0.45

enum { MOST_POINTS = 400, SLOTS = 4096, DIRECTIONS = 6, MOST_PUSHES = 4 };

typedef struct {
    gs_stand_point at;
    double cost;
    int parent;
} point;

typedef struct {
    double estimate;
    int point;
} opening;

/* A* over points of the ground, which it finds as it goes. */
typedef struct {
    const gs_environment *env;
    gs_sim *sim;
    gs_vec3 to, up;
    point points[MOST_POINTS];
    opening open[MOST_POINTS];
    int count;
    size_t open_count;
    bool tried[SLOTS]; /* by the hash of a voxel; a clash only loses one point of many */
} finder;

static bool comes_first(const void *left, const void *right)
{
    const opening *a = left;
    const opening *b = right;
    return a->estimate != b->estimate ? a->estimate < b->estimate : a->point < b->point;
}

static void add_point(finder *job, point added)
{
    const opening entry = {added.cost + gs_distance(added.at.centre, job->to), job->count};
    job->points[job->count++] = added;
    gs_heap_push(job->open, job->open_count++, &entry, sizeof entry, comes_first);
}

/* Walls push a step aside, which walkthroughs it into a gap that it only just fits. */
static bool take_step(const finder *job, const gs_stand_point *from, gs_vec3 centre,
                      gs_stand_point *to)
{
    const double press = 0.05 * job->env->radius;
    for (int pushes = 0; pushes < MOST_PUSHES; pushes++, centre = to->centre) {
        if (gs_stand_near(job->env, job->sim, gs_add_scaled(centre, from->normal, -press), to))
            return true;
        if (to->gap >= 0)
            break;
    }
    return false;
}

/* Leaning costs more, so that the way keeps to the middle of a plank. */
static void branch_out(finder *job, int from)
{
    const point parent = job->points[from];
    const double radius = job->env->radius;
    const gs_vec3 axis = parent.at.normal;
    const gs_angle turn = gs_sincos(360.0 / DIRECTIONS);
    gs_vec3 way = gs_perpendicular(axis);
    for (int i = 0; i < DIRECTIONS && job->count < MOST_POINTS; i++) {
        const gs_vec3 centre = gs_add_scaled(parent.at.centre, way, STEP * radius);
        bool *tried = &job->tried[gs_hash_voxel(0, gs_scale(centre, 1 / (VOXEL * radius))) % SLOTS];
        point next = {.parent = from};
        if (!*tried && take_step(job, &parent.at, centre, &next.at)) {
            next.cost =
                parent.cost +
                STEP * radius * (1 + 10 * (1 - gs_max(gs_dot(next.at.normal, job->up), 0.6)));
            add_point(job, next);
        }
        *tried = true;
        way = gs_add_scaled(gs_scale(way, turn.cos), gs_cross(axis, way), turn.sin);
    }
}

/* The point between two of the way, the later first, that is farthest from the line between them.
 */
static int widest_bend(const finder *job, int later, int earlier, double *width)
{
    const gs_vec3 start = job->points[earlier].at.centre;
    const gs_vec3 along = gs_unit_or(gs_sub(job->points[later].at.centre, start), GS_UP);
    int widest = -1;
    *width = job->env->radius / 4;
    for (int at = later; at != earlier; at = job->points[at].parent) {
        const double off = gs_length(gs_flatten(gs_sub(job->points[at].at.centre, start), along));
        widest = off > *width ? at : widest;
        *width = gs_max(*width, off);
    }
    return widest;
}

/* Two splits of Douglas and Peucker's method. */
static int list_bends(const finder *job, int end, gs_vec3 *bends)
{
    double before = 0;
    double after = 0;
    const int middle = widest_bend(job, end, 0, &before);
    if (middle < 0)
        return 0;
    const int early = widest_bend(job, middle, 0, &before);
    const int late = widest_bend(job, end, middle, &after);
    int count = 0;
    if (early >= 0 && before >= after)
        bends[count++] = job->points[early].at.centre;
    bends[count++] = job->points[middle].at.centre;
    if (late >= 0 && before < after)
        bends[count++] = job->points[late].at.centre;
    return count;
}

int gs_find_detour(const gs_environment *env, gs_sim *sim, gs_vec3 from, gs_vec3 to, gs_vec3 *bends)
{
    finder job = {env, sim, to};
    point start = {.parent = -1};
    gs_stand_point end;
    if (!gs_stand_near(env, sim, from, &start.at) || !gs_stand_near(env, sim, to, &end))
        return 0;
    job.to = end.centre;
    job.up = end.normal;
    add_point(&job, start);
    while (job.open_count > 0) {
        const int next = job.open->point;
        gs_heap_pop(job.open, job.open_count--, sizeof *job.open, comes_first);
        if (gs_distance(job.points[next].at.centre, job.to) < env->radius)
            return list_bends(&job, next, bends);
        branch_out(&job, next);
    }
    return 0;
}
