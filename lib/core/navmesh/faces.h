/* Convex polygons in space, singly and in lists. Corners run anticlockwise round the normal. */
#ifndef GS_CORE_NAVMESH_FACES_H
#define GS_CORE_NAVMESH_FACES_H

#include "base/index.h"
#include "base/planar.h"
#include "base/queue.h"

enum { GS_MOST_CORNERS = 24 };

/* Splitting one adds a corner at most, and needs room for that. */
typedef struct {
    uint32_t count;
    gs_vec3 corners[GS_MOST_CORNERS + 4];
} gs_convex;

/* The points where dot(normal, point) <= limit are behind it. */
typedef struct {
    gs_vec3 normal;
    double limit;
} gs_cut;

typedef struct {
    gs_vec3 normal;
    uint32_t first, count; /* of its corners */
    uint32_t solid;        /* its place in the list that the mesh is built from */
    bool is_smooth;        /* it is known to run on into a like face at every edge */
    bool is_narrow;        /* a tread where the sphere rests on the edge of the next */
} gs_face;

/* Start one at {0}. */
typedef struct {
    GS_ARRAY(gs_face) list;
    GS_ARRAY(gs_vec3) corners;
    bool out_of_memory;
} gs_faces;

/* Coordinates in the plane of a face. */
typedef struct {
    gs_vec3 origin, x, y;
} gs_face_plane;

static inline uint32_t gs_next_corner(uint32_t corner, uint32_t count)
{
    return corner + 1 == count ? 0 : corner + 1;
}

static inline const gs_vec3 *gs_face_corners(const gs_faces *faces, const gs_face *face)
{
    return faces->corners.items + face->first;
}

static inline gs_vec2 gs_onto_plane(const gs_face_plane *plane, gs_vec3 point)
{
    const gs_vec3 offset = gs_sub(point, plane->origin);
    return (gs_vec2){gs_dot(offset, plane->x), gs_dot(offset, plane->y)};
}

static inline gs_vec3 gs_off_plane(const gs_face_plane *plane, gs_vec2 point)
{
    return gs_add_scaled(gs_add_scaled(plane->origin, plane->x, point.x), plane->y, point.y);
}

gs_face_plane gs_plane_of(const gs_faces *faces, const gs_face *face);
gs_box gs_face_box(const gs_faces *faces, const gs_face *face);
gs_vec3 gs_face_closest(const gs_faces *faces, const gs_face *face, gs_vec3 point);
void gs_face_copy(const gs_faces *faces, const gs_face *face, gs_convex *polygon);

/* How far along the segment its closest point to `point` lies, from 0 to 1. */
static inline double gs_share_of_segment(gs_vec3 from, gs_vec3 to, gs_vec3 point)
{
    const gs_vec3 run = gs_sub(to, from);
    return gs_clamp(gs_dot(gs_sub(point, from), run) / (gs_length_squared(run) + 1e-300), 0, 1);
}

gs_vec3 gs_middle_of(const gs_vec3 *corners, uint32_t count);

/* Corners within `tolerance` of the cut go to both parts; a part that has no others is empty. */
void gs_convex_split(const gs_convex *polygon, gs_cut cut, double tolerance, gs_convex *behind,
                     gs_convex *ahead);

/* Across its longest extent. */
void gs_convex_halve(const gs_convex *polygon, gs_convex *first, gs_convex *second);

/* A face that is as `like` but for its corners. */
void gs_faces_add(gs_faces *faces, const gs_face *like, const gs_vec3 *corners, uint32_t count);

/* Drops the faces from `first` on. */
void gs_faces_truncate(gs_faces *faces, size_t first);

/* Each of these is false when memory runs out. */
bool gs_faces_index(const gs_faces *faces, gs_index *index);

/* Working memory for the next two. Start one at {0}. */
typedef struct {
    GS_ARRAY(uint64_t) keys;
    gs_ids slots; /* a hash table of edges, each known by the corner that it starts at */
    gs_ids twins, owners;
    gs_ids next, previous; /* round the merged faces; `next` is GS_NONE once an edge is dropped */
    gs_ids sizes;          /* of each face, or 0 once it is part of another */
    gs_queue edges;
    gs_faces merged;
} gs_edge_work;

/* For each corner of the faces from `first` on, counted from their first, finds its face in
 * `owners` and in `twins` the corner at which the same edge starts the other way round, in the face
 * whose normal is most alike; or GS_NONE. */
bool gs_faces_find_twins(const gs_faces *faces, size_t first, double tolerance, gs_edge_work *work);

/* Joins the faces from `first` on wherever two in one plane make a convex one. */
bool gs_faces_merge(gs_faces *faces, size_t first, double tolerance, gs_edge_work *work);

void gs_edge_work_free(gs_edge_work *work);
void gs_faces_free(gs_faces *faces);

#endif
