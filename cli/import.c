#include "cli.h"

#include "base/text.h"
#include "tools/import/import.h"
#include "tools/import/stamp.h"
#include "tools/output/output.h"
#include "tools/output/text.h"

static bool read_unit(const cli_args *args, double *unit, gs_error *error)
{
    static const char *const names[] = {"m", "cm", "mm", "km", "in", "ft", NULL};
    static const double metres[] = {1, 0.01, 0.001, 1000, 0.0254, 0.3048};
    const char *text = cli_text(args, "unit");
    const int named = text ? gs_find_word(text, names) : -1;
    *unit = named < 0 ? GS_UNSET : metres[named];
    return named >= 0 ||
           cli_number(args, "unit", (gs_span){GS_MIN_LENGTH, GS_MAX_COORDINATE}, unit, error) ||
           gs_fail(error, GS_NOWHERE, "--unit must be m, cm, mm, km, in, ft or metres, not '%s'",
                   text);
}

static bool read_options(const cli_args *args, gs_import_options *options, gs_error *error)
{
    const char *out = cli_text(args, "out");
    *options = (gs_import_options){.model = {.file.text = args->operands.items[0],
                                             .up = -1,
                                             .left_handed = cli_has(args, "left-handed")},
                                   .scenario = out ? out : "level.yaml",
                                   .gap = 0.01,
                                   .meshes_only = cli_has(args, "meshes-only")};
    if (out && gs_model_format_of(out) >= 0)
        return gs_fail(error, GS_NOWHERE, "-o names the scenario to write, but '%s' is a model",
                       out);
    if (args->format.json && !out)
        return gs_fail(error, GS_NOWHERE,
                       "--json needs -o, or the scenario would be mixed with it");
    const bool read =
        cli_choice(args, "up", gs_up_axis_words, &options->model.up, error) &&
        read_unit(args, &options->model.unit, error) &&
        cli_number(args, "gap", (gs_span){GS_MIN_LENGTH, GS_MAX_COORDINATE}, &options->gap, error);
    if (cli_has(args, "no-groups"))
        options->gap = -1;
    return read;
}

static void report(const cli_args *args, json_t *summary)
{
    const json_t *notes = json_object_get(summary, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++)
        fprintf(stderr, "note: %s\n", json_string_value(json_array_get(notes, i)));
    fprintf(stderr, "%s: imported", args->operands.items[0]);
    const char *what = NULL;
    json_t *count = NULL;
    json_object_foreach(summary, what, count)
    {
        if (json_integer_value(count) > 0)
            fprintf(stderr, "; %s: %" JSON_INTEGER_FORMAT, what, json_integer_value(count));
    }
    fputc('\n', stderr);
    if (args->format.json)
        gs_print_json(json_incref(summary), stdout);
}

static int run(const cli_args *args)
{
    gs_error error;
    gs_import_options options;
    gs_output output = {0};
    json_t *summary = NULL;
    uint64_t checksum = 0;
    const char *out = cli_text(args, "out");
    cli_catch_signals();
    bool done = read_options(args, &options, &error) &&
                (!out || gs_output_open(&output, &gs_import_output, out, &error)) &&
                (summary = gs_import(&options, out ? output.file : stdout, &checksum, &error));
    output.kind.detail = &checksum;
    done = done && cli_keep_going(&error) && (!out || gs_output_commit(&output, &error));
    gs_output_discard(&output);
    if (done)
        report(args, summary);
    json_decref(summary);
    return done ? CLI_FINE : cli_fail(&error);
}

const cli_command cli_import = {
    .name = "import",
    .usage = "LEVEL.glb [-o SCENARIO]",
    .summary = "Make a scenario from a glTF, GLB, FBX, OBJ or STL model of a level.",
    .fewest_operands = 1,
    .most_operands = 1,
    .common = CLI_THREADS | CLI_JSON,
    .options =
        (const cli_option[]){
            {"out", 'o', "SCENARIO", "the file to write (default: standard output)",
             &gs_import_output},
            {"up", 0, "y|z", "the model's up axis (default: y, or what an FBX declares)"},
            {"unit", 0, "UNIT", "its unit: m, cm, mm, km, in, ft, or a length in metres"},
            {"left-handed", 0, NULL, "its axes are left-handed"},
            {"gap", 0, "METRES", "attractors this close share a group (default 0.01)"},
            {"no-groups", 0, NULL, "make no groups"},
            {"meshes-only", 0, NULL,
             "pass over custom properties, animation and physics extensions"},
            {0}},
    .run = run,
};
