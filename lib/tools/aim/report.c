#include "tools/aim/report.h"

#include "base/array.h"
#include "base/vec.h"
#include "tools/output/output.h"
#include "tools/output/text.h"

#include <stdlib.h>

static const char *const outcome_names[GS_AIM_OUTCOMES] = {
    "in", "other_goal", "rest", "moving", "out", "scratch", "wrong_stop", "wrong_first", "foul"};

static const char *const control_names[GS_AIM_CONTROLS] = {"angle", "loft", "power", "top", "side"};

static bool has_spin(const gs_attempt *attempt)
{
    return gs_given(attempt->spin.x);
}

/* Those after the power are only for a ball that spins. */
static gs_aim_control count_controls(const gs_attempt *attempt)
{
    return has_spin(attempt) ? GS_AIM_CONTROLS : GS_TOP;
}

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

static void print_vector(gs_vec3 vector, int decimals, FILE *file)
{
    for (int axis = 0; axis < 3; axis++) {
        char number[GS_NUMBER_SIZE];
        const char *end = gs_write_decimal(number, gs_component(vector, axis), decimals);
        fprintf(file, "%s%.*s", axis == 0 ? "[" : ", ", (int)(end - number), number);
    }
    fputc(']', file);
}

static void print_launch(const gs_attempt *attempt, const char *colon, int decimals, FILE *file)
{
    fprintf(file, "velocity%s ", colon);
    print_vector(attempt->velocity, decimals, file);
    if (has_spin(attempt)) {
        fprintf(file, ", spin%s ", colon);
        print_vector(attempt->spin, decimals, file);
    }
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
    for (gs_aim_control which = 0; which < count_controls(grid->cells); which++) {
        const gs_span bounds = grid_bounds(result, which);
        fprintf(file, "%c %s %g", which == 0 ? ':' : ',', control_names[which], bounds.min);
        if (bounds.max > bounds.min)
            fprintf(file, " to %g", bounds.max);
    }
    fputc('\n', file);
}

static void print_chance(const gs_aim_result *result, FILE *file)
{
    fprintf(file, "# the best has a chance of %.1f%% with errors of", 100 * gs_aim_chance(result));
    const char *separator = " ";
    for (gs_aim_control which = 0; which < GS_AIM_CONTROLS; which++) {
        const double deviation = result->def.hand.of[which];
        if (deviation == 0)
            continue;
        fprintf(file, which == GS_POWER ? "%s%s %g%%" : "%s%s %g", separator, control_names[which],
                which == GS_POWER ? 100 * deviation : deviation);
        separator = ", ";
    }
    fputc('\n', file);
}

static void print_controls(const gs_attempt *attempt, gs_aim_values margins, FILE *file)
{
    const gs_aim_control count = count_controls(attempt);
    for (gs_aim_control which = 0; which < count; which++) {
        fprintf(file, "%s %.3f", control_names[which], attempt->controls.of[which]);
        if (margins.of[which] > 0)
            fprintf(file, " +-%.3g", margins.of[which]);
        fputs(which + 1 < count ? ", " : "; ", file);
    }
}

static void print_yaml(const gs_sim *sim, const gs_aim_result *result, FILE *file)
{
    const gs_aim_def *def = &result->def;
    print_share(result, file);
    if (gs_given(gs_aim_chance(result)))
        print_chance(result, file);
    fputs(result->shots.count > 0 ? "shots:\n" : "shots: []\n", file);
    shot_name name = {0};
    for (size_t i = 0; i < result->shots.count; i++) {
        const gs_aimed_shot *shot = &result->shots.items[i];
        const gs_attempt *attempt = &shot->attempt;
        fputs("  # ", file);
        print_controls(attempt, shot->margins, file);
        fprintf(file, "in at %.2f s after %d contact%s", attempt->time, attempt->contacts,
                gs_plural((size_t)attempt->contacts));
        if (gs_given(shot->chance))
            fprintf(file, "; chance %.1f%%", 100 * shot->chance);
        fprintf(file, "\n  - {name: %s, body: ", next_name(gs_sim_world(sim), &name));
        gs_print_yaml_string(def->ball.text, file);
        if (def->follow.text) {
            fputs(", follow: ", file);
            gs_print_yaml_string(def->follow.text, file);
        }
        fprintf(file, ", time: %.15g, ", gs_sim_time(sim));
        print_launch(attempt, ":", def->decimals, file);
        fputs("}\n", file);
    }
}

/* Takes over both, and gives NULL if either is. */
static json_t *merged(json_t *object, json_t *more)
{
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *attempt_json(const gs_attempt *attempt)
{
    const gs_vec3 velocity = attempt->velocity;
    const gs_vec3 spin = attempt->spin;
    const double *controls = attempt->controls.of;
    json_t *json =
        json_pack("{s[fff] sf sf sf sf si sf ss}", "velocity", velocity.x, velocity.y, velocity.z,
                  "angle", controls[GS_ANGLE], "loft", controls[GS_LOFT], "power",
                  controls[GS_POWER], "arrival", attempt->time, "contacts", attempt->contacts,
                  "miss", attempt->miss, "outcome", outcome_names[attempt->outcome]);
    return !has_spin(attempt)
               ? json
               : merged(json, json_pack("{s[fff] sf sf}", "spin", spin.x, spin.y, spin.z, "top",
                                        controls[GS_TOP], "side", controls[GS_SIDE]));
}

static json_t *shot_json(const gs_sim *sim, const gs_aim_def *def, const gs_aimed_shot *shot,
                         const char *name)
{
    const double *margins = shot->margins.of;
    json_t *json = json_pack("{ss ss sf sf sf sf}", "name", name, "body", def->ball.text, "time",
                             gs_sim_time(sim), "angle_margin", margins[GS_ANGLE], "loft_margin",
                             margins[GS_LOFT], "power_margin", margins[GS_POWER]);
    if (has_spin(&shot->attempt))
        json = merged(json, json_pack("{sf sf}", "top_margin", margins[GS_TOP], "side_margin",
                                      margins[GS_SIDE]));
    if (gs_given(shot->chance))
        json = merged(json, json_pack("{sf}", "chance", shot->chance));
    return merged(json, attempt_json(&shot->attempt));
}

static json_t *shots_json(const gs_sim *sim, const gs_aim_result *result)
{
    json_t *shots = json_array();
    shot_name name = {0};
    for (size_t i = 0; shots && i < result->shots.count; i++) {
        json_t *entry = shot_json(sim, &result->def, &result->shots.items[i],
                                  next_name(gs_sim_world(sim), &name));
        if (json_array_append_new(shots, entry) != 0) {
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
    if (has_spin(result->grid.cells))
        report = merged(report, json_pack("{so so}", "top", bounds_json(result, GS_TOP), "side",
                                          bounds_json(result, GS_SIDE)));
    if (gs_given(gs_aim_chance(result)))
        report = merged(report, json_pack("{sf}", "chance", gs_aim_chance(result)));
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
    if (json)
        return print_json(sim, result, file) || gs_fail_memory(error);
    print_yaml(sim, result, file);
    return true;
}

void gs_aim_print_miss(const gs_aim_result *result, FILE *file)
{
    const gs_attempt *nearest = &result->nearest;
    fprintf(file,
            "none of %zu shots goes in; the nearest miss is by %.6g at %.2f s: ", result->tried,
            nearest->miss, nearest->time);
    print_controls(nearest, (gs_aim_values){0}, file);
    print_launch(nearest, "", result->def.decimals, file);
    if (nearest->outcome >= GS_AIM_OUT)
        fprintf(file, "; outcome %s%s", outcome_names[nearest->outcome],
                nearest->outcome == GS_AIM_SCRATCH ? " (see --allow-scratch)" : "");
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
    {"top"},
    {"side"},
    GS_XYZ_COLUMNS("w"),
};

enum { SPIN_COLUMNS = 5 };

bool gs_aim_save_grid(const gs_aim_grid *grid, const char *path, int decimals, gs_error *error)
{
    gs_output output = {0};
    gs_rows rows;
    bool done = gs_output_open(&output, &gs_outcomes_output, path, error);
    if (done) {
        const size_t count = GS_COUNT_OF(grid_columns) - (has_spin(grid->cells) ? 0 : SPIN_COLUMNS);
        gs_rows_begin(&rows, output.file, (gs_columns){grid_columns, count},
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
                {cell->controls.of[GS_TOP]},
                {cell->controls.of[GS_SIDE]},
                GS_CELLS(cell->spin),
            };
            gs_rows_write(&rows, row);
        }
        gs_rows_end(&rows);
        done = gs_output_commit(&output, error);
    }
    gs_output_discard(&output);
    return done;
}
