/* Runs a survey for each moment and each kind of character, on all threads. */
#include "tools/lint/lint.h"

#include "base/maths.h"
#include "base/pool.h"
#include "tools/lint/survey.h"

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
    gs_pool *pool;
    int threads;
    gs_scout *scouts; /* one for each thread */
    bool *switched;   /* for each item: some event or rule switches it */
    double least_radius;
    gs_stand_in walkers[MOST_WALKERS];
    size_t walker_count;
    GS_ARRAY(double) moments;
    bool changes; /* the level has anything that moves, or any timed event */
} linting;

static gs_body_def body_of(const linting *job, size_t body)
{
    return gs_sim_body_def(job->survey.sim, (uint32_t)body);
}

static bool anything_moves(const gs_inventory *level)
{
    for (size_t i = 0; i < level->count; i++)
        if (level->items[i].moves)
            return true;
    return false;
}

static gs_stand_in walker_of(const gs_survey *survey, const gs_body_def *body)
{
    const gs_lint_def *settings = survey->settings;
    const gs_body_def usual = gs_default_body();
    const gs_body_def *def = body ? body : &usual;
    gs_stand_in walker = {gs_world_find(survey->world, GS_KIND, def->kind), def->kind, def->radius,
                          def->character.walk};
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
    /* Those that are steered come first; an agent never jumps. */
    for (int seeks = 0; seeks < 2; seeks++) {
        const bool steered = job->walker_count > 0;
        for (size_t i = 0; i < gs_world_count(world, GS_BODY); i++) {
            const gs_body_def body = body_of(job, i);
            if (!gs_body_walks(&body) || body.seek.given != seeks)
                continue;
            gs_stand_in walker = walker_of(&job->survey, &body);
            walker.walk.jump_height = steered ? 0 : walker.walk.jump_height;
            add_walker(job, walker);
        }
    }
    if (job->walker_count == 0) {
        const gs_body_def first = body_of(job, 0);
        add_walker(job, walker_of(&job->survey, first.name ? &first : NULL));
    }
    job->least_radius = job->walkers->radius;
    for (size_t i = 0; i < gs_world_count(world, GS_BODY); i++)
        job->least_radius = gs_min(job->least_radius, body_of(job, i).radius);
}

static bool switches(const gs_event_def *event)
{
    bool any = event->attractor.text;
    for (size_t i = 0; i < event->actions.count; i++)
        any |= event->actions.items[i].enable.text || event->actions.items[i].disable.text;
    return any;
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
        (size_t)gs_clamp(MOST_TOURS / ((double)gs_world_item_count(world) + 1), 1, MOST_MOMENTS);
    const gs_event_def *event = NULL;
    for (size_t i = 0;
         done && job->moments.count < (most + 1) / 2 && (event = gs_world_event(world, i)); i++)
        if (switches(event) && event->time > job->moments.items[job->moments.count - 1])
            done = GS_PUSH(job->moments, event->time);
    const size_t steps = !anything_moves(&job->survey.level)
                             ? 0
                             : (size_t)gs_min(MOVING_MOMENTS, (double)(most - job->moments.count));
    for (size_t i = 1; done && i <= steps; i++)
        done =
            GS_PUSH(job->moments, gs_world_settings(world)->duration * (double)i / (double)steps);
    return done;
}

static void note_switch(linting *job, bool (*groups)[2], const char *name, bool enabled)
{
    const gs_world *world = job->survey.world;
    const uint32_t item = gs_world_find(world, GS_ATTRACTOR, name);
    const uint32_t group = gs_world_find(world, GS_GROUP, name);
    if (item != GS_NONE)
        job->switched[item] |= enabled != gs_world_item(world, item).enabled;
    else if (group != GS_NONE)
        groups[group][enabled] = true;
}

static void note_actions(linting *job, bool (*groups)[2], const gs_action_def *actions,
                         size_t count)
{
    for (size_t i = 0; i < count; i++) {
        note_switch(job, groups, actions[i].enable.text, true);
        note_switch(job, groups, actions[i].disable.text, false);
    }
}

static bool note_switches(linting *job)
{
    const gs_world *world = job->survey.world;
    /* By group: whether some event or rule switches it off, and on. */
    bool(*groups)[2] = calloc(gs_world_count(world, GS_GROUP) + 1, sizeof *groups);
    if (!groups)
        return false;
    const gs_event_def *event = NULL;
    for (size_t i = 0; (event = gs_world_event(world, i)); i++) {
        note_switch(job, groups, event->attractor.text, event->enabled == 1);
        note_actions(job, groups, event->actions.items, event->actions.count);
    }
    for (uint32_t id = 0; id < job->survey.level.count; id++) {
        const gs_rules_def *rules = gs_world_rules(world, id);
        if (rules) {
            note_actions(job, groups, rules->on_enter.items, rules->on_enter.count);
            note_actions(job, groups, rules->on_leave.items, rules->on_leave.count);
        }
    }
    for (uint32_t id = 0; id < job->survey.level.count; id++) {
        const uint32_t group = gs_item_of(&job->survey.level, id)->group;
        job->switched[id] |= group != GS_NONE && groups[group][!gs_world_item(world, id).enabled];
    }
    free(groups);
    return true;
}

static bool list_starts(linting *job)
{
    gs_survey *survey = &job->survey;
    bool done = true;
    for (size_t i = 0; done && i < gs_world_count(survey->world, GS_BODY); i++)
        done = GS_PUSH(survey->starts, body_of(job, i).position);
    const gs_event_def *event = NULL;
    for (size_t i = 0; done && (event = gs_world_event(survey->world, i)); i++)
        done = !gs_given(event->teleport.x) || GS_PUSH(survey->starts, event->teleport);
    return done;
}

/* Either no attractor can be stood on, or a body starts without a pull above an obstacle. */
static bool stands_on_plain_gravity(const gs_survey *survey, const gs_sim *sim)
{
    for (uint32_t i = 0; i < gs_world_count(survey->world, GS_BODY) && i < MOST_STARTS; i++) {
        const gs_body_state body = gs_sim_body(sim, i);
        const gs_ray fall = {body.position, gs_scale(survey->down, LONGEST_DROP)};
        if (body.attractor == GS_NONE &&
            gs_sim_item(sim, gs_sim_cast(sim, &fall, GS_AMONG_SOLIDS).item).role == GS_OBSTACLE)
            return true;
    }
    for (uint32_t id = 0; id < survey->level.count; id++)
        if (gs_item_of(&survey->level, id)->role == GS_ATTRACTOR && gs_survey_is_solid(survey, id))
            return false;
    return true;
}

static bool hire_scouts(linting *job, gs_error *error)
{
    gs_survey *survey = &job->survey;
    job->pool = gs_pool_new(job->threads);
    job->scouts = calloc((size_t)job->threads, sizeof *job->scouts);
    if (!job->pool || !job->scouts)
        return gs_fail_memory(error);
    survey->sim = gs_sim_new(survey->world, job->threads, error);
    if (!survey->sim)
        return false;
    for (gs_scout *scout = job->scouts; scout < job->scouts + job->threads; scout++) {
        scout->survey = survey;
        scout->neighbours = malloc((gs_world_item_count(survey->world) + 1) * sizeof(uint32_t));
        if (!scout->neighbours)
            return gs_fail_memory(error);
        scout->sim = gs_sim_clone(survey->sim, 1, error);
        if (!scout->sim)
            return false;
    }
    return gs_inventory_take(&survey->level, survey->sim, 0, error);
}

static bool equip(linting *job)
{
    gs_survey *survey = &job->survey;
    const gs_world_def *def = gs_world_settings(survey->world);
    const int reach = survey->settings->reach;
    survey->gravity = &def->gravity;
    survey->down = gs_unit_or(def->gravity.direction, GS_UP);
    survey->least_jump =
        gs_min(1 - 1 / survey->settings->ratio, gs_sincos(gs_min(survey->settings->angle, 90)).sin);
    survey->idle = calloc(survey->level.count + 1, sizeof *survey->idle);
    survey->scales = calloc(survey->level.count + 1, sizeof *survey->scales);
    job->switched = calloc(survey->level.count + 1, sizeof *job->switched);
    if (!survey->idle || !survey->scales || !job->switched || !choose_moments(job) ||
        !note_switches(job) || !list_starts(job))
        return false;
    job->changes = gs_world_event(survey->world, 0) || anything_moves(&survey->level);
    survey->checks_planets =
        reach < 0 ? def->navigation.given || gs_world_has_agents(survey->world) : reach;
    survey->uniform = stands_on_plain_gravity(survey, survey->sim);
    choose_walkers(job);
    survey->budget = BUDGET / (job->moments.count * job->walker_count);
    return true;
}

static void judge_bodies(void *context, size_t begin, size_t end, int thread)
{
    const linting *job = context;
    gs_scout *scout = &job->scouts[thread];
    for (size_t i = begin; i < end; i++) {
        const gs_body_def body = body_of(job, i);
        const gs_touch overlap = gs_scout_overlap(scout, body.position, body.radius, ROUNDED_START);
        if (!overlap.found)
            continue;
        const gs_vec3 clear = gs_sim_clear_place(scout->sim, body.position, body.radius);
        gs_symptom symptom = gs_symptom_of(GS_LINT_INSIDE_SOLID, overlap.item, body.position);
        symptom.subject = (gs_name){body.name, body.place};
        symptom.severity = -overlap.gap;
        for (int axis = 0; axis < 3; axis++)
            symptom.figures[axis] = round(gs_component(clear, axis) * 1e6) / 1e6 + 0.0;
        gs_scout_turn_to(scout, GS_NONE);
        gs_scout_note(scout, symptom);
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
    if (job->changes)
        return;
    for (size_t i = 0, tried = 0; i < gs_world_count(world, GS_BODY) && tried < MOST_STARTS; i++) {
        const gs_body_def body = body_of(job, i);
        if (!gs_body_walks(&body) ||
            gs_world_find(world, GS_KIND, body.kind) != job->survey.walker.kind ||
            body.radius != job->survey.walker.radius || !gs_is_zero(body.velocity))
            continue;
        gs_scout_turn_to(job->scouts, GS_NONE);
        gs_judge_start(job->scouts, &body);
        tried++;
    }
}

static bool begin_survey(linting *job, double time, size_t walker, gs_error *error)
{
    gs_survey *survey = &job->survey;
    survey->walker = job->walkers[walker];
    survey->stand_in = gs_default_body();
    survey->stand_in.kind = survey->walker.kind_name;
    survey->stand_in.radius = survey->walker.radius;
    survey->stand_in.character.walk = survey->walker.walk;
    survey->stand_in.character.walk.given = true; /* an agent walks without saying so */
    survey->stand_in.character.walk.min_jump_height = GS_UNSET; /* it may be over a lowered jump */

    gs_rollout_def still = gs_default_rollout();
    still.duration = 0;
    still.frozen = true;
    still.frozen_at = time;
    for (gs_scout *scout = job->scouts; scout < job->scouts + job->threads; scout++) {
        scout->cutoff = GS_UNSET;
        if (!gs_rollout(scout->sim, survey->sim, &still, error))
            return false;
    }
    return gs_inventory_take(&survey->level, survey->sim, time, error) &&
           (gs_survey_prepare(survey) || gs_fail_memory(error));
}

static bool check_trials(const linting *job, gs_error *error)
{
    for (const gs_scout *scout = job->scouts; scout < job->scouts + job->threads; scout++) {
        if (scout->failed && error)
            *error = scout->error;
        if (scout->failed)
            return false;
    }
    return true;
}

static bool survey_all(linting *job, gs_error *error)
{
    const gs_world *world = job->survey.world;
    const size_t items = gs_world_item_count(world);
    gs_pool *pool = job->pool;
    if (!begin_survey(job, 0, 0, error))
        return false;
    gs_pool_run(pool, gs_world_count(world, GS_BODY), 256, judge_bodies, job);
    if (job->survey.gravity->g == 0 || job->survey.gravity->max == 0)
        return true;
    gs_pool_run(pool, items, 1 + items / 256, judge_attractors, job);
    for (size_t i = 0; i < job->moments.count * job->walker_count; i++) {
        if (!begin_survey(job, job->moments.items[i / job->walker_count], i % job->walker_count,
                          error))
            return false;
        gs_pool_run(pool, items, 1 + items / 256, tour_items, job);
        judge_starts(job);
        if (!check_trials(job, error))
            return false;
    }
    return true;
}

/* Gives the first scout what all the others have seen. */
static bool debrief(const linting *job)
{
    gs_scout *chief = job->scouts;
    bool done = !chief->out_of_memory;
    for (const gs_scout *scout = chief + 1; scout < chief + job->threads; scout++) {
        done = done && !scout->out_of_memory;
        for (size_t i = 0; done && i < scout->symptoms.count; i++)
            done = GS_PUSH(chief->symptoms, scout->symptoms.items[i]);
    }
    return done;
}

bool gs_lint(const gs_world *world, const gs_lint_def *settings, const gs_explore_def *explore,
             int threads, gs_lint_report *report, gs_error *error)
{
    linting job = {.survey = {world, settings}, .threads = threads};
    const bool done =
        gs_check_acceptances(world, settings, error) && hire_scouts(&job, error) &&
        (equip(&job) || gs_fail_memory(error)) && survey_all(&job, error) &&
        (debrief(&job) || gs_fail_memory(error)) && begin_survey(&job, 0, 0, error) &&
        gs_judge_reach(job.scouts, explore, threads, &report->reach_unknown, error) &&
        (gs_fold_symptoms(&job.survey.level, settings, &job.scouts->symptoms, report) ||
         gs_fail_memory(error));
    for (int i = 0; job.scouts && i < threads; i++) {
        gs_sim_free(job.scouts[i].sim);
        free(job.scouts[i].neighbours);
        free(job.scouts[i].symptoms.items);
    }
    gs_sim_free(job.survey.sim);
    gs_pool_free(job.pool);
    gs_inventory_free(&job.survey.level);
    free(job.survey.starts.items);
    gs_index_free(&job.survey.presences);
    free(job.moments.items);
    free(job.scouts);
    free(job.switched);
    free(job.survey.scales);
    free(job.survey.idle);
    return done;
}

void gs_lint_report_free(gs_lint_report *report)
{
    free(report->findings.items);
    free((void *)report->unused.items);
    gs_arena_free(&report->arena);
}
