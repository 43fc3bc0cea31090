/* The top-level keys of a scenario. */
#ifndef GS_LOAD_SCENARIO_KEYS_H
#define GS_LOAD_SCENARIO_KEYS_H

#include "base/field.h"
#include "load/model/store.h"
#include "load/scenario/checks.h"
#include "load/scenario/explore_settings.h"
#include "load/scenario/lint_settings.h"

typedef struct {
    int every;
    GS_LIST(gs_name) bodies;
} gs_trace_def;

typedef struct {
    gs_world_def world;
    int version;
    GS_LIST(gs_name) include; /* always empty: the files are merged in before the keys are read */
    gs_model_defs models;
    gs_trace_def trace;
    gs_checks_def checks;
    gs_lint_def lint;
    gs_explore_def explore;
} gs_scenario_def;

extern const gs_record gs_scenario_record;

#endif
