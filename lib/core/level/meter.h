/* Counts of the work that a run does, for timing reports. A run has a meter only while it is being
 * measured, on one thread; without one, each of these is a single test. */
#ifndef GS_CORE_LEVEL_METER_H
#define GS_CORE_LEVEL_METER_H

#include "base/clock.h"
#include "core/level/level.h"

typedef struct {
    uint64_t calls[GS_LAYERS];
    gs_vec3 last_point; /* that it was asked about */
} gs_item_work;

/* What the time of gravity passes divides into. */
typedef enum { GS_FINDING_PULLS, GS_FILTERING_PULLS, GS_OTHER_WORK, GS_LAP_KINDS } gs_lap_kind;

typedef struct {
    gs_item_work *items;
    size_t count; /* of those; later items are not counted */
    double mark;
    double seconds[GS_LAP_KINDS];
    uint64_t laps[GS_LAP_KINDS];
} gs_meter;

static inline void gs_meter_note(gs_meter *meter, gs_layer layer, gs_id_view items, gs_vec3 point)
{
    for (size_t i = 0; meter && i < items.count; i++) {
        if (items.ids[i] >= meter->count)
            continue;
        meter->items[items.ids[i]].calls[layer]++;
        meter->items[items.ids[i]].last_point = point;
    }
}

/* Counts the time since the last lap as `kind`. */
static inline void gs_meter_lap(gs_meter *meter, gs_lap_kind kind)
{
    if (!meter)
        return;
    const double now = gs_seconds();
    meter->seconds[kind] += now - meter->mark;
    meter->laps[kind]++;
    meter->mark = now;
}

#endif
