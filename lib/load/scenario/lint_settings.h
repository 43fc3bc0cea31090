/* The scenario's `lint` key. The members are the keys of the same names; see gravsim-lint(1). */
#ifndef GS_LOAD_SCENARIO_LINT_SETTINGS_H
#define GS_LOAD_SCENARIO_LINT_SETTINGS_H

#include "load/scenario/acceptance.h"

typedef enum {
    GS_LINT_INSIDE_SOLID,
    GS_LINT_NEVER_COUNTS,
    GS_LINT_SEAM,
    GS_LINT_OUT_PULLED,
    GS_LINT_GRAVITY_JUMP,
    GS_LINT_WEIGHTLESS,
    GS_LINT_NO_PULL,
    GS_LINT_NO_LANDING,
    GS_LINT_UNREACHABLE_PLANET,
    GS_LINT_UNREACHABLE_TELEPORTER,
    GS_LINT_UNREACHABLE_TARGET,
    GS_LINT_KINDS
} gs_lint_kind;

/* The names of the kinds, then NULL. */
extern const char *const gs_lint_kind_names[GS_LINT_KINDS + 1];

typedef struct {
    double angle, ratio;
    double radius, jump_height; /* each optional */
    int reach;                  /* 0, 1, or -1 when not given */
    GS_LIST(double) times;
    gs_acceptances accept;
} gs_lint_def;

extern const gs_record gs_lint_record;

#endif
