/* The root of a run's block. A run's whole state lies in that block, without pointers; whatever
 * else a gs_sim holds can be made again from it. */
#ifndef GS_CORE_STATE_STATE_H
#define GS_CORE_STATE_STATE_H

#include "core/character/state.h"
#include "core/physics/place.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

/* Only a body that walks, takes inputs or has a `facing` has this. */
typedef struct {
    gs_character character;
    gs_sticks sticks;
    int64_t first_tick; /* from which its script's times count */
    uint32_t next_input;
    uint16_t has_sticks; /* it has had an input */
    uint16_t use;        /* pressed for the coming tick */
} gs_controls;

typedef struct {
    gs_pose pose;
    uint64_t slot;
} gs_surveyed_pose;

/* The level as agents plan in it, which is renewed every half second and at every edit. */
typedef struct {
    double time;
    uint64_t stamp;       /* gs_scene_stamp then */
    uint64_t level_stamp; /* of the edits then */
    gs_block_array poses; /* of the driven items */
    uint32_t taken;       /* whether there has been a survey */
} gs_survey_state;

/* Only a body that has had a checkpoint or a launch has this. */
typedef struct {
    gs_vec3 checkpoint;
    uint32_t has_checkpoint;
    uint32_t giver;      /* the id of that checkpoint's zone, or GS_NONE */
    gs_ref launch;       /* its latest gs_launch_state, or 0 */
    uint32_t launch_via; /* which gives the size of that */
} gs_body_progress;

/* Each is of uint32_t, and reaches only as far as it has been written to; the rest is 0. */
typedef struct {
    gs_block_array counters;
    gs_block_array spent;  /* two bits for each item's slot: see gs_spent */
    gs_block_array bodies; /* by slot: the gs_ref of its gs_body_progress */
    uint32_t unused;
} gs_progress;

typedef struct {
    gs_level_state level; /* first, where the scene looks for it */
    int64_t tick;
    gs_gravity_def gravity;

    gs_registry bodies;
    uint64_t
        bodies_stamp;    /* a hash of every change to which bodies there are, and to their parts */
    gs_ref world_bodies; /* a gs_body_row for each, side by side */
    gs_ref camera;

    gs_disturbance edits;          /* that the bodies have yet to catch up with */
    gs_block_array pending_events; /* of edits, to be reported with the next tick's */
    uint32_t next_event;           /* of the world's timeline */
    gs_survey_state survey;
    gs_progress progress;
} gs_run_state;

#pragma GCC diagnostic pop

#endif
