#include "load/model/structure.h"

#include "base/random.h"

#include <string.h>

/* The order of an object's keys does not count. */
static uint64_t hash_json(uint64_t hash, json_t *value)
{
    if (!value)
        return hash;
    const double number = json_number_value(value);
    uint64_t sum = 0;
    memcpy(&sum, &number, sizeof sum);
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(value, key, member) sum += hash_json(gs_hash_text(0, key), member);
    for (size_t i = 0; i < json_array_size(value); i++)
        sum = hash_json(sum, json_array_get(value, i));
    if (json_is_string(value))
        sum = gs_hash_text(0, json_string_value(value));
    return gs_hash(gs_hash(hash, json_typeof(value)), sum);
}

/* The order of nodes does not count, nor does one that is bare, such as a light. */
uint64_t gs_hash_structure(const gs_model *model)
{
    uint64_t sum = hash_json(0, json_object_get(gs_gltf_scene(model), "extras"));
    for (size_t i = 0; i < model->nodes.count; i++) {
        const gs_model_node *node = &model->nodes.items[i];
        const bool has_mesh = node->meshes.count > 0;
        const bool is_parent = node->end > i + 1;
        if (!has_mesh && json_object_size(node->properties) == 0 && !(is_parent && node->channels))
            continue;
        uint64_t hash = gs_hash(gs_hash_text(has_mesh, node->name), node->channels != NULL);
        if (node->depth > 1)
            hash = gs_hash_text(hash, model->nodes.items[node->parent].name);
        sum += hash_json(hash, node->properties);
    }
    return sum;
}
