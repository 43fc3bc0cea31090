/* Finding things in the JSON of a glTF file. */
#include "load/model/gltf.h"

#include "base/text.h"

size_t gs_gltf_index(const json_t *number, size_t fallback)
{
    const double value = json_number_value(number);
    if (!number)
        return fallback;
    return json_is_number(number) && value >= 0 && value < GS_NONE ? (size_t)value : GS_NONE;
}

size_t gs_gltf_index_at(const json_t *holder, const char *key, size_t fallback)
{
    return gs_gltf_index(json_object_get(holder, key), fallback);
}

int gs_gltf_word_at(const json_t *holder, const char *key, const char *const *words, int fallback)
{
    const char *text = json_string_value(json_object_get(holder, key));
    return text ? gs_find_word(text, words) : fallback;
}

json_t *gs_gltf_list(const gs_model *model, const char *name)
{
    return json_object_get(model->gltf, name);
}

json_t *gs_gltf_item(const gs_model *model, const char *list, const json_t *number)
{
    return json_array_get(gs_gltf_list(model, list), gs_gltf_index(number, GS_NONE));
}

json_t *gs_gltf_extension(const json_t *holder, const char *name)
{
    return json_object_get(json_object_get(holder, "extensions"), name);
}

json_t *gs_gltf_scene(const gs_model *model)
{
    return json_array_get(gs_gltf_list(model, "scenes"), gs_gltf_index_at(model->gltf, "scene", 0));
}

json_t *gs_gltf_physics_shape(const gs_model *model, const json_t *user)
{
    const json_t *shapes =
        json_object_get(gs_gltf_extension(model->gltf, "OMI_physics_shape"), "shapes");
    return json_array_get(shapes, gs_gltf_index_at(user, "shape", GS_NONE));
}
