#include "tools/bench/work.h"

#include "base/clock.h"

/* The least of a few tries, at the last point that it was asked about. */
static double seconds_a_call(const gs_shape *shape, gs_vec3 point)
{
    enum { TRIES = 3, CALLS = 16 };
    gs_mesh_cache cache = {0};
    double least = GS_FOREVER;
    for (int try = 0; try < TRIES; try++) {
        const double start = gs_seconds();
        for (int call = 0; call < CALLS; call++) {
            const volatile double distance = gs_shape_closest(shape, point, &cache).distance;
            (void)distance;
        }
        least = gs_min(least, gs_seconds() - start);
    }
    return least / CALLS;
}

static void rank(gs_line_cost *costliest, gs_line_cost cost)
{
    for (int i = 0; i < GS_MOST_COSTLY; i++) {
        if (cost.seconds > costliest[i].seconds) {
            const gs_line_cost displaced = costliest[i];
            costliest[i] = cost;
            cost = displaced;
        }
    }
}

static bool has_cause(const gs_item_info *item, gs_cost_cause_kind cause)
{
    const gs_shape_kind kind = item->shape->kind;
    if (cause == GS_CAUSE_MESHES)
        return item->shape->family == GS_FAMILY_MESH && kind != GS_TRIANGLE && kind != GS_LINE;
    if (cause == GS_CAUSE_ZONES)
        return item->role == GS_ZONE;
    return item->role == GS_ATTRACTOR &&
           isfinite(item->range.max) == (cause == GS_CAUSE_WIDE_RANGE);
}

static void add_item(gs_line_cost *line, const gs_item_info *item, uint64_t calls, double seconds)
{
    if (line->items++ == 0)
        *line = (gs_line_cost){item->name, item->shape->kind, item->place, 1};
    line->calls += calls;
    line->seconds += seconds;
}

static void add_line(gs_cost_cause *cause, const gs_line_cost *line)
{
    if (line->calls == 0)
        return;
    cause->lines++;
    cause->items += line->items;
    cause->calls += line->calls;
    cause->seconds += line->seconds;
    if (line->seconds >= cause->costliest.seconds)
        cause->costliest = *line;
}

static bool are_of_one_line(const gs_item_info *a, const gs_item_info *b)
{
    return a->role == b->role && a->place.line == b->place.line && a->place.file == b->place.file &&
           a->shape->kind == b->shape->kind;
}

/* Of the items from `id` on that one line makes. Returns the id after them. */
static uint32_t cost_line(const gs_sim *sim, const gs_counter *counter, uint32_t id, gs_work *work)
{
    const gs_item_info first = gs_sim_item(sim, id);
    gs_line_cost whole = {0};
    gs_line_cost by_cause[GS_CAUSES] = {{0}};
    for (; id < gs_world_item_count(gs_sim_world(sim)); id++) {
        const gs_item_info item = gs_sim_item(sim, id);
        if (!are_of_one_line(&first, &item))
            break;
        const gs_item_counts counts = gs_counter_item(counter, id);
        const uint64_t calls = counts.tests.pulls + counts.tests.zones + counts.tests.solids;
        const double seconds =
            calls > 0 ? (double)calls * seconds_a_call(item.shape, counts.last_point) : 0;
        add_item(&whole, &item, calls, seconds);
        for (gs_cost_cause_kind cause = 0; cause < GS_CAUSES; cause++)
            if (has_cause(&item, cause))
                add_item(&by_cause[cause], &item, calls, seconds);
    }
    for (gs_cost_cause_kind cause = 0; cause < GS_CAUSES; cause++)
        add_line(&work->causes[cause], &by_cause[cause]);
    work->item_seconds += whole.seconds;
    rank(first.role == GS_ATTRACTOR  ? work->attractors
         : first.role == GS_OBSTACLE ? work->obstacles
                                     : work->zones,
         whole);
    return id;
}

bool gs_count_work(gs_scenario *scenario, gs_run_watcher watcher, gs_work *work, gs_error *error)
{
    gs_sim *sim = gs_sim_new(scenario->world, 1, error);
    gs_counter *counter = sim ? gs_counter_new(sim, error) : NULL;
    bool done = counter != NULL;
    while (done && gs_sim_tick(sim) < gs_world_ticks(scenario->world))
        done = gs_sim_step(sim, error) && watcher.tick(watcher.context, sim, error);
    if (done) {
        const gs_work_counts total = gs_counter_total(counter);
        *work = (gs_work){
            total.tests.pulls, total.tests.zones,     total.tests.solids + total.tests.goals,
            total.nodes,       total.filtering_share, .path = scenario->path};
        for (uint32_t id = 0; id < gs_world_item_count(scenario->world);)
            id = cost_line(sim, counter, id, work);
    }
    gs_counter_free(counter);
    gs_sim_free(sim);
    return done;
}
