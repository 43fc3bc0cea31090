/* Which events of a golden are gone from a run, which are new, and which have moved. */
#ifndef GS_TOOLS_SUITE_EVENT_CHANGES_H
#define GS_TOOLS_SUITE_EVENT_CHANGES_H

#include "tools/diff/diff.h"

typedef enum {
    GS_CHANGE_GONE,
    GS_CHANGE_NEW,
    GS_CHANGE_TIME,
    GS_CHANGE_PLACE, /* at the same time */
    GS_CHANGE_KINDS
} gs_change_kind;

/* All changes of one kind, to one event between two parties. It describes the first that is gone
 * or new, and the one that moved most. */
typedef struct {
    const char *body, *event, *with;
    gs_change_kind kind;
    size_t count;
    double time; /* in the run; of one that is gone, in the golden */
    gs_vec3 position;
    double shift; /* seconds later, or metres away */
} gs_event_change;

/* Start one at {0}. */
typedef struct {
    GS_ARRAY(gs_event_change) changes;
    gs_arena arena;
} gs_event_changes;

/* Reads the files of a diff of events again, and keeps to its tolerances. Free the result either
 * way. */
bool gs_find_event_changes(const gs_diff *diff, gs_event_changes *found, gs_error *error);
void gs_event_changes_free(gs_event_changes *found);

#endif
