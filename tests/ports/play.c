/* A tick's line has the hash of the run's state, and one of all else that traces are made from. */
#include "ports/tape.h"

#include "base/random.h"

#include <inttypes.h>
#include <string.h>

FILE *open_beside(const char *stem, const char *extension, const char *mode)
{
    char path[4096];
    snprintf(path, sizeof path, "%s.%s", stem, extension);
    FILE *file = fopen(path, mode);
    need(file != NULL, NULL);
    return file;
}

static void note(uint64_t *digest, double number)
{
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    *digest = gs_hash(*digest, bits);
}

static void note_vector(uint64_t *digest, gs_vec3 vector)
{
    note(digest, vector.x);
    note(digest, vector.y);
    note(digest, vector.z);
}

static void note_body(uint64_t *digest, gs_sim *sim, uint32_t id)
{
    const gs_body_state body = gs_sim_body(sim, id);
    note_vector(digest, body.position);
    note_vector(digest, body.velocity);
    note_vector(digest, body.gravity);
    note_vector(digest, gs_sim_facing(sim, id));
    gs_error error;
    gs_path path;
    int64_t planned = 0;
    need(gs_sim_agent_path(sim, id, &path, &planned, &error), &error);
    for (size_t i = 0; i < path.points.count; i++)
        note_vector(digest, path.points.items[i].position);
}

static void note_events(uint64_t *digest, const gs_sim *sim)
{
    size_t count = 0;
    const gs_event *events = gs_sim_events(sim, &count);
    for (const gs_event *event = events; event < events + count; event++) {
        *digest = gs_hash_text(gs_hash(*digest, event->kind), event->with);
        note(digest, event->time);
        note(digest, event->impulse);
        note_vector(digest, event->position);
    }
}

static bool note_point(void *digest, const gs_shot_point *point)
{
    note(digest, point->time);
    note_vector(digest, point->position);
    return true;
}

static void note_shots(uint64_t *digest, gs_sim *sim)
{
    const gs_world *world = gs_sim_world(sim);
    const int64_t tick = gs_sim_tick(sim);
    const gs_shot_def *shot = NULL;
    gs_error error;
    for (size_t i = 0;
         (shot = gs_world_shot(world, tick, i)) && gs_world_tick_at(world, shot->time) == tick; i++)
        need(gs_predict(sim, shot, (gs_shot_sink){note_point, digest}, &error), &error);
}

static void write_line(gs_sim *sim, FILE *transcript)
{
    uint64_t digest = 0;
    for (uint32_t body = 0; body < gs_world_count(gs_sim_world(sim), GS_BODY); body++)
        note_body(&digest, sim, body);
    note_events(&digest, sim);
    note_shots(&digest, sim);
    const gs_viewpoint view = gs_sim_viewpoint(sim);
    note_vector(&digest, view.position);
    note_vector(&digest, view.forward);
    note_vector(&digest, view.up);
    fprintf(transcript, "%" PRId64 " %016" PRIx64 " %016" PRIx64 "\n", gs_sim_tick(sim),
            gs_sim_hash(sim), digest);
}

void play(gs_sim *sim, int64_t last, FILE *transcript)
{
    gs_error error;
    write_line(sim, transcript);
    while (gs_sim_tick(sim) < last) {
        need(gs_sim_step(sim, &error), &error);
        write_line(sim, transcript);
    }
}
