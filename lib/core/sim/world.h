/* Everything about a world that stays the same through a run. */
#ifndef GS_CORE_SIM_WORLD_H
#define GS_CORE_SIM_WORLD_H

#include "core/level/names.h"
#include "core/physics/body.h"

typedef struct {
    gs_event_def def;
    int64_t tick;
    uint32_t order; /* in the file */
    gs_target target;
} gs_timed_event;

struct gs_world {
    gs_world_def def;
    gs_level level;
    gs_gravity_rules rules;
    GS_ARRAY(gs_body_model) bodies;
    GS_ARRAY(gs_timed_event) timeline; /* in order of time */
    bool finished;
    bool spoilt;          /* a call failed, and may have left half of something behind */
    double build_seconds; /* spent on trees and indexes, for timing reports */

    /* See parts.h. */
    struct gs_controls *controls;
    struct gs_navigation *navigation;
    struct gs_shots *shots;
    struct gs_rig *rig;
};

/* Fails once the world is finished or spoilt. */
bool gs_world_is_open(const gs_world *world, gs_error *error);

/* Passes on the outcome of a change to an open world, which a failure spoils. */
bool gs_world_changed(gs_world *world, bool done);

#endif
