/* What a search of a level finds. */
#ifndef GS_TOOLS_LINT_FINDING_H
#define GS_TOOLS_LINT_FINDING_H

#include "load/scenario/lint_settings.h"
#include "tools/accept/accept.h"

/* One fault, however many places show it. */
typedef struct {
    gs_lint_kind kind;
    gs_place place;   /* the line to look at */
    gs_vec3 position; /* where it is worst */
    double time;
    const char *message, *remedy;
    GS_LIST(uint32_t) items;       /* the attractors, obstacles and zones involved, sorted */
    const char *body, *teleporter; /* that it is about, or NULL */
    GS_LIST(gs_vec3) spots;        /* the other places that show it */
    const char *offer;             /* an entry of `accept` that picks it out */
    const gs_acceptance *accepted; /* or NULL */
} gs_finding;

/* Start one at {0}. */
typedef struct {
    GS_ARRAY(gs_finding) findings; /* the open ones first */
    size_t open;                   /* how many are not accepted */
    gs_stale_acceptances unused;   /* entries of `accept` that match nothing */
    bool reach_unknown;            /* the level is too large to explore in passing */
    gs_arena arena;
} gs_lint_report;

#endif
