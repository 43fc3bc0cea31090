#include "cli.h"

#include "tools/replay/replay.h"

static bool replay(const cli_args *args, const gs_scenario *scenario, const char *path,
                   gs_error *error)
{

    gs_replay_options options = {.golden = cli_text(args, "golden"),
                                 .bodies = cli_values(args, "body"),
                                 .threads = args->threads,
                                 .keep_going = cli_keep_going};
    cli_catch_signals();
    return cli_number(args, "tolerance", (gs_span){1e-9, 1e9}, &options.tolerance, error) &&
           gs_write_replay(scenario, &options, path, error);
}

static int run(const cli_args *args)
{
    gs_error error;
    gs_scenario *scenario = cli_load(args, args->operands.items[0], &error);
    if (!scenario)
        return cli_fail(&error);
    char usual[300];
    snprintf(usual, sizeof usual, "out/%s/replay.html", scenario->name);
    const char *path = cli_has(args, "out") ? cli_text(args, "out") : usual;
    const bool done = replay(args, scenario, path, &error);
    if (done)
        fprintf(stderr, "The replay is in %s\n", path);
    gs_scenario_free(scenario);
    return done ? CLI_FINE : cli_fail(&error);
}

const cli_command cli_replay = {
    .name = "replay",
    .usage = "SCENARIO [-o FILE.html | FILE.glb] [--golden DIR]",
    .summary = "Write a run to watch in 3D, as a web page or an animated glTF.",
    .fewest_operands = 1,
    .most_operands = 1,
    .common = CLI_SET | CLI_THREADS,
    .options =
        (const cli_option[]){
            {"out", 'o', "FILE", "the replay, .html or .glb (default out/NAME/replay.html)",
             &gs_replay_output},
            {"golden", 0, "DIR", "show the traces in this folder beside the run"},
            {"body", 0, "NAME", "show only this body; may be repeated"},
            {"tolerance", 0, "METRES", "how far keyframes may be from the run (default 0.0005)"},
            {0}},
    .run = run,
};
