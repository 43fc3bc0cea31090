#include "load/scenario/node_frame.h"

#include "core/geometry/shape.h"
#include "core/schema/records.h"
#include "load/model/animation.h"

#include <string.h>

static const gs_field node_frame_fields[] = {
    {GS_KEY(gs_node_frame_def, file, GS_FIELD_FILE), .flags = GS_REQUIRED, .help = "A model."},
    {GS_KEY(gs_node_frame_def, node, GS_FIELD_NAME), .flags = GS_REQUIRED,
     .help = "One of its nodes."},
    {GS_KEY(gs_node_frame_def, fit, GS_FIELD_FLAG),
     .help = "Lie on the node's mesh, and take from it the sizes that are not given."},
};
const gs_record gs_node_frame_record = GS_RECORD(NULL, gs_node_frame_def, node_frame_fields, NULL);
const gs_record gs_node_point_record = {NULL, sizeof(gs_node_frame_def), node_frame_fields, 2,
                                        NULL};

bool gs_node_frame_find(gs_models *models, const gs_node_frame_def *def, gs_node_frame *node_frame,
                        gs_error *error)
{
    *node_frame = (gs_node_frame){*def, .fit.shape.kind = GS_SHAPE_KINDS};
    if (!gs_models_locate(models, def->file, def->node, &node_frame->found, error))
        return false;
    node_frame->fit.at = node_frame->found.node->at;
    return true;
}

bool gs_animate_shape(gs_found_node found, const gs_affine *outer, gs_shape_def *shape,
                      gs_arena *arena, gs_error *error)
{
    if (!gs_bake_animation(found.model, found.node, outer, shape, arena, error))
        return gs_fail_within(error, shape->place);
    return shape->motion.keys.count > 0 ||
           gs_fail(error, shape->place, "'%s' has no animation that moves the node '%s'",
                   found.model->def.file.text, found.node->name);
}

/* The copies of an item fit once. */
static bool fit_kind(gs_node_frame *node_frame, gs_shape_kind kind, gs_error *error)
{
    const gs_name node = node_frame->def.node;
    if (!gs_kind_fits(kind))
        return gs_fail(error, node.place, "'fit' cannot take the sizes of a %s from a mesh",
                       gs_shape_names[kind]);
    return node_frame->fit.shape.kind == kind ||
           gs_model_fit(node_frame->found.model, node_frame->found.node, kind, &node_frame->fit) ||
           gs_fail(error, node.place, "the node '%s' has no triangles to take sizes from",
                   node.text);
}

bool gs_node_frame_fit(gs_node_frame *node_frame, gs_shape_def *shape, gs_error *error)
{
    if (!fit_kind(node_frame, shape->kind, error))
        return false;
    for (size_t i = 0; i < gs_shape_record.count; i++) {
        const gs_field *field = &gs_shape_record.fields[i];
        if (field->flags & GS_REQUIRED && field->shapes >> shape->kind & 1)
            memcpy((char *)shape + field->offset,
                   (const char *)&node_frame->fit.shape + field->offset, gs_field_size(field));
    }
    return true;
}

bool gs_node_frame_fit_radius(gs_node_frame *node_frame, double *radius, gs_error *error)
{
    if (!fit_kind(node_frame, GS_SPHERE, error))
        return false;
    *radius = node_frame->fit.shape.radius * gs_affine_largest_scale(&node_frame->fit.at);
    return true;
}

static bool move_pose(const gs_node_frame *node_frame, gs_shape_def *shape, gs_error *error)
{
    const gs_affine own = gs_affine_of_shape(shape);
    const gs_affine whole = gs_affine_compose(&node_frame->fit.at, &own);
    return gs_affine_to_pose(&whole, shape) ||
           gs_fail(error, node_frame->def.node.place,
                   "the node '%s' would shear or flatten this shape; apply its parents' scale in "
                   "the editor",
                   node_frame->def.node.text);
}

/* Keys turn a shape without shearing it, so the frame stretches it as it does at rest. */
static bool move_keyed(const gs_node_frame *node_frame, gs_shape_def *shape, gs_motion_key *keys,
                       gs_error *error)
{
    const gs_vec3 own_scale = shape->scale;
    gs_shape_def frame = {.quaternion = GS_NO_ROTATION, .scale = gs_splat(1)};
    frame.rotation = gs_splat(GS_UNSET);
    shape->scale = gs_splat(1);
    if (!move_pose(node_frame, shape, error) || !move_pose(node_frame, &frame, error))
        return false;
    const gs_vec3 stretch = shape->scale;
    shape->scale = gs_mul_each(stretch, own_scale);
    shape->motion.keys.items = keys;
    shape->motion.frame = frame.quaternion;
    /* A mirror in x reverses the turns about y and z. */
    const gs_vec3 senses = {1, copysign(1, stretch.x), copysign(1, stretch.x)};
    for (gs_motion_key *key = keys; key < keys + shape->motion.keys.count; key++) {
        if (gs_given(key->position.x))
            key->position = gs_affine_apply(&node_frame->fit.at, key->position);
        key->rotation = gs_mul_each(key->rotation, senses);
        key->scale = gs_mul_each(key->scale, stretch);
    }
    return true;
}

bool gs_node_frame_place(const gs_node_frame *node_frame, gs_shape_def *shape, gs_arena *arena,
                         gs_error *error)
{
    const size_t count = shape->motion.keys.count;
    if (count == 0)
        return move_pose(node_frame, shape, error) &&
               (!shape->motion.animation ||
                gs_animate_shape(node_frame->found, &GS_AFFINE_IDENTITY, shape, arena, error));
    gs_motion_key *keys = gs_arena_copy(arena, shape->motion.keys.items, count * sizeof *keys);
    return keys ? move_keyed(node_frame, shape, keys, error) : gs_fail_memory(error);
}
