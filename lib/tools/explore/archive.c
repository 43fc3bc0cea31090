#include "tools/explore/archive.h"

#include "tools/explore/standing.h"

#include <stdlib.h>

/* The side of a voxel, in the shortest strides. */
#define VOXEL 6.0

enum { MOST_CANDIDATES = 4 };

static gs_vec3 in_voxels(const gs_archive *archive, gs_vec3 point)
{
    const gs_vec3 scaled = gs_scale(point, 1 / (VOXEL * archive->env->stride));
    return (gs_vec3){floor(scaled.x + 0.5), floor(scaled.y + 0.5), floor(scaled.z + 0.5)};
}

static uint64_t key_of(uint32_t rule_state, uint32_t frame, gs_vec3 voxel)
{
    return gs_hash_voxel(gs_hash(rule_state, frame), voxel);
}

typedef struct {
    double distance;
    uint32_t cell;
} candidate;

/* Keeps the nearest few, in order. */
static void offer(candidate *nearest, size_t *count, candidate offered)
{
    size_t at = *count;
    for (; at > 0 && offered.distance < nearest[at - 1].distance; at--)
        if (at < MOST_CANDIDATES)
            nearest[at] = nearest[at - 1];
    if (at < MOST_CANDIDATES)
        nearest[at] = offered;
    *count += *count < MOST_CANDIDATES;
}

/* A cell that has yet to be expanded may have less room than the walk to it had, so it stands
 * for no more than `stride`. */
static uint32_t look_up(const gs_archive *archive, gs_sim *sim, uint32_t rule_state, gs_site site,
                        double share, double stride)
{
    candidate nearest[MOST_CANDIDATES];
    size_t count = 0;
    const uint64_t key = key_of(rule_state, site.frame, in_voxels(archive, site.local));
    for (uint32_t at = gs_map_get(&archive->voxels, key); at != GS_NONE;) {
        const gs_voxel_entry *entry = &archive->entries.items[at];
        const double distance = gs_distance(entry->local, site.local);
        const gs_archive_cell *cell = &archive->cells.items[entry->cell];
        if ((count < MOST_CANDIDATES || distance < nearest[count - 1].distance) &&
            distance < share * cell->stride && (cell->expanded || distance < share * stride))
            offer(nearest, &count, (candidate){distance, entry->cell});
        at = entry->earlier;
    }
    for (size_t i = 0; i < count; i++) {
        const gs_site other = archive->cells.items[nearest[i].cell].site;
        if (gs_ground_joins(archive->env, sim, gs_site_now(sim, site), gs_site_now(sim, other)))
            return nearest[i].cell;
    }
    return GS_NONE;
}

uint32_t gs_archive_match(const gs_archive *archive, gs_sim *sim, uint32_t rule_state, gs_site site,
                          double stride)
{
    return look_up(archive, sim, rule_state, site, GS_SAME_PLACE, stride);
}

uint32_t gs_archive_find(const gs_archive *archive, gs_sim *sim, uint32_t rule_state, gs_site site)
{
    return look_up(archive, sim, rule_state, site, 1, archive->env->stride);
}

static gs_box voxels_of(const gs_archive *archive, const gs_archive_cell *cell)
{
    const gs_box box = gs_box_around(cell->site.local, gs_splat(cell->stride));
    return (gs_box){in_voxels(archive, box.min), in_voxels(archive, box.max)};
}

/* Into the voxels that it reaches, apart from those that it is in already. */
static bool enter(gs_archive *archive, uint32_t id, gs_box entered)
{
    const gs_archive_cell *cell = &archive->cells.items[id];
    const gs_box voxels = voxels_of(archive, cell);
    const gs_vec3 span = gs_sub(voxels.max, voxels.min);
    const int wide = (int)span.x + 1;
    const int high = (int)span.y + 1;
    for (int i = 0; i < wide * high * ((int)span.z + 1); i++) {
        const int layer = i / wide / high;
        const gs_vec3 voxel = gs_add(voxels.min, (gs_vec3){i % wide, i / wide % high, layer});
        if (gs_box_holds(entered, (gs_box){voxel, voxel}))
            continue;
        const uint64_t key = key_of(cell->rule_state, cell->site.frame, voxel);
        const gs_voxel_entry entry = {cell->site.local, id, gs_map_get(&archive->voxels, key)};
        if (!gs_map_put(&archive->voxels, key, (uint32_t)archive->entries.count) ||
            !GS_PUSH(archive->entries, entry))
            return false;
    }
    return true;
}

bool gs_archive_add(gs_archive *archive, const gs_archive_cell *cell)
{
    const uint32_t id = (uint32_t)archive->cells.count;
    if (!GS_PUSH(archive->cells, *cell))
        return false;
    archive->cells.items[id].last_link = GS_NONE;
    return cell->ground == GS_NONE || enter(archive, id, gs_box_empty());
}

bool gs_archive_set_stride(gs_archive *archive, uint32_t cell, double stride)
{
    const gs_box entered = voxels_of(archive, &archive->cells.items[cell]);
    archive->cells.items[cell].stride = stride;
    archive->cells.items[cell].expanded = true;
    return enter(archive, cell, entered);
}

bool gs_archive_mark_safe(gs_archive *archive, uint32_t cell)
{
    gs_archive_cell *cells = archive->cells.items;
    if (cells[cell].safe)
        return true;
    if (!GS_RESERVE(archive->work, archive->cells.count))
        return false;
    uint32_t *waiting = archive->work.items;
    waiting[0] = cell;
    cells[cell].safe = true;
    for (size_t count = 1; count > 0;)
        for (uint32_t at = cells[waiting[--count]].last_link; at != GS_NONE;) {
            const gs_cell_link *link = &archive->links.items[at];
            if (!cells[link->from].safe)
                waiting[count++] = link->from;
            cells[link->from].safe = true;
            at = link->earlier;
        }
    return true;
}

bool gs_archive_link(gs_archive *archive, uint32_t from, uint32_t to)
{
    gs_archive_cell *end = &archive->cells.items[to];
    if (from == to ||
        (end->last_link != GS_NONE && archive->links.items[end->last_link].from == from))
        return true;
    if (!GS_PUSH(archive->links, (gs_cell_link){from, end->last_link}))
        return false;
    end->last_link = (uint32_t)archive->links.count - 1;
    return !end->safe || gs_archive_mark_safe(archive, from);
}

void gs_archive_free(gs_archive *archive)
{
    free(archive->cells.items);
    free(archive->links.items);
    free(archive->entries.items);
    free(archive->work.items);
    gs_map_free(&archive->voxels);
    gs_arena_free(&archive->states);
}
