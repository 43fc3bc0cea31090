/* The tables of actions and rules, and what can be told from their definitions. */
#ifndef GS_CORE_SCHEMA_RULES_H
#define GS_CORE_SCHEMA_RULES_H

#include "base/field.h"

extern const gs_record gs_launch_record, gs_rules_record;

/* An event with the keys of one action among its own. The event that it stands for points to
 * `action`. */
extern const gs_record gs_written_event_record;
gs_event_def gs_event_as_written(const void *written, gs_action_def *action);

/* What an event does before its `actions`, which may be nothing. */
gs_action_def gs_event_own_action(const gs_event_def *event);

/* Whether it changes what other bodies can meet. */
bool gs_action_is_shared(const gs_action_def *action);

static inline bool gs_rules_given(const gs_rules_def *rules)
{
    return rules->on_enter.count > 0 || rules->on_leave.count > 0;
}

/* Those of `on_enter`, then those of `on_leave`, then NULL. */
static inline const gs_action_def *gs_rules_action(const gs_rules_def *rules, size_t nth)
{
    if (nth < rules->on_enter.count)
        return &rules->on_enter.items[nth];
    nth -= rules->on_enter.count;
    return nth < rules->on_leave.count ? &rules->on_leave.items[nth] : NULL;
}

/* What a zone does to the motion of a body that enters it. Of several, the last here counts. */
typedef enum { GS_STAYS, GS_THROWN, GS_CARRIED, GS_RESPAWNED } gs_entry_effect;

/* `rules` may be NULL. */
gs_entry_effect gs_entry_effect_of(const gs_rules_def *rules);

#endif
