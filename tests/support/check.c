#include "support/check.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line)
{
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%s is %.12g, not %.12g within %g\n", what, actual, expected, tolerance);
    _fail(file, line);
}

void check_vec3(gs_vec3 actual, gs_vec3 expected, double tolerance, const char *what,
                const char *file, int line)
{
    if (gs_distance(actual, expected) <= tolerance)
        return;
    print_error("%s is (%.12g, %.12g, %.12g), not (%.12g, %.12g, %.12g) within %g\n", what,
                actual.x, actual.y, actual.z, expected.x, expected.y, expected.z, tolerance);
    _fail(file, line);
}

static void count_events(trial *run)
{
    size_t count = 0;
    const gs_event *events = gs_sim_events(run->sim, &count);
    for (size_t i = 0; i < count; i++)
        run->events[events[i].kind]++;
}

trial trial_start(const char *format, ...)
{
    static char yaml[1 << 18];
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)gs_vformat(yaml, sizeof yaml, format, arguments);
    va_end(arguments);
    assert_true(size < sizeof yaml);
    gs_error error;
    trial run = {.scenario = gs_scenario_parse("test.yaml", yaml, size, (gs_overrides){0}, &error)};
    if (run.scenario) {
        run.world = run.scenario->world;
        run.sim = gs_sim_new(run.world, 1, &error);
    }
    if (!run.sim)
        fail_msg("%s", error.message);
    count_events(&run);
    return run;
}

void trial_step(trial *run, int ticks)
{
    gs_error error;
    for (int i = 0; i < ticks; i++) {
        if (!gs_sim_step(run->sim, &error))
            fail_msg("%s", error.message);
        count_events(run);
    }
}

gs_body_state trial_body(const trial *run, const char *name)
{
    const uint32_t body = gs_world_find(run->world, GS_BODY, name);
    assert_int_not_equal(body, GS_NONE);
    return gs_sim_body(run->sim, body);
}

gs_gravity trial_probe(const trial *run, double x, double y, double z)
{
    gs_gravity result;
    gs_sim_probe(run->sim, &(gs_probe){{x, y, z}, 0.5, GS_NONE}, 1, &result);
    return result;
}

void trial_end(trial *run)
{
    gs_sim_free(run->sim);
    gs_scenario_free(run->scenario);
}

void assert_refused(const char *yaml, int line, const char *cause)
{
    gs_error error;
    char place[32];
    snprintf(place, sizeof place, "test.yaml:%d:", line);
    if (gs_scenario_parse("test.yaml", yaml, strlen(yaml), (gs_overrides){0}, &error))
        fail_msg("this loads, but should be refused for '%s':\n%.500s", cause, yaml);
    if (strncmp(error.message, place, strlen(place)) != 0 || !strstr(error.message, cause))
        fail_msg("expected '%s' at line %d, but got: %s", cause, line, error.message);
}

const char *shared_file(const char *name)
{
    static char found[PATH_MAX];
    char path[PATH_MAX];
    const char *folder = getenv("GRAVSIM_DATA");
    snprintf(path, sizeof path, "%s/%s", folder ? folder : "../shared", name);
    if (!realpath(path, found)) {
        print_message("skipped: %s is not there\n", path);
        skip();
    }
    return found;
}
