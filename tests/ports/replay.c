/* replay STEM THREADS: builds the world of STEM.tape. Writes to STEM.replayed the transcripts of
 * its two halves, and then that of the second half again, from STEM.snapshot. */
#include "ports/tape.h"

#include <stdlib.h>

typedef struct {
    FILE *tape;
    gs_world *world;
    gs_arena arena;
    const gs_mesh *meshes[MOST_MESHES];
    size_t mesh_count;
    gs_error error;
} builder;

static void *take(FILE *file, size_t size, gs_arena *arena)
{
    void *bytes = gs_arena_alloc(arena, size + 1);
    need(bytes && fread(bytes, 1, size, file) == size, NULL);
    return bytes;
}

static bool make_mesh(builder *job, const call *head)
{
    const gs_vec3 *vertices = take(job->tape, head->vertex_count * sizeof *vertices, &job->arena);
    const gs_triangle *triangles =
        take(job->tape, head->triangle_count * sizeof *triangles, &job->arena);
    const gs_mesh *mesh = gs_world_add_mesh(job->world, vertices, head->vertex_count,
                                            head->triangle_count ? triangles : NULL,
                                            head->triangle_count, &job->error);
    job->meshes[job->mesh_count++] = mesh;
    return mesh != NULL;
}

static bool make_call(builder *job, const call *head)
{
    if (head->kind == MESH)
        return make_mesh(job, head);
    const gs_record *record = record_of(head->kind);
    const char *packed = take(job->tape, head->size, &job->arena);
    void *def = gs_arena_alloc(&job->arena, record->size);
    need(def && gs_record_unpack(record, packed, &job->arena, def), NULL);
    if (head->mesh != GS_NONE)
        ((gs_shape_def *)def)->mesh = job->meshes[head->mesh];
    switch (head->kind) {
    case ATTRACTOR:
        return gs_world_add_attractor(job->world, def, &job->error);
    case OBSTACLE:
        return gs_world_add_obstacle(job->world, def, &job->error);
    case ZONE:
        return gs_world_add_zone(job->world, def, &job->error);
    case BODY:
        return gs_world_add_body(job->world, def, &job->error);
    case EVENT:
        return gs_world_add_event(job->world, def, &job->error);
    default:
        return gs_world_finish(job->world, def, &job->error);
    }
}

static gs_world *build_world(const char *stem)
{
    builder job = {open_beside(stem, "tape", "rb"), gs_world_new(NULL)};
    for (call head; fread(&head, sizeof head, 1, job.tape) == 1;)
        need(make_call(&job, &head), &job.error);
    fclose(job.tape);
    gs_arena_free(&job.arena);
    return job.world;
}

static void restore(gs_sim *sim, const char *stem)
{
    gs_error error;
    gs_arena arena = {0};
    FILE *file = open_beside(stem, "snapshot", "rb");
    need(fseek(file, 0, SEEK_END) == 0, NULL);
    const size_t size = (size_t)ftell(file);
    need(fseek(file, 0, SEEK_SET) == 0, NULL);
    need(gs_sim_restore(sim, take(file, size, &arena), size, &error), &error);
    fclose(file);
    gs_arena_free(&arena);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    gs_error error;
    gs_world *world = build_world(argv[1]);
    const int threads = (int)strtol(argv[2], NULL, 10);
    gs_sim *straight = gs_sim_new(world, threads, &error);
    gs_sim *restored = gs_sim_new(world, threads, &error);
    need(straight && restored, &error);
    FILE *transcript = open_beside(argv[1], "replayed", "wb");
    play(straight, gs_world_ticks(world) / 2, transcript);
    play(straight, gs_world_ticks(world), transcript);
    restore(restored, argv[1]);
    play(restored, gs_world_ticks(world), transcript);
    gs_sim_free(restored);
    gs_sim_free(straight);
    gs_world_free(world);
    return fclose(transcript) != 0;
}
