#include "core/navmesh/faces.h"

#include "base/memory.h"
#include "base/random.h"

#include <string.h>

gs_face_plane gs_plane_of(const gs_faces *faces, const gs_face *face)
{
    const gs_vec3 x = gs_perpendicular(face->normal);
    return (gs_face_plane){gs_face_corners(faces, face)[0], x, gs_cross(face->normal, x)};
}

gs_box gs_face_box(const gs_faces *faces, const gs_face *face)
{
    gs_box box = gs_box_empty();
    for (uint32_t i = 0; i < face->count; i++)
        box = gs_box_include(box, gs_face_corners(faces, face)[i]);
    return box;
}

gs_vec3 gs_face_closest(const gs_faces *faces, const gs_face *face, gs_vec3 point)
{
    const gs_vec3 *corners = gs_face_corners(faces, face);
    gs_vec3 closest =
        gs_add_scaled(point, face->normal, gs_dot(gs_sub(corners[0], point), face->normal));
    double least = GS_FOREVER;
    for (uint32_t i = 0; i < face->count; i++) {
        const gs_vec3 from = corners[i];
        const gs_vec3 to = corners[gs_next_corner(i, face->count)];
        if (gs_dot(gs_cross(gs_sub(to, from), gs_sub(point, from)), face->normal) >= 0)
            continue;
        const gs_vec3 on_edge = gs_lerp(from, to, gs_share_of_segment(from, to, point));
        const double squared = gs_length_squared(gs_sub(on_edge, point));
        if (squared < least) {
            least = squared;
            closest = on_edge;
        }
    }
    return closest;
}

void gs_face_copy(const gs_faces *faces, const gs_face *face, gs_convex *polygon)
{
    polygon->count = face->count;
    memcpy(polygon->corners, gs_face_corners(faces, face), face->count * sizeof(gs_vec3));
}

gs_vec3 gs_middle_of(const gs_vec3 *corners, uint32_t count)
{
    gs_vec3 sum = GS_ZERO;
    for (uint32_t i = 0; i < count; i++)
        sum = gs_add(sum, corners[i]);
    return gs_scale(sum, 1.0 / count);
}

static void add_corner(gs_convex *polygon, gs_vec3 corner)
{
    if (polygon->count < GS_COUNT_OF(polygon->corners))
        polygon->corners[polygon->count++] = corner;
}

void gs_convex_split(const gs_convex *polygon, gs_cut cut, double tolerance, gs_convex *behind,
                     gs_convex *ahead)
{
    bool any_behind = false;
    bool any_ahead = false;
    behind->count = ahead->count = 0;
    double here = gs_dot(polygon->corners[0], cut.normal) - cut.limit;
    for (uint32_t i = 0; i < polygon->count; i++) {
        const gs_vec3 next = polygon->corners[gs_next_corner(i, polygon->count)];
        const double there = gs_dot(next, cut.normal) - cut.limit;
        any_behind |= here < -tolerance;
        any_ahead |= here > tolerance;
        if (here <= tolerance)
            add_corner(behind, polygon->corners[i]);
        if (here >= -tolerance)
            add_corner(ahead, polygon->corners[i]);
        if (gs_min(here, there) < -tolerance && gs_max(here, there) > tolerance) {
            const gs_vec3 crossing = gs_lerp(polygon->corners[i], next, here / (here - there));
            add_corner(behind, crossing);
            add_corner(ahead, crossing);
        }
        here = there;
    }
    behind->count = any_behind ? behind->count : 0;
    ahead->count = any_ahead ? ahead->count : 0;
}

void gs_convex_halve(const gs_convex *polygon, gs_convex *first, gs_convex *second)
{
    gs_box box = gs_box_empty();
    for (uint32_t i = 0; i < polygon->count; i++)
        box = gs_box_include(box, polygon->corners[i]);
    const gs_vec3 half = gs_box_half(box);
    const double longest = gs_largest(half);
    const gs_vec3 axis = half.x == longest   ? (gs_vec3){1, 0, 0}
                         : half.y == longest ? GS_UP
                                             : (gs_vec3){0, 0, 1};
    gs_convex_split(polygon, (gs_cut){axis, gs_dot(axis, gs_box_centre(box))}, longest / 1000,
                    first, second);
}

void gs_faces_add(gs_faces *faces, const gs_face *like, const gs_vec3 *corners, uint32_t count)
{
    if (count > GS_MOST_CORNERS) {
        gs_vec3 rest[GS_MOST_CORNERS] = {corners[0]};
        memcpy(rest + 1, corners + count / 2, (count - count / 2) * sizeof *rest);
        gs_faces_add(faces, like, corners, count / 2 + 1);
        gs_faces_add(faces, like, rest, count - count / 2 + 1);
        return;
    }
    const gs_face face = {like->normal,    (uint32_t)faces->corners.count,
                          count,           like->solid,
                          like->is_smooth, like->is_narrow};
    if (!GS_RESERVE(faces->corners, faces->corners.count + count) || !GS_PUSH(faces->list, face)) {
        faces->out_of_memory = true;
        return;
    }
    memcpy(faces->corners.items + face.first, corners, count * sizeof *corners);
    faces->corners.count += count;
}

void gs_faces_truncate(gs_faces *faces, size_t first)
{
    if (first < faces->list.count) {
        faces->corners.count = faces->list.items[first].first;
        faces->list.count = first;
    }
}

bool gs_faces_index(const gs_faces *faces, gs_index *index)
{
    GS_ARRAY(gs_index_entry) entries = {0};
    if (!GS_RESERVE(entries, faces->list.count + 1))
        return false;
    for (uint32_t i = 0; i < faces->list.count; i++)
        entries.items[i] = gs_index_entry_of(gs_face_box(faces, &faces->list.items[i]), i);
    const bool built = gs_index_build(index, entries.items, faces->list.count);
    gs_free(entries.items);
    return built;
}

/* The same for points that differ by rounding, unless that takes them across a cell's wall. The
 * large sum rounds each coordinate to a whole number. */
static uint64_t key_of(gs_vec3 point, double cells_a_unit)
{
    const gs_vec3 cell = gs_add(gs_scale(point, cells_a_unit), gs_splat(0x1p52 + 0x1p51));
    uint64_t bits[3];
    memcpy(bits, &cell, sizeof bits);
    return gs_hash(gs_hash(gs_hash(0, bits[0]), bits[1]), bits[2]);
}

typedef struct {
    const gs_face *faces;
    const uint32_t *owners;
    uint32_t base; /* the first corner */
    gs_edge_work *work;
    size_t mask;
} edge_table;

static uint32_t end_of(const edge_table *table, uint32_t edge)
{
    const gs_face *face = &table->faces[table->owners[edge]];
    return edge + 1 == face->first + face->count - table->base ? edge + 1 - face->count : edge + 1;
}

static size_t slot_of(const edge_table *table, uint32_t from, uint32_t to)
{
    return (3 * table->work->keys.items[from] + table->work->keys.items[to]) & table->mask;
}

static uint32_t twin_of(const edge_table *table, uint32_t edge)
{
    const uint64_t *keys = table->work->keys.items;
    const uint32_t end = end_of(table, edge);
    const gs_vec3 normal = table->faces[table->owners[edge]].normal;
    uint32_t twin = GS_NONE;
    double best = -GS_FOREVER;
    for (size_t slot = slot_of(table, end, edge); table->work->slots.items[slot] != GS_NONE;
         slot = (slot + 1) & table->mask) {
        const uint32_t other = table->work->slots.items[slot];
        if (keys[other] != keys[end] || keys[end_of(table, other)] != keys[edge] ||
            table->owners[other] == table->owners[edge])
            continue;
        const double likeness = gs_dot(normal, table->faces[table->owners[other]].normal);
        if (likeness > best) {
            best = likeness;
            twin = other;
        }
    }
    return twin;
}

static void fill_table(edge_table *table, const gs_faces *faces, size_t count, double tolerance)
{
    for (size_t i = 0; i < count; i++)
        table->work->keys.items[i] = key_of(faces->corners.items[table->base + i], 1 / tolerance);
    memset(table->work->slots.items, 0xff, (table->mask + 1) * sizeof(uint32_t));
    for (uint32_t edge = 0; edge < count; edge++) {
        size_t slot = slot_of(table, edge, end_of(table, edge));
        while (table->work->slots.items[slot] != GS_NONE)
            slot = (slot + 1) & table->mask;
        table->work->slots.items[slot] = edge;
    }
}

bool gs_faces_find_twins(const gs_faces *faces, size_t first, double tolerance, gs_edge_work *work)
{
    gs_ids *twins = &work->twins;
    gs_ids *owners = &work->owners;
    if (first == faces->list.count)
        return true;
    edge_table table = {
        .faces = faces->list.items, .base = faces->list.items[first].first, .work = work};
    const size_t count = faces->corners.count - table.base;
    while (table.mask < 2 * count)
        table.mask = 2 * table.mask + 1;
    const bool room = GS_RESERVE(*twins, count) && GS_RESERVE(*owners, count) &&
                      GS_RESERVE(work->keys, count) && GS_RESERVE(work->slots, table.mask + 1);
    if (room) {
        for (size_t face = first; face < faces->list.count; face++)
            for (uint32_t i = 0; i < table.faces[face].count; i++)
                owners->items[table.faces[face].first + i - table.base] = (uint32_t)face;
        table.owners = owners->items;
        fill_table(&table, faces, count, tolerance);
        for (uint32_t edge = 0; edge < count; edge++)
            twins->items[edge] = twin_of(&table, edge);
        twins->count = owners->count = count;
    }
    return room;
}

void gs_edge_work_free(gs_edge_work *work)
{
    gs_faces_free(&work->merged);
    gs_free(work->edges.items);
    gs_free(work->sizes.items);
    gs_free(work->previous.items);
    gs_free(work->next.items);
    gs_free(work->owners.items);
    gs_free(work->twins.items);
    gs_free(work->slots.items);
    gs_free(work->keys.items);
}

void gs_faces_free(gs_faces *faces)
{
    gs_free(faces->corners.items);
    gs_free(faces->list.items);
    *faces = (gs_faces){0};
}
