#include "load/model/draco.h"

#include <draco/compression/decode.h>

struct gs_draco {
    draco::Mesh mesh;
};

gs_draco *gs_draco_decode(const void *bytes, size_t size)
try {
    draco::DecoderBuffer buffer;
    buffer.Init(static_cast<const char *>(bytes), size);
    auto decoded = std::make_unique<gs_draco>();
    const bool whole = draco::Decoder().DecodeBufferToGeometry(&buffer, &decoded->mesh).ok();
    return whole ? decoded.release() : nullptr;
} catch (...) {
    return nullptr;
}

void gs_draco_free(gs_draco *decoded)
{
    delete decoded;
}

size_t gs_draco_vertex_count(const gs_draco *decoded)
{
    return decoded->mesh.num_points();
}

size_t gs_draco_corner_count(const gs_draco *decoded)
{
    return 3 * size_t{decoded->mesh.num_faces()};
}

void gs_draco_corners(const gs_draco *decoded, uint32_t *corners)
{
    for (draco::FaceIndex face(0); face < decoded->mesh.num_faces(); ++face)
        for (const draco::PointIndex &corner : decoded->mesh.face(face))
            *corners++ = corner.value();
}

bool gs_draco_values(gs_draco *decoded, uint32_t attribute, size_t width, float *values)
{
    const int32_t index = decoded->mesh.GetAttributeIdByUniqueId(attribute);
    if (index < 0)
        return false;
    draco::PointAttribute *source = decoded->mesh.attribute(index);
    source->set_normalized(false);
    for (draco::PointIndex point(0); point < decoded->mesh.num_points(); ++point, values += width)
        if (!source->ConvertValue(source->mapped_index(point), static_cast<int8_t>(width), values))
            return false;
    return true;
}
