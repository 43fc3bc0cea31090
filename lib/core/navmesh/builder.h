/* The stages of building a navigation mesh. */
#ifndef GS_CORE_NAVMESH_BUILDER_H
#define GS_CORE_NAVMESH_BUILDER_H

#include "core/navmesh/navmesh.h"

/* In the agent's radii: how far faces and outlines may stray from the curves that they stand for.
 * Twice their sum leaves room in a gap of 1.1 widths. */
#define GS_FACE_SAG 0.03
#define GS_OUTLINE_SAG 0.025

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

/* A stretch of a polygon's edge, from right to left, and where an agent lands beyond it. */
typedef struct {
    uint32_t from, to;
    gs_vec3 edge[2], landing[2];
} gs_passage_over;

typedef struct {
    gs_navmesh *mesh;
    gs_gravity_field *field;
    gs_mesh_cache meshes;
    int grid;
    gs_box bounds; /* of the solids that have any */

    gs_faces faces; /* of all the solids */
    gs_index index; /* of those */

    /* Working memory, for one face at a time. */
    gs_ids near, stack;
    GS_ARRAY(gs_disc) discs;
    GS_ARRAY(gs_outline) outlines;
    GS_ARRAY(gs_outline_side) sides;
    gs_faces clear;
    gs_edge_work edges;

    GS_ARRAY(gs_passage_over) passages; /* in the order of the polygons that they leave */
    bool out_of_memory;
} gs_navmesh_builder;

/* tessellate.c: adds the faces of one solid. */
void gs_tessellate(gs_navmesh_builder *builder, uint32_t solid);

/* outlines.c: finds the outlines of all that is in the way on a face. */
void gs_find_outlines(gs_navmesh_builder *builder, const gs_face *face);

/* carve.c: fills `builder->clear` with what the outlines leave of the face. */
void gs_carve(gs_navmesh_builder *builder, const gs_face *face);

/* footing.c */

/* Whether an item pulls toward its own surface, and so turns gravity with each of its faces. */
bool gs_turns_gravity(const gs_item *item);

/* Adds to the mesh the parts of a polygon on `face` where gravity holds an agent. True if that is
 * all of it. */
bool gs_add_held_parts(gs_navmesh_builder *builder, const gs_face *face, const gs_convex *polygon);

/* Whether the agent can roll from one spot to another that is close by. `outward` is the way that
 * it sets off. */
bool gs_can_roll(gs_navmesh_builder *builder, const gs_spot *from, gs_vec3 outward,
                 const gs_spot *to);

/* passages.c: finds the passages over every edge, and the borders. */
void gs_find_passages(gs_navmesh_builder *builder);

/* portals.c: turns the passages into portals, bridges and regions. */
void gs_lay_portals(gs_navmesh_builder *builder);

#endif
