/* A glTF mesh: its primitives, plain or Draco, as one list of triangles. */
#include "load/model/gltf.h"

#include "base/memory.h"
#include "load/model/draco.h"

#include <string.h>

enum { TRIANGLES = 4, TRIANGLE_STRIP, TRIANGLE_FAN };

typedef struct {
    gs_gltf *gltf;
    const json_t *source;
    size_t mode;
    gs_draco *draco;
    gs_accessor positions;
    gs_accessor indices; /* without data, the vertices come in order */
} primitive;

static const json_t *draco_of(const json_t *source)
{
    return gs_gltf_extension(source, "KHR_draco_mesh_compression");
}

static const json_t *attribute_of(const json_t *source, const char *name)
{
    return json_object_get(json_object_get(source, "attributes"), name);
}

static size_t count_of(const gs_gltf *gltf, const json_t *accessor)
{
    return gs_gltf_index_at(gs_gltf_item(gltf->model, "accessors", accessor), "count", 0);
}

static size_t triangles_in(size_t mode, size_t corners)
{
    if (mode < TRIANGLES || corners < 3)
        return 0;
    return mode == TRIANGLES ? corners / 3 : corners - 2;
}

static bool read_attribute(const primitive *part, const char *name, size_t width,
                           gs_accessor *accessor)
{
    gs_gltf *gltf = part->gltf;
    const json_t *number = attribute_of(part->source, name);
    const size_t packed =
        gs_gltf_index_at(json_object_get(draco_of(part->source), "attributes"), name, GS_NONE);
    if (!part->draco || packed == GS_NONE)
        return gs_gltf_accessor(gltf, number, width, accessor);
    const size_t count = gs_draco_vertex_count(part->draco);
    float *values = gs_gltf_alloc(gltf, count, width * sizeof *values);
    *accessor =
        (gs_accessor){(const unsigned char *)values, count, width * sizeof *values, GS_GLTF_FLOAT,
                      gs_accessor_unit(gs_gltf_item(gltf->model, "accessors", number))};
    return values && (gs_draco_values(part->draco, (uint32_t)packed, width, values) ||
                      gs_fail(gltf->error, GS_NOWHERE, "has Draco data that lacks %s", name));
}

static bool unpack_draco(primitive *part)
{
    gs_gltf_bytes bytes;
    if (!gs_gltf_view(part->gltf, draco_of(part->source), &bytes))
        return false;
    part->draco = gs_draco_decode(bytes.data, bytes.size);
    if (!part->draco)
        return gs_fail(part->gltf->error, GS_NOWHERE, "has Draco data that is not a whole mesh");
    const size_t count = gs_draco_corner_count(part->draco);
    uint32_t *corners = gs_gltf_alloc(part->gltf, count, sizeof *corners);
    if (corners)
        gs_draco_corners(part->draco, corners);
    part->mode = TRIANGLES;
    part->indices =
        (gs_accessor){(const unsigned char *)corners, count, sizeof *corners, GS_GLTF_UNSIGNED_INT};
    return corners != NULL;
}

/* Vertices with no data of their own are kept by an extension. */
static bool check_not_packed(const primitive *part)
{
    const json_t *positions =
        gs_gltf_item(part->gltf->model, "accessors", attribute_of(part->source, "POSITION"));
    const char *extension =
        json_object_iter_key(json_object_iter(json_object_get(part->source, "extensions")));
    return !extension || json_object_get(positions, "bufferView") ||
           json_object_get(positions, "sparse") ||
           gs_fail(part->gltf->error, GS_NOWHERE,
                   "keeps its vertices in the extension %s, which cannot be read", extension);
}

static bool open_primitive(primitive *part)
{
    const json_t *indices = json_object_get(part->source, "indices");
    if (part->mode > TRIANGLE_FAN)
        return gs_fail(part->gltf->error, GS_NOWHERE, "has a primitive of an unknown mode");
    const bool opened =
        (draco_of(part->source)
             ? unpack_draco(part)
             : check_not_packed(part) &&
                   (!indices || gs_gltf_accessor(part->gltf, indices, 1, &part->indices))) &&
        read_attribute(part, "POSITION", 3, &part->positions);
    if (!part->indices.data)
        part->indices.count = part->positions.count;
    return opened;
}

static double index_at(const primitive *part, size_t corner)
{
    return part->indices.data ? gs_accessor_value(&part->indices, corner, 0) : (double)corner;
}

/* The vertices that a primitive uses, which may be a few of those that all primitives share. */
typedef struct {
    size_t first, count;
    int *numbers; /* of each from `first` on: its number in the mesh plus one, or 0 if unused */
} used_vertices;

static bool find_used(const primitive *part, used_vertices *used)
{
    double low = GS_FOREVER;
    double high = 0;
    for (size_t i = 0; i < part->indices.count; i++) {
        const double index = index_at(part, i);
        if (!(index >= 0 && index < (double)part->positions.count))
            return gs_fail(part->gltf->error, GS_NOWHERE, "has a face whose vertex is not there");
        low = gs_min(low, index);
        high = gs_max(high, index);
    }
    used->first = (size_t)gs_min(low, high);
    used->count = (size_t)high - used->first + 1;
    if (!gs_model_check_size(used->count, 0, part->gltf->error))
        return false;
    used->numbers = gs_calloc(used->count, sizeof *used->numbers);
    if (!used->numbers)
        return gs_fail_memory(part->gltf->error);
    for (size_t i = 0; i < part->indices.count; i++)
        used->numbers[(size_t)index_at(part, i) - used->first] = 1;
    return true;
}

/* A vertex has four joints and weights in each of its sets, and hardly any file has over two. */
typedef struct {
    gs_gltf_joints joints;
    size_t sets;
    gs_accessor numbers[4], weights[4];
} skinning;

static bool read_skinning(const primitive *part, skinning *skin)
{
    for (; skin->joints.count > 0 && skin->sets < GS_COUNT_OF(skin->weights); skin->sets++) {
        char numbers[] = "JOINTS_0";
        char weights[] = "WEIGHTS_0";
        numbers[sizeof numbers - 2] = weights[sizeof weights - 2] = (char)('0' + skin->sets);
        if (!attribute_of(part->source, numbers))
            break;
        if (!read_attribute(part, numbers, 4, &skin->numbers[skin->sets]) ||
            !read_attribute(part, weights, 4, &skin->weights[skin->sets]))
            return false;
        if (skin->numbers[skin->sets].count < part->positions.count ||
            skin->weights[skin->sets].count < part->positions.count)
            return gs_fail(part->gltf->error, GS_NOWHERE, "has fewer weights than vertices");
    }
    return true;
}

static gs_vec3 posed(const skinning *skin, size_t vertex, gs_vec3 position)
{
    gs_vec3 sum = GS_ZERO;
    double total = 0;
    for (size_t i = 0; i < 4 * skin->sets; i++) {
        const double joint = gs_accessor_value(&skin->numbers[i / 4], vertex, i % 4);
        const double weight = gs_accessor_value(&skin->weights[i / 4], vertex, i % 4);
        if (weight > 0 && joint >= 0 && joint < (double)skin->joints.count) {
            sum = gs_add_scaled(sum, gs_affine_apply(&skin->joints.items[(size_t)joint], position),
                                weight);
            total += weight;
        }
    }
    return total > 0 ? gs_scale(sum, 1 / total) : position;
}

static bool add_vertices(const primitive *part, const skinning *skin, const used_vertices *used,
                         gs_model_mesh *mesh)
{
    for (size_t i = 0; i < used->count; i++) {
        if (!used->numbers[i])
            continue;
        const size_t vertex = used->first + i;
        const gs_vec3 at = posed(skin, vertex, gs_accessor_vector(&part->positions, vertex));
        if (!GS_PUSH(mesh->vertices, (gs_model_vertex){(float)at.x, (float)at.y, (float)at.z}))
            return false;
        used->numbers[i] = (int)mesh->vertices.count;
    }
    return true;
}

static bool add_triangles(const primitive *part, const used_vertices *used, gs_model_mesh *mesh)
{
    for (size_t i = 0; i < triangles_in(part->mode, part->indices.count); i++) {
        const size_t lists[][3] = {
            {3 * i, 3 * i + 1, 3 * i + 2}, {i + i % 2, i + 1 - i % 2, i + 2}, {0, i + 1, i + 2}};
        gs_triangle triangle;
        gs_vec3 at[3];
        for (int n = 0; n < 3; n++) {
            const size_t index = (size_t)index_at(part, lists[part->mode - TRIANGLES][n]);
            triangle.corner[n] = used->numbers[index - used->first] - 1;
            at[n] = gs_model_vertex_of(mesh, (size_t)triangle.corner[n]);
        }
        /* Strips are joined by repeating a vertex, and what lies between them is not drawn. */
        const bool is_join =
            part->mode == TRIANGLE_STRIP &&
            (gs_equal(at[0], at[1]) || gs_equal(at[1], at[2]) || gs_equal(at[2], at[0]));
        if (!is_join && !GS_PUSH(mesh->triangles, triangle))
            return false;
    }
    return true;
}

static bool add_primitive(gs_gltf *gltf, const json_t *source, gs_gltf_joints joints,
                          gs_model_mesh *mesh)
{
    primitive part = {gltf, source, gs_gltf_index_at(source, "mode", TRIANGLES)};
    skinning skin = {joints};
    used_vertices used = {0};
    const bool added =
        open_primitive(&part) && read_skinning(&part, &skin) && find_used(&part, &used) &&
        ((add_vertices(&part, &skin, &used, mesh) && add_triangles(&part, &used, mesh)) ||
         gs_fail_memory(gltf->error));
    gs_free(used.numbers);
    gs_draco_free(part.draco);
    return added;
}

/* What a mesh's JSON says of it. */
typedef struct {
    size_t vertices, triangles;
    bool has_lines, has_shape_keys;
} survey;

static survey survey_mesh(const gs_gltf *gltf, const json_t *source)
{
    const json_t *primitives = json_object_get(source, "primitives");
    survey found = {0};
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *part = json_array_get(primitives, i);
        const json_t *indices = json_object_get(part, "indices");
        const size_t mode = gs_gltf_index_at(part, "mode", TRIANGLES);
        const size_t stored = count_of(gltf, attribute_of(part, "POSITION"));
        const size_t corners = indices ? count_of(gltf, indices) : stored;
        found.vertices += stored < corners ? stored : corners;
        found.triangles += triangles_in(mode, corners);
        found.has_lines |= mode < TRIANGLES;
        found.has_shape_keys |= json_object_get(part, "targets") != NULL;
    }
    return found;
}

bool gs_gltf_check_meshes(const gs_gltf *gltf)
{
    const json_t *meshes = gs_gltf_list(gltf->model, "meshes");
    survey all = {0};
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const survey one = survey_mesh(gltf, json_array_get(meshes, i));
        all.vertices += one.vertices;
        all.triangles += one.triangles;
    }
    return gs_model_check_total(all.vertices, all.triangles, gltf->error);
}

bool gs_gltf_add_mesh(gs_gltf *gltf, const json_t *source, gs_gltf_joints joints)
{
    const json_t *primitives = json_object_get(source, "primitives");
    const survey found = survey_mesh(gltf, source);
    gltf->model->ignored.meshes_with_lines += found.has_lines;
    gltf->model->ignored.deforming_meshes += found.has_shape_keys || joints.count > 0;
    gs_model_mesh *mesh =
        gs_model_add_mesh(gltf->model, found.vertices, found.triangles, gltf->error);
    for (size_t i = 0; mesh && i < json_array_size(primitives); i++) {
        const json_t *part = json_array_get(primitives, i);
        const size_t first = mesh->triangles.count;
        const json_t *material =
            gs_gltf_item(gltf->model, "materials", json_object_get(part, "material"));
        if ((attribute_of(part, "POSITION") && !add_primitive(gltf, part, joints, mesh)) ||
            !gs_model_set_material(gltf->model, mesh, first,
                                   json_string_value(json_object_get(material, "name")),
                                   gltf->error))
            return false;
    }
    return mesh != NULL;
}
