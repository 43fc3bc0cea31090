#include "tools/explore/pairing.h"

#include "base/index.h"

#include <stdlib.h>

/* In a jump's reach: how far to look, when there are too many pairs to look at them all. */
#define HORIZON 4.0
#define MOST_PAIRS 2e6

/* In the same: how far from a planet its gravity is taken to be as it is on the ground. */
#define ONE_PULL 1.5

/* The demand up to which a jump is worth trying at once. */
#define LIKELY 1.05

enum { MOMENTS = 32 };

typedef struct {
    const gs_archive *archive;
    gs_workers *workers;
    gs_open_subgoal *subgoals;
    gs_index index;
    size_t cell_count;
    double horizon;
    gs_shape *poses; /* by mover, where it is at each of MOMENTS */
} pairing;

static const gs_shape *shape_at(const pairing *job, uint32_t frame, int moment)
{
    return &job->poses[(size_t)job->archive->env->notes[frame].mover * MOMENTS + (size_t)moment];
}

static gs_vec3 point_at(const pairing *job, gs_site site, int moment)
{
    return site.frame == GS_NONE ? site.local
                                 : gs_shape_to_world(shape_at(job, site.frame, moment), site.local);
}

static gs_vec3 way_at(const pairing *job, uint32_t frame, gs_vec3 way, int moment)
{
    return frame == GS_NONE ? way : gs_from_axes(&shape_at(job, frame, moment)->axes, way);
}

/* Each mover goes through its own cycle, so that none is sampled too thinly. */
static bool sample_poses(pairing *job, const gs_archive_cell *cell)
{
    const gs_environment *env = job->archive->env;
    gs_search_worker *worker = job->workers->items;
    job->poses = calloc(env->movers.count * MOMENTS + 1, sizeof *job->poses);
    if (!job->poses || !gs_unpack_state(worker, cell->state))
        return false;
    double cycle = 0;
    for (size_t i = 0; i < env->movers.count; i++)
        cycle = gs_max(cycle, env->movers.items[i].cycle);
    for (int moment = 0; cycle > 0 && moment < MOMENTS; moment++) {
        const double share = moment == MOMENTS - 1 ? 1 : fmod(moment * 0.618034, 1);
        const double time = (double)cell->tick * env->dt + share * cycle * (1 + moment % 2);
        if (!gs_sim_pose_level(worker->bot.sim, time, &worker->bot.error))
            return false;
        for (size_t i = 0; i < env->movers.count; i++)
            job->poses[i * MOMENTS + (size_t)moment] =
                *gs_sim_item(worker->bot.sim, env->movers.items[i].item).shape;
    }
    return true;
}

static gs_box box_of(const gs_environment *env, gs_site site)
{
    return site.frame == GS_NONE ? (gs_box){site.local, site.local}
                                 : env->movers.items[env->notes[site.frame].mover].sweep;
}

static bool index_cells(pairing *job, gs_id_view cells)
{
    gs_index_entry *entries = calloc(cells.count, sizeof *entries);
    for (size_t i = 0; entries && i < cells.count; i++) {
        const gs_archive_cell *cell = &job->archive->cells.items[cells.ids[i]];
        if (cell->ground != GS_NONE)
            entries[job->cell_count++] =
                gs_index_entry_of(box_of(job->archive->env, cell->site), cells.ids[i]);
    }
    const bool built = entries && gs_index_build(&job->index, entries, job->cell_count);
    free(entries);
    return built;
}

/* One subgoal, where it is at each moment. */
typedef struct {
    const gs_subgoal *subgoal;
    const gs_shape *still; /* of a volume that does not move */
    bool on_planet;
    gs_vec3 points[MOMENTS];
} subgoal_track;

static int nearest_moment(const pairing *job, const subgoal_track *seen,
                          const gs_archive_cell *cell)
{
    int nearest = 0;
    double least = GS_FOREVER;
    for (int moment = 0; cell->site.frame != seen->subgoal->site.frame && moment < MOMENTS;
         moment++) {
        const double square =
            gs_length_squared(gs_sub(seen->points[moment], point_at(job, cell->site, moment)));
        nearest = square < least ? moment : nearest;
        least = gs_min(least, square);
    }
    return nearest;
}

static gs_choice weigh(const pairing *job, const subgoal_track *seen, uint32_t id)
{
    const gs_environment *env = job->archive->env;
    const gs_archive_cell *cell = &job->archive->cells.items[id];
    const gs_subgoal *subgoal = seen->subgoal;
    const int moment = nearest_moment(job, seen, cell);
    const gs_vec3 from = point_at(job, cell->site, moment);
    const gs_vec3 up = way_at(job, cell->site.frame, cell->up, moment);
    gs_vec3 to = seen->points[moment];
    if (subgoal->kind == GS_SUBGOAL_VOLUME) {
        const gs_shape *shape = seen->still ? seen->still : shape_at(job, subgoal->item, moment);
        const gs_closest closest = gs_shape_closest(shape, from, NULL);
        to = closest.distance > 0 ? closest.point : from;
    }
    const gs_vec3 normal = way_at(job, subgoal->site.frame, subgoal->normal, moment);
    const double distance = gs_distance(from, to) / env->reach;
    const bool elsewhere = distance > ONE_PULL && subgoal->item != cell->ground &&
                           (seen->on_planet || env->notes[cell->ground].pulls);
    const bool other_gravity =
        elsewhere || (subgoal->kind == GS_SUBGOAL_GROUND && gs_dot(normal, up) < 0.5);
    const double demand = gs_jump_demand(env, gs_sub(to, from), up, cell->gravity);
    const bool likely = demand <= LIKELY && (!other_gravity || distance < 1);
    const double cost = other_gravity && !likely ? LIKELY + distance : demand + 0.3 * distance;
    /* From round an edge a volume looks like a level jump, which it is not. */
    const bool round_an_edge =
        subgoal->kind == GS_SUBGOAL_VOLUME && !gs_is_zero(normal) && gs_dot(normal, up) < 0.5;
    const double doubt = (cell->transient ? 0.3 : 0) + (round_an_edge ? gs_min(distance, 1) : 0);
    return (gs_choice){id, (float)(cost + doubt), likely, other_gravity};
}

static bool is_better(gs_choice a, gs_choice b)
{
    if (a.likely != b.likely)
        return a.likely;
    return a.cost != b.cost ? a.cost < b.cost : a.cell < b.cell;
}

static bool are_neighbours(const gs_archive *archive, uint32_t first, uint32_t second)
{
    const gs_site a = archive->cells.items[first].site;
    const gs_site b = archive->cells.items[second].site;
    return a.frame == b.frame && gs_distance(a.local, b.local) < 1.5 * archive->env->stride;
}

enum { SHORT_LIST = 16 };

/* The best few, less those that lie beside a better one. */
static void choose(const pairing *job, const gs_choice *ranked, size_t count, gs_choice *choices)
{
    size_t chosen = 0;
    for (size_t i = 0; i < count && chosen < GS_CHOICES; i++) {
        bool apart = true;
        for (size_t j = 0; j < chosen; j++)
            apart = apart && !are_neighbours(job->archive, ranked[i].cell, choices[j].cell);
        if (apart)
            choices[chosen++] = ranked[i];
    }
    while (chosen < GS_CHOICES)
        choices[chosen++] = (gs_choice){GS_NONE, INFINITY};
}

static void pair_one(const pairing *job, gs_open_subgoal *entry, uint32_t *ids)
{
    const gs_environment *env = job->archive->env;
    subgoal_track seen = {&entry->subgoal, .on_planet = entry->subgoal.kind == GS_SUBGOAL_GROUND &&
                                                        env->notes[entry->subgoal.item].pulls};
    gs_box box = box_of(env, entry->subgoal.site);
    if (entry->subgoal.kind == GS_SUBGOAL_VOLUME && entry->subgoal.site.frame == GS_NONE) {
        seen.still = gs_world_item(env->world, entry->subgoal.item).shape;
        box = gs_shape_bounds(seen.still);
    }
    const bool is_target = entry->subgoal.kind == GS_SUBGOAL_VOLUME &&
                           env->notes[entry->subgoal.item].target != GS_NONE;
    box =
        gs_box_grow(box, is_target && entry->best.cell == GS_NONE ? GS_PLANE_REACH : job->horizon);
    const size_t near = job->cell_count > 0 ? gs_index_overlap(&job->index, &box, ids) : 0;
    for (int moment = 0; near > 0 && moment < MOMENTS; moment++)
        seen.points[moment] = point_at(job, entry->subgoal.site, moment);

    gs_choice ranked[SHORT_LIST + 1];
    size_t count = 0;
    for (size_t i = 0; i < near; i++) {
        const gs_choice choice = weigh(job, &seen, ids[i]);
        size_t at = count;
        for (; at > 0 && is_better(choice, ranked[at - 1]); at--)
            ranked[at] = ranked[at - 1];
        ranked[at] = choice;
        count += count < SHORT_LIST;
    }
    choose(job, ranked, count, entry->choices);
    if (count > 0 && ranked->cost < 0.95F * entry->best.cost) {
        entry->best = ranked[0];
        entry->best_tried = ranked->likely;
    }
}

static void pair_some(void *context, size_t begin, size_t end, int thread)
{
    const pairing *job = context;
    for (size_t i = begin; i < end; i++)
        pair_one(job, &job->subgoals[i], job->workers->items[thread].ids.items);
}

bool gs_pair_up(const gs_archive *archive, gs_workers *workers, gs_id_view cells,
                gs_open_subgoals *subgoals)
{
    const gs_environment *env = archive->env;
    const double pairs =
        (double)cells.count * (double)subgoals->count * (env->movers.count > 0 ? 8 : 1);
    pairing job = {archive, workers, subgoals->items,
                   .horizon = pairs < MOST_PAIRS ? GS_PLANE_REACH : HORIZON * env->reach};
    bool room = sample_poses(&job, &archive->cells.items[cells.ids[0]]) && index_cells(&job, cells);
    for (int i = 0; room && i < workers->count; i++)
        room = GS_RESERVE(workers->items[i].ids, cells.count + GS_INDEX_WIDTH);
    if (room)
        gs_pool_run(workers->pool, subgoals->count, 16, pair_some, &job);
    gs_index_free(&job.index);
    free(job.poses);
    return room;
}
