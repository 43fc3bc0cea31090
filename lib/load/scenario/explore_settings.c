#include "load/scenario/explore_settings.h"

enum { MOST_ZONES = 100 };

const char *const gs_explore_kind_names[GS_EXPLORE_KINDS + 1] = {
    [GS_EXPLORE_UNREACHED] = "unreached", [GS_EXPLORE_SOFT_LOCK] = "soft_lock",
    [GS_EXPLORE_ESCAPE] = "escape",       [GS_EXPLORE_CRUSH] = "crush",
    [GS_EXPLORE_SKIP] = "skip",
};

#define EXPLORE(member, type) GS_KEY(gs_explore_def, member, GS_FIELD_##type)

static const gs_field explore_fields[] = {
    {EXPLORE(body, NAME),
     .help = "The character to play; by default the camera's, or else the first that can be."},
    {EXPLORE(must_pass, LIST), .element = &gs_name_element, .most = MOST_ZONES,
     .help = "Zones that every way to a goal should enter."},
    {EXPLORE(budget, NUMBER), .range = {1, 1e12}, .initial = {2e8},
     .help = "The ticks of play after which the search stops."},
};
const gs_record gs_explore_record = GS_RECORD(NULL, gs_explore_def, explore_fields, NULL);
