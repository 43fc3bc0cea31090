/* What the benchmarks share. Any failure ends the program with the message in `error`. */
#ifndef GS_TESTS_BENCH_BENCH_H
#define GS_TESTS_BENCH_BENCH_H

#include "load/scenario/scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static gs_error error;

static inline void require(bool done)
{
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
        exit(2);
    }
}

static inline gs_scenario *load(const char *yaml)
{
    gs_scenario *scenario =
        gs_scenario_parse("bench.yaml", yaml, strlen(yaml), (gs_overrides){0}, &error);
    require(scenario);
    return scenario;
}

#endif
