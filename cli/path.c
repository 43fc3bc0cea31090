#include "cli.h"

#include "tools/trace/paths_trace.h"

#include <string.h>

/* A body of that name comes first. */
#define NAMED_ROLES                                                                                \
    (GS_ROLE(GS_BODY) | GS_ROLE(GS_GOAL) | GS_ROLE(GS_OBSTACLE) | GS_ROLE(GS_ZONE) |               \
     GS_ROLE(GS_ATTRACTOR))

static void explain(const gs_galaxy_view *galaxy, const gs_path *path)
{
    const char *blocked = "is in an obstacle, or where gravity would not hold an agent";
    if (path->status == GS_PATH_NO_PLANET) {
        fputs("unreachable: the scenario has no planet; a planet is a solid\n", stderr);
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

/* With --jumps there is one more column. */
static void print(const cli_args *args, const gs_sim *sim, const gs_galaxy_view *galaxy,
                  const gs_path *path)
{
    static const char *const leaps[] = {
        [GS_LEAP_NONE] = "", [GS_LEAP_DROP] = "drop", [GS_LEAP_JUMP] = "jump"};
    gs_column columns[GS_PATH_COLUMNS + 1] = {[GS_PATH_COLUMNS] = {"leap", GS_COLUMN_TEXT}};
    memcpy(columns, gs_path_columns().items, GS_PATH_COLUMNS * sizeof *columns);
    gs_rows rows;
    gs_rows_begin(&rows, stdout,
                  (gs_columns){columns, GS_PATH_COLUMNS + (size_t)cli_has(args, "jumps")},
                  args->format);
    for (size_t i = 0; i < path->points.count; i++) {
        gs_cell cells[GS_PATH_COLUMNS + 1] = {
            [GS_PATH_COLUMNS] = {.text = leaps[path->points.items[i].leap]}};
        gs_path_cells(sim, galaxy, &path->points.items[i], cells);
        gs_rows_write(&rows, cells);
    }
    gs_rows_end(&rows);
    if (path->status != GS_PATH_FOUND)
        explain(galaxy, path);
}

/* `*body` becomes the body that the option names, if it names one. */
static bool find_end(const cli_args *args, const char *option, const gs_sim *sim, gs_vec3 *point,
                     uint32_t *body, gs_error *error)
{
    const gs_name name = {cli_text(args, option), GS_NOWHERE};
    gs_target target = {GS_BODY, gs_sim_find(sim, GS_BODY, name.text)};
    if (target.index == GS_NONE && !gs_sim_resolve(sim, NAMED_ROLES, name, &target, error)) {
        const bool is_numeric = strchr(name.text, ',') || strchr("0123456789+-.", name.text[0]);
        return is_numeric && cli_point(args, option, point, error);
    }
    *body = target.role == GS_BODY ? target.index : GS_NONE;
    *point = target.role == GS_BODY ? gs_sim_body(sim, target.index).position
                                    : gs_sim_pose(sim, target.index).position;
    return true;
}

static bool walks(const gs_sim *sim, uint32_t body)
{
    const gs_body_def def = gs_sim_body_def(sim, body);
    return def.name && gs_body_walks(&def);
}

/* A path is for the character that it starts at. Failing that, jumps are the first character's. */
static gs_path_options options_for(const cli_args *args, const gs_sim *sim, uint32_t start)
{
    const gs_world *world = gs_sim_world(sim);
    gs_path_options options = {cli_kind(args, world), walks(sim, start) ? start : GS_NONE,
                               cli_has(args, "jumps")};
    if (options.body != GS_NONE && !cli_has(args, "kind"))
        options.kind = gs_world_find(world, GS_KIND, gs_sim_body_def(sim, start).kind);
    for (uint32_t i = 0;
         options.jumps && options.body == GS_NONE && i < gs_world_count(world, GS_BODY); i++)
        options.body = walks(sim, i) ? i : GS_NONE;
    return options;
}

static bool find_path(const cli_args *args, gs_sim *sim, gs_path *path, gs_error *error)
{
    gs_vec3 ends[2] = {{0}};
    uint32_t bodies[2] = {GS_NONE, GS_NONE};
    double time = 0;
    gs_galaxy_view galaxy;
    if (!cli_number(args, "time", (gs_span){0, GS_MAX_COORDINATE}, &time, error) ||
        (time > 0 && !gs_sim_pose_level(sim, time, error)) ||
        !find_end(args, "from", sim, &ends[0], &bodies[0], error) ||
        !find_end(args, "to", sim, &ends[1], &bodies[1], error) ||
        !gs_sim_path_for(sim, ends[0], ends[1], options_for(args, sim, bodies[0]), path, error) ||
        !gs_sim_galaxy(sim, &galaxy, error))
        return false;
    print(args, sim, &galaxy, path);
    return true;
}

static int run(const cli_args *args)
{
    gs_error error;
    gs_scenario *scenario = NULL;
    gs_sim *sim = NULL;
    gs_path path;
    const bool done =
        ((cli_has(args, "from") && cli_has(args, "to")) ||
         gs_fail(&error, GS_NOWHERE, "path needs --from and --to, each X,Y,Z or a name")) &&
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
    .usage = "SCENARIO --from PLACE --to PLACE [--jumps] [--kind K] [--time T]",
    .summary = "Find the way that an agent would take between two points.",
    .fewest_operands = 1,
    .most_operands = 1,
    .common = CLI_ALL_COMMON,
    .options =
        (const cli_option[]){
            {"from", 0, "PLACE", "the path starts under this: X,Y,Z, or a body's or shape's name"},
            {"to", 0, "PLACE", "and ends under this"},
            {"jumps", 0, NULL, "it may drop off ledges, and jump over gaps and between planets"},
            {"kind", 0, "K", "the kind of body, for factors"},
            {"time", 0, "T", "with the level moved and switched as at this time (default 0)"},
            {0}},
    .run = run,
};
