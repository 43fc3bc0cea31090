/* Grids of shots, and the best of what they lead to. */
#include "base/memory.h"
#include "core/shot/candidates.h"
#include "core/shot/chance.h"
#include "core/shot/refine.h"

enum { ATTEMPTS_PER_PIECE = 16, LOFTS_IN_A_RANGE = 7, FEWEST_CLIMBS = 5 };

/* A range of top or side is tried at its ends and its middle. Only the middle spin gets a full
 * grid, and the candidates of all are refined together, so that nine spins cost three grids; the
 * result's is a fourth. */
enum { SPINS_IN_A_RANGE = 3, SPARSER_FOR_SPIN = 4, CELLS_IN_A_SPIN_RANGE = 4 };

/* Without bounds on the loft, these are tried in turn until one has a shot. */
static const double usual_lofts[] = {0, 45, 25, 65, 10, 80, -30};

typedef struct {
    gs_sim *sim;
    gs_aim_setup setup;
    gs_aim_worker *workers; /* one for each thread */
    gs_aim_result *result;
    GS_ARRAY(gs_aimed_shot) shots; /* the best first */
    gs_aim_values cell;            /* the steps between the shots that are tried */
    bool flat;     /* an axis was given, which is taken for the normal of a flat game */
    gs_hand *hand; /* or NULL */

    gs_aim_values held; /* the controls that the grid does not vary */
    gs_aim_grid *grid;  /* that is being tried */
    gs_aim_candidates candidates;
    gs_aimed_shot refined[GS_MOST_AIM_CANDIDATES];
} aiming;

/* An odd number, so that the middle of a range is tried. */
static size_t odd_count(double about)
{
    return (size_t)about | 1;
}

/* Direction matters more than power, so it gets twice as many steps. */
static gs_aim_grid lay_out_grid(const gs_aim_def *def, double tries)
{
    const bool by_loft =
        gs_span_width(def->bounds[GS_ANGLE]) == 0 && gs_span_width(def->bounds[GS_LOFT]) > 0;
    gs_aim_grid grid = {.across = by_loft ? GS_LOFT : GS_ANGLE};
    const double angles = gs_span_width(def->bounds[grid.across]);
    const double powers = gs_span_width(def->bounds[GS_POWER]);
    grid.columns = angles == 0 ? 1 : odd_count(powers == 0 ? tries : sqrt(2 * tries));
    grid.rows = powers == 0 ? 1 : (size_t)ceil(tries / (double)grid.columns);
    return grid;
}

static gs_aim_values cell_of(const gs_aim_def *def)
{
    const gs_aim_grid grid = lay_out_grid(def, def->tries);
    gs_aim_values counts = {
        {1, LOFTS_IN_A_RANGE - 1, (double)grid.rows, CELLS_IN_A_SPIN_RANGE, CELLS_IN_A_SPIN_RANGE}};
    counts.of[grid.across] = (double)grid.columns;
    gs_aim_values cell;
    for (gs_aim_control which = 0; which < GS_AIM_CONTROLS; which++)
        cell.of[which] = gs_span_width(def->bounds[which]) / counts.of[which];
    return cell;
}

static double centre_of_cell(gs_span bounds, size_t index, size_t count)
{
    return bounds.min + (bounds.max - bounds.min) * (((double)index + 0.5) / (double)count);
}

static void try_cells(void *context, size_t begin, size_t end, int thread)
{
    aiming *job = context;
    const gs_aim_def *def = &job->setup.def;
    const gs_aim_grid *grid = job->grid;
    gs_aim_values controls = job->held;
    for (size_t i = begin; i < end; i++) {
        controls.of[grid->across] =
            centre_of_cell(def->bounds[grid->across], i % grid->columns, grid->columns);
        controls.of[GS_POWER] =
            centre_of_cell(def->bounds[GS_POWER], i / grid->columns, grid->rows);
        grid->cells[i] = gs_attempt_shot(&job->workers[thread], controls);
    }
}

static void refine_candidates(void *context, size_t begin, size_t end, int thread)
{
    aiming *job = context;
    gs_aim_worker *worker = &job->workers[thread];
    for (size_t i = begin; i < end; i++) {
        const gs_attempt shot = gs_refine_shot(worker, job->candidates.items[i].attempt, job->cell);
        job->refined[i] = gs_measure_shot(worker, shot, job->cell);
        if (job->hand && shot.outcome == GS_AIM_IN)
            job->refined[i].chance = gs_rough_chance(worker, job->hand, shot.controls);
    }
}

static void maximise_chances(void *context, size_t begin, size_t end, int thread)
{
    aiming *job = context;
    gs_aim_worker *worker = &job->workers[thread];
    for (size_t i = begin; i < end; i++) {
        gs_attempt shot = job->shots.items[i].attempt;
        const double chance = gs_maximise_chance(worker, job->hand, &shot, job->cell);
        job->refined[i] = gs_measure_shot(worker, shot, job->cell);
        job->refined[i].chance = chance;
    }
}

/* Whether `shot` is a near variation of a better one: next to it and with the same bounces, or
 * nearer to it than the hand can tell. */
static bool repeats(const aiming *job, const gs_aimed_shot *shot, const gs_aimed_shot *better)
{
    const gs_aim_values controls = better->attempt.controls;
    bool alike = shot->attempt.contacts == better->attempt.contacts;
    bool within_hand = job->hand != NULL;
    for (gs_aim_control which = 0; which < GS_AIM_CONTROLS; which++) {
        double apart = fabs(shot->attempt.controls.of[which] - controls.of[which]);
        apart = which == GS_ANGLE ? gs_min(apart, 360 - apart) : apart;
        alike = alike && apart <= better->margins.of[which] + job->cell.of[which] / 2;
        within_hand = within_hand && apart <= gs_hand_deviation(&job->setup.def, controls, which);
    }
    return alike || within_hand;
}

static bool is_better(const gs_aimed_shot *a, const gs_aimed_shot *b)
{
    return gs_given(a->chance) && a->chance != b->chance ? a->chance > b->chance
                                                         : a->score > b->score;
}

/* Of equals, the one found first stays first. */
static bool rank_shot(aiming *job, const gs_aimed_shot *shot)
{
    if (!GS_PUSH(job->shots, *shot))
        return false;
    size_t at = job->shots.count - 1;
    for (; at > 0 && is_better(shot, &job->shots.items[at - 1]); at--)
        job->shots.items[at] = job->shots.items[at - 1];
    job->shots.items[at] = *shot;
    return true;
}

static void keep_best_shots(aiming *job, int most)
{
    gs_aimed_shot *shots = job->shots.items;
    size_t kept = 0;
    for (size_t i = 0; i < job->shots.count && kept < (size_t)most; i++) {
        bool fresh = true;
        for (size_t better = 0; better < kept; better++)
            fresh = fresh && !repeats(job, &shots[i], &shots[better]);
        if (fresh)
            shots[kept++] = shots[i];
    }
    job->shots.count = kept;
}

static bool check_workers(const aiming *job, gs_error *error)
{
    for (int i = 0; i < job->sim->threads; i++) {
        if (job->workers[i].failed) {
            if (error)
                *error = job->workers[i].error;
            return false;
        }
    }
    return true;
}

/* Adds its candidates. This and the next three are false when memory runs out; free the grid's
 * cells either way. */
static bool try_grid(aiming *job, gs_aim_values held, double tries, gs_aim_grid *grid)
{
    *grid = lay_out_grid(&job->setup.def, tries);
    const size_t cells = grid->columns * grid->rows;
    grid->cells = gs_malloc(cells * sizeof *grid->cells);
    if (!grid->cells)
        return false;
    job->held = held;
    job->grid = grid;
    gs_pool_run(job->sim->pool, cells, ATTEMPTS_PER_PIECE, try_cells, job);
    for (size_t i = 0; i < cells; i++)
        grid->successes += grid->cells[i].outcome == GS_AIM_IN;
    return gs_find_candidates(grid, &job->candidates);
}

/* Gives the grid of the middle spin. */
static bool try_spins(aiming *job, double loft, gs_aim_grid *grid)
{
    const gs_aim_def *def = &job->setup.def;
    const gs_aim_values held = {{def->bounds[GS_ANGLE].min, loft}};
    const int count = gs_count_spins(def, SPINS_IN_A_RANGE);
    bool fine =
        try_grid(job, gs_with_spin(def, held, SPINS_IN_A_RANGE, count / 2), def->tries, grid);
    for (int i = 0; fine && i < count; i++) {
        gs_aim_grid sparse = {0};
        fine = i == count / 2 || try_grid(job, gs_with_spin(def, held, SPINS_IN_A_RANGE, i),
                                          ceil((double)def->tries / SPARSER_FOR_SPIN), &sparse);
        gs_free(sparse.cells);
    }
    return fine;
}

/* Where the spin may vary, no grid so far has had that of the best shot. */
static bool map_best_spin(aiming *job)
{
    const gs_aim_def *def = &job->setup.def;
    if (job->shots.count == 0 || gs_count_spins(def, SPINS_IN_A_RANGE) == 1)
        return true;
    gs_free(job->result->grid.cells);
    return try_grid(job, job->shots.items->attempt.controls, def->tries, &job->result->grid);
}

static bool rank_refined(aiming *job, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (job->refined[i].attempt.outcome == GS_AIM_IN && !rank_shot(job, &job->refined[i]))
            return false;
    return true;
}

static bool try_loft(aiming *job, double loft, gs_error *error)
{
    gs_aim_result *result = job->result;
    gs_aim_grid grid = {0};
    job->candidates.count = 0;
    if (!try_spins(job, loft, &grid)) {
        gs_free(grid.cells);
        return gs_fail_memory(error);
    }
    gs_pool_run(job->sim->pool, job->candidates.count, 1, refine_candidates, job);
    bool nearer = false;
    for (size_t i = 0; i < job->candidates.count; i++) {
        const gs_attempt *attempt = &job->refined[i].attempt;
        if ((i == 0 && !result->grid.cells) || gs_is_nearer(attempt, &result->nearest)) {
            result->nearest = *attempt;
            nearer = true;
        }
    }
    const bool better = nearer || grid.successes > result->grid.successes;
    gs_free(better ? result->grid.cells : grid.cells);
    if (better)
        result->grid = grid;
    return check_workers(job, error) &&
           (rank_refined(job, job->candidates.count) || gs_fail_memory(error));
}

static bool try_lofts(aiming *job, gs_error *error)
{
    const gs_span lofts = job->setup.def.bounds[GS_LOFT];
    bool fine = true;
    if (gs_given(lofts.min)) {
        const bool angle_varies = gs_span_width(job->setup.def.bounds[GS_ANGLE]) > 0;
        const int count = lofts.max > lofts.min && angle_varies ? LOFTS_IN_A_RANGE : 1;
        for (int i = 0; fine && i < count; i++)
            fine = try_loft(job, lofts.min + (lofts.max - lofts.min) * i / (LOFTS_IN_A_RANGE - 1),
                            error);
        return fine;
    }
    const size_t count = job->flat ? 1 : GS_COUNT_OF(usual_lofts);
    for (size_t i = 0; fine && i < count && job->shots.count == 0; i++)
        fine = try_loft(job, usual_lofts[i], error);
    return fine;
}

/* The difficulty must not depend on how many shots are asked for, so a few are always improved. */
static bool improve_chances(aiming *job, gs_error *error)
{
    keep_best_shots(job, (int)gs_max(job->setup.def.count, FEWEST_CLIMBS));
    const size_t count = job->shots.count;
    gs_pool_run(job->sim->pool, count, 1, maximise_chances, job);
    job->shots.count = 0;
    return check_workers(job, error) && (rank_refined(job, count) || gs_fail_memory(error));
}

static bool has_hand(const gs_aim_def *def)
{
    for (gs_aim_control which = 0; which < GS_AIM_CONTROLS; which++)
        if (def->hand.of[which] > 0)
            return true;
    return false;
}

static bool make_workers(aiming *job, gs_error *error)
{
    job->workers = gs_calloc((size_t)job->sim->threads, sizeof *job->workers);
    if (!job->workers)
        return gs_fail_memory(error);
    for (int i = 0; i < job->sim->threads; i++) {
        job->workers[i].setup = &job->setup;
        job->workers[i].spare = gs_sim_blank(job->sim->world, 1, error);
        if (!job->workers[i].spare)
            return false;
    }
    return true;
}

static bool search(aiming *job, gs_error *error)
{
    const gs_aim_def *def = &job->setup.def;
    job->result->def = *def;
    job->cell = cell_of(def);
    job->candidates.most = (size_t)def->count + GS_SPARE_CANDIDATES;
    if (has_hand(def)) {
        job->candidates.most = (size_t)gs_max(def->count, FEWEST_CLIMBS) + GS_SPARE_CANDIDATES;
        job->hand = gs_malloc(sizeof *job->hand);
        if (!job->hand)
            return gs_fail_memory(error);
        gs_hand_init(job->hand);
    }
    if (!make_workers(job, error) || !try_lofts(job, error) ||
        (job->hand && !improve_chances(job, error)))
        return false;
    keep_best_shots(job, def->count);
    return (map_best_spin(job) || gs_fail_memory(error)) && check_workers(job, error);
}

bool gs_sim_aim(gs_sim *sim, const gs_aim_def *def, gs_aim_result *result, gs_error *error)
{
    *result = (gs_aim_result){.nearest = {.outcome = GS_AIM_MOVING, .miss = GS_FOREVER}};
    aiming job = {.sim = sim, .result = result, .flat = gs_given(def->axis.x)};
    const bool done = gs_aim_setup_init(&job.setup, sim, def, error) && search(&job, error);
    result->shots.items = job.shots.items;
    result->shots.count = job.shots.count;
    for (int i = 0; job.workers && i < sim->threads; i++) {
        result->tried += job.workers[i].tried;
        gs_sim_free(job.workers[i].spare);
    }
    gs_free(job.workers);
    gs_free(job.hand);
    gs_shot_conditions_free(&job.setup.conditions);
    return done;
}

double gs_aim_chance(const gs_aim_result *result)
{
    if (!has_hand(&result->def))
        return GS_UNSET;
    return result->shots.count > 0 ? result->shots.items->chance : 0;
}

double gs_aim_share(const gs_aim_grid *grid)
{
    return (double)grid->successes / (double)(grid->columns * grid->rows);
}

void gs_aim_result_free(gs_aim_result *result)
{
    gs_free(result->grid.cells);
    gs_free((void *)result->shots.items);
    *result = (gs_aim_result){0};
}
