#include "cli.h"

#include "load/file/csv_reader.h"
#include "tools/trace/probe_rows.h"

#include <stdlib.h>

enum { BATCH = 8192, MOST_DROPPED = 30 };

typedef struct {
    gs_sim *sim;
    bool explain;
    gs_probe subject;
    size_t left_out;
    gs_pull *pulls;
    gs_rows rows;
    size_t waiting;
    gs_probe probes[BATCH];
    gs_gravity results[BATCH];
} prober;

static void flush_batch(prober *job)
{
    if (!job->explain)
        gs_sim_probe(job->sim, job->probes, job->waiting, job->results);
    for (size_t i = 0; i < job->waiting; i++) {
        if (job->explain)
            job->left_out +=
                gs_probe_explain(&job->rows, job->sim, &job->probes[i], MOST_DROPPED, job->pulls);
        else
            gs_probe_write(&job->rows, gs_sim_world(job->sim), &job->probes[i], &job->results[i]);
    }
    job->waiting = 0;
}

static void add_point(prober *job, const double *xyz)
{
    job->subject.position = (gs_vec3){xyz[0], xyz[1], xyz[2]};
    job->probes[job->waiting++] = job->subject;
    if (job->waiting == BATCH)
        flush_batch(job);
}

static bool read_coordinate(const gs_csv_reader *reader, uint32_t column, double *value,
                            gs_error *error)
{
    return gs_csv_number(reader, column, value, error) &&
           (fabs(*value) <= GS_MAX_COORDINATE ||
            gs_fail(error, gs_csv_place(reader, column), "%g is past the limit of %g", *value,
                    GS_MAX_COORDINATE));
}

static bool add_points_from_file(prober *job, const char *path, gs_error *error)
{
    gs_csv_reader *reader = gs_csv_open(path, error);
    uint32_t columns[3];
    bool fine = reader != NULL;
    for (int axis = 0; fine && axis < 3; axis++)
        fine = gs_csv_need(reader, gs_xyz_words[axis], &columns[axis], error);
    for (gs_csv_result row;
         fine && !ferror(stdout) && (row = gs_csv_next(reader, error)) != GS_CSV_END;) {
        double xyz[3];
        fine = row == GS_CSV_ROW;
        for (int axis = 0; fine && axis < 3; axis++)
            fine = read_coordinate(reader, columns[axis], &xyz[axis], error);
        if (fine)
            add_point(job, xyz);
    }
    gs_csv_close(reader);
    return fine;
}

static bool probe_all(const cli_args *args, prober *job, gs_error *error)
{
    const gs_span positive = {0, GS_MAX_COORDINATE};
    double time = 0;
    job->explain = cli_has(args, "explain");
    job->subject.radius = gs_default_body().radius;
    job->subject.kind = cli_kind(args, gs_sim_world(job->sim));
    job->pulls = calloc(gs_world_count(gs_sim_world(job->sim), GS_ATTRACTOR) + 1, sizeof(gs_pull));
    if (!job->pulls)
        return gs_fail_memory(error);
    if (!cli_number(args, "time", positive, &time, error) ||
        !cli_number(args, "radius", positive, &job->subject.radius, error) ||
        (time > 0 && !gs_sim_pose_level(job->sim, time, error)))
        return false;

    gs_rows_begin(&job->rows, stdout, gs_probe_columns(job->explain), args->format);
    const gs_words points = cli_values(args, "at");
    for (size_t i = 0; i < points.count; i++) {
        double xyz[3];
        if (!cli_parse_numbers("at", points.items[i], xyz, 3, error))
            return false;
        add_point(job, xyz);
    }
    const gs_words files = cli_values(args, "points");
    for (size_t i = 0; i < files.count; i++)
        if (!add_points_from_file(job, files.items[i], error))
            return false;
    flush_batch(job);
    gs_rows_end(&job->rows);
    if (job->left_out > 0)
        fprintf(stderr, "note: %zu farther attractors that do not pull are left out\n",
                job->left_out);
    return true;
}

static int run(const cli_args *args)
{
    gs_error error;
    gs_scenario *scenario = NULL;
    prober *job = calloc(1, sizeof *job);
    const bool done =
        (job || gs_fail_memory(&error)) &&
        (cli_has(args, "at") || cli_has(args, "points") ||
         gs_fail(&error, GS_NOWHERE, "probe needs --at X,Y,Z or --points FILE.csv")) &&
        (scenario = cli_load(args, args->operands.items[0], &error)) &&
        (job->sim = gs_sim_new(scenario->world, args->threads, &error)) &&
        probe_all(args, job, &error);
    if (job) {
        gs_sim_free(job->sim);
        free(job->pulls);
    }
    gs_scenario_free(scenario);
    free(job);
    return done ? CLI_FINE : cli_fail(&error);
}

const cli_command cli_probe = {
    .name = "probe",
    .usage = "SCENARIO --at X,Y,Z... | --points FILE.csv [--kind K] [--time T] [--explain]",
    .summary = "Give the gravity at points, as a new body would feel it.",
    .fewest_operands = 1,
    .most_operands = 1,
    .common = CLI_ALL_COMMON,
    .options =
        (const cli_option[]){
            {"at", 0, "X,Y,Z...", "points to probe"},
            {"points", 0, "FILE.csv", "a file with columns x, y and z; - is standard input"},
            {"kind", 0, "K", "the kind of body, for factors"},
            {"radius", 0, "R", "its radius, for zones with a collider trigger (default 0.5)"},
            {"time", 0, "T", "with the level moved and switched as at this time (default 0)"},
            {"explain", 0, NULL,
             "list each attractor nearby, and the step that kept or dropped it"},
            {0}},
    .run = run,
};
