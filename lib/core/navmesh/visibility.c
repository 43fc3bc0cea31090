/* Builds the visibility graphs. */
#include "core/navmesh/visibility.h"

#include "base/memory.h"
#include "core/navmesh/sets.h"

/* The sine of the angle by which a line may head into a wall and still count as touching it. */
#define SLANT 0.002

/* For each portal of its region, a graph is given up if it needs more than these. */
enum { MOST_WINDOWS = 60, MOST_LINES = 16, MOST_LABELS = 100 };

/* However many portals it has, to bound the time that a vast level takes. */
#define LABELS_CAP 8e6

typedef struct {
    gs_visibility *graphs;
    gs_visibility_graph *graph;
    const gs_navmesh *mesh;
    gs_ids cells;
    size_t portals;
    GS_ARRAY(gs_graph_link) links;
    GS_ARRAY(gs_sight) sights;
    gs_ids sight_cells;
} graph_builder;

static bool list_cells(graph_builder *job, uint32_t region)
{
    const gs_navmesh *mesh = job->mesh;
    const gs_face *faces = mesh->polygons.list.items;
    job->graph->is_whole = true;
    for (uint32_t cell = 0; cell + 1 < mesh->first_portal.count; cell++) {
        const uint32_t *exits = &mesh->first_portal.items[cell];
        const uint32_t polygon =
            cell < mesh->regions.count ? cell : mesh->portals.items[exits[0]].lands;
        if (mesh->regions.items[polygon] != region)
            continue;
        if (!GS_PUSH(job->cells, cell))
            return false;
        job->portals += exits[1] - exits[0];
        for (uint32_t i = exits[0]; i < exits[1]; i++) {
            const gs_portal *portal = &mesh->portals.items[i];
            const double cosine = gs_dot(faces[polygon].normal, faces[portal->lands].normal);
            /* Round a planet, lines of sight never end. */
            job->graph->is_whole &=
                gs_dot(faces[job->cells.items[0]].normal, faces[polygon].normal) > -0.5 &&
                cosine > -0.1;
        }
    }
    return true;
}

/* Gives the polygons that are joined in one plane the same set, and lists the bends of each set. */
static bool list_bends(const graph_builder *job)
{
    const gs_navmesh *mesh = job->mesh;
    const uint32_t *exits = mesh->first_portal.items;
    const uint32_t *end = job->cells.items + job->cells.count;
    uint32_t *flats = job->graphs->flats;
    for (const uint32_t *cell = job->cells.items; cell < end; cell++)
        flats[*cell] = *cell;
    for (const uint32_t *cell = job->cells.items; cell < end; cell++)
        for (uint32_t i = exits[*cell]; i < exits[*cell + 1]; i++)
            if (!gs_portal_bends(mesh, *cell, &mesh->portals.items[i]))
                gs_join_sets(flats, *cell, mesh->portals.items[i].to);
    for (const uint32_t *cell = job->cells.items; cell < end; cell++) {
        gs_range *chain = &job->graphs->bends[flats[*cell] = gs_set_of(flats, *cell)];
        for (uint32_t i = exits[*cell]; i < exits[*cell + 1]; i++) {
            if (!gs_portal_bends(mesh, *cell, &mesh->portals.items[i]))
                continue;
            if (!GS_PUSH(job->graph->bends, (gs_bend){i, chain->first}))
                return false;
            *chain = (gs_range){(uint32_t)job->graph->bends.count - 1, chain->count + 1};
        }
    }
    return true;
}

static bool is_round(const gs_cell_corner *cell_corner)
{
    return cell_corner->walls[0].x != 0 || cell_corner->walls[0].y != 0;
}

/* Looks along the lines that touch the cell corner's walls, each way. The source is the side. */
static bool add_tangent_windows(gs_windows *windows, const gs_cell_corner *cell_corner)
{
    gs_window front = {cell_corner->position, .cell = cell_corner->cell, GS_NONE, GS_NONE,
                       GS_ANY_SIDE};
    if (!is_round(cell_corner))
        return gs_add_all_round_windows(windows, front);
    front.right = gs_turn2(cell_corner->walls[0], (gs_vec2){1, -SLANT});
    front.left = gs_turn2(cell_corner->walls[1], (gs_vec2){-1, -SLANT});
    front.source = GS_FRONT_SIDE;
    gs_window back = front;
    back.right = gs_scale2(front.right, -1);
    back.left = gs_scale2(front.left, -1);
    back.source = GS_BACK_SIDE;
    return GS_PUSH(*windows, front) && GS_PUSH(*windows, back);
}

/* For a line that leaves a cell corner. */
static gs_node_side side_of(const gs_cell_corner *cell_corner, gs_vec2 way)
{
    if (!is_round(cell_corner))
        return GS_ANY_SIDE;
    return gs_dot2(way, gs_sub2(cell_corner->walls[0], cell_corner->walls[1])) > 0 ? GS_FRONT_SIDE
                                                                                   : GS_BACK_SIDE;
}

static bool touches(const gs_cell_corner *cell_corner, gs_vec2 way, double length)
{
    const double sides[2] = {gs_cross2(way, cell_corner->walls[0]),
                             gs_cross2(way, cell_corner->walls[1])};
    return gs_min(sides[0], sides[1]) >= -SLANT * length ||
           gs_max(sides[0], sides[1]) <= SLANT * length;
}

static bool add_lines(graph_builder *job, const gs_window *window, const gs_sight *sight)
{
    gs_visibility_graph *graph = job->graph;
    const gs_range range = job->graphs->cell_corners[window->cell];
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const gs_cell_corner *cell_corner = &graph->cell_corners.items[i];
        if (!gs_window_shows(job->mesh, window, cell_corner->position) ||
            cell_corner->corner == sight->port / GS_NODE_SIDES)
            continue;
        const gs_vec2 way = gs_sub2(window->apex, cell_corner->position);
        const double length = gs_length2(way);
        const gs_graph_link link = {
            {sight->port, gs_port(cell_corner->corner, side_of(cell_corner, way))}, (float)length};
        if (touches(cell_corner, way, length) &&
            !(GS_PUSH(graph->lines, (gs_sightline){{sight->cell_corner, i}, sight->window}) &&
              GS_PUSH(job->links, link)))
            return false;
    }
    return true;
}

/* Of a cell corner's windows, from `first` on. They are only kept if some line must be traced. */
static bool add_sights(graph_builder *job, uint32_t cell_corner, size_t first)
{
    gs_windows *windows = &job->graph->windows;
    size_t kept = first;
    for (size_t i = first; i < windows->count; i++) {
        const gs_window *window = &windows->items[i];
        const gs_sight sight = {
            {(float)window->apex.x, (float)window->apex.y},
            {(float)window->right.x, (float)window->right.y},
            {(float)window->left.x, (float)window->left.y},
            gs_port(job->graph->cell_corners.items[cell_corner].corner, window->source),
            cell_corner,
            window->folded ? (uint32_t)i : GS_NONE};
        if (!GS_PUSH(job->sights, sight) || !GS_PUSH(job->sight_cells, window->cell) ||
            !add_lines(job, window, &sight))
            return false;
        kept = window->folded ? i + 1 : kept;
    }
    windows->count = kept;
    return true;
}

static bool find_lines(graph_builder *job)
{
    gs_visibility_graph *graph = job->graph;
    for (uint32_t cell_corner = 0; cell_corner < graph->cell_corners.count && graph->is_whole;
         cell_corner++) {
        /* It gives up early if the corners so far have used well over their share of the limits. */
        const size_t share =
            job->portals / 4 + job->portals * (cell_corner + 1) / graph->cell_corners.count;
        const size_t first = graph->windows.count;
        const size_t most = first + MOST_WINDOWS * share - job->sights.count;
        if (!add_tangent_windows(&graph->windows, &graph->cell_corners.items[cell_corner]) ||
            !gs_spread_windows(&graph->windows, first, most, job->mesh))
            return false;
        graph->is_whole = graph->windows.count <= most;
        if (graph->is_whole && !add_sights(job, cell_corner, first))
            return false;
        graph->is_whole &= job->links.count <= MOST_LINES * share;
    }
    return true;
}

static bool sort_sights(const graph_builder *job)
{
    gs_visibility_graph *graph = job->graph;
    gs_range *ranges = job->graphs->sights;
    if (!GS_RESERVE(graph->sights, job->sights.count + 1))
        return false;
    for (size_t i = 0; i < job->sights.count; i++)
        ranges[job->sight_cells.items[i]].count++;
    for (size_t i = 0; i < job->cells.count; i++) {
        gs_range *range = &ranges[job->cells.items[i]];
        const uint32_t count = range->count;
        *range = (gs_range){(uint32_t)graph->sights.count, 0};
        graph->sights.count += count;
    }
    for (size_t i = 0; i < job->sights.count; i++) {
        gs_range *range = &ranges[job->sight_cells.items[i]];
        graph->sights.items[range->first + range->count++] = job->sights.items[i];
    }
    return true;
}

static bool build(graph_builder *job, uint32_t region)
{
    gs_visibility_graph *graph = job->graph;
    if (!list_cells(job, region))
        return false;
    if (graph->is_whole &&
        !(gs_find_corners(graph, job->mesh, (gs_id_view){job->cells.items, job->cells.count},
                          job->graphs->cell_corners) &&
          find_lines(job)))
        return false;
    if (graph->is_whole && graph->corners > 0) {
        if (!gs_hubs_build(&graph->hubs, graph->corners, job->links.items, job->links.count,
                           (size_t)gs_min(MOST_LABELS * (double)job->portals, LABELS_CAP)))
            return false;
        graph->is_whole = graph->hubs.labels.count > 0;
    }
    return !graph->is_whole || (sort_sights(job) && list_bends(job));
}

static void empty_graph(gs_visibility_graph *graph)
{
    gs_hubs_free(&graph->hubs);
    gs_free(graph->bends.items);
    gs_free(graph->lines.items);
    gs_free(graph->sights.items);
    gs_free(graph->windows.items);
    gs_free(graph->cell_corners.items);
    *graph = (gs_visibility_graph){0};
}

static bool open_graphs(gs_visibility *graphs, const gs_navmesh *mesh)
{
    size_t regions = 0;
    for (size_t i = 0; i < mesh->regions.count; i++)
        regions += mesh->regions.items[i] == regions;
    const size_t cells = mesh->first_portal.count;
    *graphs = (gs_visibility){gs_calloc(regions, sizeof(gs_visibility_graph *)),
                              0,
                              gs_calloc(cells, sizeof(gs_range)),
                              gs_calloc(cells, sizeof(gs_range)),
                              gs_calloc(cells, sizeof(uint32_t)),
                              gs_calloc(cells, sizeof(gs_range))};
    if (graphs->by_region && graphs->cell_corners && graphs->sights && graphs->flats &&
        graphs->bends)
        graphs->regions = regions;
    else
        gs_visibility_free(graphs);
    return graphs->regions > 0;
}

const gs_visibility_graph *gs_visibility_of(gs_visibility *graphs, const gs_navmesh *mesh,
                                            uint32_t region)
{
    if (graphs->regions == 0 && !open_graphs(graphs, mesh))
        return NULL;
    gs_visibility_graph **graph = &graphs->by_region[region];
    if (*graph)
        return *graph;
    graph_builder job = {graphs, *graph = gs_calloc(1, sizeof **graph), mesh};
    const bool built = *graph && build(&job, region);
    gs_free(job.sight_cells.items);
    gs_free(job.sights.items);
    gs_free(job.links.items);
    gs_free(job.cells.items);
    if (!built)
        gs_visibility_free(graphs);
    else if (!job.graph->is_whole)
        empty_graph(job.graph);
    return built ? job.graph : NULL;
}

void gs_visibility_free(gs_visibility *graphs)
{
    for (size_t i = 0; i < graphs->regions; i++) {
        if (graphs->by_region[i])
            empty_graph(graphs->by_region[i]);
        gs_free(graphs->by_region[i]);
    }
    gs_free(graphs->bends);
    gs_free(graphs->flats);
    gs_free(graphs->sights);
    gs_free(graphs->cell_corners);
    gs_free(graphs->by_region);
    *graphs = (gs_visibility){0};
}
