#include "support/check.h"

#include "tools/run/run.h"

#include <string.h>

/* `ball` falls 9.5 m and lands in tick 84, at 1.4 s; after 1 s it is at y = 15.01325. `slider`
 * never stops. The files would hold neither `ball` nor any tick between the first and the last. */
static const char level[] =
    "duration: 3\n"
    "attractors: [{name: floor, shape: plane, position: [0, 10, 0], group: land}]\n"
    "obstacles: [{name: rock, shape: sphere, radius: 1, position: [0, 11, 50]}]\n"
    "zones: [{name: lift, shape: sphere, radius: 1, position: [0, 10.5, -3],\n"
    "         motion: {velocity: [0, 0, 1]}}]\n"
    "bodies: [{name: ball, position: [0, 20, 0]},\n"
    "         {name: slider, position: [4, 10.5, 0], velocity: [1, 0, 0], friction: 0}]\n"
    "trace: {every: 1000, bodies: [slider]}\n"
    "expect:\n";

enum { LINE = 10 };

/* The outcome, or the error, must have `words` in it. */
static void checker(const char *expectation, int wanted, const char *words)
{
    char yaml[2048];
    snprintf(yaml, sizeof yaml, "%s- {%s}", level, expectation);
    gs_error error;
    gs_run_result result = {0};
    gs_scenario *scenario =
        gs_scenario_parse("test", yaml, strlen(yaml), (gs_overrides){0}, &error);
    const bool ran = scenario && gs_run(scenario, &(gs_run_options){.threads = 1}, &result, &error);
    const char *text = ran ? result.results.items[0].outcome : error.message;
    const int status = ran ? (int)result.failures : 2;
    if (status != wanted || !strstr(text, words))
        fail_msg("{%s} gave %d, not %d: %s", expectation, status, wanted, text);
    if (ran)
        assert_int_equal(result.results.items[0].expectation->place.line, LINE);
    else
        assert_memory_equal(text, "test:10:", 8);
    gs_run_result_free(&result);
    gs_scenario_free(scenario);
}

#define holds(expectation) checker(expectation, 0, "")
#define fails(expectation, words) checker(expectation, 1, words)
#define refused(expectation, words) checker(expectation, 2, words)

TEST(events)
{
    holds("event: land, body: ball, with: floor, from: 1.3, to: 1.4, count: 1");
    holds("event: Land, body: ball, with: land, time: 1.4");
    holds("event: contact, body: ball, time: 1.4");
    holds("event: land, body: ball, count: {max: 1}");
    fails("event: land, body: ball, to: 1.39", "only at another time, first at 1.4 s");
    fails("event: land, body: ball, from: 1.41", "only at another time");
    fails("event: land, body: ball, count: {min: 2}", "once, at 1.4 s");
    fails("event: land, with: rock", "never happened");
    holds("never: land, body: ball, to: 1.3");
    holds("never: enter, body: slider");
    fails("never: enter", "to ball");
}

TEST(an_event_takes_only_a_party_that_it_can_have)
{
    holds("event: enter, with: lift");
    refused("never: enter, with: floor", "floor");
    refused("never: land, with: lift", "lift");
    refused("never: goal, with: rock", "rock");
    refused("never: disable, with: ball", "no attractor or obstacle or zone or goal or group");
    refused("never: impulse, with: ball", "no zone is named");
}

TEST(places)
{
    holds("body: ball, time: 1, near: [0, 15.01325, 0], within: 1e-6");
    fails("body: ball, time: 1, near: [0, 15, 0]", "0.01325 away");
    holds("body: ball, near: slider, within: 7");
    fails("body: ball, near: slider, within: 6.9", "7 away");
    holds("near: floor, within: 0.5");
    fails("near: floor, within: 0.5, from: 0", "at 0 s ball was at [0, 20, 0], 10 away");
    holds("body: ball, near: [0, 15, 0], within: 0.1, sometime: true");
    fails("body: ball, near: [1, 15, 0], within: 0.1, sometime: true", "at best, at 1 s");
    holds("event: land, body: ball, near: [0, 10.5, 0]");
}

TEST(shapes_are_judged_where_they_are_then)
{
    holds("body: ball, inside: lift");
    fails("body: ball, inside: lift, time: 1.5", "0.5 outside");
    holds("body: ball, outside: lift, to: 1.9");
    fails("body: ball, outside: lift, from: 1", "at worst, at 3 s");
    holds("from: 0, inside: {shape: cube, size: [15, 41, 1]}");
    fails("from: 0, inside: {shape: cube, size: [13, 41, 1]}", "slider");
    holds("body: ball, inside: {shape: convex_mesh, position: [0, 10, 0],"
          " vertices: [[-1, 0, -1], [1, 0, -1], [0, 0, 1], [0, 1, 0]]}");
}

TEST(footing)
{
    holds("body: ball, resting_on: floor, from: 2");
    holds("body: ball, resting_on: land");
    holds("standing_on: floor");
    fails("resting_on: floor", "slider was at [7, 10.5, 0], on floor, at 1 m/s");
    fails("body: ball, resting_on: rock", "on floor");
    fails("body: ball, standing_on: floor, time: 1", "in the air, at 9.81 m/s");
}

TEST(columns)
{
    holds("column: y, min: 10.5, max: 20");
    fails("column: y, max: 19.999", "at 0 s it was 20 for ball");
    holds("column: gravity, min: 9.81, max: 9.81");
    holds("column: speed, body: ball, time: 1, equals: 9.81");
    fails("column: speed, max: 13", "at worst, at 1.38333 s it was 13.5705");
    holds("column: x, body: slider, time: end, equals: 7");
    holds("column: attractor, is: floor");
    fails("column: attractor, is: rock", "'floor'");
    holds("trace: events, body: ball, column: event, time: end, is: enter");
    holds("event: contact, body: ball, column: time, min: 1.38, max: 1.39");
}

TEST(a_statement_about_nothing_fails)
{
    fails("never: land, from: 4", "the run ended at 3 s");
    fails("time: 3.1, outside: rock", "the run ended");
    fails("event: jump, column: y, min: 0", "never happened");
    fails("from: 1.001, to: 1.002, outside: rock", "no row");
}

TEST(mistakes_are_refused_at_their_line)
{
    refused("never: lnad", "did you mean 'land'");
    refused("never: land, with: flor", "did you mean 'floor'");
    refused("never: land, body: bal", "did you mean 'ball'");
    refused("never: goal, shot: chip", "no shot is named");
    refused("never: teleport, with: pipe", "no zone or teleporter is named");
    refused("column: sped, max: 1", "did you mean 'speed'");
    refused("column: attractor, max: 1", "holds text");
    refused("column: y", "needs either");
    refused("column: y, min: 2, max: 1", "is above");
    refused("trace: camera, column: fov, max: 1", "no camera trace");
    refused("measure: nothing, max: 1", "unknown measure");
    refused("body: ball", "needs one of");
    refused("near: rock, inside: lift", "an expectation each");
    refused("event: land, within: 2", "'from' and 'to'");
    refused("event: land, max: 2", "does not go with");
    refused("near: rock, time: 1, to: 2", "does not go with");
    refused("resting_on: lift", "name of one zone");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events),
        cmocka_unit_test(places),
        cmocka_unit_test(shapes_are_judged_where_they_are_then),
        cmocka_unit_test(footing),
        cmocka_unit_test(an_event_takes_only_a_party_that_it_can_have),
        cmocka_unit_test(columns),
        cmocka_unit_test(a_statement_about_nothing_fails),
        cmocka_unit_test(mistakes_are_refused_at_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
