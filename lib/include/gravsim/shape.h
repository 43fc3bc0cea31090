/* Definitions of shapes and their motion. Include gravsim.h, not this file. */
#ifndef GRAVSIM_SHAPE_H
#define GRAVSIM_SHAPE_H

typedef enum {
    GS_SPHERE,
    GS_HALF_SPHERE,
    GS_CUBE,
    GS_CAPSULE,
    GS_HALF_CAPSULE,
    GS_CYLINDER,
    GS_CONE,
    GS_DISC,
    GS_DONUT,
    GS_QUAD,
    GS_PLANE,
    GS_TRIANGLE,
    GS_LINE,
    GS_SPLINE,
    GS_CONVEX_MESH,
    GS_CONCAVE_MESH,
    GS_SHAPE_KINDS
} gs_shape_kind;

typedef struct gs_mesh gs_mesh;

typedef struct {
    int corner[3];
} gs_triangle;

typedef struct {
    gs_vec3 position;
    gs_quat rotation;
    gs_vec3 scale;
} gs_pose;

/* Position, rotation and scale are each optional, and each is joined between its own keys. */
typedef struct {
    gs_place place;
    double time;
    gs_vec3 position, rotation, scale;
} gs_motion_key;

typedef struct {
    gs_vec3 velocity;
    gs_vec3 spin; /* a rotation vector in degrees a second, about the world's axes */
    GS_LIST(gs_motion_key) keys;
    bool loop;
    bool driven;  /* the host program moves it, with gs_sim_move */
    bool waiting; /* it stands still until a `start` */
    /* The keys come from a model's animation; the scenario loader fills them in, from `clip` if it
     * is given. Rotations are then joined along the shortest arc, and two keys of one time jump. */
    bool animation;
    gs_quat frame; /* the keys' rotations are relative to it; all zeros for the world's axes */
    const char *clip;
    GS_ROOM(3);
} gs_motion_def;

/* Each is optional, and replaces the value of the body that touches the solid. */
typedef struct {
    double restitution, friction, rolling;
} gs_material;

/* What some of a mesh's triangles are made of. The scenario loader turns the `name` of a material
 * in a file into `triangles`. */
typedef struct {
    gs_name name;
    gs_span triangles; /* optional: the first and the last, counted from 0 */
    gs_material material;
} gs_mesh_material;

/* The members are the scenario keys of the same names; see gravsim-scenario(5). */
typedef struct {
    gs_place place;
    const char *name;
    gs_shape_kind kind;

    gs_vec3 position;
    gs_vec3 rotation;   /* optional */
    gs_quat quaternion; /* optional, in place of `rotation` */
    gs_vec3 scale;
    double offset;
    gs_motion_def motion;

    double radius, length, height, dome, top_radius, inner_radius, tube;
    gs_vec3 size;      /* of a cube */
    gs_vec2 quad_size; /* along x and z */
    GS_LIST(gs_vec3) points;
    bool closed;

    /* A mesh is either `mesh`, from gs_world_add_mesh, or `vertices` and `triangles`. The scenario
     * loader sets `mesh` from `file` and `node`. */
    const gs_mesh *mesh;
    gs_name file, node;
    GS_LIST(gs_vec3) vertices;
    GS_LIST(gs_triangle) triangles;
    double smoothing;
    GS_LIST(gs_mesh_material) materials;
    GS_ROOM(2);
} gs_shape_def;

#endif
