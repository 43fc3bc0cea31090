/* Whole ticks among many attractors. */
#include "contest.h"
#include "peers.h"

#include "base/clock.h"
#include "base/random.h"
#include "base/text.h"
#include "core/state/sim.h"
#include "tools/run/run.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { BODIES = 10000, TICKS_A_ROUND = 30 };

/* Takes the count and the keys of each third, three times over. */
#define MIXED                                                                                      \
    "- {shape: sphere, radius: {random: [1, 3]}, count: %d, %s}\n"                                 \
    "- {shape: capsule, radius: {random: [0.5, 2]}, length: {random: [2, 5]}, rotation: {random: " \
    "[0, 360]}, count: %d, %s}\n"                                                                  \
    "- {shape: cube, size: {random: [[2, 2, 2], [5, 5, 5]]}, rotation: {random: [0, 360]}, "       \
    "count: %d, %s}\n"
#define THIRDS(count, keys) (count) - (count) / 3 * 2, keys, (count) / 3, keys, (count) / 3, keys
#define RANGED "solid: false, range: {max: 15}"

/* The cube is sized so that about 8 attractors are in range of a point. */
static gs_scenario *spread_evenly(int attractors, int moving, int ticks)
{
    const double half = 149 * cbrt(attractors / 10000.0);
    char fixed_keys[128];
    char moving_keys[256];
    gs_format(fixed_keys, sizeof fixed_keys, RANGED ", position: {random: [%g, %g]}", -half, half);
    gs_format(moving_keys, sizeof moving_keys, "%s, motion: {velocity: {random: [-3, 3]}}",
              fixed_keys);
    return load_or_exit(
        "duration: %g\nattractors:\n" MIXED MIXED
        "bodies: [{count: %d, position: {random: [%g, %g]}, velocity: {random: [-5, 5]}}]",
        ticks / 60.0, THIRDS(attractors - moving, fixed_keys), THIRDS(moving, moving_keys), BODIES,
        15 - half, half - 15);
}

typedef struct {
    gs_sim *ours, *other;
    embree_sim *embree;
} runs;

static void step_ours(void *context, int round)
{
    (void)round;
    step_or_exit(((runs *)context)->ours, TICKS_A_ROUND);
}

static void step_other(void *context, int round)
{
    (void)round;
    step_or_exit(((runs *)context)->other, TICKS_A_ROUND);
}

static void step_embree(void *context, int round)
{
    (void)round;
    for (int i = 0; i < TICKS_A_ROUND; i++)
        embree_sim_step(((runs *)context)->embree);
}

/* The two sides round differently and the motion is chaotic, so their gravity is compared at the
 * places that our bodies have reached. */
static void against_embree(const char *what, gs_scenario *scenario, double target)
{
    runs both = {.ours = start_or_exit(scenario, 1)};
    both.embree = embree_sim_new(both.ours);
    const contest_times times = contest(step_ours, step_embree, &both, 7);
    size_t in_range = 0;
    int agreed = 0;
    for (uint32_t i = 0; i < BODIES; i++) {
        const gs_body_state body = gs_sim_body(both.ours, i);
        gs_vec3 gravity;
        agreed += embree_gravity(both.embree, body.position, &gravity, &in_range)
                      ? gs_distance(gravity, body.gravity) < 1e-6
                      : body.attractor == GS_NONE;
    }
    char work[128];
    gs_format(work, sizeof work, "Tick a body: %s, %.1f in range", what, (double)in_range / BODIES);
    report_ratio(work, "Embree", times, BODIES * TICKS_A_ROUND, target, (double)agreed / BODIES);
    embree_sim_free(both.embree);
    gs_sim_free(both.ours);
    gs_scenario_free(scenario);
}

void bench_ticks(void)
{
    against_embree("10,000 even", spread_evenly(10000, 0, 0), GS_MAX_WIDTH == 512 ? 8 : 6);
    const char *keys = RANGED ", around: cluster, position: {random_radius: 38}";
    against_embree("10,000 in clusters",
                   load_or_exit("attractors:\n- {name: cluster, count: 100, shape: sphere, radius: "
                                "2, position: {random: [-900, 900]}, " RANGED "}\n" MIXED
                                "bodies: [{count: %d, around: cluster, position: {random_radius: "
                                "38}, velocity: {random: [-5, 5]}}]",
                                THIRDS(9900, keys), BODIES),
                   5);
}

void bench_million(void)
{
    against_embree("1,000,000", spread_evenly(1000000, 0, 0), 5);
    against_embree("1,000,000, 10% moving", spread_evenly(1000000, 100000, 0), 3);
}

void bench_threads(void)
{
    gs_scenario *scenario = spread_evenly(10000, 0, 0);
    runs both = {start_or_exit(scenario, 2), start_or_exit(scenario, 1)};
    const contest_times times = contest_by(gs_seconds, step_ours, step_other, &both, 15);
    int agreed = 0;
    for (uint32_t i = 0; i < BODIES; i++)
        agreed += gs_equal(gs_sim_body(both.ours, i).position, gs_sim_body(both.other, i).position);
    report_ratio("Tick a body: 10,000 even, two threads", "one thread", times,
                 BODIES * TICKS_A_ROUND, 1.8, (double)agreed / BODIES);
    gs_sim_free(both.other);
    gs_sim_free(both.ours);
    gs_scenario_free(scenario);
}

enum { PROBES_A_ROUND = 40, CROWD_ROUNDS = 7 };

typedef struct {
    gs_sim *sim;
    gs_probe probes[CROWD_ROUNDS][PROBES_A_ROUND];
    gs_gravity found[CROWD_ROUNDS][PROBES_A_ROUND];
    int agreed;
} crowd;

static void probe_crowd(void *context, int round)
{
    crowd *job = context;
    gs_sim_probe(job->sim, job->probes[round], PROBES_A_ROUND, job->found[round]);
}

static void probe_exhaustively(void *context, int round)
{
    crowd *job = context;
    for (int i = 0; i < PROBES_A_ROUND; i++)
        job->agreed +=
            gs_equal(job->found[round][i].acceleration,
                     gs_gravity_exhaustive(&job->sim->workers->gravity, &job->probes[round][i])
                         .acceleration);
}

void bench_crowd(void)
{
    static crowd job;
    gs_scenario *scenario = load_or_exit(
        "attractors:\n" MIXED, THIRDS(10000, "solid: false, position: {random: [-149, 149]}"));
    gs_random random = {1};
    job.sim = start_or_exit(scenario, 1);
    for (int i = 0; i < CROWD_ROUNDS * PROBES_A_ROUND; i++)
        job.probes[i / PROBES_A_ROUND][i % PROBES_A_ROUND] = (gs_probe){
            gs_random_in_box(&random, gs_box_around(GS_ZERO, gs_splat(149))), 0.5, GS_NONE};
    const contest_times times = contest(probe_crowd, probe_exhaustively, &job, CROWD_ROUNDS);
    report_ratio("Gravity at a point: 10,000 with no zones or ranges", "exhaustive", times,
                 PROBES_A_ROUND, 20, (double)job.agreed / (CROWD_ROUNDS * PROBES_A_ROUND));
    gs_sim_free(job.sim);
    gs_scenario_free(scenario);
}

/* The figure is the slowest second, while most bodies are still coming down. */
void bench_landing(void)
{
    gs_scenario *scenario = load_or_exit(
        "zones: [{name: cell, count: 1000, shape: sphere, radius: 40, position: {random: [-900, "
        "900]}, attractors: 'rock#'}]\n"
        "attractors:\n" MIXED "bodies: [{count: %d, around: cell, position: {random_radius: 25}}]",
        THIRDS(10000, "around: cell, position: {random_radius: 25}, group: 'rock@'"), BODIES);
    gs_sim *sim = start_or_exit(scenario, 1);
    double slowest = 0;
    double total = 0;
    for (int second = 0; second < 10; second++) {
        const double start = gs_cpu_seconds();
        step_or_exit(sim, 60);
        const double milliseconds = (gs_cpu_seconds() - start) * 1000 / 60;
        slowest = gs_max(slowest, milliseconds);
        total += milliseconds;
    }
    int resting = 0;
    for (uint32_t i = 0; i < BODIES; i++)
        resting += gs_sim_body(sim, i).resting;
    char unit[64];
    gs_format(unit, sizeof unit, "ms; mean %.2f; %d at rest", total / 10, resting);
    report_figure("Tick: 10,000 solids, 1,000 zones, 10,000 landing", slowest, unit, "under 3",
                  slowest < 3);
    gs_sim_free(sim);
    gs_scenario_free(scenario);
}

void bench_loading(void)
{
    static char yaml[10000 * 200] = "attractors:\n";
    size_t size = sizeof "attractors:\n" - 1;
    gs_random random = {1};
    for (int i = 0; i < 10000; i++) {
        const gs_vec3 at = gs_scale(gs_random_in_ball(&random), 200);
        size += (size_t)gs_format(yaml + size, sizeof yaml - size,
                                  "  - {name: rock%d, shape: cube, size: [2, 3, 4.5], position: "
                                  "[%.3f, %.3f, %.3f], rotation: [0, %d, 0], range: {max: 15}}\n",
                                  i, at.x, at.y, at.z, i % 360);
    }
    gs_error error;
    double start = gs_cpu_seconds();
    gs_scenario *scenario = gs_scenario_parse("bench.yaml", yaml, size, (gs_overrides){0}, &error);
    const double milliseconds = (gs_cpu_seconds() - start) * 1000;
    report_figure("Loading 10,000 written-out attractors", milliseconds, "ms", "under 50",
                  scenario && milliseconds < 50);
    gs_scenario_free(scenario);

    start = gs_cpu_seconds();
    scenario = spread_evenly(1000000, 0, 0);
    gs_sim *sim = start_or_exit(scenario, 1);
    char unit[64];
    gs_format(unit, sizeof unit, "MB; loaded in %.2f s", gs_cpu_seconds() - start);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    const double megabytes = (double)usage.ru_maxrss * 1024 / 1e6;
    report_figure("Peak memory with 1,000,000 scattered", megabytes, unit, "under 500",
                  megabytes < 500);
    gs_sim_free(sim);
    gs_scenario_free(scenario);
}

typedef struct {
    const gs_scenario *scenario;
    const char *folder;
    bool fine;
} tracing;

static void run_into(tracing *job, const char *folder)
{
    gs_run_result result;
    gs_error error;
    job->fine &=
        gs_run(job->scenario, &(gs_run_options){.folder = folder, .threads = 1, .decimals = 6},
               &result, &error);
    gs_run_result_free(&result);
}

static void run_writing(void *job, int round)
{
    (void)round;
    run_into(job, ((tracing *)job)->folder);
}

static void run_silently(void *job, int round)
{
    (void)round;
    run_into(job, NULL);
}

/* The time that writing adds to a run. */
void bench_traces(void)
{
    enum { TICKS = 100 };
    char folder[] = "/tmp/gravsim-bench-XXXXXX";
    gs_scenario *scenario = spread_evenly(10000, 0, TICKS);
    tracing job = {scenario, folder, mkdtemp(folder) != NULL};
    const contest_times times = contest(run_writing, run_silently, &job, 7);
    const double millions = (TICKS + 1) * BODIES / (times.ours - times.theirs) / 1e6;
    report_figure("Writing bodies.csv", millions, "million rows a second", "at least 3",
                  job.fine && millions >= 3);
    for (size_t i = 0; i < GS_TRACES; i++) {
        char path[128];
        gs_format(path, sizeof path, "%s/%s.csv", folder, gs_traces[i]->name);
        unlink(path);
    }
    rmdir(folder);
    gs_scenario_free(scenario);
}
