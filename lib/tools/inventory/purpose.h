/* What a zone with rules is to a player. */
#ifndef GS_TOOLS_INVENTORY_PURPOSE_H
#define GS_TOOLS_INVENTORY_PURPOSE_H

#include "gravsim.h"

/* A zone that does several things is the first of these that it is. */
typedef enum {
    GS_HAZARD,
    GS_LAUNCHER,
    GS_PORTAL,
    GS_PICKUP,
    GS_CHECKPOINT,
    GS_LOCK,
    GS_SWITCH,
    GS_NO_PURPOSE
} gs_purpose;

/* In both, `rules` may be NULL. The second gives the actions on entering and then on leaving, then
 * NULL. */
gs_purpose gs_rules_purpose(const gs_rules_def *rules);
const gs_action_def *gs_rules_action(const gs_rules_def *rules, size_t nth);

#endif
