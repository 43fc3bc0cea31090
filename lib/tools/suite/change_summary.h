/* A run's differences from its goldens, in a few sentences: what changed for the player, then the
 * body that moved most. */
#ifndef GS_TOOLS_SUITE_CHANGE_SUMMARY_H
#define GS_TOOLS_SUITE_CHANGE_SUMMARY_H

#include "load/scenario/scenario.h"
#include "tools/diff/diff.h"
#include "tools/trace/trace.h"

enum { GS_MOST_EVENTS_LISTED = 3, GS_MOST_SENTENCES = 16 };

/* Where an event is gone or new. */
typedef struct {
    const char *body;
    const char *words; /* "no longer lands on moon" */
    gs_vec3 position;
} gs_change_mark;

/* Start one at {0}. */
typedef struct {
    const char *sentences[GS_MOST_SENTENCES]; /* the first is the headline */
    size_t count;
    gs_change_mark marks[GS_MOST_EVENTS_LISTED];
    size_t mark_count;
    const char *body; /* that moved most, or NULL */
    gs_diff path;     /* of that body's positions alone */
    gs_arena arena;
} gs_change_summary;

/* `sim` is the run. `diffs` are by trace, and NULL for those that agree with their goldens. */
bool gs_summarise_changes(gs_change_summary *summary, const gs_scenario *scenario,
                          const gs_sim *sim, const gs_diff *const *diffs, gs_error *error);
void gs_change_summary_free(gs_change_summary *summary);

#endif
