/* make bench: every part, or those that are named. Any other word is a model file to try. */
#include "contest.h"

#include "base/clock.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROUNDS = 64 };

static bool disagreed;

static int compare_times(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

contest_times contest_by(double (*clock)(void), contestant *ours, contestant *theirs, void *context,
                         int rounds)
{
    double times[2][MOST_ROUNDS];
    for (int round = 0; round < rounds; round++) {
        for (int side = 0; side < 2; side++) {
            const double start = clock();
            (side ? theirs : ours)(context, round);
            times[side][round] = clock() - start;
        }
    }
    for (int side = 0; side < 2; side++)
        qsort(times[side], (size_t)rounds, sizeof(double), compare_times);
    return (contest_times){times[0][rounds / 2], times[1][rounds / 2]};
}

contest_times contest(contestant *ours, contestant *theirs, void *context, int rounds)
{
    return contest_by(gs_cpu_seconds, ours, theirs, context, rounds);
}

void report_ratio(const char *work, const char *peer, contest_times times, double count,
                  double target, double agreement)
{
    const double ratio = times.theirs / times.ours;
    printf("%-52s %8.0f ns  %-10s %8.0f ns %6.2fx", work, times.ours / count * 1e9, peer,
           times.theirs / count * 1e9, ratio);
    if (target > 0)
        printf("  target %gx %s", target, ratio >= target ? "met" : "MISSED");
    if (gs_given(agreement))
        printf("  agree %.2f%%", 100 * agreement);
    putchar('\n');
    fflush(stdout);
    disagreed |= agreement < 0.99;
}

void report_figure(const char *work, double value, const char *unit, const char *target, bool met)
{
    printf("%-52s %8.2f %-34s target %s %s\n", work, value, unit, target, met ? "met" : "MISSED");
    fflush(stdout);
}

static void exit_with(const gs_error *error)
{
    fprintf(stderr, "%s\n", error->message);
    exit(2);
}

gs_scenario *load_or_exit(const char *format, ...)
{
    va_list arguments;
    char yaml[8192];
    va_start(arguments, format);
    gs_vformat(yaml, sizeof yaml, format, arguments);
    va_end(arguments);
    gs_error error;
    gs_scenario *scenario =
        gs_scenario_parse("bench.yaml", yaml, strlen(yaml), (gs_overrides){0}, &error);
    if (!scenario)
        exit_with(&error);
    return scenario;
}

gs_sim *start_or_exit(const gs_scenario *scenario, int threads)
{
    gs_error error;
    gs_sim *sim = gs_sim_new(scenario->world, threads, &error);
    if (!sim)
        exit_with(&error);
    return sim;
}

void step_or_exit(gs_sim *sim, int ticks)
{
    gs_error error;
    for (int i = 0; i < ticks; i++)
        if (!gs_sim_step(sim, &error))
            exit_with(&error);
}

int main(int argc, char **argv)
{
    /* Loading goes first, while the peak memory is still its own. */
    static const char *const names[] = {"loading", "ticks",   "million", "meshes", "crowd",
                                        "landing", "threads", "traces",  NULL};
    void (*const parts[])(void) = {bench_loading, bench_ticks,   bench_million, bench_meshes,
                                   bench_crowd,   bench_landing, bench_threads, bench_traces};
    for (size_t i = 0; argc == 1 && names[i]; i++)
        parts[i]();
    for (int i = 1; i < argc; i++) {
        const int part = gs_find_word(argv[i], names);
        if (part >= 0)
            parts[part]();
        else
            bench_model(argv[i]);
    }
    if (disagreed)
        fputs("The two sides' answers differ.\n", stderr);
    return disagreed;
}
