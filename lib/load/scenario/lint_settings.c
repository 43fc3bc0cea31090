#include "load/scenario/lint_settings.h"

enum { MOST_TIMES = 1000 };

const char *const gs_lint_kind_names[GS_LINT_KINDS + 1] = {
    [GS_LINT_INSIDE_SOLID] = "inside_solid",
    [GS_LINT_NEVER_COUNTS] = "never_counts",
    [GS_LINT_SEAM] = "seam",
    [GS_LINT_OUT_PULLED] = "out_pulled",
    [GS_LINT_GRAVITY_JUMP] = "gravity_jump",
    [GS_LINT_WEIGHTLESS] = "weightless",
    [GS_LINT_NO_PULL] = "no_pull",
    [GS_LINT_NO_LANDING] = "no_landing",
    [GS_LINT_UNREACHABLE_PLANET] = "unreachable_planet",
    [GS_LINT_UNREACHABLE_TELEPORTER] = "unreachable_teleporter",
    [GS_LINT_UNREACHABLE_TARGET] = "unreachable_target",
};

static const gs_field acceptance_fields[] = {GS_ACCEPTANCE_FIELDS(gs_lint_kind_names)};
static const gs_record acceptance_record =
    GS_RECORD("accepted finding", gs_acceptance, acceptance_fields, NULL);

static const gs_field acceptance_element = {NULL, GS_FIELD_RECORD, .record = &acceptance_record};
static const gs_field time_element = {NULL, GS_FIELD_NUMBER, GS_NOT_NEGATIVE};

#define LINT(member, type) GS_KEY(gs_lint_def, member, GS_FIELD_##type)

static const gs_field lint_fields[] = {
    {LINT(angle, NUMBER), .range = {1, 180}, .initial = {15},
     .help = "Gravity may turn at once by this many degrees."},
    {LINT(ratio, NUMBER), .range = {1.01, 1000}, .initial = {1.25},
     .help = "Gravity may grow or shrink at once, or at a seam, by this ratio."},
    {LINT(radius, NUMBER), GS_POSITIVE, .flags = GS_OPTIONAL,
     .help = "Judge for a character of this radius, in place of the scenario's own."},
    {LINT(jump_height, NUMBER), GS_NOT_NEGATIVE, .flags = GS_OPTIONAL,
     .help = "Judge for jumps of this height, in place of the characters' own."},
    {LINT(reach, SWITCH), .help = "Whether every planet, goal and pickup must be reachable."},
    {LINT(times, LIST), .element = &time_element, .most = MOST_TIMES,
     .help = "The moments at which to judge a level that changes."},
    {LINT(accept, LIST), .element = &acceptance_element, .most = GS_MOST_ACCEPTANCES,
     .help = "Findings that are known and meant."},
};
const gs_record gs_lint_record = GS_RECORD(NULL, gs_lint_def, lint_fields, NULL);
