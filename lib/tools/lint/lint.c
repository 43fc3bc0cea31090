/* Runs a survey for each moment and each kind of character, on all threads. */
#include "tools/lint/survey.h"

#include "core/level/solids.h"
#include "core/physics/character.h"
#include "core/sim/sim.h"

#include <stdlib.h>

enum {
    BUDGET = 60000,
    MOST_WALKERS = 4,
    MOST_STARTS = 64,
    MOVING_MOMENTS = 12,
    MOST_MOMENTS = 24,
    MOST_TOURS = 6000
};

/* A start that is off by less than this share of the radius is only a rounded number. */
#define ROUNDED_START 0.1
#define LONGEST_DROP 1e4

typedef struct {
    gs_survey survey;
    gs_sim *sim;
    gs_scout *scouts; /* one for each of the run's threads */
    bool *switched;   /* for each item: some event switches it */
    double least_radius;
    gs_stand_in walkers[MOST_WALKERS];
    size_t walker_count;
    GS_ARRAY(double) moments;
} linting;

static gs_stand_in walker_of(const gs_lint_def *settings, const gs_body_model *body)
{
    const gs_body_def usual = gs_default_body();
    const gs_body_def *def = body ? body->def : &usual;
    gs_stand_in walker = {body ? body->kind : GS_NONE, def->radius, def->character.walk};
    if (!gs_body_walks(def)) {
        walker.walk = usual.character.walk;
        walker.walk.given = true;
        /* A level of balls is not for running in; a bare one is yet to get its character. */
        walker.walk.speed = body ? 0 : walker.walk.speed;
    }
    if (gs_given(settings->radius))
        walker.radius = settings->radius;
    if (gs_given(settings->jump_height))
        walker.walk.jump_height = settings->jump_height;
    walker.flattest = gs_walk_slope_cosine(&walker.walk);
    return walker;
}

/* Characters of one kind and size are judged as one, which has the best jump of any of them. */
static void add_walker(linting *job, gs_stand_in walker)
{
    for (gs_stand_in *known = job->walkers; known < job->walkers + job->walker_count; known++) {
        if (known->kind == walker.kind && known->radius == walker.radius) {
            *known = walker.walk.jump_height > known->walk.jump_height ? walker : *known;
            return;
        }
    }
    if (job->walker_count < MOST_WALKERS)
        job->walkers[job->walker_count++] = walker;
}

static void choose_walkers(linting *job)
{
    const gs_world *world = job->survey.world;
    const gs_lint_def *settings = job->survey.settings;
    /* Those that are steered come first; an agent never jumps. */
    for (int seeks = 0; seeks < 2; seeks++) {
        const bool steered = job->walker_count > 0;
        for (size_t i = 0; i < world->bodies.count; i++) {
            const gs_body_model *body = &world->bodies.items[i];
            if (!body->walks || body->def->seek.given != seeks)
                continue;
            gs_stand_in walker = walker_of(settings, body);
            walker.walk.jump_height = steered ? 0 : walker.walk.jump_height;
            add_walker(job, walker);
        }
    }
    if (job->walker_count == 0)
        add_walker(job, walker_of(settings, world->bodies.count > 0 ? world->bodies.items : NULL));
    job->least_radius = job->walkers->radius;
    for (size_t i = 0; i < world->bodies.count; i++)
        job->least_radius = gs_min(job->least_radius, world->bodies.items[i].radius);
}

/* The start, each switch, and even steps through the run if anything moves; fewer in a large level.
 */
static bool choose_moments(linting *job)
{
    const gs_world *world = job->survey.world;
    const gs_lint_def *settings = job->survey.settings;
    bool done = true;
    for (size_t i = 0; done && i < settings->times.count; i++)
        done = GS_PUSH(job->moments, settings->times.items[i]);
    if (settings->times.count > 0 || !GS_PUSH(job->moments, 0))
        return done && job->moments.count > 0;
    const size_t most =
        (size_t)gs_clamp(MOST_TOURS / ((double)world->level.items.count + 1), 1, MOST_MOMENTS);
    for (size_t i = 0; done && i < world->timeline.count && job->moments.count < (most + 1) / 2;
         i++) {
        const gs_timed_event *event = &world->timeline.items[i];
        if (event->target.role != GS_BODY &&
            event->def.time > job->moments.items[job->moments.count - 1])
            done = GS_PUSH(job->moments, event->def.time);
    }
    const size_t steps = world->level.movers.count == 0
                             ? 0
                             : (size_t)gs_min(MOVING_MOMENTS, (double)(most - job->moments.count));
    for (size_t i = 1; done && i <= steps; i++)
        done = GS_PUSH(job->moments, world->def.duration * (double)i / (double)steps);
    return done;
}

static void note_switches(linting *job)
{
    const gs_world *world = job->survey.world;
    for (size_t i = 0; i < world->timeline.count; i++) {
        const gs_timed_event *event = &world->timeline.items[i];
        gs_id_view ids = {&event->target.index, event->target.role == GS_ATTRACTOR};
        if (event->target.role == GS_GROUP) {
            const gs_ids *members = &world->level.groups.items[event->target.index].members;
            ids = (gs_id_view){members->items, members->count};
        }
        for (size_t k = 0; k < ids.count; k++)
            job->switched[ids.ids[k]] |=
                event->def.enabled == world->level.items.items[ids.ids[k]].starts_off;
    }
}

/* Either no attractor can be stood on, or a body starts without a pull above an obstacle. */
static bool stands_on_plain_gravity(const gs_sim *sim)
{
    const gs_world *world = sim->world;
    const gs_vec3 fall = gs_scale(world->rules.direction, LONGEST_DROP);
    for (size_t i = 0; i < world->bodies.count && i < MOST_STARTS; i++) {
        if (sim->bodies[i].gravity.sum.count > 0)
            continue;
        const gs_hit below =
            gs_scene_cast(&sim->scene, GS_LAYER_SOLIDS, sim->bodies[i].position, fall, 0);
        if (below.id != GS_NONE && world->level.items.items[below.id].role == GS_OBSTACLE)
            return true;
    }
    for (size_t id = 0; id < world->level.items.count; id++)
        if (world->level.items.items[id].role == GS_ATTRACTOR &&
            gs_item_in(&world->level.items.items[id], GS_LAYER_SOLIDS))
            return false;
    return true;
}

static bool equip(linting *job)
{
    gs_survey *survey = &job->survey;
    const gs_level *level = &survey->world->level;
    const size_t items = level->items.count + 1;
    survey->idle = calloc(items, sizeof *survey->idle);
    job->switched = calloc(items, sizeof *job->switched);
    job->scouts = calloc((size_t)job->sim->threads, sizeof *job->scouts);
    if (!survey->idle || !job->switched || !job->scouts || !choose_moments(job))
        return false;
    for (int i = 0; i < job->sim->threads; i++) {
        gs_scout *scout = &job->scouts[i];
        *scout = (gs_scout){survey, &job->sim->workers[i],
                            .neighbours = malloc(items * sizeof(uint32_t))};
        scout->worker->gravity.rules = &scout->rules;
        if (!scout->neighbours)
            return false;
    }
    survey->scene = &job->sim->scene;
    survey->checks_reach = gs_wants_reach(survey->world, survey->settings);
    survey->uniform = stands_on_plain_gravity(job->sim);
    note_switches(job);
    choose_walkers(job);
    survey->budget = BUDGET / (job->moments.count * job->walker_count);
    return true;
}

static void judge_bodies(void *context, size_t begin, size_t end, int thread)
{
    const linting *job = context;
    gs_scout *scout = &job->scouts[thread];
    for (size_t i = begin; i < end; i++) {
        const gs_body_def *body = job->survey.world->bodies.items[i].def;
        const gs_hit overlap = gs_nearest_solid(job->survey.scene, body->position, body->radius,
                                                -ROUNDED_START * body->radius, scout->worker->ids);
        if (overlap.id == GS_NONE)
            continue;
        const gs_vec3 clear = gs_nearest_clearing(job->survey.scene, body->position, body->radius,
                                                  scout->worker->ids);
        gs_sighting sighting = gs_sighting_of(GS_LINT_INSIDE_SOLID, overlap.id, body->position);
        sighting.subject = (gs_name){body->name, body->place};
        sighting.severity = -overlap.gap;
        for (int axis = 0; axis < 3; axis++)
            sighting.figures[axis] = round(gs_component(clear, axis) * 1e6) / 1e6 + 0.0;
        gs_scout_turn_to(scout, GS_NONE);
        gs_scout_note(scout, sighting);
    }
}

static void judge_attractors(void *context, size_t begin, size_t end, int thread)
{
    const linting *job = context;
    gs_scout *scout = &job->scouts[thread];
    for (uint32_t id = (uint32_t)begin; id < end; id++) {
        gs_scout_turn_to(scout, id);
        job->survey.idle[id] = gs_judge_attractor(scout, id, job->switched, job->least_radius);
    }
}

static void tour_items(void *context, size_t begin, size_t end, int thread)
{
    const linting *job = context;
    gs_scout *scout = &job->scouts[thread];
    for (uint32_t id = (uint32_t)begin; id < end; id++) {
        gs_scout_turn_to(scout, id);
        gs_tour_item(scout, id);
    }
}

/* Only where nothing but gravity decides what becomes of a character. */
static void judge_starts(const linting *job)
{
    const gs_world *world = job->survey.world;
    if (world->timeline.count > 0 || world->level.movers.count > 0)
        return;
    for (size_t i = 0, tried = 0; i < world->bodies.count && tried < MOST_STARTS; i++) {
        const gs_body_model *body = &world->bodies.items[i];
        if (!body->walks || body->kind != job->survey.walker.kind ||
            body->radius != job->survey.walker.radius || !gs_is_zero(body->def->velocity))
            continue;
        gs_scout_turn_to(job->scouts, GS_NONE);
        gs_judge_start(job->scouts, body->def);
        tried++;
    }
}

static bool begin_survey(linting *job, double time, size_t walker, gs_error *error)
{
    job->survey.walker = job->walkers[walker];
    return gs_sim_pose_level(job->sim, time, error) &&
           (gs_survey_prepare(&job->survey) || gs_fail_memory(error));
}

static bool survey_all(linting *job, gs_error *error)
{
    const gs_world *world = job->survey.world;
    const size_t items = world->level.items.count;
    gs_pool *pool = job->sim->pool;
    if (!begin_survey(job, 0, 0, error))
        return false;
    gs_pool_run(pool, world->bodies.count, 256, judge_bodies, job);
    if (world->rules.g == 0 || world->rules.max == 0)
        return true;
    gs_pool_run(pool, items, 1 + items / 256, judge_attractors, job);
    for (size_t i = 0; i < job->moments.count * job->walker_count; i++) {
        if (!begin_survey(job, job->moments.items[i / job->walker_count], i % job->walker_count,
                          error))
            return false;
        gs_pool_run(pool, items, 1 + items / 256, tour_items, job);
        judge_starts(job);
    }
    return true;
}

/* Gives the first scout what all the others have seen. */
static bool debrief(const linting *job)
{
    gs_scout *chief = job->scouts;
    bool done = !chief->worker->out_of_memory;
    for (const gs_scout *scout = chief + 1; scout < chief + job->sim->threads; scout++) {
        done = done && !scout->worker->out_of_memory;
        for (size_t i = 0; done && i < scout->sightings.count; i++)
            done = GS_PUSH(chief->sightings, scout->sightings.items[i]);
        for (size_t i = 0; done && i < scout->crossings.count; i++)
            done = GS_PUSH(chief->crossings, scout->crossings.items[i]);
    }
    return done;
}

static bool judge_reach(linting *job, gs_error *error)
{
    /* Navigation asks the same workers for gravity, and must get the world's own rules. */
    for (int i = 0; i < job->sim->threads; i++)
        gs_scout_turn_to(&job->scouts[i], GS_NONE);
    return !job->survey.checks_reach ||
           (begin_survey(job, 0, 0, error) && gs_judge_reach(job->scouts, job->sim, error));
}

bool gs_lint(const gs_world *world, const gs_lint_def *settings, int threads,
             gs_lint_report *report, gs_error *error)
{
    linting job = {.survey = {world, settings}};
    const bool done = gs_check_acceptances(&world->level, settings, error) &&
                      (job.sim = gs_sim_new(world, threads, error)) &&
                      (equip(&job) || gs_fail_memory(error)) && survey_all(&job, error) &&
                      (debrief(&job) || gs_fail_memory(error)) && judge_reach(&job, error) &&
                      (gs_fold_sightings(&world->level, settings, &job.scouts->sightings, report) ||
                       gs_fail_memory(error));
    for (int i = 0; job.scouts && i < threads; i++) {
        free(job.scouts[i].neighbours);
        free(job.scouts[i].sightings.items);
        free(job.scouts[i].crossings.items);
    }
    gs_sim_free(job.sim);
    gs_index_free(&job.survey.presences);
    free(job.moments.items);
    free(job.scouts);
    free(job.switched);
    free(job.survey.idle);
    return done;
}

void gs_lint_report_free(gs_lint_report *report)
{
    free(report->findings.items);
    free((void *)report->unused.items);
    gs_arena_free(&report->arena);
}
