/* What the names in rules stand for. They are looked up as a rule acts, so one whose thing has been
 * removed is passed over, and finds a new thing of that name. */
#ifndef GS_CORE_RULES_RULE_NAMES_H
#define GS_CORE_RULES_RULE_NAMES_H

#include "core/state/sim.h"

/* By slot. The index is GS_NONE if there is none, or if `name` is NULL. */
gs_target gs_find_switchable(const gs_scene *scene, const char *name);
uint32_t gs_find_waiting(const gs_scene *scene, const char *name);

/* The same, but only while that item's motion has not been started. */
uint32_t gs_find_unstarted(const gs_scene *scene, const char *name);

/* These fail at the place of a name that stands for nothing that suits it. */
bool gs_check_world_action(const gs_world *world, const gs_action_def *action, gs_error *error);
bool gs_check_world_rules(const gs_world *world, gs_error *error);

/* For a checked zone that is about to be added. */
bool gs_check_added_rules(const gs_sim *sim, const gs_zone_def *zone, gs_error *error);

#endif
