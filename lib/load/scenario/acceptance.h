/* An entry of `lint.accept` or `explore.accept`. The members are the keys of the same names. */
#ifndef GS_LOAD_SCENARIO_ACCEPTANCE_H
#define GS_LOAD_SCENARIO_ACCEPTANCE_H

#include "base/field.h"

typedef struct {
    gs_place place;
    unsigned kind; /* a gs_lint_kind or a gs_explore_kind */
    GS_LIST(gs_name) with;
    const char *reason;
    gs_vec3 at; /* optional, and only explore's */
} gs_acceptance;

typedef GS_LIST(gs_acceptance) gs_acceptances;

enum { GS_MOST_ACCEPTANCES = 10000 };

/* The rows that both have. */
#define GS_ACCEPTANCE_FIELDS(kinds)                                                                \
    {GS_KEY(gs_acceptance, kind, GS_FIELD_CHOICE), .flags = GS_REQUIRED, .words = (kinds),         \
     .help = "The kind of finding."},                                                              \
        {GS_KEY(gs_acceptance, with, GS_FIELD_LIST), .element = &gs_name_element,                  \
         .help = "Only where all of these are involved; '*' in a name stands for any text."},      \
    {                                                                                              \
        GS_KEY(gs_acceptance, reason, GS_FIELD_TEXT), .help = "Why the level is meant to be so."   \
    }

#endif
