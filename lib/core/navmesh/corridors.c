/* A* over corridors. Each is unfolded into a plane, where its funnel gives the exact shortest walk
 * through it, whichever way the ground bends. Of those that reach one portal, only the best by each
 * of a few measures go on. */
#include "base/memory.h"
#include "base/wide.h"
#include "core/navmesh/funnel.h"
#include "core/navmesh/trail.h"

#include <string.h>

/* In the agent's radii. The way from one corner to another so near would be mostly rounding. */
#define SAME_CORNER 0.02

enum { RECENT_CELLS = 8 };
enum { RIGHT, LEFT, MIDDLE, ESTIMATE };

/* To be worth following too, a corridor must gain on another this share of its portal's length or
 * of its estimate, whichever is less. */
typedef struct {
    double of_portal, of_estimate;
} pruning;

/* On a smaller mesh, the strict search takes no longer. */
enum { FEW_PORTALS = 400 };

static const pruning strict = {1e-3, 1e-4};
static const pruning loose = {0.08, 1e-3};

typedef struct {
    gs_mesh_search *search;
    const gs_navmesh *mesh;
    const gs_mesh_point *goal; /* or NULL, in a sweep */
    gs_walk_end best;
    pruning allowed;
    gs_vec3 goal_way; /* from the core, or zero if that is no guide */
} search_job;

/* A point of a cell as seen from the portal that a corridor enters it by. */
static inline gs_vec2 seen_from(const gs_portal *entry, gs_vec2 point)
{
    const gs_vec2 offset = gs_sub2(point, entry->entry);
    return (gs_vec2){gs_dot2(offset, entry->along), gs_cross2(offset, entry->along)};
}

static const gs_portal *entry_of(const search_job *job, const gs_corridor *corridor)
{
    static const gs_portal start = {.along = {0, 1}};
    return corridor->portal == GS_NONE ? &start : &job->mesh->portals.items[corridor->portal];
}

static uint32_t cell_of(const search_job *job, const gs_corridor *corridor)
{
    return corridor->portal == GS_NONE ? corridor->came_from : entry_of(job, corridor)->to;
}

/* Portals that meet share a corner, as a walk cannot turn between two that coincide. */
GS_KERNEL uint32_t add_corner(search_job *job, const gs_corridor *through, gs_vec2 position)
{
    gs_mesh_search *search = job->search;
    gs_walk_corner *corners = search->corners.items;
    const double same = SAME_CORNER * job->mesh->walker.radius;
    const uint32_t ends[2] = {through->right, through->left};
    for (int i = 0; i < 2; i++) {
        const gs_vec2 apart = gs_sub2(corners[ends[i]].position, position);
        if (gs_dot2(apart, apart) <= same * same)
            return ends[i];
    }
    corners[search->corners.count] = gs_funnel_reach(corners, through, position);
    const gs_walk_corner *corner = &corners[search->corners.count];
    if (corner->walked - corners[corner->parent].walked <= same)
        return corner->parent;
    corners[search->corners.count].corridor = (uint32_t)search->corridors.count;
    return (uint32_t)search->corners.count++;
}

static inline uint32_t common_corner(const gs_walk_corner *corners, uint32_t a, uint32_t b)
{
    while (a != b)
        *(a > b ? &a : &b) = corners[a > b ? a : b].parent;
    return a;
}

/* No walk from a point round the core to the goal is shorter: Huygens's bound on an arc. */
static inline double arc_to_goal(const search_job *job, gs_vec3 point)
{
    const gs_vec3 out = gs_sub(point, job->mesh->core);
    const double cosine = gs_clamp(gs_dot(out, job->goal_way) / gs_length(out), -1, 1);
    const double half_chord = sqrt(2 - sqrt(2 + 2 * cosine));
    return job->mesh->core_radius * (8 * half_chord - sqrt(2 - 2 * cosine)) / 3;
}

/* The goal is put in the plane, no farther from any point of the portal than the walk from there
 * can be. No walk by way of the corridor is then shorter than the one to that place. */
GS_KERNEL double estimate(const search_job *job, const gs_corridor *corridor,
                          const gs_portal *portal)
{
    const gs_vec3 offset = gs_sub(job->goal->point, portal->ends[RIGHT]);
    double squared = gs_length_squared(offset);
    double along = gs_dot(offset, gs_sub(portal->ends[LEFT], portal->ends[RIGHT])) / portal->length;
    const double right = gs_is_zero(job->goal_way) ? 0 : arc_to_goal(job, portal->ends[RIGHT]);
    if (right * right > squared) {
        const double left = arc_to_goal(job, portal->ends[LEFT]);
        squared = right * right;
        along = gs_clamp((portal->length + (squared - left * left) / portal->length) / 2, -right,
                         right);
    }
    const double beyond = sqrt(gs_max(squared - along * along, 0));
    return gs_funnel_reach(job->search->corners.items, corridor,
                           gs_corridor_point(corridor, (gs_vec2){along, beyond}))
        .walked;
}

/* `cut` is how much of each end of the portal the corridor does not reach. */
GS_KERNEL void measure(const search_job *job, gs_corridor *corridor, const gs_portal *portal,
                       const double *cut)
{
    const gs_walk_corner *corners = job->search->corners.items;
    double *measures = corridor->measures;
    const gs_vec2 middle = gs_corridor_point(corridor, (gs_vec2){portal->length / 2, 0});
    measures[RIGHT] = corners[corridor->right].walked + cut[RIGHT];
    measures[LEFT] = corners[corridor->left].walked + cut[LEFT];
    measures[MIDDLE] = gs_funnel_reach(corners, corridor, middle).walked;
    if (job->goal) {
        measures[ESTIMATE] = estimate(job, corridor, portal);
        return;
    }
    const gs_vec2 apex = gs_sub2(corners[corridor->apex].position, corridor->origin);
    const double nearest = gs_clamp(gs_dot2(apex, corridor->along), 0, portal->length);
    measures[ESTIMATE] =
        gs_funnel_reach(corners, corridor, gs_corridor_point(corridor, (gs_vec2){nearest, 0}))
            .walked;
}

static inline double least_gain(const search_job *job, const gs_corridor *corridor, double length)
{
    return gs_min(job->allowed.of_portal * length,
                  job->allowed.of_estimate * corridor->measures[ESTIMATE]) +
           job->mesh->tolerance;
}

static inline bool sets_record(const search_job *job, const gs_corridor *corridor, double length)
{
    gs_portal_record *record = &job->search->records.items[corridor->portal];
    bool better = record->search != job->search->searches;
    if (better)
        *record = (gs_portal_record){job->search->searches,
                                     {GS_FOREVER, GS_FOREVER, GS_FOREVER, GS_FOREVER}};
    const double gain = least_gain(job, corridor, length);
    for (int i = 0; i < GS_CORRIDOR_MEASURES; i++)
        better |= corridor->measures[i] < record->least[i] - gain;
    for (int i = 0; better && i < GS_CORRIDOR_MEASURES; i++)
        record->least[i] = gs_min(record->least[i], corridor->measures[i]);
    return better;
}

static bool holds_record(const search_job *job, const gs_corridor *corridor)
{
    bool holds = false;
    for (int i = 0; i < GS_CORRIDOR_MEASURES; i++)
        holds |= corridor->measures[i] <= job->search->records.items[corridor->portal].least[i];
    return holds;
}

/* Whether its portal has been reached as cheaply from the other side, so that going through gains
 * nothing. */
static bool is_met(const search_job *job, const gs_corridor *corridor)
{
    const gs_navmesh *mesh = job->mesh;
    const gs_portal *portal = &mesh->portals.items[corridor->portal];
    const uint32_t *first = &mesh->first_portal.items[portal->to];
    const double *measures = corridor->measures;
    const double gain = least_gain(job, corridor, portal->length);
    for (uint32_t i = first[0]; i < first[1]; i++) {
        const gs_portal *back = &mesh->portals.items[i];
        const gs_portal_record *record = &job->search->records.items[i];
        if (back->lands == corridor->came_from && record->search == job->search->searches &&
            gs_distance(back->ends[RIGHT], portal->ends[LEFT]) +
                    gs_distance(back->ends[LEFT], portal->ends[RIGHT]) <=
                gain)
            return measures[RIGHT] >= record->least[LEFT] - gain &&
                   measures[LEFT] >= record->least[RIGHT] - gain &&
                   measures[MIDDLE] >= record->least[MIDDLE] - gain &&
                   measures[ESTIMATE] >= record->least[ESTIMATE] - gain;
    }
    return false;
}

/* Where polygons overlap, a portal opens in the midst of a cell, and only what lies ahead of it is
 * in the funnel. False if nothing does. */
static inline bool keep_ahead(gs_vec2 *ends, double length, double tolerance, double *cut)
{
    for (int end = 0; end < 2; end++) {
        if (ends[end].y < -tolerance) {
            if (ends[1 - end].y <= tolerance)
                return false;
            const double share = ends[end].y / (ends[end].y - ends[1 - end].y);
            ends[end] = gs_lerp2(ends[end], ends[1 - end], share);
            cut[end] = share * length;
        }
        ends[end].y = gs_max(ends[end].y, 0);
    }
    return true;
}

/* `whole` has the portal's ends as seen from the corridor's own, and `ends` the part that it
 * reaches. */
GS_KERNEL void add_corridor(search_job *job, const gs_corridor *through, gs_corridor *next,
                            const gs_vec2 *whole, const gs_vec2 *ends, const double *cut)
{
    gs_mesh_search *search = job->search;
    const gs_portal *portal = &job->mesh->portals.items[next->portal];
    const gs_vec2 way = gs_scale2(gs_sub2(whole[LEFT], whole[RIGHT]), 1 / portal->length);
    const size_t corners = search->corners.count;
    next->right = add_corner(job, through, gs_corridor_point(through, ends[RIGHT]));
    next->left = add_corner(job, through, gs_corridor_point(through, ends[LEFT]));
    next->apex = common_corner(search->corners.items, next->right, next->left);
    next->origin = gs_corridor_point(through, whole[RIGHT]);
    next->along =
        gs_add_scaled2(gs_scale2(through->along, way.x), gs_right_of(through->along), way.y);
    measure(job, next, portal, cut);
    if (next->measures[ESTIMATE] >= job->best.length || !sets_record(job, next, portal->length)) {
        search->corners.count = corners;
        return;
    }
    const uint32_t *exits = &job->mesh->first_portal.items[portal->to];
    for (uint32_t exit = exits[0]; exit < exits[1]; exit++) {
        __builtin_prefetch(&job->mesh->portals.items[exit].lands);
        __builtin_prefetch(&search->records.items[exit]);
    }
    search->corridors.items[search->corridors.count] = *next;
    search->out_of_memory |=
        !gs_queue_add(&search->open, next->measures[ESTIMATE], (uint32_t)search->corridors.count++);
}

/* Whether a portal leads back over the line of the corridor's own. A funnel cannot tell that half
 * turn from none. */
static inline bool doubles_back(const search_job *job, const gs_vec2 *whole)
{
    return gs_max(whole[RIGHT].y, whole[LEFT].y) <= SAME_CORNER * job->mesh->walker.radius &&
           whole[LEFT].x < whole[RIGHT].x;
}

/* What lies behind a corridor's portal is reached by turning back at one point of it. */
static void turn_back(search_job *job, gs_corridor *next, const gs_vec2 *whole)
{
    gs_mesh_search *search = job->search;
    gs_corridor pivot = search->corridors.items[next->parent];
    const double along =
        gs_clamp((whole[RIGHT].x + whole[LEFT].x) / 2, 0, entry_of(job, &pivot)->length);
    gs_walk_corner *corner = &search->corners.items[search->corners.count];
    *corner = gs_funnel_reach(search->corners.items, &pivot,
                              gs_corridor_point(&pivot, (gs_vec2){along, 0}));
    corner->corridor = next->parent;
    pivot.right = pivot.left = pivot.apex = (uint32_t)search->corners.count++;
    add_corridor(job, &pivot, next, whole, whole, (const double[]){0, 0});
}

static inline void extend(search_job *job, uint32_t parent, uint32_t exit, uint32_t came_from)
{
    const gs_corridor *through = &job->search->corridors.items[parent];
    const gs_portal *entry = entry_of(job, through);
    const gs_portal *portal = &job->mesh->portals.items[exit];
    const gs_vec2 whole[2] = {seen_from(entry, portal->right), seen_from(entry, portal->left)};
    gs_vec2 ends[2] = {whole[RIGHT], whole[LEFT]};
    double cut[2] = {0, 0};
    gs_corridor next = {exit, parent, came_from};
    const bool is_ahead = through->portal == GS_NONE ||
                          (!doubles_back(job, whole) &&
                           keep_ahead(ends, portal->length, 10 * job->mesh->tolerance, cut));
    if (is_ahead)
        add_corridor(job, through, &next, whole, ends, cut);
    if (!is_ahead || cut[RIGHT] + cut[LEFT] > job->mesh->walker.radius / 4)
        turn_back(job, &next, whole);
}

/* The walk through a corridor to a point of the polygon that it ends in. */
static void try_ending(search_job *job, uint32_t index, gs_vec3 point)
{
    const gs_corridor *corridor = &job->search->corridors.items[index];
    const gs_faces *polygons = &job->mesh->polygons;
    const gs_face_plane plane =
        gs_plane_of(polygons, &polygons->list.items[cell_of(job, corridor)]);
    gs_vec2 place = seen_from(entry_of(job, corridor), gs_onto_plane(&plane, point));
    if (corridor->portal != GS_NONE)
        place.y = fabs(place.y);
    const gs_walk_corner end =
        gs_funnel_reach(job->search->corners.items, corridor, gs_corridor_point(corridor, place));
    if (end.walked < job->best.length)
        job->best = (gs_walk_end){index, end.parent, end.position, end.walked};
}

static void expand(search_job *job, uint32_t index)
{
    gs_mesh_search *search = job->search;
    const gs_navmesh *mesh = job->mesh;
    const uint32_t cell = cell_of(job, &search->corridors.items[index]);
    const uint32_t before = search->corridors.items[index].came_from;
    const uint32_t first = mesh->first_portal.items[cell];
    const uint32_t end = mesh->first_portal.items[cell + 1];
    if (!GS_RESERVE(search->corridors, search->corridors.count + 2 * (size_t)(end - first)) ||
        !GS_RESERVE(search->corners, search->corners.count + 5 * (size_t)(end - first))) {
        search->out_of_memory = true;
        return;
    }
    if (!job->goal) {
        search->corridors.items[index].sibling = search->last_in.items[cell];
        search->last_in.items[cell] = index;
    }
    for (uint32_t i = 0; job->goal && i < job->goal->count; i++)
        if (job->goal->polygons[i] == cell)
            try_ending(job, index, job->goal->point);
    /* No shortest walk leaves a convex polygon and comes back to it. */
    uint32_t recent[RECENT_CELLS];
    for (uint32_t i = 0, back = index; i < RECENT_CELLS; i++) {
        const gs_corridor *earlier = &search->corridors.items[back];
        recent[i] = earlier->came_from;
        back = earlier->parent == GS_NONE ? back : earlier->parent;
    }
    for (uint32_t exit = first; exit < end; exit++) {
        uint32_t returns = 0;
        for (int i = 0; i < RECENT_CELLS; i++)
            returns += mesh->portals.items[exit].lands == recent[i];
        if (returns == 0)
            extend(job, index, exit, cell < mesh->polygons.list.count ? cell : before);
    }
}

static bool begin(search_job *job, const gs_mesh_point *from)
{
    gs_mesh_search *search = job->search;
    const gs_faces *polygons = &job->mesh->polygons;
    const size_t portals = job->mesh->portals.count;
    if (!GS_RESERVE(search->records, portals + 1))
        return false;
    for (; search->records.count < portals; search->records.count++)
        search->records.items[search->records.count].search = 0;
    search->searches++;
    search->start = *from;
    search->corridors.count = search->corners.count = search->open.count = 0;
    bool room = true;
    for (uint32_t i = 0; room && i < from->count; i++) {
        const gs_face_plane plane = gs_plane_of(polygons, &polygons->list.items[from->polygons[i]]);
        const gs_walk_corner start = {gs_onto_plane(&plane, from->point), 0, GS_NONE, i};
        room = GS_PUSH(search->corners, start) && gs_queue_add(&search->open, 0, i) &&
               GS_PUSH(search->corridors, (gs_corridor){GS_NONE, GS_NONE, from->polygons[i], i, i,
                                                        i, .along = {0, 1}});
    }
    return room;
}

static void explore(search_job *job, const gs_mesh_point *from)
{
    gs_mesh_search *search = job->search;
    search->out_of_memory |= !begin(job, from);
    while (search->open.count > 0 && !search->out_of_memory) {
        const gs_queue_entry next = gs_queue_take(&search->open);
        if (next.key >= job->best.length - job->mesh->tolerance)
            break;
        const gs_corridor *corridor = &search->corridors.items[next.id];
        if (corridor->portal == GS_NONE || (holds_record(job, corridor) && !is_met(job, corridor)))
            expand(job, next.id);
    }
}

double gs_mesh_walk(gs_mesh_search *search, const gs_navmesh *mesh, const gs_mesh_point *from,
                    const gs_mesh_point *to, gs_trail *trail)
{
    search_job job = {search, mesh, to, {.length = GS_FOREVER}};
    job.allowed = mesh->portals.count < FEW_PORTALS ? strict : loose;
    if (mesh->core_radius > gs_distance(to->point, mesh->core) / 2)
        job.goal_way = gs_unit_or(gs_sub(to->point, mesh->core), GS_ZERO);
    if (gs_shared_region(mesh, from, to) != GS_NONE)
        explore(&job, from);
    if (trail && job.best.length < GS_FOREVER) {
        const size_t first = trail->count;
        gs_trace_back(search, mesh, &job.best, to->point, trail);
        gs_trail_reverse(trail, first);
    }
    return job.best.length;
}

void gs_mesh_sweep(gs_mesh_search *search, const gs_navmesh *mesh, const gs_mesh_point *from)
{
    search->out_of_memory |= !GS_RESERVE(search->last_in, mesh->first_portal.count);
    if (search->out_of_memory)
        return;
    memset(search->last_in.items, 0xff, mesh->first_portal.count * sizeof(uint32_t));
    explore(&(search_job){search, mesh, NULL, {.length = GS_FOREVER}, strict}, from);
}

double gs_mesh_walk_back(gs_mesh_search *search, const gs_navmesh *mesh, const gs_mesh_point *from,
                         gs_trail *trail)
{
    search_job job = {search, mesh, NULL, {.length = GS_FOREVER}};
    for (uint32_t i = 0; i < from->count && !search->out_of_memory; i++)
        for (uint32_t next = search->last_in.items[from->polygons[i]]; next != GS_NONE;
             next = search->corridors.items[next].sibling)
            try_ending(&job, next, from->point);
    if (trail && job.best.length < GS_FOREVER)
        gs_trace_back(search, mesh, &job.best, from->point, trail);
    return job.best.length;
}

void gs_mesh_search_free(gs_mesh_search *search)
{
    gs_free(search->links.items);
    gs_free(search->hubs.items);
    gs_free(search->seen[1].items);
    gs_free(search->seen[0].items);
    gs_free(search->windows.items);
    gs_free(search->last_in.items);
    gs_free(search->open.items);
    gs_free(search->records.items);
    gs_free(search->corners.items);
    gs_free(search->corridors.items);
}
