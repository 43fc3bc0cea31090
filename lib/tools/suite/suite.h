/* Finding the scenarios of a test suite. */
#ifndef GS_TOOLS_SUITE_SUITE_H
#define GS_TOOLS_SUITE_SUITE_H

#include "tools/diff/diff.h"

typedef struct {
    const char *path;    /* as the user would write it */
    const char *real;    /* absolute, without links */
    const char *goldens; /* the folder NAME.golden */
    const char *skipped; /* why it is not run, or NULL */
    bool named;          /* on the command line, not found in a folder */
    bool orphan;         /* goldens whose scenario is gone; `path` is their folder */
} gs_suite_entry;

/* Start one at {0}. */
typedef struct {
    GS_ARRAY(gs_suite_entry) entries; /* sorted by path, none twice */
    gs_arena arena;
} gs_suite;

/* Each path is a scenario, or a folder to search. */
bool gs_suite_find(gs_suite *suite, gs_words paths, gs_error *error);
void gs_suite_free(gs_suite *suite);

#endif
