/* Copying, saving, restoring and hashing: each is one operation on the block. */
#include "core/sim/snapshot.h"

#include "base/digest.h"
#include "base/random.h"
#include "core/camera/camera.h"
#include "core/schema/records.h"
#include "core/script/autopilot.h"
#include "core/sim/body_pool.h"
#include "core/state/log.h"

#include <string.h>

static void follow_gravity(gs_sim *sim)
{
    const gs_gravity_def *def = &gs_state(sim)->gravity;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): its padding is zero
    if (memcmp(&sim->gravity, def, sizeof *def) == 0)
        return;
    memcpy(&sim->gravity, def, sizeof *def);
    sim->rules = gs_gravity_rules_of(def, sim->world->def.rate);
}

/* Packing and unpacking leaves the padding behind. */
bool gs_store_gravity(gs_sim *sim, const gs_gravity_def *def)
{
    sim->packed.count = 0;
    if (!gs_record_pack(&gs_gravity_record, def, &sim->packed))
        return false;
    gs_record_unpack(&gs_gravity_record, sim->packed.items, NULL, &gs_state(sim)->gravity);
    follow_gravity(sim);
    return true;
}

bool gs_resume_scene(gs_sim *sim)
{
    const int64_t tick = gs_sim_tick(sim);
    const double before = (double)(tick - (tick > 0)) / sim->world->def.rate;
    sim->posed = false;
    return gs_scene_sync(&sim->scene) && gs_scene_resume(&sim->scene, before, gs_sim_time(sim));
}

bool gs_adopt_block(gs_sim *sim)
{
    follow_gravity(sim);
    return gs_resume_scene(sim) && gs_body_pool_sync(sim) && gs_sim_fit(sim);
}

/* Memory for the block and the events is reserved first, so that a failure there changes nothing.
 */
static bool replace(gs_sim *sim, const void *block, size_t size, const void *events, size_t count,
                    bool lazy, gs_error *error)
{
    if (!gs_block_fit(&sim->block, size) || !GS_RESERVE(sim->events, count))
        return gs_fail_memory(error);
    memcpy(sim->block.bytes, block, size);
    if (count > 0)
        memcpy(sim->events.items, events, count * sizeof(gs_event));
    sim->roster.valid &= !sim->scope.partial;
    sim->scope = (gs_scope){.bodies = {sim->scope.bodies.items, 0, sim->scope.bodies.capacity}};
    sim->failed = false;
    sim->events.count = 0;
    if (!gs_sim_changed(sim, gs_scene_set_lazy(&sim->scene, lazy) && gs_adopt_block(sim), error))
        return false;
    sim->events.count = count;
    gs_log_name_events(sim);
    return true;
}

static bool copy_scope(gs_sim *to, const gs_scope *from)
{
    const gs_ids own = to->scope.bodies;
    to->scope = *from;
    to->scope.bodies = own;
    to->roster.valid &= !from->partial;
    return !from->partial ||
           gs_ids_assign(&to->scope.bodies, from->bodies.items, from->bodies.count);
}

bool gs_sim_copy(gs_sim *to, const gs_sim *from, gs_error *error)
{
    if (to->world != from->world || to == from)
        return gs_fail(error, GS_NOWHERE, "only another run of the same world can be copied");
    if (from->failed) {
        to->failed = true;
        return true;
    }
    return replace(to, from->block.bytes, gs_block_size(&from->block), from->events.items,
                   from->events.count, from->scene.lazy && to->threads == 1, error) &&
           gs_sim_changed(to, copy_scope(to, &from->scope), error) &&
           (!from->posed || gs_sim_pose_level(to, from->scene.time, error));
}

static bool is_whole(const gs_sim *sim)
{
    return !sim->failed && !sim->scope.partial && !sim->scope.frozen;
}

uint64_t gs_sim_hash(const gs_sim *sim)
{
    return is_whole(sim) ? gs_digest(sim->block.bytes, gs_block_size(&sim->block)) : 0;
}

/* A snapshot is this, the block, and the last tick's events. */
typedef struct {
    char magic[8];
    uint64_t checksum; /* of all that follows it */
    uint64_t release, world;
    uint64_t block_size, event_count;
    uint64_t unused[2]; /* the block starts on a cache line if the buffer does */
} header;

static const char magic[8] = {'g', 'r', 'a', 'v', 's', 'i', 'm', 0};

/* The sizes tell apart most builds from between releases too. */
static uint64_t release(void)
{
    const uint64_t sizes[] = {sizeof(gs_run_state), sizeof(gs_body_row), sizeof(gs_controls),
                              sizeof(gs_autopilot), sizeof(gs_camera),   sizeof(gs_event)};
    return gs_hash_text(gs_digest(sizes, sizeof sizes), GS_VERSION);
}

static uint64_t checksum_of(const char *snapshot, size_t size)
{
    const size_t start = offsetof(header, release);
    return gs_digest(snapshot + start, size - start);
}

size_t gs_sim_save(const gs_sim *sim, void *buffer, size_t capacity)
{
    if (!is_whole(sim))
        return 0;
    const size_t block_size = gs_block_size(&sim->block);
    const size_t size = sizeof(header) + block_size + sim->events.count * sizeof(gs_event);
    if (!buffer || capacity < size)
        return size;
    char *bytes = buffer;
    header head = {{0}, 0, release(), sim->world->level.fingerprint, block_size, sim->events.count};
    memcpy(head.magic, magic, sizeof magic);
    memcpy(bytes, &head, sizeof head);
    memcpy(bytes + sizeof head, sim->block.bytes, block_size);
    for (size_t i = 0; i < sim->events.count; i++) {
        gs_event event = sim->events.items[i];
        event.with = NULL;
        memcpy(bytes + sizeof head + block_size + i * sizeof event, &event, sizeof event);
    }
    head.checksum = checksum_of(bytes, size);
    memcpy(bytes, &head, sizeof head);
    return size;
}

/* NULL if it can be restored. */
static const char *fault_of(const gs_sim *sim, const char *bytes, size_t size, header *head)
{
    if (!bytes || size < sizeof *head || memcmp(bytes, magic, sizeof magic) != 0)
        return "this is no snapshot of a run, or it is cut short";
    memcpy(head, bytes, sizeof *head);
    if (head->checksum != checksum_of(bytes, size))
        return "the snapshot is cut short or altered";
    if (head->release != release())
        return "the snapshot is from another release of gravsim than " GS_VERSION;
    if (head->world != sim->world->level.fingerprint)
        return "the snapshot is of another world";
    if (head->block_size > size || head->event_count > size ||
        sizeof *head + head->block_size + head->event_count * sizeof(gs_event) != size)
        return "the snapshot is not as long as it says";
    return NULL;
}

bool gs_sim_restore(gs_sim *sim, const void *buffer, size_t size, gs_error *error)
{
    header head;
    const char *fault = fault_of(sim, buffer, size, &head);
    if (fault)
        return gs_fail(error, GS_NOWHERE, "%s", fault);
    const char *block = (const char *)buffer + sizeof head;
    return replace(sim, block, head.block_size, block + head.block_size, head.event_count, false,
                   error);
}
