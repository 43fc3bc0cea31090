/* Walks by a visibility graph: straight to the end if that is in sight, and otherwise by the best
 * of the corners that each end sees. */
#include "core/navmesh/trail.h"

/* The tangent of the angle that a view cone takes in on each side of what it is aimed at. */
#define CONE 0.01

/* A look that needs more windows is left to the search over corridors. */
enum { MOST_WINDOWS = 1 << 14, MOST_CONES = 16 };

/* A mesh point, in the plane of each of its polygons. */
typedef struct {
    const gs_mesh_point *at;
    gs_vec2 positions[GS_MOST_OVERLAPS];
} place;

typedef struct {
    gs_mesh_search *search;
    const gs_navmesh *mesh;
    const gs_visibility *graphs;
    const gs_visibility_graph *graph;
    uint32_t region;
    place ends[2];
    gs_tracer tracer;
} graph_walk;

/* Just inside each polygon, since no line goes through a portal that it starts on. */
static void place_end(place *end, const gs_navmesh *mesh, const gs_mesh_point *at)
{
    end->at = at;
    for (uint32_t i = 0; i < at->count; i++) {
        const gs_face *face = &mesh->polygons.list.items[at->polygons[i]];
        const gs_face_plane plane = gs_plane_of(&mesh->polygons, face);
        const gs_vec3 middle = gs_middle_of(gs_face_corners(&mesh->polygons, face), face->count);
        const gs_vec3 inward = gs_unit_or(gs_sub(middle, at->point), GS_ZERO);
        end->positions[i] =
            gs_onto_plane(&plane, gs_add_scaled(at->point, inward, mesh->tolerance / 4));
    }
}

/* GS_NONE unless the end is in that cell. */
static uint32_t overlap_in(const place *end, uint32_t cell)
{
    for (uint32_t i = 0; i < end->at->count; i++)
        if (end->at->polygons[i] == cell)
            return i;
    return GS_NONE;
}

static gs_spot spot_of(const graph_walk *job, const place *end, uint32_t polygon)
{
    return gs_navmesh_spot(job->mesh, &job->mesh->polygons.list.items[polygon], end->at->point);
}

static bool add_cone(gs_windows *windows, gs_window window, gs_vec2 right, gs_vec2 left)
{
    window.right = gs_turn2(gs_sub2(right, window.apex), (gs_vec2){1, -CONE});
    window.left = gs_turn2(gs_sub2(left, window.apex), (gs_vec2){1, CONE});
    return gs_cross2(window.right, window.left) > 0 ? GS_PUSH(*windows, window)
                                                    : gs_add_all_round_windows(windows, window);
}

/* A straight walk to the start heads for it, or else for where the flat ground ends. */
static bool add_cones(const graph_walk *job, gs_window window)
{
    gs_windows *windows = &job->search->windows;
    const gs_range chain = job->graphs->bends[job->graphs->flats[window.cell]];
    if (chain.count > MOST_CONES)
        return gs_add_all_round_windows(windows, window);
    const gs_faces *polygons = &job->mesh->polygons;
    const gs_face_plane plane = gs_plane_of(polygons, &polygons->list.items[window.cell]);
    const gs_vec2 start = gs_onto_plane(&plane, job->ends[0].at->point);
    bool room = add_cone(windows, window, start, start);
    for (uint32_t i = 0, bend = chain.first; room && i < chain.count; i++) {
        const gs_vec3 *ends = job->mesh->portals.items[job->graph->bends.items[bend].portal].ends;
        const gs_vec2 right = gs_onto_plane(&plane, ends[0]);
        const gs_vec2 left = gs_onto_plane(&plane, ends[1]);
        if (gs_cross2(gs_sub2(right, window.apex), gs_sub2(left, window.apex)) > 0)
            room = add_cone(windows, window, right, left);
        bend = job->graph->bends.items[bend].next;
    }
    return room;
}

static bool look_from_end(const graph_walk *job)
{
    const place *end = &job->ends[1];
    bool room = true;
    job->search->windows.count = 0;
    for (uint32_t i = 0; room && i < end->at->count; i++)
        if (job->mesh->regions.items[end->at->polygons[i]] == job->region)
            room = add_cones(job, (gs_window){end->positions[i], .cell = end->at->polygons[i],
                                              GS_NONE, GS_NONE, i % GS_MOST_OVERLAPS});
    return room && gs_spread_windows(&job->search->windows, 0, MOST_WINDOWS, job->mesh);
}

/* The window of that look with the shortest line to the start, or NULL. */
static const gs_window *find_start(const graph_walk *job, double *length)
{
    const gs_windows *windows = &job->search->windows;
    const gs_window *best = NULL;
    for (const gs_window *window = windows->items; window < windows->items + windows->count;
         window++) {
        const uint32_t overlap = overlap_in(&job->ends[0], window->cell);
        if (overlap == GS_NONE)
            continue;
        const gs_vec2 start = job->ends[0].positions[overlap];
        if (gs_window_shows(job->mesh, window, start) &&
            gs_distance2(window->apex, start) < *length) {
            *length = gs_distance2(window->apex, start);
            best = window;
        }
    }
    return best;
}

/* The sights of a cell that show a point. There must be room. */
static void list_sights(const graph_walk *job, gs_range range, gs_vec2 point, gs_terminals *seen)
{
    const gs_sight *sights = job->graph->sights.items;
    gs_terminal *found = seen->items + seen->count;
    const float x = (float)point.x;
    const float y = (float)point.y;
    size_t count = 0;
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const float offset[2] = {x - sights[i].apex[0], y - sights[i].apex[1]};
        found[count].name = i;
        count += (sights[i].right[0] * offset[1] >= sights[i].right[1] * offset[0]) &
                 (offset[0] * sights[i].left[1] >= offset[1] * sights[i].left[0]);
    }
    for (size_t i = 0; i < count; i++) {
        const gs_sight *sight = &sights[found[i].name];
        const gs_vec2 apex = {(double)sight->apex[0], (double)sight->apex[1]};
        if (sight->window == GS_NONE ||
            gs_window_shows(job->mesh, &job->graph->windows.items[sight->window], point))
            seen->items[seen->count++] =
                (gs_terminal){sight->port, (float)gs_distance2(apex, point), found[i].name};
    }
}

static bool list_corners(const graph_walk *job, const place *end, gs_terminals *seen)
{
    seen->count = 0;
    for (uint32_t i = 0; i < end->at->count; i++) {
        const gs_range range = job->graphs->sights[end->at->polygons[i]];
        if (!GS_RESERVE(*seen, seen->count + range.count + 1))
            return false;
        if (job->mesh->regions.items[end->at->polygons[i]] == job->region)
            list_sights(job, range, end->positions[i], seen);
    }
    return true;
}

/* Adds the walk to a cell corner from what a window of it shows, or `backward` the other way. */
static double add_line(const graph_walk *job, uint32_t cell_corner, uint32_t window,
                       const gs_cell_corner *far, bool backward)
{
    const gs_tracer *tracer = &job->tracer;
    const gs_spot *near = &job->graph->cell_corners.items[cell_corner].spot;
    const gs_window *windows = job->graph->windows.items;
    if (tracer->trail) {
        gs_trace_spot(tracer, backward ? near : &far->spot);
        if (window != GS_NONE)
            gs_trace_window(tracer, windows, &windows[window], far->position, backward);
        gs_trace_spot(tracer, backward ? &far->spot : near);
    }
    return window == GS_NONE ? gs_distance(near->foot, far->spot.foot)
                             : gs_distance2(windows[window].apex, far->position);
}

static double add_end(const graph_walk *job, const gs_hub_way *way, int side)
{
    const uint32_t index = way->terminals[side]->name;
    const gs_sight *sight = &job->graph->sights.items[index];
    const place *end = &job->ends[side];
    const gs_range *ranges = job->graphs->sights;
    const uint32_t *polygon = end->at->polygons;
    while (job->mesh->regions.items[*polygon] != job->region ||
           index - ranges[*polygon].first >= ranges[*polygon].count)
        polygon++;
    const gs_cell_corner far = {end->positions[polygon - end->at->polygons],
                                .spot = spot_of(job, end, *polygon)};
    return add_line(job, sight->cell_corner, sight->window, &far, side == 1);
}

static double add_link(const graph_walk *job, uint32_t link)
{
    const gs_sightline *line = &job->graph->lines.items[link / 2];
    return add_line(job, line->cell_corners[0], line->window,
                    &job->graph->cell_corners.items[line->cell_corners[1]], link % 2 == 0);
}

static double add_way(const graph_walk *job, const gs_hub_way *way)
{
    const gs_hub_step *steps = job->graph->hubs.steps.items;
    gs_ids *links = &job->search->links;
    double length = add_end(job, way, 0);
    for (gs_hub_step step = steps[way->steps[0]]; step.link != GS_NONE; step = steps[step.next])
        length += add_link(job, step.link);
    for (gs_hub_step step = steps[way->steps[1]]; step.link != GS_NONE; step = steps[step.next])
        job->search->out_of_memory |= !GS_PUSH(*links, step.link ^ 1);
    while (links->count > 0)
        length += add_link(job, links->items[--links->count]);
    return length + add_end(job, way, 1);
}

static void add_straight_way(const graph_walk *job, const gs_window *window)
{
    const place *ends = job->ends;
    const gs_spot spots[2] = {spot_of(job, &ends[0], window->cell),
                              spot_of(job, &ends[1], ends[1].at->polygons[window->source])};
    gs_trace_spot(&job->tracer, &spots[0]);
    gs_trace_window(&job->tracer, job->search->windows.items, window,
                    ends[0].positions[overlap_in(&ends[0], window->cell)], false);
    gs_trace_spot(&job->tracer, &spots[1]);
}

static double walk(const graph_walk *job)
{
    gs_mesh_search *search = job->search;
    search->out_of_memory |= !look_from_end(job);
    if (search->out_of_memory || search->windows.count > MOST_WINDOWS)
        return GS_FOREVER;
    double length = GS_FOREVER;
    const gs_window *straight = find_start(job, &length);
    gs_hub_way way;
    /* Over uneven ground, a straight line need not be the shortest. */
    if (length >
        gs_distance(job->ends[0].at->point, job->ends[1].at->point) + job->mesh->tolerance) {
        while (search->hubs.count < job->graph->corners && !search->out_of_memory)
            search->out_of_memory = !GS_PUSH(search->hubs, GS_UNREACHED_HUB);
        search->out_of_memory |= !list_corners(job, &job->ends[0], &search->seen[0]) ||
                                 !list_corners(job, &job->ends[1], &search->seen[1]);
        if (!search->out_of_memory && gs_hubs_join(&job->graph->hubs, search->seen,
                                                   search->hubs.items, &way) < length * (1 - 1e-5))
            return add_way(job, &way);
    }
    if (straight && job->tracer.trail)
        add_straight_way(job, straight);
    return length;
}

double gs_walk_by_sight(gs_mesh_search *search, const gs_navmesh *mesh, gs_visibility *graphs,
                        const gs_mesh_point *from, const gs_mesh_point *to, gs_trail *trail)
{
    graph_walk job = {search, mesh, graphs, .region = gs_shared_region(mesh, from, to),
                      .tracer = {search, mesh, trail, trail ? trail->count : 0}};
    if (job.region == GS_NONE)
        return GS_FOREVER;
    job.graph = gs_visibility_of(graphs, mesh, job.region);
    search->out_of_memory |= !job.graph;
    if (!job.graph || !job.graph->is_whole)
        return GS_FOREVER;
    place_end(&job.ends[0], mesh, from);
    place_end(&job.ends[1], mesh, to);
    return walk(&job);
}
