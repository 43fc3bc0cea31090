#include "tools/trace/probe_rows.h"

#include "base/array.h"
#include "base/heap.h"
#include "base/sort.h"
#include "base/vec.h"

#include <string.h>

enum { EXPLAINING_COLUMNS = 4 };

static const gs_column columns[] = {
    GS_XYZ_COLUMNS(""),
    GS_XYZ_COLUMNS("g"),
    {"pulls", GS_COLUMN_WHOLE},
    {"attractor", GS_COLUMN_TEXT},
    {"feature", GS_COLUMN_TEXT},
    {"distance"},
    GS_XYZ_COLUMNS("c"),
    {"inside", GS_COLUMN_WHOLE},
    {"verdict", GS_COLUMN_TEXT},
    {"step", GS_COLUMN_TEXT},
    {"strength"},
    {"reason", GS_COLUMN_TEXT},
};

typedef struct {
    const char *step, *reason;
} explanation;

static const explanation explanations[GS_VERDICTS] = {
    [GS_KEPT] = {"combine", "it pulls with this strength"},
    [GS_SWITCHED_OFF] = {"enabled", "it is switched off"},
    [GS_WEIGHTLESS] = {"zone", "the point is in a weightless zone"},
    [GS_STOPPED] = {"zone", "the point is in an earlier zone that has stop"},
    [GS_REPLACED] = {"zone", "the point is in a later zone that has replace"},
    [GS_NOT_IN_ITS_ZONES] = {"zone", "the point is in none of the zones that list it"},
    [GS_EXCLUDED] = {"zone", "the point is in an exclusive zone that does not list it"},
    [GS_SUBTRACTED] = {"zone", "the point is in a subtract zone that lists it"},
    [GS_FEATURE_DISABLED] = {"disable", "its closest point is on a disabled feature"},
    [GS_OUT_OF_RANGE] = {"range", "the distance is outside its range"},
    [GS_OUT_OF_SECTOR] = {"sector", "the point is outside its sector"},
    [GS_ZERO_FACTOR] = {"factor", "its factor is 0 for this kind of body"},
    [GS_NONE_INSIDE] = {"inside", "it does not pull inside itself"},
    [GS_LOWER_PRIORITY] = {"priority", "another pull has a higher priority"},
    [GS_FARTHER_IN_GROUP] = {"group", "another of its group is nearer"},
    [GS_PAST_CUTOFF] = {"cutoff", "it is farther than the cutoff times the nearest"},
    [GS_MERGED] = {"merge", "it is within merge_angle of a nearer pull"},
};

gs_columns gs_probe_columns(bool explain)
{
    return (gs_columns){columns, GS_COUNT_OF(columns) - (explain ? 0 : EXPLAINING_COLUMNS)};
}

static void write_row(gs_rows *rows, const gs_world *world, const gs_probe *probe,
                      const gs_gravity *gravity, const gs_pull *pull, double strength)
{
    const bool any = gravity->attractor != GS_NONE;
    const gs_vec3 closest = any ? gravity->closest : gs_splat(GS_UNSET);
    explanation why = pull ? explanations[pull->verdict] : (explanation){"", ""};
    if (pull && pull->added && pull->verdict == GS_KEPT)
        why = (explanation){"add", "it is added with this strength"};
    const gs_cell row[] = {
        GS_CELLS(probe->position),
        GS_CELLS(gravity->acceleration),
        {gravity->pulls},
        {.text = gs_world_item_name(world, gravity->attractor)},
        {.text = gravity->feature},
        {any ? gravity->distance : GS_UNSET},
        GS_CELLS(closest),
        {any ? gravity->inside : GS_UNSET},
        {.text = !pull                      ? ""
                 : pull->verdict == GS_KEPT ? "kept"
                                            : "dropped"},
        {.text = why.step},
        {strength},
        {.text = why.reason},
    };
    gs_rows_write(rows, row);
}

void gs_probe_write(gs_rows *rows, const gs_world *world, const gs_probe *probe,
                    const gs_gravity *gravity)
{
    write_row(rows, world, probe, gravity, NULL, GS_UNSET);
}

static bool is_nearer(const void *left, const void *right)
{
    const gs_pull *a = left;
    const gs_pull *b = right;
    return a->distance != b->distance ? a->distance < b->distance : a->item < b->item;
}

static bool is_farther(const void *a, const void *b)
{
    return is_nearer(b, a);
}

/* Copies the `most` nearest, in no order, and returns how many that is. */
static size_t select_nearest(const gs_pull *pulls, size_t count, size_t most, gs_pull *heap)
{
    size_t size = 0;
    for (const gs_pull *pull = pulls; most > 0 && pull < pulls + count; pull++) {
        if (size == most && is_nearer(pull, heap))
            gs_heap_pop(heap, size--, sizeof *heap, is_farther);
        if (size < most)
            gs_heap_push(heap, size++, pull, sizeof *heap, is_farther);
    }
    return size;
}

/* The part of a row that is about one attractor. */
static void describe(const gs_sim *sim, uint32_t attractor, gs_vec3 point, gs_gravity *gravity)
{
    const gs_shape *shape = gs_sim_item(sim, attractor).shape;
    const gs_closest closest = gs_shape_closest(shape, point, NULL);
    gravity->attractor = attractor;
    gravity->feature = gs_feature_name(shape->kind, closest.feature);
    gravity->distance = fabs(closest.distance);
    gravity->closest = closest.point;
    gravity->inside = closest.distance < 0;
}

size_t gs_probe_explain(gs_rows *rows, gs_sim *sim, const gs_probe *probe, size_t most_dropped,
                        gs_pull *pulls)
{
    const gs_world *world = gs_sim_world(sim);
    const gs_explanation why = gs_sim_explain(sim, probe);
    gs_gravity gravity = {why.acceleration, (uint32_t)why.kept, GS_NONE, ""};
    if (why.pulls.count == 0)
        gs_probe_write(rows, world, probe, &gravity);
    memcpy(pulls, why.pulls.items, why.kept * sizeof *pulls);
    const size_t shown =
        why.kept + select_nearest(why.pulls.items + why.kept, why.pulls.count - why.kept,
                                  most_dropped, pulls + why.kept);
    gs_sort(pulls, shown, sizeof *pulls, is_nearer);
    for (const gs_pull *pull = pulls; pull < pulls + shown; pull++) {
        const bool kept = pull->verdict == GS_KEPT;
        describe(sim, pull->item, probe->position, &gravity);
        write_row(rows, world, probe, &gravity, pull,
                  kept ? gs_world_settings(world)->gravity.g * pull->strength : GS_UNSET);
    }
    return why.pulls.count - shown;
}
