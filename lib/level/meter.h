/* Counts of the work that a run does, for timing reports. A run has a meter only while it is being
 * measured, on one thread; without one, each of these is a single test. */
#ifndef GS_LEVEL_METER_H
#define GS_LEVEL_METER_H

#include "base/clock.h"
#include "level/level.h"

typedef struct {
    uint64_t calls[GS_LAYERS];
    gs_vec3 last_point; /* that it was asked about */
} gs_item_work;

typedef struct {
    gs_item_work *items;

    /* How the time of gravity passes divides. */
    double mark, finding_seconds, filtering_seconds;
    uint64_t passes;
} gs_meter;

static inline void gs_meter_note(gs_meter *meter, gs_layer layer, gs_id_view items, gs_vec3 point)
{
    for (size_t i = 0; meter && i < items.count; i++) {
        meter->items[items.ids[i]].calls[layer]++;
        meter->items[items.ids[i]].last_point = point;
    }
}

static inline double gs_meter_lap(gs_meter *meter)
{
    const double before = meter->mark;
    meter->mark = gs_seconds();
    return meter->mark - before;
}

static inline void gs_meter_begin_pass(gs_meter *meter)
{
    if (meter)
        meter->mark = gs_seconds();
}

static inline void gs_meter_end_pass(gs_meter *meter)
{
    if (meter) {
        meter->filtering_seconds += gs_meter_lap(meter);
        meter->passes++;
    }
}

static inline void gs_meter_pulls_found(gs_meter *meter)
{
    if (meter)
        meter->finding_seconds += gs_meter_lap(meter);
}

#endif
