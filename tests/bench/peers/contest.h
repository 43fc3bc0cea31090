/* Timing two sides on the same work, and reporting the ratio. */
#ifndef GS_BENCH_CONTEST_H
#define GS_BENCH_CONTEST_H

#include "load/scenario/scenario.h"

/* Does round `round` of the work. */
typedef void contestant(void *context, int round);

typedef struct {
    double ours, theirs; /* seconds a round */
} contest_times;

/* The sides take turns, so that a noisy moment falls on both. Each gets its median round. */
contest_times contest(contestant *ours, contestant *theirs, void *context, int rounds);

/* The same by another clock than processor time. */
contest_times contest_by(double (*clock)(void), contestant *ours, contestant *theirs, void *context,
                         int rounds);

/* One row of the table: `count` is how many units a round has. `agreement` is the share of answers
 * that agree, or GS_UNSET; too low a share fails the benchmark. */
void report_ratio(const char *work, const char *peer, contest_times times, double count,
                  double target, double agreement);
void report_figure(const char *work, double value, const char *unit, const char *target, bool met);

/* Ends the benchmark if the YAML does not load. */
gs_scenario *load_or_exit(const char *format, ...) GS_PRINTF(1, 2);
gs_sim *start_or_exit(const gs_scenario *scenario, int threads);
void step_or_exit(gs_sim *sim, int ticks);

void bench_ticks(void);
void bench_million(void);
void bench_meshes(void);
void bench_model(const char *path);
void bench_crowd(void);
void bench_landing(void);
void bench_threads(void);
void bench_loading(void);
void bench_traces(void);

#endif
