/* Hertel and Mehlhorn's method: drop each edge that convexity does not need, the longest first. */
#include "core/navmesh/faces.h"

/* Corners and faces are counted from the first that takes part. */
typedef struct {
    gs_faces *faces;
    size_t first;
    double tolerance;
    const gs_vec3 *corners;
    gs_edge_work *work;
} merger;

/* How far `corner` stands out from the line between its neighbours. */
static double bulge(gs_vec3 before, gs_vec3 corner, gs_vec3 after, gs_vec3 normal)
{
    const gs_vec3 in = gs_sub(corner, before);
    const gs_vec3 out = gs_sub(after, corner);
    const double turn = gs_dot(gs_cross(in, out), normal);
    /* Where the outline doubles back, it is far from straight. */
    if (gs_dot(in, out) < 0 && turn < 1e-4 * gs_length(in) * gs_length(out))
        return -GS_FOREVER;
    return turn / (gs_distance(before, after) + 1e-300);
}

static bool stays_convex(const merger *job, uint32_t edge, uint32_t twin, gs_vec3 normal)
{
    const uint32_t *next = job->work->next.items;
    return bulge(job->corners[job->work->previous.items[edge]], job->corners[edge],
                 job->corners[next[next[twin]]], normal) >= -job->tolerance;
}

/* Whether the face of `twin` lies within the other edges of the face of `edge`. The two corners
 * where they meet do not show that, if either face is a sliver. */
static bool lies_within(const merger *job, uint32_t edge, uint32_t twin, gs_vec3 normal)
{
    const uint32_t *next = job->work->next.items;
    for (uint32_t side = next[edge]; side != edge; side = next[side]) {
        const gs_vec3 run = gs_sub(job->corners[next[side]], job->corners[side]);
        const gs_vec3 outward = gs_cross(run, normal);
        for (uint32_t i = next[next[twin]]; i != twin; i = next[i]) {
            const gs_vec3 offset = gs_sub(job->corners[i], job->corners[side]);
            const double beyond = gs_dot(offset, outward);
            if (beyond > 0 && beyond > 2 * job->tolerance * (gs_length(run) + gs_length(offset)))
                return false;
        }
    }
    return true;
}

static bool lies_in_plane(const merger *job, uint32_t twin, gs_vec3 normal)
{
    for (uint32_t i = job->work->next.items[twin]; i != twin; i = job->work->next.items[i])
        if (fabs(gs_dot(gs_sub(job->corners[i], job->corners[twin]), normal)) > job->tolerance)
            return false;
    return true;
}

static void join(merger *job, uint32_t before, uint32_t after)
{
    job->work->next.items[before] = after;
    job->work->previous.items[after] = before;
}

static bool drop_edge(merger *job, uint32_t edge)
{
    const uint32_t twin = job->work->twins.items[edge];
    uint32_t *next = job->work->next.items;
    uint32_t *owners = job->work->owners.items;
    uint32_t *size = &job->work->sizes.items[owners[edge] - job->first];
    uint32_t *other_size = &job->work->sizes.items[owners[twin] - job->first];
    const gs_vec3 normal = job->faces->list.items[owners[edge]].normal;
    if (next[edge] == GS_NONE || next[twin] == GS_NONE || size == other_size ||
        *size + *other_size - 2 > GS_MOST_CORNERS || !stays_convex(job, edge, twin, normal) ||
        !stays_convex(job, twin, edge, normal) || !lies_in_plane(job, twin, normal) ||
        !lies_within(job, edge, twin, normal) || !lies_within(job, twin, edge, normal))
        return false;
    for (uint32_t i = next[twin]; i != twin; i = next[i])
        owners[i] = owners[edge];
    join(job, job->work->previous.items[edge], next[twin]);
    join(job, job->work->previous.items[twin], next[edge]);
    next[edge] = next[twin] = GS_NONE;
    *size += *other_size - 2;
    *other_size = 0;
    return true;
}

static bool queue_edges(merger *job)
{
    const gs_face *faces = job->faces->list.items;
    const uint32_t base = faces[job->first].first;
    bool room = true;
    for (size_t face = job->first; face < job->faces->list.count; face++) {
        const uint32_t start = faces[face].first - base;
        job->work->sizes.items[face - job->first] = faces[face].count;
        for (uint32_t i = 0; i < faces[face].count; i++) {
            const uint32_t edge = start + i;
            const uint32_t end = start + gs_next_corner(i, faces[face].count);
            const uint32_t twin = job->work->twins.items[edge];
            join(job, edge, end);
            if (twin != GS_NONE && edge < twin &&
                gs_dot(faces[face].normal, faces[job->work->owners.items[twin]].normal) > 1 - 1e-6)
                room &= gs_queue_add(&job->work->edges,
                                     -gs_distance(job->corners[edge], job->corners[end]), edge);
        }
    }
    return room;
}

/* Without the corners that merging has made straight. */
static void write_face(merger *job, uint32_t start)
{
    const gs_face *face = &job->faces->list.items[job->work->owners.items[start]];
    gs_convex all = {0};
    for (uint32_t i = start; all.count == 0 || i != start; i = job->work->next.items[i])
        all.corners[all.count++] = job->corners[i];
    gs_vec3 kept[GS_MOST_CORNERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        const gs_vec3 before = count > 0 ? kept[count - 1] : all.corners[all.count - 1];
        const gs_vec3 after = i + 1 < all.count ? all.corners[i + 1]
                              : count > 0       ? kept[0]
                                                : all.corners[0];
        if (fabs(bulge(before, all.corners[i], after, face->normal)) > job->tolerance)
            kept[count++] = all.corners[i];
    }
    gs_faces_add(&job->work->merged, face, count < 3 ? all.corners : kept,
                 count < 3 ? all.count : count);
}

static void write_faces(merger *job)
{
    gs_faces_truncate(&job->work->merged, 0);
    for (uint32_t i = 0; i < job->work->twins.count; i++) {
        uint32_t *size = &job->work->sizes.items[job->work->owners.items[i] - job->first];
        if (job->work->next.items[i] != GS_NONE && *size > 0) {
            write_face(job, i);
            *size = 0;
        }
    }
    job->faces->out_of_memory |= job->work->merged.out_of_memory;
    gs_faces_truncate(job->faces, job->first);
    for (size_t i = 0; i < job->work->merged.list.count; i++) {
        const gs_face *face = &job->work->merged.list.items[i];
        gs_faces_add(job->faces, face, gs_face_corners(&job->work->merged, face), face->count);
    }
}

/* How many edges it dropped. */
static size_t merge_once(merger *job)
{
    gs_faces *faces = job->faces;
    job->corners = gs_face_corners(faces, &faces->list.items[job->first]);
    if (!gs_faces_find_twins(faces, job->first, job->tolerance, job->work) ||
        !GS_RESERVE(job->work->next, job->work->twins.count) ||
        !GS_RESERVE(job->work->previous, job->work->twins.count) ||
        !GS_RESERVE(job->work->sizes, faces->list.count - job->first) || !queue_edges(job)) {
        faces->out_of_memory = true;
        return 0;
    }
    size_t dropped = 0;
    while (job->work->edges.count > 0)
        dropped += drop_edge(job, gs_queue_take(&job->work->edges).id);
    if (dropped > 0)
        write_faces(job);
    return dropped;
}

bool gs_faces_merge(gs_faces *faces, size_t first, double tolerance, gs_edge_work *work)
{
    merger job = {.faces = faces, .first = first, .tolerance = tolerance, .work = work};
    /* Straightened corners let more edges match. It repeats only while a round drops many. */
    while (!faces->out_of_memory && faces->list.count > first + 1)
        if (50 * merge_once(&job) <= faces->list.count - first)
            break;
    return !faces->out_of_memory;
}
