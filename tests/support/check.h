/* What the cmocka tests share. */
#ifndef GS_TESTS_CHECK_H
#define GS_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/text.h"
#include "base/vec.h"
#include "load/scenario/scenario.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)

/* assert_vec3(body.position, 1e-6, 0, 10.5, 0) */
#define assert_vec3(actual, tolerance, ...)                                                        \
    check_vec3(actual, (gs_vec3){__VA_ARGS__}, tolerance, #actual, __FILE__, __LINE__)
#define assert_same_vec3(actual, expected, tolerance)                                              \
    check_vec3(actual, expected, tolerance, #actual, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line);
void check_vec3(gs_vec3 actual, gs_vec3 expected, double tolerance, const char *what,
                const char *file, int line);

/* A scenario and a run of it, on one thread. */
typedef struct {
    gs_scenario *scenario;
    gs_world *world;
    gs_sim *sim;
    size_t events[GS_EVENT_KINDS]; /* counted so far */
} trial;

/* Loads YAML that is formatted as by printf, and fails the test if it does not load. */
trial trial_start(const char *format, ...) GS_PRINTF(1, 2);
void trial_step(trial *run, int ticks);
gs_body_state trial_body(const trial *run, const char *name);
gs_gravity trial_probe(const trial *run, double x, double y, double z);
void trial_end(trial *run);

/* The YAML must be refused at `line`, with `cause` in the message. */
void assert_refused(const char *yaml, int line, const char *cause);

/* The path of a file of the shared test data: under $GRAVSIM_DATA, or else ../shared. Skips the
 * test, saying so, when it is not there. */
const char *shared_file(const char *name);

#endif
