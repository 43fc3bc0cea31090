/* Grids of shots, and the best of what they lead to. */
#include "core/shot/leads.h"
#include "core/shot/refine.h"

#include <stdlib.h>

enum { ATTEMPTS_PER_PIECE = 16, LOFTS_IN_A_RANGE = 7, SPARE_LEADS = 7 };

/* Without bounds on the loft, these are tried in turn until one has a shot. */
static const double usual_lofts[] = {0, 45, 25, 65, 10, 80, -30};

typedef struct {
    gs_sim *sim;
    gs_aim_setup setup;
    gs_shooter *shooters; /* one for each thread */
    gs_aim_result *result;
    GS_ARRAY(gs_aimed_shot) shots; /* the most forgiving first */
    gs_aim_values cell;            /* the steps between the shots that are tried */
    bool flat; /* an axis was given, which is taken for the normal of a flat game */

    /* Of the grid that is being tried. */
    double loft;
    gs_aim_grid grid;
    gs_ids leads;
    gs_aimed_shot refined[GS_MOST_AIMED_SHOTS + SPARE_LEADS];
} aiming;

/* An odd number, so that the middle of a range is tried. */
static size_t odd_count(double about)
{
    return (size_t)about | 1;
}

/* Direction matters more than power, so it gets twice as many steps. */
static void lay_out_grid(aiming *job)
{
    const gs_aim_def *def = &job->setup.def;
    gs_aim_grid *grid = &job->grid;
    const double lofts = gs_span_width(def->bounds[GS_LOFT]);
    grid->across = gs_span_width(def->bounds[GS_ANGLE]) == 0 && lofts > 0 ? GS_LOFT : GS_ANGLE;
    const double angles = gs_span_width(def->bounds[grid->across]);
    const double powers = gs_span_width(def->bounds[GS_POWER]);
    grid->columns = angles == 0 ? 1 : odd_count(powers == 0 ? def->tries : sqrt(2.0 * def->tries));
    grid->rows = powers == 0 ? 1 : (size_t)ceil(def->tries / (double)grid->columns);
    job->cell.of[GS_LOFT] = lofts / (LOFTS_IN_A_RANGE - 1);
    job->cell.of[grid->across] = angles / (double)grid->columns;
    job->cell.of[GS_POWER] = powers / (double)grid->rows;
}

static double centre_of_cell(gs_span bounds, size_t index, size_t count)
{
    return bounds.min + (bounds.max - bounds.min) * (((double)index + 0.5) / (double)count);
}

static void try_cells(void *context, size_t begin, size_t end, int thread)
{
    aiming *job = context;
    const gs_aim_def *def = &job->setup.def;
    const gs_aim_grid *grid = &job->grid;
    gs_aim_values controls = {{def->bounds[GS_ANGLE].min, job->loft}};
    for (size_t i = begin; i < end; i++) {
        controls.of[grid->across] =
            centre_of_cell(def->bounds[grid->across], i % grid->columns, grid->columns);
        controls.of[GS_POWER] =
            centre_of_cell(def->bounds[GS_POWER], i / grid->columns, grid->rows);
        grid->cells[i] = gs_attempt_shot(&job->shooters[thread], controls);
    }
}

static void refine_leads(void *context, size_t begin, size_t end, int thread)
{
    aiming *job = context;
    for (size_t i = begin; i < end; i++)
        job->refined[i] =
            gs_refine_shot(&job->shooters[thread], job->grid.cells[job->leads.items[i]], job->cell);
}

/* Whether `shot` is a near variation of a better one: the same bounces, and next to it. */
static bool repeats(const aiming *job, const gs_aimed_shot *shot, const gs_aimed_shot *better)
{
    for (gs_aim_control which = 0; which < GS_AIM_CONTROLS; which++) {
        double apart = fabs(shot->attempt.controls.of[which] - better->attempt.controls.of[which]);
        apart = which == GS_ANGLE ? gs_min(apart, 360 - apart) : apart;
        if (apart > better->margins.of[which] + job->cell.of[which] / 2)
            return false;
    }
    return shot->attempt.contacts == better->attempt.contacts;
}

/* Inserts by score; of equals, the one found first stays first. */
static bool rank_shot(aiming *job, const gs_aimed_shot *shot)
{
    if (!GS_PUSH(job->shots, *shot))
        return false;
    size_t at = job->shots.count - 1;
    for (; at > 0 && job->shots.items[at - 1].score < shot->score; at--)
        job->shots.items[at] = job->shots.items[at - 1];
    job->shots.items[at] = *shot;
    return true;
}

static void keep_best_shots(aiming *job)
{
    gs_aimed_shot *shots = job->shots.items;
    size_t kept = 0;
    for (size_t i = 0; i < job->shots.count && kept < (size_t)job->setup.def.count; i++) {
        bool fresh = true;
        for (size_t better = 0; better < kept; better++)
            fresh = fresh && !repeats(job, &shots[i], &shots[better]);
        if (fresh)
            shots[kept++] = shots[i];
    }
    job->result->shots.items = shots;
    job->result->shots.count = kept;
}

/* Takes in the refined shots, and the grid if it is the best so far. False when memory runs out. */
static bool take_in_loft(aiming *job)
{
    gs_aim_result *result = job->result;
    bool nearer = false;
    for (size_t i = 0; i < job->leads.count; i++) {
        const gs_attempt *attempt = &job->refined[i].attempt;
        if (attempt->miss < result->nearest.miss) {
            result->nearest = *attempt;
            nearer = true;
        }
        if (attempt->outcome == GS_AIM_IN && !rank_shot(job, &job->refined[i]))
            return false;
    }
    if (nearer || job->grid.successes > result->grid.successes) {
        gs_attempt *unused = result->grid.cells;
        result->grid = job->grid;
        job->grid.cells = unused;
    }
    return true;
}

static bool try_loft(aiming *job, double loft, gs_error *error)
{
    gs_aim_grid *grid = &job->grid;
    const size_t cells = grid->columns * grid->rows;
    if (!grid->cells && !(grid->cells = malloc(cells * sizeof *grid->cells)))
        return gs_fail_memory(error);
    job->loft = loft;
    gs_pool_run(job->sim->pool, cells, ATTEMPTS_PER_PIECE, try_cells, job);
    grid->successes = job->leads.count = 0;
    for (size_t i = 0; i < cells; i++)
        grid->successes += grid->cells[i].outcome == GS_AIM_IN;
    if (!gs_find_leads(grid, (size_t)job->setup.def.count + SPARE_LEADS, &job->leads))
        return gs_fail_memory(error);
    gs_pool_run(job->sim->pool, job->leads.count, 1, refine_leads, job);
    for (int i = 0; i < job->sim->threads; i++) {
        if (job->shooters[i].failed) {
            if (error)
                *error = job->shooters[i].error;
            return false;
        }
    }
    return take_in_loft(job) || gs_fail_memory(error);
}

static bool try_lofts(aiming *job, gs_error *error)
{
    const gs_span lofts = job->setup.def.bounds[GS_LOFT];
    bool fine = true;
    if (gs_given(lofts.min)) {
        const int count =
            lofts.max > lofts.min && job->grid.across != GS_LOFT ? LOFTS_IN_A_RANGE : 1;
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

static bool hire_shooters(aiming *job, gs_error *error)
{
    job->shooters = calloc((size_t)job->sim->threads, sizeof *job->shooters);
    if (!job->shooters)
        return gs_fail_memory(error);
    for (int i = 0; i < job->sim->threads; i++) {
        job->shooters[i].setup = &job->setup;
        job->shooters[i].spare = gs_sim_blank(job->sim->world, 1, error);
        if (!job->shooters[i].spare)
            return false;
    }
    return true;
}

bool gs_sim_aim(gs_sim *sim, const gs_aim_def *def, gs_aim_result *result, gs_error *error)
{
    *result = (gs_aim_result){.nearest = {.outcome = GS_AIM_MOVING, .miss = GS_FOREVER}};
    aiming job = {.sim = sim, .result = result, .flat = gs_given(def->axis.x)};
    if (!gs_aim_setup_init(&job.setup, sim, def, error))
        return false;
    result->def = job.setup.def;
    lay_out_grid(&job);
    const bool done = hire_shooters(&job, error) && try_lofts(&job, error);
    keep_best_shots(&job);
    for (int i = 0; job.shooters && i < sim->threads; i++) {
        result->tried += job.shooters[i].tried;
        gs_sim_free(job.shooters[i].spare);
    }
    free(job.shooters);
    free(job.leads.items);
    free(job.grid.cells);
    return done;
}

double gs_aim_share(const gs_aim_grid *grid)
{
    return (double)grid->successes / (double)(grid->columns * grid->rows);
}

void gs_aim_result_free(gs_aim_result *result)
{
    free(result->grid.cells);
    free((void *)result->shots.items);
    *result = (gs_aim_result){0};
}
