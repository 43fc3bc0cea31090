#include "tools/sweep/plan.h"

#include "base/random.h"
#include "base/text.h"
#include "load/scenario/decode.h"
#include "load/scenario/scenario.h"
#include "tools/output/rows.h"

#include <string.h>

enum { USUAL_STEPS = 10 };

/* Returns how many numbers, with colons between them, make up the text; 0 if it is anything else.
 */
static int read_range(const char *text, double *numbers)
{
    for (int count = 0; count < 3; count++) {
        char word[64];
        const size_t length = strcspn(text, ":");
        gs_format(word, sizeof word, "%.*s", (int)length, text);
        if (!gs_parse_number(word, &numbers[count]))
            return 0;
        if (!text[length])
            return count + 1;
        text += length + 1;
    }
    return 0;
}

/* Follows a key path through the field tables, passing over the name after each list. */
static bool takes_whole_numbers(const char *path)
{
    const gs_record *record = &gs_scenario_record;
    const gs_field *field = NULL;
    for (bool at_name = false; record && *path; path += *path == '.') {
        char key[64];
        size_t unused = 0;
        const size_t length = strcspn(path, ".");
        gs_format(key, sizeof key, "%.*s", (int)length, path);
        path += length;
        if (at_name) {
            at_name = false;
            continue;
        }
        field = gs_record_find(record, key, &unused);
        field = field ? field : gs_record_find(&gs_scatter_record, key, &unused);
        at_name = field && gs_item_record(field);
        record = at_name ? gs_item_record(field) : field ? field->record : NULL;
    }
    return field && !*path && (field->type == GS_FIELD_INTEGER || field->type == GS_FIELD_LONG);
}

static bool set_span(gs_sweep_axis *axis, const double *numbers, bool stepped, gs_place place,
                     gs_error *error)
{
    axis->numeric = true;
    axis->span = (gs_span){numbers[0], numbers[1]};
    axis->step = stepped ? numbers[2] : 0;
    if (numbers[0] > numbers[1] || (stepped && numbers[2] <= 0))
        return gs_fail(error, place,
                       "a range is FROM:TO:STEP, with FROM at most TO and STEP above 0");
    axis->whole = takes_whole_numbers(axis->key) && numbers[0] == floor(numbers[0]) &&
                  numbers[1] == floor(numbers[1]) && axis->step == floor(axis->step);
    const double width = numbers[1] - numbers[0];
    /* 0:0.3:0.1 reaches 0.3, though the quotient falls just short of 3. */
    const double steps = stepped       ? floor(width / axis->step + 1e-9)
                         : axis->whole ? gs_min(width, USUAL_STEPS)
                         : width > 0   ? USUAL_STEPS
                                       : 0;
    axis->count = (size_t)gs_min(steps, GS_MAX_SWEEP_RUNS) + 1;
    return (isfinite(width) && axis->count <= GS_MAX_SWEEP_RUNS) ||
           gs_fail(error, place, "this is past the limit of %d values", GS_MAX_SWEEP_RUNS);
}

/* Splits at the commas that stand outside brackets and quotes. */
static size_t item_length(const char *text)
{
    int depth = 0;
    int quote = 0;
    size_t at = 0;
    for (; text[at] && (text[at] != ',' || depth > 0 || quote); at++) {
        if (quote)
            quote = text[at] == quote ? 0 : quote;
        else if (strchr("\"'", text[at]) && (at == 0 || depth > 0))
            quote = (unsigned char)text[at];
        else
            depth += (strchr("[{", text[at]) != NULL) - (strchr("]}", text[at]) != NULL);
    }
    return at;
}

static bool set_list(gs_sweep_axis *axis, const char *text, gs_arena *arena, gs_place place,
                     gs_error *error)
{
    const char **listed = gs_arena_alloc(arena, (strlen(text) / 2 + 1) * sizeof *listed);
    axis->listed = listed;
    axis->numeric = true;
    for (bool more = true; more; axis->count++) {
        text += strspn(text, " ");
        const size_t length = item_length(text);
        int kept = (int)length;
        while (kept > 0 && text[kept - 1] == ' ')
            kept--;
        if (kept == 0)
            return gs_fail(error, place, "a value is missing");
        if (!listed || !(listed[axis->count] = gs_arena_format(arena, "%.*s", kept, text)))
            return gs_fail_memory(error);
        double unused = 0;
        axis->numeric = axis->numeric && gs_parse_number(listed[axis->count], &unused);
        more = text[length] != '\0';
        text += length + more;
    }
    return true;
}

/* Such as "1..5" or "0,5:2": numbers that were surely meant as a range. */
static bool looks_like_range(const char *text)
{
    return !text[strspn(text, "0123456789+-.,: ")] && (strchr(text, ':') || strstr(text, ".."));
}

static bool read_axis(gs_sweep_plan *plan, gs_sweep_axis *axis, const char *text, gs_place place,
                      gs_error *error)
{
    const char *values = strchr(text, '=');
    if (!values || values == text)
        return gs_fail(error, place, "expected key.path=FROM:TO:STEP or key.path=A,B,C");
    axis->key = gs_arena_format(&plan->arena, "%.*s", (int)(values++ - text), text);
    if (!axis->key)
        return gs_fail_memory(error);
    for (const gs_sweep_axis *earlier = plan->axes; earlier < axis; earlier++)
        if (strcmp(earlier->key, axis->key) == 0)
            return gs_fail(error, place, "'%s' is varied twice", axis->key);
    double numbers[3];
    const int count = read_range(values, numbers);
    if (count >= 2)
        return set_span(axis, numbers, count == 3, place, error);
    if (looks_like_range(values))
        return gs_fail(error, place,
                       "write a range as FROM:TO or FROM:TO:STEP, with decimal points");
    return set_list(axis, values, &plan->arena, place, error);
}

bool gs_sweep_plan_add(gs_sweep_plan *plan, const char *text, gs_error *error)
{
    const gs_place place = {.file = gs_arena_format(&plan->arena, "--vary %s", text)};
    if (plan->axis_count == GS_MAX_SWEEP_AXES)
        return gs_fail(error, place, "at most %d keys can vary", GS_MAX_SWEEP_AXES);
    gs_sweep_axis *axis = &plan->axes[plan->axis_count];
    if (!read_axis(plan, axis, text, place, error))
        return false;
    plan->runs =
        plan->samples > 0 ? plan->samples : (plan->runs > 0 ? plan->runs : 1) * axis->count;
    plan->axis_count++;
    return plan->runs <= GS_MAX_SWEEP_RUNS ||
           gs_fail(error, place, "the grid is past the limit of %d runs; take --samples of it",
                   GS_MAX_SWEEP_RUNS);
}

/* One over a power of ten that is at most `fineness`, and at most a millionth. */
static double scale_for(double fineness)
{
    double scale = 1e6;
    while (scale * fineness < 1 && scale < 1e22)
        scale *= 10;
    return scale;
}

/* So that 3 * 0.1 is 0.3. */
static double rounded(double value, double fineness)
{
    const double scale = scale_for(fineness);
    return fabs(value) * scale < 0x1p52 ? floor(value * scale + 0.5) / scale : value;
}

static double step_of(const gs_sweep_axis *axis)
{
    const double width = axis->span.max - axis->span.min;
    return axis->step > 0 ? axis->step : width / gs_max((double)axis->count - 1, 1);
}

/* What values that are drawn from a span are multiples of. */
static double draw_unit(const gs_sweep_axis *axis)
{
    const double width = axis->span.max - axis->span.min;
    return width > 0 ? 1 / scale_for(width / 1e3) : 0;
}

static int decimals_for(double value, int least)
{
    int decimals = 0;
    for (double scaled = fabs(value); decimals < GS_MOST_DECIMALS; decimals++, scaled *= 10)
        if (decimals >= least &&
            (scaled >= 1e3 || fabs(scaled - floor(scaled + 0.5)) <= 1e-9 * scaled))
            break;
    return decimals;
}

int gs_sweep_plan_decimals(const gs_sweep_plan *plan, int least)
{
    for (const gs_sweep_axis *axis = plan->axes; axis < plan->axes + plan->axis_count; axis++) {
        double value = 0;
        for (size_t i = 0; axis->listed && axis->numeric && i < axis->count; i++)
            if (gs_parse_number(axis->listed[i], &value))
                least = decimals_for(value, least);
        const bool drawn = plan->samples > 0 && axis->step == 0;
        if (!axis->listed)
            least = decimals_for(drawn ? draw_unit(axis) : step_of(axis),
                                 decimals_for(axis->span.min, least));
    }
    return least;
}

gs_sweep_value gs_sweep_plan_value(const gs_sweep_plan *plan, size_t run, size_t axis)
{
    const gs_sweep_axis *along = &plan->axes[axis];
    const double width = along->span.max - along->span.min;
    gs_random random = {gs_hash_text(gs_hash(plan->seed, run), along->key)};
    gs_sweep_value value = {.number = GS_UNSET};
    if (plan->samples > 0 && !along->listed && along->step == 0) {
        /* Rounded as it is printed, so that a row can be run again from what it says. */
        const double drawn =
            gs_random_between(&random, along->span.min, along->span.max + along->whole);
        value.number = gs_clamp(along->whole ? floor(drawn) : rounded(drawn, width / 1e3),
                                along->span.min, along->span.max);
        return value;
    }
    for (size_t later = axis + 1; later < plan->axis_count; later++)
        run /= plan->axes[later].count;
    value.index = (plan->samples > 0 ? gs_random_bits(&random) : run) % along->count;
    if (!along->listed) {
        const double step = step_of(along);
        const double exact = along->span.min + (double)value.index * step;
        value.number = along->whole ? floor(exact + 0.5) : rounded(exact, step / 1e6);
        return value;
    }
    value.text = along->listed[value.index];
    if (along->numeric)
        gs_parse_number(value.text, &value.number);
    return value;
}
