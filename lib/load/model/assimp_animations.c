#include "load/model/assimp_animations.h"

#include "load/model/animation.h"

#include <assimp/scene.h>

/* In place of a node's index: several nodes have the name, which is all that a channel gives. */
#define AMBIGUOUS (GS_NONE - 1)

static double read_key(const struct aiNodeAnim *source, gs_node_part part, size_t key, float *value)
{
    if (part == GS_ROTATION) {
        const struct aiQuaternion *q = &source->mRotationKeys[key].mValue;
        value[0] = q->x;
        value[1] = q->y;
        value[2] = q->z;
        value[3] = q->w;
        return source->mRotationKeys[key].mTime;
    }
    const struct aiVectorKey *keys =
        part == GS_SCALE ? source->mScalingKeys : source->mPositionKeys;
    value[0] = keys[key].mValue.x;
    value[1] = keys[key].mValue.y;
    value[2] = keys[key].mValue.z;
    return keys[key].mTime;
}

/* assimp gives all three parts of a node, with straight lines between the keys. */
static bool add_channels(gs_model *model, uint32_t node, gs_clip *clip,
                         const struct aiNodeAnim *source, double ticks_a_second)
{
    const size_t counts[] = {source->mNumPositionKeys, source->mNumRotationKeys,
                             source->mNumScalingKeys};
    for (gs_node_part part = 0; part < GS_NODE_PARTS; part++) {
        const size_t width = gs_part_width(part);
        float *times = gs_arena_alloc(&model->arena, counts[part] * (1 + width) * sizeof *times);
        if (!times)
            return false;
        float *values = times + counts[part];
        for (size_t i = 0; i < counts[part]; i++)
            times[i] = (float)gs_clamp(
                read_key(source, part, i, values + i * width) / ticks_a_second, -1e30, 1e30);
        const gs_channel channel = {.part = part,
                                    .count = counts[part],
                                    times,
                                    values,
                                    {{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}}};
        if (!gs_model_add_channel(model, node, clip, channel))
            return false;
    }
    return true;
}

static bool add_clip(gs_model *model, const gs_table *nodes, const struct aiAnimation *source)
{
    gs_clip *clip = gs_model_add_clip(model, source->mName.data);
    model->ignored.channels += source->mNumMeshChannels + source->mNumMorphMeshChannels;
    for (unsigned i = 0; clip && i < source->mNumChannels; i++) {
        struct aiString name = source->mChannels[i]->mNodeName;
        gs_sanitize_name(name.data);
        const uint32_t node = gs_table_get(nodes, name.data);
        if (node >= AMBIGUOUS || !(source->mTicksPerSecond > 0))
            model->ignored.channels++;
        else if (!add_channels(model, node, clip, source->mChannels[i], source->mTicksPerSecond))
            return false;
    }
    return clip != NULL;
}

bool gs_add_assimp_animations(gs_model *model, const struct aiScene *scene, gs_error *error)
{
    gs_table nodes = {0};
    bool added = true;
    for (uint32_t i = 0; added && scene->mNumAnimations > 0 && i < model->nodes.count; i++) {
        const char *name = model->nodes.items[i].name;
        added = gs_table_put(&nodes, name, gs_table_get(&nodes, name) == GS_NONE ? i : AMBIGUOUS);
    }
    for (unsigned i = 0; added && i < scene->mNumAnimations; i++)
        added = add_clip(model, &nodes, scene->mAnimations[i]);
    gs_table_free(&nodes);
    return added || gs_fail_memory(error);
}
