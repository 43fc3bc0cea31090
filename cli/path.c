#include "cli.h"

#include "tools/trace/paths_trace.h"

static void explain(const gs_galaxy_view *galaxy, const gs_path *path)
{
    const char *blocked = "is in an obstacle, or where gravity would not hold an agent";
    if (path->status == GS_PATH_NO_PLANET) {
        fputs("unreachable: the scenario has no planet; a planet is a bounded solid attractor\n",
              stderr);
        return;
    }
    const char *from = galaxy->planets.items[path->from_planet].name;
    const char *to = galaxy->planets.items[path->to_planet].name;
    if (path->status == GS_PATH_START_BLOCKED)
        fprintf(stderr, "unreachable: the start, on '%s', %s\n", from, blocked);
    else if (path->status == GS_PATH_END_BLOCKED)
        fprintf(stderr, "unreachable: the end, on '%s', %s\n", to, blocked);
    else if (path->from_planet == path->to_planet)
        fprintf(stderr, "unreachable: no way on '%s' leads from the start to the end\n", from);
    else
        fprintf(stderr,
                "unreachable: no walks and teleporters lead from the start, on '%s', to the end, "
                "on '%s'\n",
                from, to);
}

static void print(const cli_args *args, const gs_galaxy_view *galaxy, const gs_path *path)
{
    gs_rows rows;
    gs_rows_begin(&rows, stdout, gs_path_columns(), args->format);
    for (size_t i = 0; i < path->points.count; i++) {
        gs_cell cells[GS_PATH_COLUMNS];
        gs_path_cells(galaxy, &path->points.items[i], cells);
        gs_rows_write(&rows, cells);
    }
    gs_rows_end(&rows);
    if (path->status != GS_PATH_FOUND)
        explain(galaxy, path);
}

static bool find_path(const cli_args *args, gs_sim *sim, gs_path *path, gs_error *error)
{
    gs_vec3 from = {0};
    gs_vec3 to = {0};
    double time = 0;
    gs_galaxy_view galaxy;
    const uint32_t kind = cli_kind(args, gs_sim_world(sim));
    if (!cli_point(args, "from", &from, error) || !cli_point(args, "to", &to, error) ||
        !cli_number(args, "time", (gs_span){0, GS_MAX_COORDINATE}, &time, error) ||
        (time > 0 && !gs_sim_pose_level(sim, time, error)) || !gs_sim_galaxy(sim, &galaxy, error) ||
        !gs_sim_path(sim, from, to, kind, path, error))
        return false;
    print(args, &galaxy, path);
    return true;
}

static int run(const cli_args *args)
{
    gs_error error;
    gs_scenario *scenario = NULL;
    gs_sim *sim = NULL;
    gs_path path;
    const bool done = ((cli_has(args, "from") && cli_has(args, "to")) ||
                       gs_fail(&error, GS_NOWHERE, "path needs --from X,Y,Z and --to X,Y,Z")) &&
                      (scenario = cli_load(args, args->operands.items[0], &error)) &&
                      (sim = gs_sim_new(scenario->world, args->threads, &error)) &&
                      find_path(args, sim, &path, &error);
    gs_sim_free(sim);
    gs_scenario_free(scenario);
    if (!done)
        return cli_fail(&error);
    return path.status == GS_PATH_FOUND ? CLI_FINE : CLI_FINDING;
}

const cli_command cli_path = {
    .name = "path",
    .usage = "SCENARIO --from X,Y,Z --to X,Y,Z [--kind K] [--time T]",
    .summary = "Find the way that an agent would take between two points.",
    .fewest_operands = 1,
    .most_operands = 1,
    .common = CLI_ALL_COMMON,
    .options =
        (const cli_option[]){
            {"from", 0, "X,Y,Z", "the path starts at the surface point under this"},
            {"to", 0, "X,Y,Z", "and ends at the one under this"},
            {"kind", 0, "K", "the kind of body, for factors"},
            {"time", 0, "T", "with the level moved and switched as at this time (default 0)"},
            {0}},
    .run = run,
};
