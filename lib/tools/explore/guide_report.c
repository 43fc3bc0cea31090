#include "tools/explore/guide_report.h"

#include "tools/output/rows.h"

#include <jansson.h>

enum { MOST_IN_BRIEF = 12 };

static void write_timing(FILE *file, const gs_leeway *leeway)
{
    if (isinf(leeway->early) && isinf(leeway->late))
        fputs("any timing", file);
    else if (isinf(leeway->early))
        fprintf(file, "a standing start or %.2f s of run-up", leeway->late);
    else if (isinf(leeway->late))
        fprintf(file, "%.2f s early or any time late", leeway->early);
    else
        fprintf(file, "%.2f s early or late", leeway->early);
}

static void write_leeway(FILE *file, const gs_leeway *leeway)
{
    if (!leeway->measured) {
        fputs(" (not measured)", file);
        return;
    }
    fputs(" (forgives ", file);
    write_timing(file, leeway);
    if (isinf(leeway->angle))
        fputs(", any direction", file);
    else
        fprintf(file, ", %.*f degrees to either side", leeway->angle < 5, leeway->angle);
    if (isfinite(leeway->chance))
        fprintf(file, "; the chance lasts %.2f s", leeway->chance);
    fputc(')', file);
}

void gs_write_guide(FILE *file, const gs_guide *guide, bool with_steps)
{
    for (size_t i = 0; with_steps && i < guide->directions.count; i++) {
        const gs_direction *step = &guide->directions.items[i];
        fprintf(file, "  %6.1f s  %s", step->time, step->text);
        if (step->leeway)
            write_leeway(file, step->leeway);
        fputc('\n', file);
    }
    const gs_direction *tightest = gs_tightest_jump(guide, false);
    const gs_direction *narrowest = gs_tightest_jump(guide, true);
    if (tightest)
        fprintf(file, "  tightest  %s at %.1f s: a window of %.2f s\n", tightest->text,
                tightest->time, gs_leeway_window(tightest->leeway));
    if (narrowest && narrowest != tightest)
        fprintf(file, "  narrowest %s at %.1f s: %.*f degrees to either side\n", narrowest->text,
                narrowest->time, narrowest->leeway->angle < 5, narrowest->leeway->angle);
}

const char *gs_guide_in_brief(const gs_guide *guide, gs_arena *arena)
{
    const size_t count = guide->directions.count;
    const size_t first = count > MOST_IN_BRIEF ? count - MOST_IN_BRIEF : 0;
    const char *text = first > 0 ? "..." : "";
    for (size_t i = first; text && i < count; i++)
        text = gs_arena_format(arena, "%s%s%s", text, text[0] ? ", " : "",
                               guide->directions.items[i].text);
    return text;
}

static json_t *number(double value, int decimals)
{
    return isfinite(value) ? json_real(gs_round_decimal(value, decimals)) : json_null();
}

static json_t *leeway_json(const gs_leeway *leeway, int decimals)
{
    if (!leeway || !leeway->measured)
        return json_null();
    return json_pack("{so so so so so}", "window", number(gs_leeway_window(leeway), decimals),
                     "early", number(leeway->early, decimals), "late",
                     number(leeway->late, decimals), "angle", number(leeway->angle, decimals),
                     "chance", number(leeway->chance, decimals));
}

static json_t *step_json(const gs_direction *step, int decimals)
{
    return json_pack("{ss ss so so so so so so}", "action", step->kind, "text", step->text, "time",
                     number(step->time, decimals), "duration", number(step->duration, decimals),
                     "x", number(step->position.x, decimals), "y",
                     number(step->position.y, decimals), "z", number(step->position.z, decimals),
                     "forgives", leeway_json(step->leeway, decimals));
}

static json_t *tightest_json(const gs_guide *guide, bool by_angle)
{
    const gs_direction *jump = guide ? gs_tightest_jump(guide, by_angle) : NULL;
    return jump ? json_integer(jump - guide->directions.items) : json_null();
}

json_t *gs_guide_json(const gs_guide *guide, int decimals)
{
    json_t *steps = json_array();
    for (size_t i = 0; guide && i < guide->directions.count; i++) {
        if (json_array_append_new(steps, step_json(&guide->directions.items[i], decimals)) != 0) {
            json_decref(steps);
            return NULL;
        }
    }
    return json_pack("{so so so}", "steps", steps, "tightest", tightest_json(guide, false),
                     "narrowest", tightest_json(guide, true));
}
