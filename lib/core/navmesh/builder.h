/* The stages of building a navigation mesh.
 *
 * 1. tessellate.c takes every solid as flat faces. A sphere's come from the six grids of a cube,
 *    refined where other solids come near. A dense mesh is simplified.
 * 2. outlines.c and carve.c cut from each face all that the agent's sphere would meet there, and
 *    footing.c the parts where gravity would not hold it. That leaves convex polygons.
 * 3. passages.c joins each edge to the polygon that the agent lands on beyond it. crossings.c
 *    proves each way over a step, a crack or a corner.
 * 4. portals.c lays the passages out for the search.
 *
 * Crowded faces are cut into tiles, and reuse.c copies those that no change has touched. */
#ifndef GS_CORE_NAVMESH_BUILDER_H
#define GS_CORE_NAVMESH_BUILDER_H

#include "core/navmesh/navmesh.h"

/* In the agent's radii: how far faces and outlines may stray from the curves that they stand for.
 * Twice their sum leaves room in a gap of 1.1 widths. */
#define GS_FACE_SAG 0.03
#define GS_OUTLINE_SAG 0.025

/* In the same: what rises less than this is level with a face. */
#define GS_FLUSH 0.004

/* Faces that turn by less than 60 degrees from each other are one slope to the agent. */
#define GS_SAME_SLOPE_COSINE 0.5

/* One side of an outline. */
typedef struct {
    gs_cut cut;
    double length; /* of the four sides that box the outline in; the rest have 0 */
} gs_outline_side;

/* A convex part of a face where the agent cannot stand. */
typedef struct {
    uint32_t first, count; /* of its sides */
    gs_box box;
} gs_outline;

typedef struct {
    gs_vec2 centre;
    double radius;
} gs_disc;

/* What is known of the earlier mesh. */
typedef struct {
    const gs_navmesh *mesh; /* or NULL */
    gs_ids slots;           /* a hash table of its tiles */
    uint32_t next_tile;     /* tiles are taken over in order, so that ties fall as they would */
    gs_ids successors;      /* of each of its polygons, or GS_NONE */
    gs_ids origins;         /* of each new polygon, or GS_NONE where something has changed */
    size_t next_wall, next_ledge;
} gs_earlier_mesh;

typedef struct {
    gs_navmesh *mesh;
    gs_gravity_field *field;
    gs_mesh_cache meshes;
    int grid;
    gs_box bounds; /* of the solids that have any */
    bool is_bare;  /* one solid, with gravity that holds an agent all over it */
    gs_earlier_mesh earlier;

    gs_faces faces; /* of all the solids, and then the tile that is being carved */
    gs_index index; /* of the former */

    /* Working memory, for one face at a time. */
    gs_ids near, stack;
    GS_ARRAY(gs_disc) discs;
    GS_ARRAY(gs_outline) outlines;
    GS_ARRAY(gs_outline_side) sides;
    gs_faces clear;
    gs_edge_work edges;
    bool out_of_memory;
} gs_navmesh_builder;

/* The most that the next step holds the sphere off a narrow tread. */
static inline double gs_tread_lift(const gs_walker_build *walker)
{
    return gs_min(walker->step_height, walker->radius);
}

/* gs_nearest_solid, but faster for places that are close to the last. */
gs_hit gs_nearest_for(gs_navmesh_builder *builder, gs_vec3 centre, double radius, double reach);

/* tessellate.c: adds the faces of one solid. */
void gs_tessellate(gs_navmesh_builder *builder, uint32_t index);

/* reuse.c: what has not changed is copied from the earlier mesh. Each gs_reuse_* is false if it has
 * nothing to copy. */

void gs_open_earlier(gs_navmesh_builder *builder);
bool gs_reuse_faces(gs_navmesh_builder *builder, uint32_t solid);
uint64_t gs_tile_key(gs_navmesh_builder *builder, const gs_face *tile);
bool gs_reuse_polygons(gs_navmesh_builder *builder, uint64_t key, uint32_t solid);

/* Between those and the next, once the polygons have their index. */
void gs_find_changes(gs_navmesh_builder *builder);

/* A polygon's passages and borders. Ask in the order of the polygons. */
bool gs_reuse_links(gs_navmesh_builder *builder, uint32_t polygon);

/* blockers.c. `lift` is how far the sphere is held off the face. */

/* Lists in `builder->near` the faces that may be in the way on a face. */
void gs_gather_blockers(gs_navmesh_builder *builder, const gs_face *face, double lift);

/* Whether any of those is a step up from the face. */
bool gs_has_step_beside(const gs_navmesh_builder *builder, const gs_face *face);

/* outlines.c: finds the outlines of all that is in the way on a face. */
void gs_find_outlines(gs_navmesh_builder *builder, const gs_face *face, double lift);

/* carve.c: fills `builder->clear` with what the outlines leave of the face. */
void gs_carve(gs_navmesh_builder *builder, const gs_face *face);

/* footing.c */

/* Whether an item pulls toward its own surface, and so turns gravity with each of its faces. */
bool gs_turns_gravity(const gs_item *item);

/* gs_gravity_holds, for the builder's agent. */
bool gs_holds_for(gs_navmesh_builder *builder, uint32_t item, const gs_spot *spot);

/* The unit vector against gravity, for an agent that stands on a spot. */
gs_vec3 gs_up_over(gs_navmesh_builder *builder, const gs_spot *spot);

/* The width of the pieces in which gravity is sampled on a face; 0 if one sample will do. */
double gs_sampling_cell(const gs_navmesh_builder *builder, const gs_face *face);

/* Adds to the mesh the parts of a polygon on `face` where gravity holds an agent. True if that is
 * all of it. */
bool gs_add_held_parts(gs_navmesh_builder *builder, const gs_face *face, const gs_convex *polygon);

/* crossings.c: whether the agent can walk between points of two polygons that are close together,
 * either way. `outward` is the way that it sets off from the first. */
bool gs_can_cross(gs_navmesh_builder *builder, const gs_face *const *polygons,
                  const gs_vec3 *points, gs_vec3 outward);

/* passages.c: finds the passages over every edge, and the borders. */
void gs_find_passages(gs_navmesh_builder *builder);

/* portals.c: turns the passages into portals, bridges and regions. */
void gs_lay_portals(gs_navmesh_builder *builder);

#endif
