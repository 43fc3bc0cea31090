/* What a search does with a trial: going back to an earlier moment, and steering without a stick.
 */
#include "core/sim/controls.h"
#include "core/sim/snapshot.h"

#include <string.h>

/* A saved trial is its block, with only those rows of the world's bodies that are in scope. */
typedef struct {
    size_t start, end; /* of the rows in the block; both 0 when all are kept */
    size_t kept;
} rows_span;

static rows_span rows_of(const gs_sim *trial)
{
    if (!trial->scope.partial)
        return (rows_span){0, 0, 0};
    const size_t count = trial->world->bodies.count;
    const gs_ids *chosen = &trial->scope.bodies;
    rows_span rows = {.start = (size_t)gs_state(trial)->world_bodies * GS_BLOCK_UNIT};
    rows.end = rows.start + count * sizeof(gs_body_row);
    while (rows.kept < chosen->count && chosen->items[rows.kept] < count)
        rows.kept++;
    return rows;
}

size_t gs_trial_save(const gs_sim *trial, void *buffer, size_t capacity)
{
    const rows_span rows = rows_of(trial);
    const size_t rest = gs_block_size(&trial->block) - rows.end;
    const size_t size = rows.start + rows.kept * sizeof(gs_body_row) + rest;
    if (!buffer || capacity < size)
        return size;
    char *to = buffer;
    memcpy(to, trial->block.bytes, rows.start);
    to += rows.start;
    for (size_t i = 0; i < rows.kept; i++, to += sizeof(gs_body_row))
        memcpy(to, gs_sim_row(trial, trial->scope.bodies.items[i]), sizeof(gs_body_row));
    memcpy(to, trial->block.bytes + rows.end, rest);
    return size;
}

bool gs_trial_restore(gs_sim *trial, const void *buffer, size_t size, gs_error *error)
{
    const rows_span rows = rows_of(trial);
    const size_t rest = size - rows.start - rows.kept * sizeof(gs_body_row);
    if (!gs_block_fit(&trial->block, rows.end + rest))
        return gs_fail_memory(error);
    const char *from = buffer;
    memcpy(trial->block.bytes, from, rows.start);
    from += rows.start;
    for (size_t i = 0; i < rows.kept; i++, from += sizeof(gs_body_row))
        memcpy(gs_sim_row(trial, trial->scope.bodies.items[i]), from, sizeof(gs_body_row));
    memcpy(trial->block.bytes + rows.end, from, rest);
    trial->failed = false;
    trial->events.count = 0;
    const double posed_at = trial->scene.time;
    return gs_sim_changed(trial, gs_adopt_block(trial), error) &&
           (!trial->scope.frozen || gs_sim_pose_level(trial, posed_at, error));
}

/* GS_NONE unless the body is one that a player steers. */
static uint32_t player_slot(const gs_sim *sim, uint32_t body)
{
    const uint32_t slot = gs_body_slot(sim, body);
    if (slot == GS_NONE)
        return GS_NONE;
    const gs_body_model *model = &gs_sim_row(sim, slot)->model;
    return model->walks && !model->seeks ? slot : GS_NONE;
}

void gs_trial_steer(gs_sim *trial, uint32_t body, gs_vec3 way)
{
    const uint32_t slot = player_slot(trial, body);
    if (slot == GS_NONE || !isfinite(gs_length_squared(way)))
        return;
    gs_controls *controls = gs_sim_controls(trial, &gs_sim_row(trial, slot)->model);
    controls->has_sticks = false;
    controls->character.strafes = true;
    controls->character.wish = way;
}

gs_vec2 gs_sim_stick_for(const gs_sim *sim, uint32_t body, gs_vec3 way)
{
    const uint32_t slot = player_slot(sim, body);
    if (slot == GS_NONE)
        return (gs_vec2){GS_UNSET, GS_UNSET};
    const gs_controls *controls = gs_sim_controls(sim, &gs_sim_row(sim, slot)->model);
    const gs_stance frame = gs_stick_frame(sim, slot, controls->sticks);
    return (gs_vec2){gs_dot(way, gs_stance_right(frame)), gs_dot(way, frame.forward)};
}
