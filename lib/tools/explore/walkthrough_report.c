#include "tools/explore/walkthrough_report.h"

#include "tools/output/rows.h"

#include <jansson.h>

enum { MOST_IN_BRIEF = 12 };

static void write_timing(FILE *file, const gs_jump_tolerance *tolerance)
{
    if (isinf(tolerance->early) && isinf(tolerance->late))
        fputs("any timing", file);
    else if (isinf(tolerance->early))
        fprintf(file, "a standing start or %.2f s of run-up", tolerance->late);
    else if (isinf(tolerance->late))
        fprintf(file, "%.2f s early or any time late", tolerance->early);
    else
        fprintf(file, "%.2f s early or late", tolerance->early);
}

static void write_tolerance(FILE *file, const gs_jump_tolerance *tolerance)
{
    if (!tolerance->measured) {
        fputs(" (not measured)", file);
        return;
    }
    fputs(" (forgives ", file);
    write_timing(file, tolerance);
    if (isinf(tolerance->angle))
        fputs(", any direction", file);
    else
        fprintf(file, ", %.*f degrees to either side", tolerance->angle < 5, tolerance->angle);
    if (isfinite(tolerance->chance))
        fprintf(file, "; the chance lasts %.2f s", tolerance->chance);
    fputc(')', file);
}

void gs_write_walkthrough(FILE *file, const gs_walkthrough *walkthrough, bool with_steps)
{
    for (size_t i = 0; with_steps && i < walkthrough->steps.count; i++) {
        const gs_route_step *step = &walkthrough->steps.items[i];
        fprintf(file, "  %6.1f s  %s", step->time, step->text);
        if (step->tolerance)
            write_tolerance(file, step->tolerance);
        fputc('\n', file);
    }
    const gs_route_step *tightest = gs_tightest_jump(walkthrough, false);
    const gs_route_step *narrowest = gs_tightest_jump(walkthrough, true);
    if (tightest)
        fprintf(file, "  tightest  %s at %.1f s: a window of %.2f s\n", tightest->text,
                tightest->time, gs_timing_window(tightest->tolerance));
    if (narrowest && narrowest != tightest)
        fprintf(file, "  narrowest %s at %.1f s: %.*f degrees to either side\n", narrowest->text,
                narrowest->time, narrowest->tolerance->angle < 5, narrowest->tolerance->angle);
}

const char *gs_walkthrough_in_brief(const gs_walkthrough *walkthrough, gs_arena *arena)
{
    const size_t count = walkthrough->steps.count;
    const size_t first = count > MOST_IN_BRIEF ? count - MOST_IN_BRIEF : 0;
    const char *text = first > 0 ? "..." : "";
    for (size_t i = first; text && i < count; i++)
        text = gs_arena_format(arena, "%s%s%s", text, text[0] ? ", " : "",
                               walkthrough->steps.items[i].text);
    return text;
}

static json_t *number(double value, int decimals)
{
    return isfinite(value) ? json_real(gs_round_decimal(value, decimals)) : json_null();
}

static json_t *tolerance_json(const gs_jump_tolerance *tolerance, int decimals)
{
    if (!tolerance || !tolerance->measured)
        return json_null();
    return json_pack("{so so so so so}", "window", number(gs_timing_window(tolerance), decimals),
                     "early", number(tolerance->early, decimals), "late",
                     number(tolerance->late, decimals), "angle", number(tolerance->angle, decimals),
                     "chance", number(tolerance->chance, decimals));
}

static json_t *step_json(const gs_route_step *step, int decimals)
{
    return json_pack("{ss ss so so so so so so}", "action", step->kind, "text", step->text, "time",
                     number(step->time, decimals), "duration", number(step->duration, decimals),
                     "x", number(step->position.x, decimals), "y",
                     number(step->position.y, decimals), "z", number(step->position.z, decimals),
                     "forgives", tolerance_json(step->tolerance, decimals));
}

static json_t *tightest_json(const gs_walkthrough *walkthrough, bool by_angle)
{
    const gs_route_step *jump = walkthrough ? gs_tightest_jump(walkthrough, by_angle) : NULL;
    return jump ? json_integer(jump - walkthrough->steps.items) : json_null();
}

json_t *gs_walkthrough_json(const gs_walkthrough *walkthrough, int decimals)
{
    json_t *steps = json_array();
    for (size_t i = 0; walkthrough && i < walkthrough->steps.count; i++) {
        if (json_array_append_new(steps, step_json(&walkthrough->steps.items[i], decimals)) != 0) {
            json_decref(steps);
            return NULL;
        }
    }
    return json_pack("{so so so}", "steps", steps, "tightest", tightest_json(walkthrough, false),
                     "narrowest", tightest_json(walkthrough, true));
}
