/* From symptoms to findings, one for each fault. A symptom that only follows from another fault
 * is dropped, and the rest are gathered by what they have to blame. */
#include "tools/lint/survey.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SPOTS = 2000 };

/* Some symptom of this kind had these two as its ground and its other. */
typedef struct {
    uint32_t kind, ground, other;
} witness;

typedef struct {
    const gs_symptom *symptom;
    const gs_acceptance *accepted;
    uint32_t blame[2];
} entry;

typedef struct {
    const gs_inventory *level;
    uint32_t *sources; /* for each item, the first copy made by its line of the scenario */
    uint32_t *surfaces, *islands; /* forests of planets joined by seams, and by teleporters */
    GS_ARRAY(witness) witnesses;
    GS_ARRAY(entry) entries;
} folding;

static uint32_t root_of(uint32_t *forest, uint32_t item)
{
    while (forest[item] != item)
        item = forest[item] = forest[forest[item]];
    return item;
}

static void join(uint32_t *forest, uint32_t a, uint32_t b)
{
    a = root_of(forest, a);
    b = root_of(forest, b);
    forest[a > b ? a : b] = a > b ? b : a;
}

static uint32_t surface_of(const folding *job, uint32_t item)
{
    return item == GS_NONE ? GS_NONE : root_of(job->surfaces, item);
}

/* What stands for an item, its group, all that they touch, and the other copies of those. */
static uint32_t source_of(const folding *job, uint32_t item)
{
    return item == GS_NONE ? GS_NONE : job->sources[surface_of(job, item)];
}

static void plant_forests(folding *job, const gs_symptoms *symptoms)
{
    const gs_item_info *items = job->level->items;
    for (uint32_t id = 0; id < job->level->count; id++) {
        const bool copy = id > 0 && items[id].place.line > 0 &&
                          items[id].place.file == items[id - 1].place.file &&
                          items[id].place.line == items[id - 1].place.line &&
                          items[id].place.column == items[id - 1].place.column;
        job->sources[id] = copy ? job->sources[id - 1] : id;
        job->surfaces[id] = job->islands[id] = gs_first_in_group(job->level, id);
    }
    for (const gs_symptom *each = symptoms->items; each && each < symptoms->items + symptoms->count;
         each++) {
        if (each->kind == GS_LINT_SEAM)
            join(job->surfaces, each->ground, each->other);
        if (each->kind == GS_LINT_UNREACHABLE_PLANET && each->other != GS_NONE)
            join(job->islands, each->ground, each->other);
    }
}

static int compare_numbers(const double *a, const double *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    return 0;
}

static int compare_witnesses(const void *left, const void *right)
{
    const witness *a = left;
    const witness *b = right;
    return compare_numbers((double[]){a->kind, a->ground, a->other},
                           (double[]){b->kind, b->ground, b->other}, 3);
}

/* Each is listed with its other, and with GS_NONE for a search that does not care. */
static bool call_witnesses(folding *job, const gs_symptoms *symptoms)
{
    if (!GS_RESERVE(job->witnesses, 3 * symptoms->count))
        return false;
    witness *next = job->witnesses.items;
    for (const gs_symptom *each = symptoms->items; each && each < symptoms->items + symptoms->count;
         each++) {
        *next++ =
            (witness){each->kind, surface_of(job, each->ground), surface_of(job, each->other)};
        *next++ = (witness){each->kind, surface_of(job, each->ground), GS_NONE};
        *next++ = (witness){each->kind, each->zone, GS_NONE};
    }
    job->witnesses.count = 3 * symptoms->count;
    qsort(job->witnesses.items, job->witnesses.count, sizeof *next, compare_witnesses);
    return true;
}

static bool was_seen(const folding *job, gs_lint_kind kind, uint32_t ground, uint32_t other)
{
    const witness wanted = {kind, surface_of(job, ground), surface_of(job, other)};
    return ground != GS_NONE && bsearch(&wanted, job->witnesses.items, job->witnesses.count,
                                        sizeof wanted, compare_witnesses);
}

static bool was_seen_between(const folding *job, gs_lint_kind kind, const gs_symptom *symptom)
{
    return symptom->other != GS_NONE && (was_seen(job, kind, symptom->ground, symptom->other) ||
                                         was_seen(job, kind, symptom->other, symptom->ground));
}

static bool follows_from_another(const folding *job, const gs_symptom *symptom)
{
    const bool at_seam = was_seen_between(job, GS_LINT_SEAM, symptom) && symptom->zone == GS_NONE;
    const bool out_pulled = was_seen_between(job, GS_LINT_OUT_PULLED, symptom);
    switch (symptom->kind) {
    case GS_LINT_OUT_PULLED:
        return at_seam;
    case GS_LINT_GRAVITY_JUMP:
        return at_seam || out_pulled || was_seen(job, GS_LINT_OUT_PULLED, symptom->zone, GS_NONE) ||
               (symptom->cause == GS_MERGED &&
                was_seen(job, GS_LINT_SEAM, symptom->other, GS_NONE));
    case GS_LINT_WEIGHTLESS:
        return at_seam || out_pulled;
    case GS_LINT_NO_LANDING:
        return at_seam || out_pulled || was_seen_between(job, GS_LINT_WEIGHTLESS, symptom) ||
               was_seen(job, GS_LINT_NO_PULL, symptom->ground, GS_NONE) ||
               (symptom->subject.text &&
                was_seen(job, GS_LINT_OUT_PULLED, symptom->ground, GS_NONE)) ||
               was_seen(job, GS_LINT_GRAVITY_JUMP, symptom->ground, GS_NONE);
    default:
        return false;
    }
}

static void assign_blame(const folding *job, entry *item)
{
    const gs_symptom *symptom = item->symptom;
    const gs_lint_kind kind = symptom->kind;
    const uint32_t ground = source_of(job, symptom->ground);
    const uint32_t other = source_of(job, symptom->other);
    const bool by_other =
        other != GS_NONE && (kind == GS_LINT_GRAVITY_JUMP || symptom->cause == GS_LOWER_PRIORITY ||
                             (kind == GS_LINT_OUT_PULLED && symptom->cause == GS_KEPT));
    item->blame[0] = ground;
    if (kind == GS_LINT_INSIDE_SOLID || kind == GS_LINT_UNREACHABLE_TELEPORTER) {
        item->blame[0] = (uint32_t)symptom->subject.place.line;
        item->blame[1] = (uint32_t)symptom->subject.place.column;
    } else if (kind == GS_LINT_UNREACHABLE_PLANET) {
        item->blame[0] = job->sources[root_of(job->islands, symptom->ground)];
    } else if (symptom->zone != GS_NONE) {
        item->blame[0] = source_of(job, symptom->zone);
    } else if (kind == GS_LINT_WEIGHTLESS ||
               (by_other && was_seen(job, kind, symptom->other, symptom->ground))) {
        item->blame[0] = ground < other ? ground : other;
        item->blame[1] = ground < other ? other : ground;
    } else if (by_other) {
        item->blame[0] = other;
    }
}

enum { FAULT_KEYS = 5, KEYS = 17 };

/* The first FAULT_KEYS tell faults apart, and the rest put the worst symptom first. */
static int compare_by_keys(const entry *a, const entry *b, size_t count)
{
    double keys[2][KEYS];
    for (int i = 0; i < 2; i++) {
        const entry *each = i ? b : a;
        const gs_symptom *seen = each->symptom;
        const gs_place accepted = each->accepted ? each->accepted->place : GS_NOWHERE;
        const double values[KEYS] = {each->accepted ? accepted.line + 1 : 0,
                                     accepted.column,
                                     seen->kind,
                                     each->blame[0],
                                     each->blame[1],
                                     -seen->severity,
                                     seen->time,
                                     seen->ground,
                                     seen->other,
                                     seen->zone,
                                     seen->cause,
                                     seen->position.x,
                                     seen->position.y,
                                     seen->position.z,
                                     seen->figures[0],
                                     seen->figures[1],
                                     seen->figures[2]};
        memcpy(keys[i], values, sizeof values);
    }
    return compare_numbers(keys[0], keys[1], count);
}

static int compare_entries(const void *left, const void *right)
{
    const char *a = ((const entry *)left)->symptom->subject.text;
    const char *b = ((const entry *)right)->symptom->subject.text;
    const int order = compare_by_keys(left, right, KEYS);
    return order != 0 ? order : strcmp(a ? a : "", b ? b : "");
}

static bool list_items(const entry *entries, size_t count, gs_finding *finding, gs_arena *arena)
{
    uint32_t *ids = gs_arena_alloc(arena, 3 * count * sizeof *ids);
    if (!ids)
        return false;
    for (size_t i = 0; i < count; i++) {
        ids[3 * i] = entries[i].symptom->ground;
        ids[3 * i + 1] = entries[i].symptom->other;
        ids[3 * i + 2] = entries[i].symptom->zone;
    }
    gs_ids_sort(ids, 3 * count);
    size_t kept = 0;
    for (size_t i = 0; i < 3 * count && ids[i] != GS_NONE; i++)
        if (kept == 0 || ids[i] != ids[kept - 1])
            ids[kept++] = ids[i];
    finding->items.items = ids;
    finding->items.count = kept;
    return true;
}

static bool list_spots(const entry *entries, size_t count, gs_finding *finding, gs_arena *arena)
{
    const size_t stride = count / MOST_SPOTS + 1;
    gs_vec3 *spots = gs_arena_alloc(arena, (count / stride + 1) * sizeof *spots);
    finding->spots.items = spots;
    for (size_t i = 1; spots && i < count; i += stride)
        spots[finding->spots.count++] = entries[i].symptom->position;
    return spots != NULL;
}

/* It has the names of the worst symptom that all the others share. */
static const char *offer_for(const gs_inventory *level, const entry *entries, size_t count,
                             gs_arena *arena)
{
    const gs_symptom *worst = entries->symptom;
    uint32_t ids[] = {worst->ground, worst->other, worst->zone};
    gs_ids_sort(ids, GS_COUNT_OF(ids));
    const char *names[GS_COUNT_OF(ids) + 1] = {worst->subject.text};
    for (size_t i = 0; i < GS_COUNT_OF(ids); i++) {
        const gs_item_info *item = ids[i] == GS_NONE ? NULL : &level->items[ids[i]];
        if (item)
            names[i + 1] = item->group == GS_NONE ? item->name : item->group_name;
    }
    const char *with[GS_COUNT_OF(names) + 1] = {0};
    size_t kept = 0;
    for (size_t i = 0; i < GS_COUNT_OF(names); i++) {
        bool shared = names[i] && (kept == 0 || names[i] != with[kept - 1]);
        for (size_t k = 1; shared && k < count; k++)
            shared = gs_symptom_involves(level, entries[k].symptom, names[i]);
        if (shared)
            with[kept++] = names[i];
    }
    return gs_offer_acceptance(gs_lint_kind_names[worst->kind], with, gs_splat(GS_UNSET), arena);
}

static bool add_finding(const gs_inventory *level, const entry *entries, size_t count,
                        gs_lint_report *report)
{
    const gs_symptom *worst = entries->symptom;
    gs_finding finding = {.kind = worst->kind,
                          .position = worst->position,
                          .time = worst->time,
                          .accepted = entries->accepted};
    *(worst->kind == GS_LINT_UNREACHABLE_TELEPORTER ? &finding.teleporter : &finding.body) =
        worst->subject.text;
    finding.offer = offer_for(level, entries, count, &report->arena);
    report->open += !finding.accepted;
    return finding.offer && list_items(entries, count, &finding, &report->arena) &&
           list_spots(entries, count, &finding, &report->arena) &&
           gs_word_finding(level, worst, &finding, &report->arena) &&
           GS_PUSH(report->findings, finding);
}

static bool list_unused(const gs_lint_def *settings, gs_lint_report *report)
{
    bool *used = calloc(settings->accept.count + 1, sizeof *used);
    bool done = used != NULL;
    for (size_t i = report->open; done && i < report->findings.count; i++)
        used[report->findings.items[i].accepted - settings->accept.items] = true;
    for (size_t i = 0; done && report->reach_unknown && i < settings->accept.count; i++)
        used[i] |= settings->accept.items[i].kind >= GS_LINT_UNREACHABLE_PLANET;
    done = done && gs_list_stale(settings->accept, used, &report->unused);
    free(used);
    return done;
}

static bool fold(folding *job, const gs_lint_def *settings, const gs_symptoms *symptoms,
                 gs_lint_report *report)
{
    plant_forests(job, symptoms);
    if (!call_witnesses(job, symptoms) || !GS_RESERVE(job->entries, symptoms->count))
        return false;
    entry *entries = job->entries.items;
    size_t count = 0;
    for (const gs_symptom *each = symptoms->items; each && each < symptoms->items + symptoms->count;
         each++) {
        if (follows_from_another(job, each))
            continue;
        entries[count] = (entry){each, gs_find_acceptance(job->level, settings, each)};
        assign_blame(job, &entries[count++]);
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_by_keys(&entries[first], &entries[end], FAULT_KEYS) == 0)
            end++;
        if (!add_finding(job->level, entries + first, end - first, report))
            return false;
    }
    return true;
}

bool gs_fold_symptoms(const gs_inventory *level, const gs_lint_def *settings,
                      const gs_symptoms *symptoms, gs_lint_report *report)
{
    const size_t items = level->count + 1;
    uint32_t *ids = malloc(3 * items * sizeof *ids);
    if (!ids)
        return false;
    folding job = {level, ids, ids + items, ids + 2 * items};
    const bool done = (symptoms->count == 0 || fold(&job, settings, symptoms, report)) &&
                      list_unused(settings, report);
    free(job.entries.items);
    free(job.witnesses.items);
    free(ids);
    return done;
}
