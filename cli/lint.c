#include "cli.h"

#include "base/text.h"
#include "tools/lint/report.h"
#include "tools/output/text.h"
#include "tools/plot/findings_picture.h"

enum { MOST_OF_A_KIND = 20 };

/* How many of the report's findings to show. */
static size_t shown(const cli_args *args, const gs_lint_report *report)
{
    return cli_has(args, "all") ? report->findings.count : report->open;
}

static bool write_report(const cli_args *args, const gs_world *world, const gs_lint_report *report,
                         gs_error *error)
{
    const size_t count = shown(args, report);
    const size_t most = cli_has(args, "all") ? SIZE_MAX : MOST_OF_A_KIND;
    const int decimals = args->format.decimals;
    if (args->format.json)
        return gs_write_findings_json(stdout, world, report, count, decimals) ||
               gs_fail_memory(error);
    gs_write_findings(stdout, world, report, count, most, decimals);
    return true;
}

static void summarise(const char *name, const gs_lint_report *report, char *text, size_t size)
{
    const size_t accepted = report->findings.count - report->open;
    char besides[48] = "";
    if (accepted > 0)
        gs_format(besides, sizeof besides, " (%zu accepted)", accepted);
    if (report->open == 0)
        gs_format(text, size, "%s: clean%s", name, besides);
    else
        gs_format(text, size, "%s: %zu finding%s%s", name, report->open, gs_plural(report->open),
                  besides);
}

static void write_notes(const gs_scenario *scenario, const gs_lint_report *report)
{
    char summary[1024];
    fflush(stdout);
    gs_write_stale(stderr, &report->unused);
    if (report->reach_unknown)
        fputs(
            "note: reach was not judged, since that takes a longer search; run 'gravsim explore'\n",
            stderr);
    summarise(scenario->path, report, summary, sizeof summary);
    fprintf(stderr, "%s\n", summary);
}

static bool draw(const cli_args *args, const gs_scenario *scenario, const gs_lint_report *report,
                 int view, gs_error *error)
{
    char title[256];
    summarise(scenario->name, report, title, sizeof title);
    const gs_plot_target target = {cli_text(args, "out")};
    if (!target.path)
        return true;
    cli_catch_signals();
    return gs_draw_findings((gs_picture){.title = title, .view = (gs_view_kind)view},
                            scenario->world, report, shown(args, report), &target,
                            error) == GS_PLOT_DRAWN;
}

static int run(const cli_args *args)
{
    gs_error error;
    gs_scenario *scenario = NULL;
    gs_lint_report report = {0};
    const char *picture = cli_text(args, "out");
    double time = GS_UNSET;
    int view = GS_VIEW_AUTO;
    bool done = cli_number(args, "time", (gs_span){0, GS_MAX_COORDINATE}, &time, &error) &&
                cli_choice(args, "view", gs_view_names, &view, &error) &&
                (!picture || gs_plot_check_path(picture, &error)) &&
                (scenario = cli_load(args, args->operands.items[0], &error));
    if (done && gs_given(time)) {
        scenario->def.lint.times.items = &time;
        scenario->def.lint.times.count = 1;
    }
    done = done &&
           gs_lint(scenario->world, &scenario->def.lint, &scenario->def.explore, args->threads,
                   &report, &error) &&
           write_report(args, scenario->world, &report, &error);
    if (done)
        write_notes(scenario, &report);
    done = done && draw(args, scenario, &report, view, &error);
    const int status = report.open > 0 ? CLI_FINDING : CLI_FINE;
    gs_lint_report_free(&report);
    gs_scenario_free(scenario);
    return done ? status : cli_fail(&error);
}

const cli_command cli_lint = {
    .name = "lint",
    .usage = "SCENARIO [-o PICTURE] [--all] [--time T]",
    .summary = "Search a level for faults of gravity, and say how to mend them.",
    .fewest_operands = 1,
    .most_operands = 1,
    .common = CLI_ALL_COMMON,
    .options =
        (const cli_option[]){
            {"out", 'o', "PICTURE", "also draw the findings on the level, as .svg or .png",
             &gs_picture_output},
            {"view", 0, "VIEW", "of the picture: auto, top, front, side or 3d"},
            {"all", 0, NULL, "list accepted findings too, and more than 20 of a kind"},
            {"time", 0, "T", "judge a level that changes at this time only"},
            {0}},
    .run = run,
};
