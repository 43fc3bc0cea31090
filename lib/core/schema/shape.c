/* The keys that every shaped thing takes. */
#include "core/schema/records.h"

#include "core/geometry/shape.h"

static const gs_field key_fields[] = {
    {GS_KEY(gs_motion_key, time, GS_FIELD_NUMBER), .flags = GS_REQUIRED, GS_NOT_NEGATIVE,
     .help = "When the shape has this pose, in seconds."},
    {GS_KEY(gs_motion_key, position, GS_FIELD_VECTOR), GS_XYZ, .flags = GS_OPTIONAL,
     .help = "Its position then."},
    {GS_KEY(gs_motion_key, rotation, GS_FIELD_VECTOR), GS_XYZ, .flags = GS_OPTIONAL,
     .help = "Its Euler angles then. From 0 to 360 is a whole turn."},
    {GS_KEY(gs_motion_key, scale, GS_FIELD_VECTOR), GS_XYZ, .flags = GS_OPTIONAL | GS_SPLAT,
     .help = "Its scale then."},
};
static const gs_record key_record = GS_RECORD("pose", gs_motion_key, key_fields, NULL);
static const gs_field key_element = {.type = GS_FIELD_RECORD, .record = &key_record};

static bool check_motion(const void *def, gs_error *error)
{
    const gs_motion_def *motion = def;
    const gs_motion_key *keys = motion->keys.items;
    for (size_t i = 1; i < motion->keys.count; i++)
        if (keys[i].time < keys[i - 1].time ||
            (keys[i].time == keys[i - 1].time && !motion->animation))
            return gs_fail(error, keys[i].place,
                           "motion keys must be in order of time, but %g follows %g", keys[i].time,
                           keys[i - 1].time);
    const gs_quat frame = motion->frame;
    if (!(fabs(frame.x) + fabs(frame.y) + fabs(frame.z) + fabs(frame.w) <= GS_MAX_COORDINATE))
        return gs_fail_key(error, NULL, "a motion's 'frame' must be a quaternion, or all zeros");
    if (motion->clip && !motion->animation)
        return gs_fail_key(error, "clip", "'clip' needs 'animation: true'");
    if (motion->loop && motion->keys.count < 2 && !motion->animation)
        return gs_fail_key(error, "loop", "'loop' needs at least two 'keys'");
    const bool moves = motion->keys.count > 0 || motion->animation ||
                       !gs_is_zero(motion->velocity) || !gs_is_zero(motion->spin);
    if (motion->waiting && (motion->driven || !moves))
        return gs_fail_key(error, "waiting",
                           "'waiting' needs 'keys', 'animation', 'velocity' or 'spin', and does "
                           "not go with 'driven'");
    return true;
}

static const gs_field motion_fields[] = {
    {GS_KEY(gs_motion_def, velocity, GS_FIELD_VECTOR), GS_XYZ,
     .help = "Steady movement, in metres a second."},
    {GS_KEY(gs_motion_def, spin, GS_FIELD_VECTOR), GS_XYZ,
     .help = "Steady turning about its position: a rotation vector in degrees a second."},
    {GS_KEY(gs_motion_def, keys, GS_FIELD_LIST), .element = &key_element,
     .help = "Poses at given times, joined linearly."},
    {GS_KEY(gs_motion_def, animation, GS_FIELD_FLAG),
     .help = "Take the keys from the animation of its 'node', or of the node that it is 'at'."},
    {GS_KEY(gs_motion_def, clip, GS_FIELD_TEXT),
     .help = "The name of that animation in the model; by default each node's first."},
    {GS_KEY(gs_motion_def, loop, GS_FIELD_FLAG), .help = "Start the keys over after the last."},
    {GS_KEY(gs_motion_def, driven, GS_FIELD_FLAG),
     .help = "A program that links the library moves this shape."},
    {GS_KEY(gs_motion_def, waiting, GS_FIELD_FLAG),
     .help = "It stands still until a 'start' names it, and its times count from then."},
};
static const gs_record motion_record = GS_RECORD(NULL, gs_motion_def, motion_fields, check_motion);

static bool check_scale(const gs_shape_def *shape, gs_vec3 scale, gs_error *error)
{
    if (gs_min(fabs(scale.x), gs_min(fabs(scale.y), fabs(scale.z))) < GS_MIN_LENGTH)
        return gs_fail_key(error, "scale", "'scale' cannot be 0 on any axis");
    const double size =
        gs_max(gs_max(shape->radius, gs_max(shape->length, shape->height)),
               gs_max(gs_largest(shape->size), gs_max(shape->quad_size.x, shape->quad_size.y)));
    if (size * gs_largest(scale) > GS_MAX_COORDINATE)
        return gs_fail_key(error, "scale", "this scale takes the %s's size past the limit of %g",
                           gs_shape_names[shape->kind], GS_MAX_COORDINATE);
    return gs_shape_takes_scale(shape, scale) ||
           gs_fail_key(error, "scale",
                       "a scale of [%g, %g, %g] would make this %s oval; scale it evenly and "
                       "change its own sizes",
                       scale.x, scale.y, scale.z, gs_shape_names[shape->kind]);
}

static bool check_keyed_scales(const gs_shape_def *shape, gs_error *error)
{
    gs_vec3 last = GS_ZERO;
    for (size_t i = 0; i < shape->motion.keys.count; i++) {
        const gs_motion_key *key = &shape->motion.keys.items[i];
        if (!gs_given(key->scale.x))
            continue;
        if (!check_scale(shape, key->scale, error))
            return gs_fail_within(error, key->place);
        if (!gs_is_zero(gs_min_each(gs_mul_each(last, key->scale), GS_ZERO)))
            return gs_fail(error, key->place, "'scale' cannot pass through 0 between keys");
        last = key->scale;
    }
    return true;
}

static bool check_mesh_source(const gs_shape_def *shape, gs_error *error)
{
    const bool written_out = shape->vertices.count > 0;
    if (shape->file.text && (written_out || shape->triangles.count > 0))
        return gs_fail_key(error, "file", "give either 'file' or 'vertices', not both");
    if (shape->node.text && !shape->file.text)
        return gs_fail_key(error, "node", "'node' needs 'file'");
    if (!shape->file.text && !shape->mesh && !written_out)
        return gs_fail_key(error, "vertices", "a %s needs 'file' or 'vertices'",
                           gs_shape_names[shape->kind]);
    for (size_t i = 0; i < shape->materials.count; i++) {
        const gs_mesh_material *part = &shape->materials.items[i];
        if (part->name.text && !shape->file.text)
            return gs_fail_key(error, "materials",
                               "only a 'file' has named materials; give 'triangles'");
        if (written_out && part->triangles.max >= (double)shape->triangles.count)
            return gs_fail_key(error, "materials",
                               "the mesh has only %zu triangles, counted from 0",
                               shape->triangles.count);
    }
    if (shape->kind == GS_CONCAVE_MESH && written_out && shape->triangles.count == 0)
        return gs_fail_key(error, "vertices", "a concave_mesh with 'vertices' needs 'triangles'");
    return true;
}

static bool check_sizes(const gs_shape_def *shape, gs_error *error)
{
    switch (shape->kind) {
    case GS_CONE:
        if (shape->dome > shape->radius)
            return gs_fail_key(error, "dome", "'dome' must be at most 'radius' (%g)",
                               shape->radius);
        return shape->dome == 0 || shape->top_radius <= shape->radius ||
               gs_fail_key(error, "top_radius",
                           "with a dome, 'top_radius' must be at most 'radius'");
    case GS_DISC:
        return shape->inner_radius < shape->radius ||
               gs_fail_key(error, "inner_radius", "'inner_radius' must be below 'radius' (%g)",
                           shape->radius);
    case GS_DONUT:
        return shape->tube <= shape->radius ||
               gs_fail_key(error, "tube", "'tube' must be at most 'radius' (%g)", shape->radius);
    case GS_TRIANGLE:
        return shape->points.count == 3 ||
               gs_fail_key(error, "points", "a triangle needs 3 points, not %zu",
                           shape->points.count);
    case GS_CONVEX_MESH:
    case GS_CONCAVE_MESH:
        return check_mesh_source(shape, error);
    default:
        return true;
    }
}

static bool check_shape(const void *def, gs_error *error)
{
    const gs_shape_def *shape = def;
    if (gs_given(shape->rotation.x) && gs_given(shape->quaternion.x))
        return gs_fail_key(error, "quaternion", "give either 'rotation' or 'quaternion', not both");
    return check_sizes(shape, error) && check_scale(shape, shape->scale, error) &&
           check_keyed_scales(shape, error);
}

#define KIND(kind) (1U << GS_##kind)
#define CAPSULES (KIND(CAPSULE) | KIND(HALF_CAPSULE))
#define TUBES (KIND(CYLINDER) | KIND(CONE))
#define CURVES (KIND(LINE) | KIND(SPLINE))
static const gs_field mesh_material_fields[] = {
    {GS_KEY(gs_mesh_material, name, GS_FIELD_NAME), .help = "A material in the mesh's file."},
    {GS_KEY(gs_mesh_material, triangles, GS_FIELD_VECTOR), GS_MIN_MAX, GS_NOT_NEGATIVE,
     .flags = GS_OPTIONAL,
     .help = "In place of 'name': the first and the last of its triangles, counted from 0."},
    {NULL, GS_FIELD_EMBED, .offset = offsetof(gs_mesh_material, material),
     .record = &gs_material_record},
};

static bool check_mesh_material(const void *def, gs_error *error)
{
    const gs_mesh_material *part = def;
    if (!part->name.text == !gs_given(part->triangles.min))
        return gs_fail_key(error, "name", "a material needs either 'name' or 'triangles'");
    return !(part->triangles.min > part->triangles.max) ||
           gs_fail_key(error, "triangles", "the first triangle comes after the last");
}

static const gs_record mesh_material_record =
    GS_RECORD(NULL, gs_mesh_material, mesh_material_fields, check_mesh_material);
static const gs_field material_element = {.type = GS_FIELD_RECORD, .record = &mesh_material_record};

#define MESHES (KIND(CONVEX_MESH) | KIND(CONCAVE_MESH))
#define ROUND (KIND(SPHERE) | KIND(HALF_SPHERE) | CAPSULES | TUBES | KIND(DISC) | KIND(DONUT))
#define SHAPE(member, type) GS_KEY(gs_shape_def, member, GS_FIELD_##type)

static const char *const xyzw_words[] = {"x", "y", "z", "w", NULL};
static const char *const xz_words[] = {"x", "z", NULL};
static const gs_field triangle_element = {.type = GS_FIELD_TRIANGLE, GS_NOT_NEGATIVE};

/* `shape` stands first, because it decides which of the others apply. */
static const gs_field shape_fields[] = {
    {"shape", GS_FIELD_CHOICE, GS_REQUIRED, offsetof(gs_shape_def, kind), .words = gs_shape_names,
     .help = "The kind of shape."},
    {SHAPE(name, TEXT), .help = "What traces, messages and other keys call it."},
    {SHAPE(position, VECTOR), GS_XYZ, .help = "Where its own origin is."},
    {SHAPE(rotation, VECTOR), GS_XYZ, .flags = GS_OPTIONAL,
     .help = "Euler degrees about the fixed axes: Z, then X, then Y."},
    {SHAPE(quaternion, VECTOR), .length = 4, .words = xyzw_words, .flags = GS_OPTIONAL | GS_NONZERO,
     .help = "Its rotation as x, y, z, w."},
    {SHAPE(scale, VECTOR), GS_XYZ, .flags = GS_SPLAT, .initial = {1, 1, 1},
     .help = "One number or three. Round sections must stay round."},
    {SHAPE(offset, NUMBER), GS_NOT_NEGATIVE, .help = "Grows the shape by this distance all round."},
    {SHAPE(motion, RECORD), .record = &motion_record, .help = "How it moves over time."},
    {SHAPE(radius, NUMBER), GS_POSITIVE, .flags = GS_REQUIRED, .shapes = ROUND,
     .help = "Its radius; for a donut, that of the ring."},
    {SHAPE(length, NUMBER), GS_NOT_NEGATIVE, .flags = GS_REQUIRED, .shapes = CAPSULES,
     .help = "Between the centres of the caps, along y."},
    {SHAPE(height, NUMBER), GS_POSITIVE, .flags = GS_REQUIRED, .shapes = TUBES,
     .help = "Along y, centred."},
    {SHAPE(dome, NUMBER), GS_NOT_NEGATIVE, .shapes = KIND(CONE),
     .help = "Rounds the base outward by this depth, up to the radius."},
    {SHAPE(top_radius, NUMBER), GS_NOT_NEGATIVE, .shapes = KIND(CONE),
     .help = "Cuts the tip flat, with this radius."},
    {SHAPE(inner_radius, NUMBER), GS_NOT_NEGATIVE, .shapes = KIND(DISC),
     .help = "The radius of the hole."},
    {SHAPE(tube, NUMBER), GS_POSITIVE, .flags = GS_REQUIRED, .shapes = KIND(DONUT),
     .help = "The radius of the tube."},
    {SHAPE(size, VECTOR), GS_XYZ, GS_POSITIVE, .flags = GS_REQUIRED | GS_SPLAT,
     .shapes = KIND(CUBE), .help = "The whole lengths of its sides."},
    {"size", GS_FIELD_VECTOR, GS_REQUIRED | GS_SPLAT, offsetof(gs_shape_def, quad_size),
     GS_POSITIVE, .length = 2, .words = xz_words, .shapes = KIND(QUAD),
     .help = "The whole lengths of its sides, along x and z."},
    {SHAPE(points, LIST), .element = &gs_point_element, .flags = GS_REQUIRED,
     .shapes = KIND(TRIANGLE) | CURVES, .help = "The corners, or the points that it runs through."},
    {SHAPE(closed, FLAG), .shapes = CURVES, .help = "Join the last point to the first."},
    {SHAPE(file, FILE), .shapes = MESHES, .help = "An OBJ, STL, glTF, GLB or FBX model."},
    {SHAPE(node, NAME), .shapes = MESHES, .help = "Take only this node of the file."},
    {SHAPE(vertices, LIST), .element = &gs_point_element, .shapes = MESHES,
     .help = "The vertices, in place of a file."},
    {SHAPE(triangles, LIST), .element = &triangle_element, .shapes = KIND(CONCAVE_MESH),
     .help = "Three vertex numbers each, counted from 0."},
    {SHAPE(smoothing, NUMBER), GS_NOT_NEGATIVE, .shapes = MESHES,
     .help = "The length over which the pull turns where the closest point jumps."},
    {SHAPE(materials, LIST), .element = &material_element, .shapes = KIND(CONCAVE_MESH),
     .help = "What parts of a solid mesh are made of."},
};
const gs_record gs_shape_record = GS_RECORD("shape", gs_shape_def, shape_fields, check_shape);
