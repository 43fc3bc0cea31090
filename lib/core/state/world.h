/* Everything about a world that stays the same through a run. */
#ifndef GS_CORE_STATE_WORLD_H
#define GS_CORE_STATE_WORLD_H

#include "core/level/names.h"
#include "core/state/source.h"

typedef struct {
    gs_event_def def;
    int64_t tick;
    uint32_t order;   /* in the file */
    gs_target target; /* its `body` or its `attractor`; the role is GS_ROLES for neither */
} gs_timed_event;

typedef struct {
    gs_shot_def def; /* with a name, even if it was given none */
    int64_t tick;    /* 0 for a shot without a time */
    uint32_t order;  /* in the file */
    uint32_t body;
} gs_shot;

struct gs_world {
    gs_world_def def;
    gs_level level;
    GS_ARRAY(gs_body_source) bodies;   /* that every run starts with */
    GS_ARRAY(gs_timed_event) timeline; /* in order of time */
    GS_LIST(gs_shot) shots;            /* in order of their ticks, then of the file */
    struct gs_rig *rig;                /* or NULL */
    uint32_t first_walker;             /* of those bodies, or GS_NONE */
    gs_any_list model_conventions;     /* its scenario's `models`, for the loader alone */
    bool has_agents, has_spin;
    bool finished;
    bool failed;          /* a call failed, and may have left half of something behind */
    double build_seconds; /* spent on trees and indexes, for timing reports */
};

/* Fails once the world is finished, or a call for it has failed. */
bool gs_world_is_open(const gs_world *world, gs_error *error);

/* Passes on the outcome of a change to an open world, and remembers a failure. */
bool gs_world_changed(gs_world *world, bool done);

#endif
