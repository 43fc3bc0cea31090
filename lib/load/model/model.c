#include "load/model/model.h"

#include "base/memory.h"

#include <string.h>

const char *const gs_up_axis_words[] = {"y", "z", NULL};

void gs_sanitize_name(char *text)
{
    json_t *valid = json_string(text);
    for (unsigned char *at = (unsigned char *)text; *at; at++)
        if (*at < ' ' || *at == 0x7f || (!valid && *at > 0x7f))
            *at = '_';
    json_decref(valid);
}

void gs_model_free(gs_model *model)
{
    if (!model)
        return;
    for (size_t i = 0; i < model->meshes.count; i++) {
        gs_free(model->meshes.items[i].vertices.items);
        gs_free(model->meshes.items[i].triangles.items);
        gs_free(model->meshes.items[i].materials.items);
    }
    for (size_t i = 0; i < model->nodes.count; i++)
        json_decref(model->nodes.items[i].properties);
    json_decref(model->gltf);
    gs_free(model->meshes.items);
    gs_table_free(&model->node_names);
    gs_free(model->nodes.items);
    gs_arena_free(&model->arena);
    gs_free(model);
}

const gs_model_node *gs_model_node_named(const gs_model *model, const char *name)
{
    const uint32_t index = gs_table_get(&model->node_names, name);
    return index == GS_NONE ? NULL : &model->nodes.items[index];
}

gs_affine gs_model_parent_frame(const gs_model *model, const gs_model_node *node)
{
    const double unit = model->def.unit;
    return node->parent != GS_NONE
               ? model->nodes.items[node->parent].at
               : (gs_affine){.axes = {{unit, 0, 0}, {0, unit, 0}, {0, 0, unit}}};
}

/* There is room in `faces`. */
static void gather_mesh(const gs_model_mesh *mesh, const gs_affine *at, gs_model_faces *faces)
{
    const int base = (int)faces->vertices.count;
    for (size_t i = 0; i < mesh->vertices.count; i++)
        faces->vertices.items[faces->vertices.count++] =
            gs_affine_apply(at, gs_model_vertex_of(mesh, i));
    /* A mirror turns faces inside out, unless their corners are reversed too. */
    const bool mirrored = gs_affine_determinant(at) < 0;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const int *corner = mesh->triangles.items[i].corner;
        faces->triangles.items[faces->triangles.count++] = (gs_triangle){
            {base + corner[0], base + corner[1 + mirrored], base + corner[2 - mirrored]}};
    }
}

static size_t meshes_shown(const gs_model_node *node, bool asked_for)
{
    return asked_for || !node->physics_shape ? node->meshes.count : 0;
}

bool gs_model_gather(const gs_model *model, const gs_model_node *node, bool own,
                     const gs_affine *at, gs_model_faces *faces, gs_error *error)
{
    const gs_model_node *end = own ? node + 1 : model->nodes.items + node->end;
    size_t vertices = 0;
    size_t triangles = 0;
    for (const gs_model_node *each = node; each < end; each++) {
        for (size_t i = 0; i < meshes_shown(each, own); i++) {
            vertices += gs_model_mesh_of(model, each, i)->vertices.count;
            triangles += gs_model_mesh_of(model, each, i)->triangles.count;
        }
    }
    if (!gs_model_check_size(vertices, triangles, error))
        return false;
    if (!GS_RESERVE(faces->vertices, vertices) || !GS_RESERVE(faces->triangles, triangles))
        return gs_fail_memory(error);
    for (const gs_model_node *each = node; each < end; each++) {
        const gs_affine frame = own ? *at : gs_affine_compose(at, &each->at);
        const gs_affine whole = gs_affine_compose(&frame, &each->meshes_at);
        for (size_t i = 0; i < meshes_shown(each, own); i++)
            gather_mesh(gs_model_mesh_of(model, each, i), &whole, faces);
    }
    return true;
}

bool gs_model_gather_materials(const gs_model *model, const gs_model_node *node, bool own,
                               gs_material_ranges *materials)
{
    const gs_model_node *end = own ? node + 1 : model->nodes.items + node->end;
    size_t before = 0;
    for (const gs_model_node *each = node; each < end; each++)
        for (size_t i = 0; i < meshes_shown(each, own); i++) {
            const gs_model_mesh *mesh = gs_model_mesh_of(model, each, i);
            for (size_t k = 0; k < mesh->materials.count; k++) {
                const gs_material_range *range = &mesh->materials.items[k];
                if (!GS_PUSH(*materials, (gs_material_range){range->material, before + range->first,
                                                             before + range->end}))
                    return false;
            }
            before += mesh->triangles.count;
        }
    return true;
}

bool gs_model_has_triangles(const gs_model *model, const gs_model_node *node)
{
    for (size_t i = 0; i < node->meshes.count; i++)
        if (gs_model_mesh_of(model, node, i)->triangles.count > 0)
            return true;
    return false;
}

gs_box gs_model_bounds(const gs_model *model, const gs_model_node *node, const gs_affine *at)
{
    const gs_affine whole = gs_affine_compose(at, &node->meshes_at);
    gs_box box = gs_box_empty();
    for (size_t i = 0; i < node->meshes.count; i++) {
        const gs_model_mesh *mesh = gs_model_mesh_of(model, node, i);
        for (size_t v = 0; mesh->triangles.count > 0 && v < mesh->vertices.count; v++)
            box = gs_box_include(box, gs_affine_apply(&whole, gs_model_vertex_of(mesh, v)));
    }
    return box;
}
