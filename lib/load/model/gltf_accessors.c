/* A glTF file's arrays of numbers: of any type, interleaved or sparse. */
#include "load/model/gltf.h"

#include <string.h>

/* 0 for no type. */
static size_t size_of(size_t type)
{
    static const size_t sizes[] = {1, 1, 2, 2, 0, 4, 4};
    return type >= GS_GLTF_BYTE && type <= GS_GLTF_FLOAT ? sizes[type - GS_GLTF_BYTE] : 0;
}

double gs_accessor_unit(const json_t *source)
{
    static const double units[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX};
    const size_t type = gs_gltf_index_at(source, "componentType", 0) - GS_GLTF_BYTE;
    return json_is_true(json_object_get(source, "normalized")) && type < GS_COUNT_OF(units)
               ? units[type]
               : 0;
}

static double stored_value(const unsigned char *at, size_t type)
{
    uint32_t bits = 0;
    for (size_t i = size_of(type); i-- > 0;)
        bits = bits << 8 | at[i];
    float real = 0;
    memcpy(&real, &bits, sizeof real);
    switch (type) {
    case GS_GLTF_BYTE:
        return (int8_t)bits;
    case GS_GLTF_SHORT:
        return (int16_t)bits;
    case GS_GLTF_FLOAT:
        return (double)real;
    default:
        return bits;
    }
}

double gs_accessor_value(const gs_accessor *accessor, size_t element, size_t component)
{
    const double value = stored_value(accessor->data + element * accessor->stride +
                                          component * size_of(accessor->type),
                                      accessor->type);
    return accessor->unit > 0 ? gs_max(value / accessor->unit, -1) : value;
}

gs_vec3 gs_accessor_vector(const gs_accessor *accessor, size_t element)
{
    return (gs_vec3){gs_accessor_value(accessor, element, 0),
                     gs_accessor_value(accessor, element, 1),
                     gs_accessor_value(accessor, element, 2)};
}

/* Points an accessor, whose count and type are set, at the view that `user` names. */
static bool bind(gs_gltf *gltf, const json_t *user, size_t width, gs_accessor *accessor)
{
    gs_gltf_bytes bytes;
    if (!gs_gltf_view(gltf, user, &bytes))
        return false;
    const size_t size = width * size_of(accessor->type);
    const size_t stride = gs_gltf_index_at(
        gs_gltf_item(gltf->model, "bufferViews", json_object_get(user, "bufferView")), "byteStride",
        0);
    accessor->data = bytes.data;
    accessor->stride = stride > 0 ? stride : size;
    return accessor->count == 0 ||
           (size > 0 && size <= bytes.size &&
            accessor->count - 1 <= (bytes.size - size) / accessor->stride) ||
           gs_fail(gltf->error, GS_NOWHERE, "has an accessor that runs past its buffer view");
}

/* A sparse accessor replaces some elements of its view, or of zeros. */
static bool apply_sparse(gs_gltf *gltf, const json_t *sparse, size_t width, gs_accessor *accessor)
{
    const json_t *where = json_object_get(sparse, "indices");
    const size_t count = gs_gltf_index_at(sparse, "count", 0);
    const size_t size = width * size_of(accessor->type);
    gs_accessor indices = {.count = count, .type = gs_gltf_index_at(where, "componentType", 0)};
    gs_accessor values = {.count = count, .type = accessor->type};
    unsigned char *data = gs_gltf_alloc(gltf, accessor->count, size);
    if (!data || !bind(gltf, where, 1, &indices) ||
        !bind(gltf, json_object_get(sparse, "values"), width, &values))
        return false;
    for (size_t i = 0; i < accessor->count; i++)
        memcpy(data + i * size, accessor->data + i * accessor->stride, size);
    for (size_t i = 0; i < count; i++) {
        const double index = gs_accessor_value(&indices, i, 0);
        if (!(index >= 0 && index < (double)accessor->count))
            return gs_fail(gltf->error, GS_NOWHERE, "has a sparse index that is out of range");
        memcpy(data + (size_t)index * size, values.data + i * values.stride, size);
    }
    accessor->data = data;
    accessor->stride = size;
    return true;
}

static size_t width_of(const json_t *source)
{
    static const char *const types[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    const char *type = json_string_value(json_object_get(source, "type"));
    for (size_t width = 1; type && width < GS_COUNT_OF(types); width++)
        if (types[width] && strcmp(type, types[width]) == 0)
            return width;
    return 0;
}

bool gs_gltf_accessor(gs_gltf *gltf, const json_t *number, size_t width, gs_accessor *accessor)
{
    static const unsigned char zeros[16 * sizeof(float)];
    const json_t *source = gs_gltf_item(gltf->model, "accessors", number);
    *accessor = (gs_accessor){.data = zeros,
                              .count = gs_gltf_index_at(source, "count", 0),
                              .type = gs_gltf_index_at(source, "componentType", 0),
                              .unit = gs_accessor_unit(source)};
    if (width_of(source) != width || size_of(accessor->type) == 0)
        return gs_fail(gltf->error, GS_NOWHERE, "refers to an accessor that is %s",
                       source ? "of the wrong type" : "not there");
    const json_t *sparse = json_object_get(source, "sparse");
    return (!json_object_get(source, "bufferView") || bind(gltf, source, width, accessor)) &&
           (!sparse || apply_sparse(gltf, sparse, width, accessor));
}
