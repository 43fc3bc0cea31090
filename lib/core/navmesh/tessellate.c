/* The faces of a solid: its own where it has flat ones, and a tessellation where it is round. */
#include "core/navmesh/builder.h"

#include "base/digest.h"
#include "base/memory.h"
#include "base/random.h"
#include "core/geometry/mesh.h"
#include "core/level/solids.h"
#include "core/navmesh/simplify.h"

#include <stdlib.h>

/* A plane is walked this far beyond everything else. */
#define PLANE_MARGIN 1e6

/* A mesh with more is simplified. */
enum { FEW_TRIANGLES = 5000 };

enum { FEWEST_SEGMENTS = 24, MOST_SEGMENTS = 256, MOST_BISECTIONS = 48 };

typedef struct {
    gs_navmesh_builder *builder;
    uint32_t index;
    gs_navmesh_solid *solid;
    double sag; /* the most that is allowed near other solids */
} tessellation;

/* With `both_sides`, also the same face the other way round. */
static void add_face(const tessellation *job, const gs_vec3 *corners, uint32_t count,
                     bool both_sides)
{
    const gs_vec3 across = gs_cross(gs_sub(corners[1], corners[0]), gs_sub(corners[2], corners[0]));
    const double span = gs_distance(corners[0], corners[1]) + gs_distance(corners[0], corners[2]);
    if (gs_length(across) <= 1e-12 * span * span)
        return;
    const gs_face face = {.normal = gs_unit_or(across, GS_UP), .solid = job->index};
    gs_faces_add(&job->builder->faces, &face, corners, count);
    if (both_sides) {
        gs_vec3 back[4];
        for (uint32_t i = 0; i < count; i++)
            back[i] = corners[count - 1 - i];
        gs_faces_add(&job->builder->faces,
                     &(gs_face){.normal = gs_negate(face.normal), .solid = job->index}, back,
                     count);
    }
}

static bool is_hollow(const tessellation *job)
{
    return gs_solid_is_hollow(gs_scene_item(job->builder->field->scene, job->solid->item));
}

static bool has_neighbour(const tessellation *job, gs_vec3 point, double reach)
{
    const gs_gravity_field *field = job->builder->field;
    const size_t count = gs_scene_gather(field->scene, GS_LAYER_SOLIDS, point, reach, field->ids);
    for (size_t i = 0; i < count; i++)
        if (field->ids[i] != job->solid->item &&
            fabs(gs_solid_gap(field->scene, field->ids[i], point, 0).gap) < reach)
            return true;
    return false;
}

/* Sides of a circle that keep its sag within bounds. */
static double segments_for(const tessellation *job, double radius)
{
    return gs_max(ceil(GS_PI * sqrt(radius / (2 * job->sag))), FEWEST_SEGMENTS);
}

static gs_vec3 onto_sphere(const gs_shape *sphere, gs_vec3 point)
{
    const gs_vec3 way = gs_unit_or(gs_sub(point, sphere->position), GS_UP);
    return gs_add_scaled(sphere->position, way, sphere->rounding);
}

/* This depends on the edge alone, so the faces on both its sides agree and leave no crack. */
static bool needs_bisecting(const tessellation *job, gs_vec3 from, gs_vec3 to)
{
    const gs_shape *sphere = &job->solid->shape;
    const double length = gs_distance(from, to);
    return length * length > 8 * sphere->rounding * job->sag &&
           has_neighbour(job, onto_sphere(sphere, gs_scale(gs_add(from, to), 0.5)),
                         length / 2 + 2 * job->builder->mesh->walker.radius);
}

static void add_sphere_triangle(const tessellation *job, const gs_vec3 *corners, int depth)
{
    uint32_t longest = GS_NONE;
    double length = 0;
    for (uint32_t i = 0; i < 3 && depth < MOST_BISECTIONS; i++) {
        const gs_vec3 next = corners[(i + 1) % 3];
        if (gs_distance(corners[i], next) > length && needs_bisecting(job, corners[i], next)) {
            longest = i;
            length = gs_distance(corners[i], next);
        }
    }
    if (longest == GS_NONE) {
        add_face(job, corners, 3, is_hollow(job));
        return;
    }
    const gs_vec3 from = corners[longest];
    const gs_vec3 to = corners[(longest + 1) % 3];
    const gs_vec3 apex = corners[(longest + 2) % 3];
    const gs_vec3 middle = onto_sphere(&job->solid->shape, gs_scale(gs_add(from, to), 0.5));
    add_sphere_triangle(job, (gs_vec3[]){from, middle, apex}, depth + 1);
    add_sphere_triangle(job, (gs_vec3[]){middle, to, apex}, depth + 1);
}

/* A node of one of the six grids on a cube, cast onto the sphere. The grid's lines are at equal
 * angles, which makes each a great circle, and its cells are of nearly equal areas. */
static gs_vec3 grid_node(const gs_shape *sphere, int side, double across, double along)
{
    const double sign = side % 2 ? -1 : 1;
    double at[3];
    at[side / 2] = sign;
    at[(side / 2 + 1) % 3] = sign * across;
    at[(side / 2 + 2) % 3] = along;
    const gs_vec3 way = gs_unit_or((gs_vec3){at[0], at[1], at[2]}, GS_UP);
    return gs_add_scaled(sphere->position, way, sphere->rounding);
}

static void add_sphere(const tessellation *job)
{
    const gs_shape *sphere = &job->solid->shape;
    /* The diagonal of a cell is half as long again as its side. */
    const int enough = (int)gs_min(ceil(1.5 * segments_for(job, sphere->rounding) / 4), 256);
    const bool is_planet =
        gs_scene_item(job->builder->field->scene, job->solid->item)->role == GS_ATTRACTOR;
    /* Among other solids it starts coarser, as it is refined wherever that matters. */
    const int asked = job->builder->grid;
    const int coarser = (int)gs_min(asked, gs_max(ceil(asked / 2.0), FEWEST_SEGMENTS / 4.0));
    const int most = job->builder->mesh->solids.count > 1 ? coarser : asked;
    const int grid = is_planet || most < enough ? most : enough;
    double lines[257] = {0};
    for (int i = 0; i <= grid; i++) {
        const gs_angle angle = gs_sincos(45.0 * abs(2 * i - grid) / grid);
        lines[i] = copysign(i % grid == 0 ? 1 : angle.sin / angle.cos, 2 * i - grid);
    }
    for (int cell = 0; cell < 6 * grid * grid; cell++) {
        const int side = cell / (grid * grid);
        const double *across = &lines[cell % grid];
        const double *along = &lines[cell / grid % grid];
        const gs_vec3 square[4] = {grid_node(sphere, side, across[0], along[0]),
                                   grid_node(sphere, side, across[1], along[0]),
                                   grid_node(sphere, side, across[1], along[1]),
                                   grid_node(sphere, side, across[0], along[1])};
        /* The shorter diagonal is the one that bulges outward. */
        const int start = gs_distance(square[0], square[2]) > gs_distance(square[1], square[3]);
        add_sphere_triangle(job, square + start, 0);
        add_sphere_triangle(
            job, (gs_vec3[]){square[start], square[start + 2], square[(start + 3) % 4]}, 0);
    }
}

/* A square round everything else, and a frame round that, so that cuts stay short. The square's
 * size is rounded, so that most changes to the level leave it the same. */
static void add_plane(const tessellation *job, double side)
{
    const gs_shape *plane = &job->solid->shape;
    const gs_box bounds = job->builder->bounds;
    const gs_vec3 normal = gs_scale(plane->axes.y, side);
    const gs_vec3 x = plane->axes.x;
    const gs_vec3 y = gs_cross(normal, x);
    int exponent = 0;
    (void)frexp(gs_length(gs_box_half(bounds)) + 20 * job->builder->mesh->walker.radius, &exponent);
    const double unit = ldexp(1, exponent);
    const double inner = 2 * unit;
    const gs_vec3 offset = gs_sub(gs_box_centre(bounds), plane->position);
    gs_vec3 middle = gs_add_scaled(plane->position, normal, plane->rounding);
    middle = gs_add_scaled(middle, x, unit * rint(gs_dot(offset, x) / unit));
    middle = gs_add_scaled(middle, y, unit * rint(gs_dot(offset, y) / unit));
    const gs_vec3 ways[4] = {gs_add(x, y), gs_sub(y, x), gs_negate(gs_add(x, y)), gs_sub(x, y)};
    gs_vec3 square[4];
    for (int i = 0; i < 4; i++)
        square[i] = gs_add_scaled(middle, ways[i], inner);
    add_face(job, square, 4, false);
    job->solid->key = gs_hash(job->solid->key, gs_digest(square, sizeof square));
    for (int i = 0; i < 4; i++) {
        const int next = (i + 1) % 4;
        const gs_vec3 frame[4] = {square[i], gs_add_scaled(square[i], ways[i], PLANE_MARGIN),
                                  gs_add_scaled(square[next], ways[next], PLANE_MARGIN),
                                  square[next]};
        add_face(job, frame, 4, false);
    }
}

/* The radius of its widest curve; 0 if it has none. */
static double curve_radius(const gs_shape *shape)
{
    const bool revolved = shape->family == GS_FAMILY_FRUSTUM || shape->family == GS_FAMILY_RING;
    return shape->rounding + (revolved ? gs_max(shape->size.x, shape->size.z) : 0);
}

static void add_surface(const tessellation *job)
{
    const gs_navmesh *mesh = job->builder->mesh;
    gs_shape shape = job->solid->shape;
    /* A wire has no faces of its own. */
    if (shape.family == GS_FAMILY_MESH && shape.mesh->form == GS_MESH_CURVE)
        shape.rounding = gs_max(shape.rounding, job->sag);
    const double radius = curve_radius(&shape);
    const double needed = segments_for(job, radius);
    /* Walks are cut short at a sharp rim as much as its faces sag, but hardly on a smooth curve. */
    const double smooth = ceil(GS_PI * sqrt(15 * radius / gs_max(shape.rounding, mesh->tolerance)));
    const double alone =
        gs_max(gs_clamp(smooth, 2 * job->builder->grid, 4 * job->builder->grid), FEWEST_SEGMENTS);
    const double segments = gs_min(mesh->solids.count > 1 ? needed : alone, MOST_SEGMENTS);
    job->solid->sag = radius * (1 - gs_sincos(180 / segments).cos);

    const bool lined = is_hollow(job) && !(shape.family == GS_FAMILY_MESH && shape.rounding == 0 &&
                                           shape.mesh->form != GS_MESH_ORIENTED);
    gs_surface surface = {0};
    job->builder->out_of_memory |=
        !gs_shape_surface(&shape, (int)segments, job->builder->bounds, &surface);
    for (size_t i = 0; i < surface.count; i++)
        add_face(job, surface.items[i].corner, 3, lined);
    gs_free(surface.items);
}

static bool is_dense(const gs_shape *shape)
{
    return shape->kind == GS_CONCAVE_MESH && shape->rounding == 0 &&
           shape->mesh->triangle_count > FEW_TRIANGLES;
}

/* A planet with nothing on it is simplified to about the error of its own triangles, or more if
 * they are very fine. */
static void add_dense_mesh(const tessellation *job)
{
    const gs_shape *shape = &job->solid->shape;
    const bool is_bare = job->builder->is_bare;
    gs_triangles triangles = {0};
    const double share = gs_clamp(0.0015 * sqrt((double)shape->mesh->triangle_count), 0.15, 0.35);
    job->builder->out_of_memory |=
        !gs_simplify(shape, is_bare ? 2 * job->sag : job->sag / 4, is_bare ? share : 0, &triangles);
    const bool mirrored = gs_dot(gs_cross(shape->axes.x, shape->axes.y), shape->axes.z) < 0;
    const int turned = mirrored != shape->mesh->inside_out;
    for (size_t i = 0; i < triangles.count; i++) {
        gs_vec3 corners[3];
        for (int k = 0; k < 3; k++) {
            const gs_vec3 vertex =
                shape->mesh->vertices[triangles.items[i].corner[turned ? 2 - k : k]];
            corners[k] = gs_shape_to_world(shape, gs_mul_each(vertex, shape->size));
        }
        add_face(job, corners, 3, shape->mesh->form != GS_MESH_ORIENTED || is_hollow(job));
    }
    job->solid->curved = true;
    gs_free(triangles.items);
}

static bool is_convex(const gs_shape *shape, bool hollow)
{
    if (shape->family == GS_FAMILY_MESH)
        return !hollow && (shape->kind == GS_CONVEX_MESH || shape->kind == GS_TRIANGLE);
    return !gs_shape_curves_inward(shape, hollow);
}

static void mark_smooth_faces(gs_navmesh_builder *builder, uint32_t first)
{
    gs_face *faces = builder->faces.list.items;
    const gs_edge_work *edges = &builder->edges;
    builder->out_of_memory |=
        !gs_faces_find_twins(&builder->faces, first, builder->mesh->tolerance, &builder->edges);
    for (size_t i = first; i < builder->faces.list.count && !builder->out_of_memory; i++) {
        const uint32_t *twins = edges->twins.items + (faces[i].first - faces[first].first);
        faces[i].is_smooth = true;
        for (uint32_t k = 0; k < faces[i].count; k++)
            faces[i].is_smooth &=
                twins[k] != GS_NONE &&
                gs_dot(faces[i].normal, faces[edges->owners.items[twins[k]]].normal) >
                    GS_SAME_SLOPE_COSINE;
    }
}

static void add_faces(const tessellation *job)
{
    gs_navmesh_builder *builder = job->builder;
    const gs_shape *shape = &job->solid->shape;
    if (shape->kind == GS_PLANE) {
        add_plane(job, 1);
        add_plane(job, -1);
    } else if (shape->kind == GS_SPHERE) {
        job->solid->sag = gs_min(job->sag, shape->rounding / 50);
        add_sphere(job);
    } else if (!gs_reuse_faces(builder, job->index)) {
        if (is_dense(shape))
            add_dense_mesh(job);
        else
            add_surface(job);
        gs_faces_merge(&builder->faces, job->solid->first_face, builder->mesh->tolerance,
                       &builder->edges);
        if (shape->family == GS_FAMILY_MESH && shape->mesh->form == GS_MESH_OPEN)
            mark_smooth_faces(builder, job->solid->first_face);
        builder->mesh->parts.new_faces += builder->faces.list.count - job->solid->first_face;
    }
}

void gs_tessellate(gs_navmesh_builder *builder, uint32_t index)
{
    gs_navmesh *mesh = builder->mesh;
    gs_navmesh_solid *solid = &mesh->solids.items[index];
    const tessellation job = {builder, index, solid, GS_FACE_SAG * mesh->walker.radius};
    solid->convex = !is_hollow(&job) && is_convex(&solid->shape, false);
    solid->curved = solid->shape.kind != GS_PLANE && curve_radius(&solid->shape) > 0;
    solid->sag = 0;
    /* A wire is round too. */
    const bool is_round = solid->curved || (solid->shape.family == GS_FAMILY_MESH &&
                                            solid->shape.mesh->form == GS_MESH_CURVE);
    solid->key = gs_hash(gs_item_state(builder->field->scene, solid->item),
                         2U * builder->is_bare + (is_round && mesh->solids.count == 1));
    solid->first_face = (uint32_t)builder->faces.list.count;
    add_faces(&job);
    solid->face_count = (uint32_t)builder->faces.list.count - solid->first_face;
}
