/* The channels of a glTF file's animations that move its nodes. */
#include "load/model/animation.h"
#include "load/model/gltf.h"

/* NULL if the accessor is faulty, or past the limits. */
static const float *read_list(gs_gltf *gltf, const json_t *number, size_t width, size_t *count)
{
    gs_accessor accessor;
    if (!gs_gltf_accessor(gltf, number, width, &accessor) ||
        !gs_gltf_count_memory(gltf, accessor.count, width * sizeof(float)))
        return NULL;
    float *values = gs_arena_alloc(&gltf->model->arena, accessor.count * width * sizeof *values);
    if (!values)
        gs_fail_memory(gltf->error);
    for (size_t i = 0; values && i < accessor.count * width; i++)
        values[i] = (float)gs_accessor_value(&accessor, i / width, i % width);
    *count = accessor.count;
    return values;
}

static gs_node_pose rest_of(const json_t *node, const char *const *parts)
{
    gs_node_pose pose = {{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
    for (gs_node_part part = 0; part < GS_NODE_PARTS; part++) {
        const json_t *list = json_object_get(node, parts[part]);
        for (size_t i = 0; list && i < gs_part_width(part); i++)
            pose.parts[part][i] = (double)(float)json_number_value(json_array_get(list, i));
    }
    return pose;
}

/* A channel that is faulty, or moves no node, is only counted: the level is whole without it. */
static bool add_channel(gs_gltf *gltf, const json_t *animation, const json_t *source, gs_clip *clip)
{
    static const char *const parts[] = {"translation", "rotation", "scale", NULL};
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    const json_t *target = json_object_get(source, "target");
    const json_t *node = gs_gltf_item(gltf->model, "nodes", json_object_get(target, "node"));
    const json_t *sampler = json_array_get(json_object_get(animation, "samplers"),
                                           gs_gltf_index_at(source, "sampler", GS_NONE));
    const int part = gs_gltf_word_at(target, "path", parts, -1);
    const int interpolation = gs_gltf_word_at(sampler, "interpolation", interpolations, GS_LINEAR);
    const uint32_t *shown = node ? gltf->shown + gs_gltf_index_at(target, "node", 0) : NULL;
    gs_channel channel = {0};
    size_t values = 0;
    *gltf->error = (gs_error){0};
    if (shown && *shown != GS_NONE && part >= 0 && interpolation >= 0 &&
        !json_object_get(node, "matrix")) {
        channel = (gs_channel){.part = (gs_node_part)part,
                               .interpolation = (gs_interpolation)interpolation,
                               .rest = rest_of(node, parts)};
        channel.times = read_list(gltf, json_object_get(sampler, "input"), 1, &channel.count);
        channel.values = read_list(gltf, json_object_get(sampler, "output"),
                                   gs_part_width(channel.part), &values);
    }
    if (channel.times && channel.values &&
        values == channel.count * (interpolation == GS_CUBIC_SPLINE ? 3 : 1))
        return gs_model_add_channel(gltf->model, *shown, clip, channel) ||
               gs_fail_memory(gltf->error);
    gltf->model->ignored.channels++;
    return gltf->error->status != GS_NO_MEMORY;
}

bool gs_gltf_add_animations(gs_gltf *gltf)
{
    const json_t *animations = gs_gltf_list(gltf->model, "animations");
    for (size_t i = 0; i < json_array_size(animations); i++) {
        const json_t *animation = json_array_get(animations, i);
        const json_t *channels = json_object_get(animation, "channels");
        const char *name = json_string_value(json_object_get(animation, "name"));
        char numbered[40];
        gs_format(numbered, sizeof numbered, "animations[%zu]", i);
        gs_clip *clip = gs_model_add_clip(gltf->model, name && name[0] ? name : numbered);
        if (!clip)
            return gs_fail_memory(gltf->error);
        for (size_t k = 0; k < json_array_size(channels); k++)
            if (!add_channel(gltf, animation, json_array_get(channels, k), clip))
                return false;
    }
    return true;
}
