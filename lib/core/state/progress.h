/* How far the rules have got: counters, zones that are used up, checkpoints and launches. Zones and
 * bodies are slots here. What writes may move the block, and fails when memory runs out. */
#ifndef GS_CORE_STATE_PROGRESS_H
#define GS_CORE_STATE_PROGRESS_H

#include "core/physics/launch.h"
#include "core/state/sim.h"

/* Which of a zone's lists of actions are used up. */
typedef enum { GS_SPENT_ENTER = 1, GS_SPENT_LEAVE = 2, GS_SPENT_BOTH = 3 } gs_spent;

unsigned gs_zone_spent(const gs_sim *sim, uint32_t zone);
bool gs_zone_set_spent(gs_sim *sim, uint32_t zone, unsigned spent);

/* See gs_sim_would_fire. */
bool gs_zone_would_fire(const gs_sim *sim, uint32_t zone, uint32_t body, bool leaving);

/* The same for a body that need not be in the run. */
gs_identity gs_identity_of(const gs_sim *sim, uint32_t body);
bool gs_zone_fires_for(const gs_sim *sim, uint32_t zone, const gs_identity *who, bool leaving);

/* The need that alone keeps a zone from acting on one who enters it, or NULL. */
const gs_named_number *gs_zone_lacks(const gs_sim *sim, uint32_t zone, const gs_identity *who);

/* Whether a zone is a pickup that has been taken. */
bool gs_is_collected(const gs_sim *sim, uint32_t zone);

bool gs_counter_add_one(gs_sim *sim, uint32_t counter);

/* Made on first use. */
gs_body_progress *gs_progress_of(gs_sim *sim, uint32_t body);

/* For a body that is removed. */
void gs_progress_release(gs_sim *sim, uint32_t body);

gs_vec3 gs_checkpoint_of(const gs_sim *sim, uint32_t body);

/* Room for a new launch, in place of the body's last. */
gs_launch_state *gs_new_launch(gs_sim *sim, uint32_t body, size_t via);

/* Of a body that is GS_ON_COURSE. */
gs_launch_state *gs_current_launch(const gs_sim *sim, uint32_t body);

/* Whether any body, and whether this one, can set off a rule that other bodies feel. */
bool gs_rules_are_shared(const gs_sim *sim);
bool gs_body_shares_rules(const gs_sim *sim, uint32_t body);

#endif
