/* Every chain of faces from the start's to the end's is tried. At each edge the start is swung into
 * the plane of the next face, so the way is the straight line from that image to the end. */
#include "core/nav/unfold.h"

#include "core/geometry/box.h"

/* Opposite faces differ in their lowest bit. */
static const gs_vec3 normals[GS_BOX_FACES] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                              {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};

/* In the box's own axes. */
typedef struct {
    const gs_shape *box;
    gs_vec3 end;
    int last_face;
    int faces[GS_BOX_FACES];
    gs_vec3 images[GS_BOX_FACES]; /* of the start, in the plane of each of those */
    gs_box_way *best;
} unfolding;

static int face_under(const gs_shape *box, const gs_spot *spot)
{
    const gs_vec3 normal = gs_to_axes(&box->axes, spot->normal);
    int best = 0;
    for (int face = 1; face < GS_BOX_FACES; face++)
        if (gs_dot(normal, normals[face]) > gs_dot(normal, normals[best]))
            best = face;
    return best;
}

/* How far a point is short of the plane of a face. */
static double depth_under(const gs_shape *box, int face, gs_vec3 point)
{
    return fabs(gs_dot(box->size, normals[face])) - gs_dot(point, normals[face]);
}

/* Follows the line back from the end, and keeps it if it stays on the chain of faces. */
static void try_line(const unfolding *job, int edges)
{
    const gs_shape *box = job->box;
    gs_box_way way = {gs_distance(job->images[edges], job->end), 2 * edges};
    if (way.length >= job->best->length)
        return;
    gs_vec3 point = job->end;
    for (int i = edges; i > 0; i--) {
        const double before = gs_max(depth_under(box, job->faces[i - 1], point), 0);
        const double beyond = gs_max(-depth_under(box, job->faces[i - 1], job->images[i]), 0);
        point = gs_lerp(point, job->images[i], before / (before + beyond + 1e-300));
        if (gs_length(gs_box_overshoot(box->size, point)) > gs_slop(gs_largest(box->size)))
            return;
        for (int side = 0; side < 2; side++)
            way.crossings[2 * (i - 1) + side] =
                (gs_spot){gs_shape_to_world(box, point),
                          gs_from_axes(&box->axes, normals[job->faces[i - 1 + side]])};
    }
    *job->best = way;
}

/* `visited` has a bit for each face of the chain so far. */
static void extend_chain(unfolding *job, int edges, unsigned visited)
{
    const int face = job->faces[edges];
    if (face == job->last_face) {
        try_line(job, edges);
        return;
    }
    for (int next = 0; next < GS_BOX_FACES; next++) {
        if (next == (face ^ 1) || visited >> next & 1)
            continue;
        const double depth = depth_under(job->box, next, job->images[edges]);
        if (depth < -gs_slop(gs_largest(job->box->size)) || depth >= job->best->length)
            continue;
        job->faces[edges + 1] = next;
        job->images[edges + 1] =
            gs_add_scaled(job->images[edges], gs_add(normals[face], normals[next]), depth);
        extend_chain(job, edges + 1, visited | 1U << next);
    }
}

void gs_unfold_box(const gs_shape *box, const gs_spot *from, const gs_spot *to, gs_box_way *way)
{
    unfolding job = {.box = box,
                     .end = gs_shape_to_local(box, to->foot),
                     .last_face = face_under(box, to),
                     .faces = {face_under(box, from)},
                     .images = {gs_shape_to_local(box, from->foot)},
                     .best = way};
    way->length = GS_FOREVER;
    way->count = 0;
    extend_chain(&job, 0, 1U << job.faces[0]);
}
