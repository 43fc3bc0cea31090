/* A navigation mesh: convex polygons on the faces of solids, wherever an agent can stand, and the
 * portals that lead from one to another. It depends on nothing but what it is built from.
 *
 * Polygons may overlap, and need not share corners. A portal leads one way, from part of an edge to
 * wherever the agent lands; if that is across a step, a crack or a hollow corner, it leads through
 * a bridge, which is a cell with no polygon. */
#ifndef GS_CORE_NAVMESH_NAVMESH_H
#define GS_CORE_NAVMESH_NAVMESH_H

#include "core/gravity/field.h"
#include "core/navmesh/faces.h"

/* Who the mesh is for. */
typedef struct {
    double radius;
    double slope_cosine; /* of the steepest ground */
    double step_height;
    uint32_t kind;
} gs_walker_build;

typedef struct {
    gs_shape shape;
    uint32_t item;
    bool ground; /* or it only stands in the way */
    bool holds;  /* gravity is known to hold an agent all over it */

    /* The builder fills in the rest. */
    bool convex;
    bool curved;  /* its faces only approximate it */
    double sag;   /* by this much, near other solids */
    uint64_t key; /* a hash of all that its faces depend on, unless it is a sphere */
    uint32_t first_face, face_count;
} gs_navmesh_solid;

/* A place on the ground. */
typedef struct {
    gs_vec3 foot, normal;
    uint32_t solid; /* its place in the mesh's list */
} gs_spot;

/* Right and left are as seen by an agent that goes through. */
typedef struct {
    gs_vec2 right, left;  /* in the plane of the cell that it leaves */
    gs_vec2 entry, along; /* its right end, and the way to its left, in the cell that it enters */
    gs_vec3 ends[2];      /* right and left, in space */
    double length;
    uint32_t to;    /* a cell */
    uint32_t lands; /* the polygon that it leads to, beyond any bridge */
} gs_portal;

/* A stretch of a polygon's edge that leads nowhere, from right to left. */
typedef struct {
    gs_vec3 ends[2];
    uint32_t polygon;
} gs_border;

typedef struct {
    GS_ARRAY(gs_border) list;
    gs_index index;
} gs_borders;

/* A face of the ground, or a part of a crowded one, with the polygons that are left of it. */
typedef struct {
    uint64_t key; /* a hash of the tile and of all that is near it */
    uint32_t first, count;
} gs_tile;

/* A stretch of a polygon's edge, from right to left, and where an agent lands beyond it. */
typedef struct {
    uint32_t from, to;
    gs_vec3 edge[2], landing[2];
} gs_passage_over;

/* What a mesh was made from, for the next one of its island to take over. */
typedef struct {
    gs_faces faces; /* of all the solids */
    GS_ARRAY(gs_tile) tiles;
    GS_ARRAY(gs_passage_over) passages;        /* in the order of the polygons that they leave */
    size_t new_faces, new_polygons, new_links; /* made afresh; the last counts polygons too */
} gs_navmesh_parts;

/* Start one at {0}, and fill in `solids`, `walker` and `gravity`. */
typedef struct {
    GS_ARRAY(gs_navmesh_solid) solids; /* in the order of their items */
    gs_walker_build walker;
    uint64_t gravity; /* a hash of the attractors and zones that reach it; 0 if there are none */
    double tolerance; /* lengths below this are rounding error */

    gs_faces polygons; /* the first cells; the bridges come after them */
    gs_index index;    /* of the polygons */
    gs_ids regions;    /* of each polygon; no walk leads from one region to another */
    GS_ARRAY(gs_portal) portals;
    gs_ids first_portal; /* of each cell, and one more for the end */
    gs_vec3 core;        /* the middle of a ball that all the ground lies outside */
    double core_radius;  /* or 0 */
    gs_borders walls, ledges;
    GS_ARRAY(gs_spot) blocked; /* the middle of each face of the ground that has no polygon */
    gs_navmesh_parts parts;
} gs_navmesh;

/* A hash of what an item is, and of whether it is switched on and listed by a zone. */
uint64_t gs_item_identity(const gs_scene *scene, uint32_t item);

/* The same, with its pose. */
uint64_t gs_item_state(const gs_scene *scene, uint32_t item);

/* The solids are as in the field's scene. Round ones get `grid` faces to a quarter turn, or more
 * where they come near others. `earlier` is NULL, or any mesh for the same walker, grid and gravity
 * rules; it saves work where it is alike, and never changes the result. False when memory runs
 * out. */
bool gs_navmesh_build(gs_navmesh *mesh, const gs_navmesh *earlier, gs_gravity_field *field,
                      int grid);
void gs_navmesh_parts_free(gs_navmesh_parts *parts);
void gs_navmesh_free(gs_navmesh *mesh);

/* The place of an item among the mesh's solids, if it is one. */
uint32_t gs_navmesh_solid_of(const gs_navmesh *mesh, uint32_t item);

/* Whether gravity holds an agent on a spot of an item. `meshes` may be NULL. */
bool gs_gravity_holds(gs_gravity_field *field, const gs_walker_build *walker, gs_mesh_cache *meshes,
                      uint32_t item, const gs_spot *spot);

/* The point of a solid's true surface that a point of one of its faces stands for. */
gs_spot gs_navmesh_spot(const gs_navmesh *mesh, const gs_face *face, gs_vec3 point);

/* Where two planes of ground meet between two spots that face each other across a hollow corner.
 * False if they do not. */
bool gs_find_crease(const gs_spot *from, const gs_spot *to, gs_vec3 *crease);

enum { GS_MOST_OVERLAPS = 4 };

/* A point of the mesh, with the polygons that hold it. */
typedef struct {
    gs_vec3 point;
    uint32_t polygons[GS_MOST_OVERLAPS];
    uint32_t count;
} gs_mesh_point;

/* GS_NONE if they have none in common. */
uint32_t gs_shared_region(const gs_navmesh *mesh, const gs_mesh_point *a, const gs_mesh_point *b);

/* The nearest point of the mesh where an agent's centre is within `reach` of where it would be on
 * `spot`. With a scene, nothing may stand between the two. It is in `region`, unless that is
 * GS_NONE. False if there is none. */
bool gs_navmesh_locate(const gs_navmesh *mesh, const gs_scene *scene, const gs_spot *spot,
                       double reach, uint32_t region, gs_mesh_point *found);

#endif
