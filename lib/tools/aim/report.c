#include "tools/aim/report.h"

#include "base/array.h"
#include "base/vec.h"
#include "tools/output/output.h"

#include <jansson.h>
#include <stdlib.h>

static const char *const outcome_names[] = {"in", "other_goal", "rest", "moving"};

static const char *const control_names[GS_AIM_CONTROLS] = {"angle", "loft", "power"};

typedef struct {
    char text[32];
    size_t number;
} shot_name;

/* The next of aim_1, aim_2 and so on that the scenario does not have yet. */
static const char *next_name(const gs_world *world, shot_name *name)
{
    do
        snprintf(name->text, sizeof name->text, "aim_%zu", ++name->number);
    while (gs_world_resolve_shot(world, (gs_name){name->text}, NULL));
    return name->text;
}

/* A JSON string is a YAML one too. */
static bool print_text(const char *key, const char *text, FILE *file)
{
    json_t *string = json_string(text);
    fprintf(file, ", %s: ", key);
    if (string)
        json_dumpf(string, file, JSON_ENCODE_ANY);
    json_decref(string);
    return string != NULL;
}

static void print_velocity(gs_vec3 velocity, int decimals, FILE *file)
{
    for (int axis = 0; axis < 3; axis++) {
        char number[GS_NUMBER_SIZE];
        const char *end = gs_write_decimal(number, gs_component(velocity, axis), decimals);
        fprintf(file, "%s%.*s", axis == 0 ? "[" : ", ", (int)(end - number), number);
    }
    fputc(']', file);
}

/* The bounds of the grid: a control that it holds has the same at both ends. */
static gs_span grid_bounds(const gs_aim_result *result, gs_aim_control which)
{
    const double held = result->grid.cells->controls.of[which];
    return which == GS_POWER || which == result->grid.across ? result->def.bounds[which]
                                                             : (gs_span){held, held};
}

static void print_share(const gs_aim_result *result, FILE *file)
{
    const gs_aim_grid *grid = &result->grid;
    fprintf(file, "# %zu of %zu shots go in (%.3g%%)", grid->successes, grid->columns * grid->rows,
            100 * gs_aim_share(grid));
    for (gs_aim_control which = 0; which < GS_AIM_CONTROLS; which++) {
        const gs_span bounds = grid_bounds(result, which);
        fprintf(file, "%c %s %g", which == 0 ? ':' : ',', control_names[which], bounds.min);
        if (bounds.max > bounds.min)
            fprintf(file, " to %g", bounds.max);
    }
    fputc('\n', file);
}

static void print_controls(gs_aim_values controls, gs_aim_values margins, FILE *file)
{
    for (gs_aim_control which = 0; which < GS_AIM_CONTROLS; which++) {
        fprintf(file, "%s %.3f", control_names[which], controls.of[which]);
        if (margins.of[which] > 0)
            fprintf(file, " +-%.3g", margins.of[which]);
        fputs(which + 1 < GS_AIM_CONTROLS ? ", " : "; ", file);
    }
}

static bool print_yaml(const gs_sim *sim, const gs_aim_result *result, FILE *file)
{
    const gs_aim_def *def = &result->def;
    print_share(result, file);
    fputs(result->shots.count > 0 ? "shots:\n" : "shots: []\n", file);
    shot_name name = {0};
    for (size_t i = 0; i < result->shots.count; i++) {
        const gs_aimed_shot *shot = &result->shots.items[i];
        const gs_attempt *attempt = &shot->attempt;
        fputs("  # ", file);
        print_controls(attempt->controls, shot->margins, file);
        fprintf(file, "in at %.2f s after %d contact%s\n", attempt->time, attempt->contacts,
                attempt->contacts == 1 ? "" : "s");
        fprintf(file, "  - {name: %s", next_name(gs_sim_world(sim), &name));
        if (!print_text("body", def->ball.text, file) ||
            (def->follow.text && !print_text("follow", def->follow.text, file)))
            return false;
        fprintf(file, ", time: %.15g, velocity: ", gs_sim_time(sim));
        print_velocity(attempt->velocity, def->decimals, file);
        fputs("}\n", file);
    }
    return true;
}

static json_t *attempt_json(const gs_attempt *attempt)
{
    const gs_vec3 velocity = attempt->velocity;
    const double *controls = attempt->controls.of;
    return json_pack("{s[fff] sf sf sf sf si sf}", "velocity", velocity.x, velocity.y, velocity.z,
                     "angle", controls[GS_ANGLE], "loft", controls[GS_LOFT], "power",
                     controls[GS_POWER], "arrival", attempt->time, "contacts", attempt->contacts,
                     "miss", attempt->miss);
}

static json_t *shots_json(const gs_sim *sim, const gs_aim_result *result)
{
    json_t *shots = json_array();
    shot_name name = {0};
    for (size_t i = 0; shots && i < result->shots.count; i++) {
        const gs_aimed_shot *shot = &result->shots.items[i];
        json_t *entry =
            json_pack("{ss ss sf sf sf sf}", "name", next_name(gs_sim_world(sim), &name), "body",
                      result->def.ball.text, "time", gs_sim_time(sim), "angle_margin",
                      shot->margins.of[GS_ANGLE], "loft_margin", shot->margins.of[GS_LOFT],
                      "power_margin", shot->margins.of[GS_POWER]);
        if (json_array_append_new(shots, entry) != 0 ||
            json_object_update_new(entry, attempt_json(&shot->attempt)) != 0) {
            json_decref(shots);
            return NULL;
        }
    }
    return shots;
}

static json_t *bounds_json(const gs_aim_result *result, gs_aim_control which)
{
    const gs_span bounds = grid_bounds(result, which);
    return json_pack("[ff]", bounds.min, bounds.max);
}

static bool print_json(const gs_sim *sim, const gs_aim_result *result, FILE *file)
{
    json_t *report =
        json_pack("{sf sI so so so so so}", "share", gs_aim_share(&result->grid), "tried",
                  (json_int_t)result->tried, "angle", bounds_json(result, GS_ANGLE), "loft",
                  bounds_json(result, GS_LOFT), "power", bounds_json(result, GS_POWER), "shots",
                  shots_json(sim, result), "nearest_miss",
                  result->shots.count > 0 ? json_null() : attempt_json(&result->nearest));
    if (!report)
        return false;
    json_dumpf(report, file, JSON_INDENT(2));
    fputc('\n', file);
    json_decref(report);
    return true;
}

bool gs_aim_print(const gs_sim *sim, const gs_aim_result *result, bool json, FILE *file,
                  gs_error *error)
{
    return (json ? print_json : print_yaml)(sim, result, file) || gs_fail_memory(error);
}

void gs_aim_print_miss(const gs_aim_result *result, FILE *file)
{
    const gs_attempt *nearest = &result->nearest;
    fprintf(file,
            "none of %zu shots goes in; the nearest miss is by %.6g at %.2f s: ", result->tried,
            nearest->miss, nearest->time);
    print_controls(nearest->controls, (gs_aim_values){0}, file);
    fputs("velocity ", file);
    print_velocity(nearest->velocity, result->def.decimals, file);
    fputc('\n', file);
}

static const gs_column grid_columns[] = {
    {"angle"},
    {"loft"},
    {"power"},
    GS_XYZ_COLUMNS("v"),
    {"outcome", GS_COLUMN_TEXT},
    {"miss"},
    {"time"},
    {"contacts", GS_COLUMN_WHOLE},
};

bool gs_aim_save_grid(const gs_aim_grid *grid, const char *path, int decimals, gs_error *error)
{
    gs_output output = {0};
    gs_rows rows;
    bool done = gs_output_open(&output, &gs_outcomes_output, path, error);
    if (done) {
        gs_rows_begin(&rows, output.file, (gs_columns){grid_columns, GS_COUNT_OF(grid_columns)},
                      (gs_format_options){decimals});
        for (size_t i = 0; i < grid->columns * grid->rows; i++) {
            const gs_attempt *cell = &grid->cells[i];
            const gs_cell row[] = {
                {cell->controls.of[GS_ANGLE]},
                {cell->controls.of[GS_LOFT]},
                {cell->controls.of[GS_POWER]},
                GS_CELLS(cell->velocity),
                {.text = outcome_names[cell->outcome]},
                {cell->miss},
                {cell->time},
                {cell->contacts},
            };
            gs_rows_write(&rows, row);
        }
        gs_rows_end(&rows);
        done = gs_output_commit(&output, error);
    }
    gs_output_discard(&output);
    return done;
}
