#include "load/scenario/explore_settings.h"

enum { MOST_ZONES = 100 };

const char *const gs_explore_kind_names[GS_EXPLORE_KINDS + 1] = {
    [GS_EXPLORE_UNREACHED] = "unreached", [GS_EXPLORE_SOFT_LOCK] = "soft_lock",
    [GS_EXPLORE_ESCAPE] = "escape",       [GS_EXPLORE_CRUSH] = "crush",
    [GS_EXPLORE_SKIP] = "skip",
};

static bool check_acceptance(const void *untyped, gs_error *error)
{
    const gs_acceptance *entry = untyped;
    return !gs_given(entry->at.x) ||
           (entry->kind != GS_EXPLORE_UNREACHED && entry->kind != GS_EXPLORE_SKIP) ||
           gs_fail_key(error, "at", "'at' does not go with '%s'; name what is meant in 'with'",
                       gs_explore_kind_names[entry->kind]);
}

static const gs_field acceptance_fields[] = {
    GS_ACCEPTANCE_FIELDS(gs_explore_kind_names),
    {GS_KEY(gs_acceptance, at, GS_FIELD_VECTOR), GS_XYZ, .flags = GS_OPTIONAL,
     .help = "Only the one finding that takes in this place."},
};
static const gs_record acceptance_record =
    GS_RECORD("accepted finding", gs_acceptance, acceptance_fields, check_acceptance);
static const gs_field acceptance_element = {NULL, GS_FIELD_RECORD, .record = &acceptance_record};

#define EXPLORE(member, type) GS_KEY(gs_explore_def, member, GS_FIELD_##type)

static const gs_field explore_fields[] = {
    {EXPLORE(body, NAME),
     .help = "The character to play; by default the camera's, or else the first that can be."},
    {EXPLORE(must_pass, LIST), .element = &gs_name_element, .most = MOST_ZONES,
     .help = "Zones that every way to a goal should enter."},
    {EXPLORE(budget, NUMBER), .range = {1, 1e12}, .initial = {2e8},
     .help = "The ticks of play after which the search stops."},
    {EXPLORE(accept, LIST), .element = &acceptance_element, .most = GS_MOST_ACCEPTANCES,
     .help = "Findings that are known and meant."},
};
const gs_record gs_explore_record = GS_RECORD(NULL, gs_explore_def, explore_fields, NULL);
