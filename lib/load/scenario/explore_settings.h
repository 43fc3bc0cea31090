/* The scenario's `explore` key. The members are the keys of the same names; see
 * gravsim-explore(1). */
#ifndef GS_LOAD_SCENARIO_EXPLORE_SETTINGS_H
#define GS_LOAD_SCENARIO_EXPLORE_SETTINGS_H

#include "load/scenario/acceptance.h"

typedef enum {
    GS_EXPLORE_UNREACHED,
    GS_EXPLORE_SOFT_LOCK,
    GS_EXPLORE_ESCAPE,
    GS_EXPLORE_CRUSH,
    GS_EXPLORE_SKIP,
    GS_EXPLORE_KINDS
} gs_explore_kind;

/* The names of the kinds, then NULL. */
extern const char *const gs_explore_kind_names[GS_EXPLORE_KINDS + 1];

typedef struct {
    gs_name body;
    GS_LIST(gs_name) must_pass;
    double budget;
    gs_acceptances accept;
} gs_explore_def;

extern const gs_record gs_explore_record;

#endif
