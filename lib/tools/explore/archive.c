#include "tools/explore/archive.h"

#include "tools/explore/standing.h"

#include <stdlib.h>

/* The side of a cell, in the shortest strides. */
#define CELL 6.0

enum { MOST_CANDIDATES = 4 };

static gs_vec3 in_cells(const gs_archive *archive, gs_vec3 point)
{
    const gs_vec3 scaled = gs_scale(point, 1 / (CELL * archive->venue->stride));
    return (gs_vec3){floor(scaled.x + 0.5), floor(scaled.y + 0.5), floor(scaled.z + 0.5)};
}

static uint64_t key_of(uint32_t situation, uint32_t frame, gs_vec3 cell)
{
    return gs_hash_cell(gs_hash(situation, frame), cell);
}

typedef struct {
    double distance;
    uint32_t station;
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

/* A station that has yet to be surveyed may have less room than the walk to it had, so it stands
 * for no more than `stride`. */
static uint32_t look_up(const gs_archive *archive, gs_sim *sim, uint32_t situation, gs_site site,
                        double share, double stride)
{
    candidate nearest[MOST_CANDIDATES];
    size_t count = 0;
    const uint64_t key = key_of(situation, site.frame, in_cells(archive, site.local));
    for (uint32_t at = gs_map_get(&archive->cells, key); at != GS_NONE;) {
        const gs_station_entry *entry = &archive->entries.items[at];
        const double distance = gs_distance(entry->local, site.local);
        const gs_station *station = &archive->stations.items[entry->station];
        if ((count < MOST_CANDIDATES || distance < nearest[count - 1].distance) &&
            distance < share * station->stride && (station->surveyed || distance < share * stride))
            offer(nearest, &count, (candidate){distance, entry->station});
        at = entry->earlier;
    }
    for (size_t i = 0; i < count; i++) {
        const gs_site other = archive->stations.items[nearest[i].station].site;
        if (gs_ground_joins(archive->venue, sim, gs_site_now(sim, site), gs_site_now(sim, other)))
            return nearest[i].station;
    }
    return GS_NONE;
}

uint32_t gs_archive_match(const gs_archive *archive, gs_sim *sim, uint32_t situation, gs_site site,
                          double stride)
{
    return look_up(archive, sim, situation, site, GS_SAME_PLACE, stride);
}

uint32_t gs_archive_find(const gs_archive *archive, gs_sim *sim, uint32_t situation, gs_site site)
{
    return look_up(archive, sim, situation, site, 1, archive->venue->stride);
}

static gs_box cells_of(const gs_archive *archive, const gs_station *station)
{
    const gs_box box = gs_box_around(station->site.local, gs_splat(station->stride));
    return (gs_box){in_cells(archive, box.min), in_cells(archive, box.max)};
}

/* Into the cells that it reaches, apart from those that it is in already. */
static bool enter(gs_archive *archive, uint32_t id, gs_box entered)
{
    const gs_station *station = &archive->stations.items[id];
    const gs_box cells = cells_of(archive, station);
    const gs_vec3 span = gs_sub(cells.max, cells.min);
    const int wide = (int)span.x + 1;
    const int high = (int)span.y + 1;
    for (int i = 0; i < wide * high * ((int)span.z + 1); i++) {
        const int layer = i / wide / high;
        const gs_vec3 cell = gs_add(cells.min, (gs_vec3){i % wide, i / wide % high, layer});
        if (gs_box_holds(entered, (gs_box){cell, cell}))
            continue;
        const uint64_t key = key_of(station->situation, station->site.frame, cell);
        const gs_station_entry entry = {station->site.local, id, gs_map_get(&archive->cells, key)};
        if (!gs_map_put(&archive->cells, key, (uint32_t)archive->entries.count) ||
            !GS_PUSH(archive->entries, entry))
            return false;
    }
    return true;
}

bool gs_archive_add(gs_archive *archive, const gs_station *station)
{
    const uint32_t id = (uint32_t)archive->stations.count;
    if (!GS_PUSH(archive->stations, *station))
        return false;
    archive->stations.items[id].last_link = GS_NONE;
    return station->ground == GS_NONE || enter(archive, id, gs_box_empty());
}

bool gs_archive_set_stride(gs_archive *archive, uint32_t station, double stride)
{
    const gs_box entered = cells_of(archive, &archive->stations.items[station]);
    archive->stations.items[station].stride = stride;
    archive->stations.items[station].surveyed = true;
    return enter(archive, station, entered);
}

bool gs_archive_mark_safe(gs_archive *archive, uint32_t station)
{
    gs_station *stations = archive->stations.items;
    if (stations[station].safe)
        return true;
    if (!GS_RESERVE(archive->work, archive->stations.count))
        return false;
    uint32_t *waiting = archive->work.items;
    waiting[0] = station;
    stations[station].safe = true;
    for (size_t count = 1; count > 0;)
        for (uint32_t at = stations[waiting[--count]].last_link; at != GS_NONE;) {
            const gs_station_link *link = &archive->links.items[at];
            if (!stations[link->from].safe)
                waiting[count++] = link->from;
            stations[link->from].safe = true;
            at = link->earlier;
        }
    return true;
}

bool gs_archive_link(gs_archive *archive, uint32_t from, uint32_t to)
{
    gs_station *end = &archive->stations.items[to];
    if (from == to ||
        (end->last_link != GS_NONE && archive->links.items[end->last_link].from == from))
        return true;
    if (!GS_PUSH(archive->links, (gs_station_link){from, end->last_link}))
        return false;
    end->last_link = (uint32_t)archive->links.count - 1;
    return !end->safe || gs_archive_mark_safe(archive, from);
}

void gs_archive_free(gs_archive *archive)
{
    free(archive->stations.items);
    free(archive->links.items);
    free(archive->entries.items);
    free(archive->work.items);
    gs_map_free(&archive->cells);
    gs_arena_free(&archive->states);
}
