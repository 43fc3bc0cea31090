/* Linked into the program with `ld --wrap`. For the world that it loads, this writes into $TAPES a
 * tape, a snapshot from half way, and the transcripts from before and after that. */
#include "ports/tape.h"

#include "core/state/world.h"

#include <inttypes.h>
#include <stdlib.h>

static gs_bytes tape;
static const gs_mesh *meshes[MOST_MESHES];
static uint32_t mesh_count;

static void append(const void *bytes, size_t size)
{
    need(size == 0 || gs_bytes_append(&tape, bytes, size), NULL);
}

static void tape_definition(call_kind kind, const void *def)
{
    gs_bytes packed = {0};
    need(gs_record_pack(record_of(kind), def, &packed), NULL);
    call head = {kind, GS_NONE, (uint32_t)packed.count};
    for (uint32_t i = 0; kind <= ZONE && i < mesh_count; i++)
        if (meshes[i] == ((const gs_shape_def *)def)->mesh)
            head.mesh = i;
    append(&head, sizeof head);
    append(packed.items, packed.count);
    free(packed.items);
}

static void write_file(const char *stem, const char *extension, const void *bytes, size_t size)
{
    FILE *file = open_beside(stem, extension, "wb");
    need(fwrite(bytes, 1, size, file) == size && fclose(file) == 0, NULL);
}

static void write_all(const gs_world *world)
{
    char stem[4000];
    snprintf(stem, sizeof stem, "%s/%016" PRIx64, getenv("TAPES"), world->level.fingerprint);
    write_file(stem, "tape", tape.items, tape.count);
    gs_error error;
    gs_sim *sim = gs_sim_new(world, 1, &error);
    need(sim != NULL, &error);
    FILE *before = open_beside(stem, "before", "wb");
    FILE *after = open_beside(stem, "after", "wb");
    play(sim, gs_world_ticks(world) / 2, before);
    const size_t size = gs_sim_save(sim, NULL, 0);
    void *snapshot = malloc(size);
    need(snapshot != NULL, NULL);
    write_file(stem, "snapshot", snapshot, gs_sim_save(sim, snapshot, size));
    play(sim, gs_world_ticks(world), after);
    need(fclose(before) == 0 && fclose(after) == 0, NULL);
    free(snapshot);
    gs_sim_free(sim);
}

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names
#define WRAP(function) __typeof__(function) __real_##function, __wrap_##function
#define TAPE(function, kind, type)                                                                 \
    WRAP(function);                                                                                \
    bool __wrap_##function(gs_world *world, const type *def, gs_error *error)                      \
    {                                                                                              \
        tape_definition(kind, def);                                                                \
        const bool done = __real_##function(world, def, error);                                    \
        if (done && kind == FINISH)                                                                \
            write_all(world);                                                                      \
        return done;                                                                               \
    }

TAPE(gs_world_add_attractor, ATTRACTOR, gs_attractor_def)
TAPE(gs_world_add_obstacle, OBSTACLE, gs_obstacle_def)
TAPE(gs_world_add_zone, ZONE, gs_zone_def)
TAPE(gs_world_add_body, BODY, gs_body_def)
TAPE(gs_world_add_event, EVENT, gs_event_def)
TAPE(gs_world_finish, FINISH, gs_world_def)

WRAP(gs_world_add_mesh);
const gs_mesh *__wrap_gs_world_add_mesh(gs_world *world, const gs_vec3 *vertices,
                                        size_t vertex_count, const gs_triangle *triangles,
                                        size_t triangle_count, gs_error *error)
{
    const call head = {MESH, GS_NONE, 0, (uint32_t)vertex_count,
                       triangles ? (uint32_t)triangle_count : 0};
    append(&head, sizeof head);
    append(vertices, vertex_count * sizeof *vertices);
    append(triangles, head.triangle_count * sizeof *triangles);
    need(mesh_count < MOST_MESHES, NULL);
    return meshes[mesh_count++] = __real_gs_world_add_mesh(world, vertices, vertex_count, triangles,
                                                           triangle_count, error);
}
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)
