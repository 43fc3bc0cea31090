/* The level's meshes: one for each model, and one for each set of written-out points. */
#include "core/level/level.h"

#include "base/caps.h"
#include "base/random.h"
#include "core/geometry/mesh.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Some 40 MB, which is ample for the rails and pipes of a usual level. */
enum { MOST_WRITTEN_SEGMENTS = 400000 };

static bool speed_up_spline(gs_level *level, gs_mesh *mesh)
{
    if (!mesh->spans || level->written_segments + mesh->triangle_count > MOST_WRITTEN_SEGMENTS)
        return true;
    level->written_segments += mesh->triangle_count;
    return gs_spline_write_out(mesh);
}

const gs_mesh *gs_level_own_mesh(gs_level *level, gs_mesh *mesh, gs_error *error)
{
    if (!mesh)
        return NULL;
    mesh->place = (uint32_t)level->meshes.count;
    level->triangles += mesh->triangle_count;
    if (level->triangles > GS_MAX_LEVEL_TRIANGLES
            ? gs_fail(error, GS_NOWHERE,
                      "a level may have at most %d triangles and segments of curves",
                      GS_MAX_LEVEL_TRIANGLES)
            : (speed_up_spline(level, mesh) && GS_PUSH(level->meshes, mesh)) ||
                  gs_fail_memory(error))
        return mesh;
    gs_mesh_free(mesh);
    return NULL;
}

static void hash_words(uint64_t *hashes, const void *data, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const char *)data + at, sizeof word);
        hashes[0] = gs_hash(hashes[0], word);
        hashes[1] = gs_hash(hashes[1], hashes[0]);
    }
}

gs_mesh *gs_mesh_of_def(const gs_shape_def *def, gs_error *error)
{
    if (def->file.text) {
        gs_error_set(error, GS_BAD_INPUT, GS_NOWHERE, "file",
                     "only a scenario can name a 'file'; pass its triangles to gs_world_add_mesh");
        return NULL;
    }
    switch (def->kind) {
    case GS_TRIANGLE:
        return gs_mesh_from_triangles(def->points.items, 3, &(gs_triangle){{0, 1, 2}}, 1, error);
    case GS_CONVEX_MESH:
        return gs_mesh_from_hull(def->vertices.items, def->vertices.count, error);
    case GS_CONCAVE_MESH:
        return gs_mesh_from_triangles(def->vertices.items, def->vertices.count,
                                      def->triangles.items, def->triangles.count, error);
    default:
        return gs_mesh_from_curve(def->points.items, def->points.count, def->kind == GS_SPLINE,
                                  def->closed, error);
    }
}

const gs_mesh *gs_level_mesh_for(gs_level *level, const gs_shape_def *def, gs_error *error)
{
    if (gs_def_shares_mesh(def))
        return def->mesh;
    uint64_t hashes[2] = {gs_hash(def->kind, def->closed), def->vertices.count};
    hash_words(hashes, def->points.items, def->points.count * sizeof(gs_vec3));
    hash_words(hashes, def->vertices.items, def->vertices.count * sizeof(gs_vec3));
    hash_words(hashes, def->triangles.items, def->triangles.count * sizeof(gs_triangle));
    char key[33];
    snprintf(key, sizeof key, "%016" PRIx64 "%016" PRIx64, hashes[0], hashes[1]);
    const uint32_t known = gs_table_get(&level->written_meshes, key);
    if (known != GS_NONE)
        return level->meshes.items[known];

    const gs_mesh *mesh = gs_level_own_mesh(level, gs_mesh_of_def(def, error), error);
    if (!mesh)
        return NULL;
    const char *kept = gs_arena_text(&level->arena, key);
    if (kept && gs_table_put(&level->written_meshes, kept, (uint32_t)level->meshes.count - 1))
        return mesh;
    gs_fail_memory(error);
    return NULL;
}
