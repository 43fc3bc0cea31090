/* Building a mesh from triangles: welding, finding out whether it is closed, and the tree. */
#include "core/geometry/mesh.h"

#include "base/array.h"
#include "base/caps.h"
#include "base/digest.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"

#include <string.h>

/* Vertices hashed by the cell of a grid, with linear probing. */
typedef struct {
    gs_mesh *mesh;
    gs_vec3 origin;
    double tolerance, cells_per_metre;
    int *slots; /* a vertex plus one, or 0 */
    size_t mask;
} welder;

static uint64_t cell_of(const welder *weld, gs_vec3 point, int axis, double nudge)
{
    const double along = gs_component(point, axis) - gs_component(weld->origin, axis) + nudge;
    return (uint64_t)(along * weld->cells_per_metre + 1.37);
}

static int *slot_in_cell(const welder *weld, const uint64_t *cell, gs_vec3 point)
{
    for (uint64_t at = gs_hash(0, cell[0] + (cell[1] << 21) + (cell[2] << 42));; at++) {
        int *slot = &weld->slots[at & weld->mask];
        if (*slot == 0 ||
            gs_largest(gs_sub(weld->mesh->vertices[*slot - 1], point)) <= weld->tolerance)
            return slot;
    }
}

static int weld_vertex(welder *weld, gs_vec3 point)
{
    uint64_t own[3];
    uint64_t other[3];
    unsigned near_wall = 0;
    for (int axis = 0; axis < 3; axis++) {
        own[axis] = cell_of(weld, point, axis, 0);
        other[axis] = cell_of(weld, point, axis, -weld->tolerance) +
                      cell_of(weld, point, axis, weld->tolerance) - own[axis];
        near_wall |= (unsigned)(other[axis] != own[axis]) << axis;
    }
    /* Every cell within the tolerance, ending with the point's own. */
    for (unsigned sides = near_wall;; sides = (sides - 1) & near_wall) {
        const uint64_t cell[3] = {sides & 1 ? other[0] : own[0], sides & 2 ? other[1] : own[1],
                                  sides & 4 ? other[2] : own[2]};
        int *slot = slot_in_cell(weld, cell, point);
        if (*slot == 0 && sides == 0) {
            weld->mesh->vertices[weld->mesh->vertex_count++] = point;
            *slot = (int)weld->mesh->vertex_count;
        }
        if (*slot != 0)
            return *slot - 1;
    }
}

/* Joins vertices as close as the rounding of a float, and drops those that no triangle uses. */
static bool weld_triangles(gs_mesh *mesh, const gs_vec3 *vertices, size_t vertex_count)
{
    gs_box box = gs_box_empty();
    for (size_t i = 0; i < mesh->triangle_count; i++)
        for (int corner = 0; corner < 3; corner++)
            box = gs_box_include(box, vertices[mesh->triangles[i].corner[corner]]);
    const double tolerance = gs_max(gs_largest(gs_box_half(box)) * 2e-7, 1e-100);
    welder weld = {mesh, box.min, tolerance, 1 / (64 * tolerance), .mask = 15};
    while (weld.mask < 2 * vertex_count)
        weld.mask = 2 * weld.mask + 1;
    weld.slots = gs_calloc(weld.mask + 1 + vertex_count, sizeof *weld.slots);
    if (!weld.slots)
        return false;
    int *welded = weld.slots + weld.mask + 1;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        for (int *corner = mesh->triangles[i].corner, n = 0; n < 3; n++, corner++) {
            if (welded[*corner] == 0)
                welded[*corner] = weld_vertex(&weld, vertices[*corner]) + 1;
            *corner = welded[*corner] - 1;
        }
    }
    gs_free(weld.slots);
    return true;
}

/* Half-edge 3t + i runs from corner i of triangle t to the next. */
static int edge_end(const gs_mesh *mesh, size_t edge, size_t end)
{
    return mesh->triangles[edge / 3].corner[(edge + end) % 3];
}

/* A surface is closed when every edge has an even number of faces, and oriented when as many run
 * along it one way as the other. Edges are chained by their lower vertex and tallied by the
 * other. */
static bool classify(gs_mesh *mesh)
{
    const size_t edges = 3 * mesh->triangle_count;
    int *first = gs_calloc(2 * mesh->vertex_count + edges + 1, sizeof *first);
    if (!first)
        return false;
    int *balance = first + mesh->vertex_count;
    int *next = balance + mesh->vertex_count;
    for (size_t edge = 0; edge < edges; edge++) {
        const int from = edge_end(mesh, edge, 0);
        const int to = edge_end(mesh, edge, 1);
        next[edge + 1] = first[from < to ? from : to];
        first[from < to ? from : to] = (int)edge + 1;
    }
    bool oriented = true;
    for (int low = 0; low < (int)mesh->vertex_count; low++) {
        for (int pass = 0; pass < 2; pass++) {
            for (int link = first[low]; link; link = next[link]) {
                const int from = edge_end(mesh, (size_t)link - 1, 0);
                const int to = edge_end(mesh, (size_t)link - 1, 1);
                int *tally = &balance[from < to ? to : from];
                if (pass == 0) {
                    *tally += (from < to) - (to < from);
                } else {
                    mesh->boundary_edges += *tally % 2 != 0;
                    oriented = oriented && *tally == 0;
                    *tally = 0;
                }
            }
        }
    }
    gs_free(first);
    mesh->form = mesh->boundary_edges ? GS_MESH_OPEN : oriented ? GS_MESH_ORIENTED : GS_MESH_MIXED;
    return true;
}

static bool has_negative_volume(const gs_mesh *mesh)
{
    double volume = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const gs_corners corners = gs_mesh_corners(mesh, i, gs_splat(1));
        volume += gs_dot(gs_sub(corners.corner[0], mesh->box.min), gs_triangle_normal(&corners));
    }
    return volume < 0;
}

static bool build_slabs(gs_mesh *mesh)
{
    if (mesh->triangle_count <= GS_FEW_TRIANGLES)
        return true;
    gs_slabs *slabs = &mesh->slabs;
    slabs->branches = gs_alloc_bulk(mesh->index.first_leaf + 1, sizeof *slabs->branches);
    slabs->leaves =
        gs_alloc_bulk(mesh->index.count - mesh->index.first_leaf, sizeof *slabs->leaves);
    if (!slabs->branches || !slabs->leaves)
        return false;
    GS_WIDEST(gs_slabs_fill)(mesh);
    return true;
}

static bool pad_vertices(gs_mesh *mesh)
{
    if (!mesh->vertices)
        return true;
    gs_vec3 *padded = gs_realloc(mesh->vertices, (mesh->vertex_count + 1) * sizeof *padded);
    if (!padded)
        return false;
    padded[mesh->vertex_count] = GS_ZERO;
    mesh->vertices = padded;
    return true;
}

void gs_mesh_free_tree(gs_mesh *mesh)
{
    gs_free(mesh->voxels.rows);
    mesh->voxels = (gs_voxels){0};
    gs_index_free(&mesh->index);
    gs_free_bulk(mesh->slabs.leaves);
    gs_free_bulk(mesh->slabs.branches);
    mesh->slabs = (gs_slabs){0};
}

bool gs_mesh_build_tree(gs_mesh *mesh)
{
    gs_index_entry *entries = gs_malloc(mesh->triangle_count * sizeof *entries);
    if (!entries)
        return false;
    mesh->digest = gs_hash(gs_digest(mesh->vertices, mesh->vertex_count * sizeof(gs_vec3)),
                           gs_digest(mesh->triangles, mesh->triangle_count * sizeof(gs_triangle))) |
                   1;
    mesh->box = gs_box_empty();
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const gs_corners corners = gs_mesh_corners(mesh, i, gs_splat(1));
        gs_box box = {corners.corner[0], corners.corner[0]};
        box = gs_box_include(gs_box_include(box, corners.corner[1]), corners.corner[2]);
        entries[i] = gs_index_entry_of(box, i);
        mesh->box = gs_box_union(mesh->box, box);
    }
    const bool built = gs_index_build(&mesh->index, entries, mesh->triangle_count);
    gs_free(entries);
    return built && pad_vertices(mesh) && build_slabs(mesh) && gs_mesh_build_voxels(mesh);
}

size_t gs_mesh_overlap(const gs_mesh *mesh, const gs_box *box, uint32_t *ids)
{
    size_t count = gs_index_overlap(&mesh->index, box, ids);
    for (size_t spans = mesh->triangles ? 0 : count, i = 0; i < spans; i++) {
        const gs_spline_span *span = &mesh->spans[ids[i]];
        ids[i] = span->first;
        for (uint32_t segment = 1; segment < span->segments; segment++)
            ids[count++] = span->first + segment;
    }
    return count;
}

static bool check_triangles(size_t vertex_count, const gs_triangle *triangles, size_t count,
                            gs_error *error)
{
    if (count == 0 || vertex_count == 0)
        return gs_fail_key(error, "triangles", "the mesh has no triangles");
    if (count > GS_MAX_TRIANGLES || vertex_count > 3 * (size_t)GS_MAX_TRIANGLES)
        return gs_fail_key(error, "triangles", "a mesh may have at most %d triangles",
                           GS_MAX_TRIANGLES);
    for (size_t i = 0; i < count; i++)
        for (const int *corner = triangles[i].corner; corner < triangles[i].corner + 3; corner++)
            if (*corner < 0 || (size_t)*corner >= vertex_count)
                return gs_fail_key(error, "triangles",
                                   "triangle %zu uses vertex %d, but they are numbered 0 to %zu",
                                   i + 1, *corner, vertex_count - 1);
    return true;
}

gs_mesh *gs_mesh_from_triangles(const gs_vec3 *vertices, size_t vertex_count,
                                const gs_triangle *triangles, size_t triangle_count,
                                gs_error *error)
{
    if (!check_triangles(vertex_count, triangles, triangle_count, error))
        return NULL;
    gs_mesh *mesh = gs_calloc(1, sizeof *mesh);
    if (mesh) {
        mesh->vertices = gs_calloc(vertex_count, sizeof *vertices);
        mesh->triangles = gs_malloc(triangle_count * sizeof *triangles);
        mesh->triangle_count = triangle_count;
    }
    if (mesh && mesh->vertices && mesh->triangles) {
        memcpy(mesh->triangles, triangles, triangle_count * sizeof *triangles);
        if (weld_triangles(mesh, vertices, vertex_count) && classify(mesh) &&
            gs_mesh_build_tree(mesh)) {
            mesh->inside_out = mesh->form == GS_MESH_ORIENTED && has_negative_volume(mesh);
            return mesh;
        }
    }
    gs_mesh_free(mesh);
    gs_fail_memory(error);
    return NULL;
}

void gs_mesh_free(gs_mesh *mesh)
{
    if (!mesh)
        return;
    gs_mesh_free_tree(mesh);
    gs_index_free(&mesh->span_index);
    gs_free(mesh->spans);
    gs_free(mesh->triangles);
    gs_free(mesh->vertices);
    gs_free(mesh);
}
