/* Goals, planets and teleporters that no character can get to. Navigation says where walks and
 * teleporters lead. If that leaves anything, the level is explored, within a small budget. */
#include "tools/lint/survey.h"

#include "tools/explore/explore.h"

#include <stdlib.h>

enum { MOST_PLAYERS = 4 };

/* In ticks of play; a tick costs more in a large level, and among many bodies. */
#define BUDGET 4e6
#define LARGE_LEVEL 250.0
#define FEW_BODIES 4.0

typedef enum { UNREACHED, BEHIND_A_FAULT, REACHED } standing;

typedef struct {
    gs_scout *scout;
    const gs_survey *survey;
    const gs_explore_def *settings;
    gs_galaxy_view galaxy; /* empty unless planets are judged */
    uint8_t *standings;    /* for each item that gs_first_in_group can give */
    bool *taken;           /* for each teleporter */
    double *misses;        /* for each target that no search has got to: the least; else GS_UNSET */
    bool judges_targets;
    gs_ids players; /* the bodies that must get everywhere */
    double budget;  /* that is left */
    bool cut_short;
} reaching;

static uint32_t item_of(const reaching *job, uint32_t planet)
{
    const gs_planet *whole = &job->galaxy.planets.items[planet];
    /* An obstacle that is disabled has no items. */
    return gs_first_in_group(&job->survey->level,
                             whole->item_count > 0
                                 ? whole->items[0]
                                 : gs_world_find(job->survey->world, GS_OBSTACLE, whole->name));
}

static void arrive(const reaching *job, uint32_t item)
{
    if (item != GS_NONE)
        job->standings[gs_first_in_group(&job->survey->level, item)] = REACHED;
}

static bool walk_from(const reaching *job, gs_vec3 point, uint32_t body, gs_error *error)
{
    gs_sim *sim = job->survey->sim;
    const uint32_t kind =
        gs_world_find(job->survey->world, GS_KIND, gs_sim_body_def(sim, body).kind);
    gs_reach reach;
    if (job->galaxy.planets.count == 0)
        return true;
    if (!gs_sim_reach(sim, point, kind, &reach, error))
        return false;
    if (reach.planet != GS_NONE)
        arrive(job, item_of(job, reach.planet));
    for (uint32_t i = 0; reach.status == GS_PATH_FOUND && i < reach.planets.count; i++)
        if (reach.planets.items[i])
            arrive(job, item_of(job, i));
    for (size_t i = 0; reach.status == GS_PATH_FOUND && i < reach.teleporters.count; i++)
        job->taken[i] |= reach.teleporters.items[i];
    return true;
}

/* Characters that are steered are the ones that must get everywhere; failing those, any body. */
enum { ANY_BODY, AGENT, STEERED };

static int rank_of(const gs_body_def *body)
{
    return !gs_body_walks(body) ? ANY_BODY : body->seek.given ? AGENT : STEERED;
}

static int best_rank(const gs_survey *survey)
{
    int best = ANY_BODY;
    for (uint32_t i = 0; i < gs_world_count(survey->world, GS_BODY); i++) {
        const gs_body_def body = gs_sim_body_def(survey->sim, i);
        best = rank_of(&body) > best ? rank_of(&body) : best;
    }
    return best;
}

static bool set_out(reaching *job, int best, gs_error *error)
{
    const gs_world *world = job->survey->world;
    gs_sim *sim = job->survey->sim;
    for (uint32_t i = 0; i < gs_world_count(world, GS_BODY); i++) {
        const gs_body_def body = gs_sim_body_def(sim, i);
        const bool plays = rank_of(&body) == best;
        /* An agent's planet is in play too, if the agent can leave it for its target. */
        gs_path plan = {GS_PATH_NO_ROUTE};
        int64_t planned = 0;
        if (!plays && body.seek.given && job->galaxy.planets.count > 0 &&
            !gs_sim_agent_path(sim, i, &plan, &planned, error))
            return false;
        if (!plays && plan.status != GS_PATH_FOUND)
            continue;
        if ((plays && !GS_PUSH(job->players, i) && !gs_fail_memory(error)) ||
            !walk_from(job, body.position, i, error))
            return false;
        arrive(job,
               gs_sim_nearest(sim, body.position, body.radius, body.radius, GS_AMONG_SOLIDS).item);
    }
    const gs_event_def *event = NULL;
    for (size_t i = 0; (event = gs_world_event(world, i)); i++)
        if (gs_given(event->teleport.x) &&
            !walk_from(job, event->teleport, gs_world_find(world, GS_BODY, event->body.text),
                       error))
            return false;
    return true;
}

/* Every obstacle is ground, but few are meant to be got onto. */
static bool is_missed(const reaching *job, uint32_t item)
{
    const gs_survey *survey = job->survey;
    return job->standings[item] == UNREACHED && !survey->idle[item] &&
           (survey->level.items[item].role == GS_ATTRACTOR ||
            gs_world_settings(survey->world)->navigation.planets.count > 0);
}

static bool misses_ground(const reaching *job)
{
    bool any = false;
    for (uint32_t i = 0; i < job->galaxy.planets.count; i++)
        any = any || is_missed(job, item_of(job, i));
    for (size_t i = 0; i < job->galaxy.teleporters.count; i++)
        any = any || !job->taken[i];
    return any;
}

static bool misses_targets(const reaching *job)
{
    for (size_t i = 0; job->judges_targets && i < job->survey->level.count; i++)
        if (gs_given(job->misses[i]))
            return true;
    return false;
}

static bool has_targets_left(void *context, const gs_explore_progress *progress)
{
    (void)context;
    return progress->reached < progress->targets;
}

/* What explore accepts as out of reach is no fault here either. */
static void take_in(reaching *job, const gs_exploration *result, bool first)
{
    for (size_t i = 0; i < result->places.count; i++)
        arrive(job, result->places.items[i].ground);
    for (size_t i = 0; job->galaxy.teleporters.count > 0 && i < result->teleporters.count; i++)
        job->taken[result->teleporters.items[i]] = true;
    for (size_t i = 0; i < result->findings.count; i++) {
        const gs_explore_finding *finding = &result->findings.items[i];
        if (finding->kind != GS_EXPLORE_UNREACHED)
            continue;
        double *miss = &job->misses[finding->item];
        if (finding->accepted)
            *miss = GS_UNSET;
        else if (first || finding->miss < *miss)
            *miss = finding->miss;
    }
    for (size_t i = 0; i < result->targets.count; i++)
        if (result->targets.items[i].found)
            job->misses[result->targets.items[i].item] = GS_UNSET;
    job->cut_short |= result->stop == GS_EXPLORE_BUDGET || result->stop == GS_EXPLORE_FULL;
}

/* Without a body: at the first teleporter, or on the first planet. */
static gs_vec3 start_of(const reaching *job, uint32_t body)
{
    const gs_survey *survey = job->survey;
    if (body != GS_NONE)
        return gs_sim_body(survey->sim, body).position;
    const gs_vec3 point = job->galaxy.teleporters.count > 0
                              ? job->galaxy.teleporters.items->from
                              : gs_survey_centre(survey, item_of(job, 0));
    return gs_sim_clear_place(survey->sim, point, survey->walker.radius);
}

/* A search steps all the bodies that can bear on the player, such as any that can set off a rule.
 */
static bool weigh_tick(const gs_sim *sim, uint32_t body, double *weight, gs_error *error)
{
    gs_rollout_def def = gs_default_rollout();
    def.body = body;
    def.duration = 0;
    def.without_inputs = true;
    gs_sim *trial = gs_sim_clone(sim, 1, error);
    const bool done = trial && gs_rollout(trial, sim, &def, error);
    if (done)
        *weight = gs_max((double)gs_sim_bodies(trial, NULL, 0) / FEW_BODIES, 1);
    gs_sim_free(trial);
    return done;
}

/* A stand-in plays for a body that cannot be steered, and for the sizes that `lint` asks for. */
static bool explore_as(reaching *job, uint32_t body, bool first, int threads, gs_error *error)
{
    const gs_survey *survey = job->survey;
    const gs_body_def own = gs_sim_body_def(survey->sim, body);
    gs_body_def stand_in = survey->stand_in;
    stand_in.position = start_of(job, body);
    if (stand_in.character.walk.speed == 0)
        stand_in.character.walk.speed = gs_default_body().character.walk.speed;
    const bool as_it_is = rank_of(&own) == STEERED && !gs_given(survey->settings->radius) &&
                          !gs_given(survey->settings->jump_height);
    double weight = 1;
    if (!weigh_tick(survey->sim, body, &weight, error))
        return false;
    const gs_explore_def def = {
        {own.name}, .budget = gs_max(job->budget / weight, 1), .accept = job->settings->accept};
    const gs_explore_options options = {threads, misses_ground(job) ? NULL : has_targets_left,
                                        .stand_in = as_it_is ? NULL : &stand_in};
    gs_exploration result = {0};
    const bool done = gs_explore(survey->world, &def, options, &result, error);
    if (done)
        take_in(job, &result, first);
    job->budget -= weight * (double)result.ticks;
    gs_exploration_free(&result);
    return done;
}

static bool has_targets(const gs_world *world)
{
    for (uint32_t item = 0; item < gs_world_item_count(world); item++) {
        const gs_rules_def *rules = gs_world_rules(world, item);
        for (size_t i = 0; rules && i < rules->on_enter.count; i++)
            if (rules->on_enter.items[i].collect.text)
                return true;
    }
    return gs_world_count(world, GS_GOAL) > 0;
}

static bool explore_all(reaching *job, int threads, gs_error *error)
{
    const size_t count = job->players.count;
    for (size_t i = 0; i < MOST_PLAYERS && (i < count || i == 0); i++) {
        const bool wanted =
            misses_ground(job) || (i == 0 ? job->judges_targets : misses_targets(job));
        if (wanted && !job->cut_short &&
            !explore_as(job, i < count ? job->players.items[i] : GS_NONE, i == 0, threads, error))
            return false;
    }
    return true;
}

static void note(const reaching *job, gs_symptom symptom)
{
    gs_scout_turn_to(job->scout, GS_NONE);
    gs_scout_note(job->scout, symptom);
}

/* Each teleporter has two ways, of which the second may be shut. */
typedef struct {
    uint32_t from, to;
    gs_vec3 mouth;
    bool open;
} way;

static way way_at(const reaching *job, size_t index)
{
    const gs_teleporter *teleporter = &job->galaxy.teleporters.items[index / 2];
    const uint32_t from = item_of(job, teleporter->from_planet);
    const uint32_t to = item_of(job, teleporter->to_planet);
    return index % 2 ? (way){to, from, teleporter->to, teleporter->both_ways}
                     : (way){from, to, teleporter->from, true};
}

/* What lies only behind a teleporter that cannot be got to is part of that fault. */
static void note_teleporters(const reaching *job)
{
    const size_t ways = 2 * job->galaxy.teleporters.count;
    for (size_t i = 0; i < ways; i++) {
        const way route = way_at(job, i);
        if (!route.open || job->taken[i / 2] || job->standings[route.from] != REACHED)
            continue;
        const gs_teleporter *teleporter = &job->galaxy.teleporters.items[i / 2];
        gs_symptom symptom = gs_symptom_of(GS_LINT_UNREACHABLE_TELEPORTER, route.from, route.mouth);
        symptom.subject = (gs_name){teleporter->name, teleporter->place};
        symptom.other = job->standings[route.to] == REACHED ? GS_NONE : route.to;
        note(job, symptom);
    }
    for (bool spreads = true; spreads;) {
        spreads = false;
        for (size_t i = 0; i < ways; i++) {
            const way route = way_at(job, i);
            if (route.open && job->standings[route.from] && !job->standings[route.to]) {
                job->standings[route.to] = BEHIND_A_FAULT;
                spreads = true;
            }
        }
    }
}

static gs_symptom missed(const reaching *job, gs_lint_kind kind, uint32_t item, double severity)
{
    gs_symptom symptom = gs_symptom_of(kind, item, gs_survey_centre(job->survey, item));
    symptom.severity = severity;
    return symptom;
}

static void note_planets(const reaching *job)
{
    for (uint32_t planet = 0; planet < job->galaxy.planets.count; planet++)
        if (is_missed(job, item_of(job, planet)))
            note(job, missed(job, GS_LINT_UNREACHABLE_PLANET, item_of(job, planet), 1));
    /* Planets that lead to one another need only one way in. */
    for (size_t i = 0; i < 2 * job->galaxy.teleporters.count; i++) {
        const way route = way_at(job, i);
        gs_symptom symptom = missed(job, GS_LINT_UNREACHABLE_PLANET, route.from, 0);
        symptom.other = route.to;
        if (route.open && is_missed(job, route.from) && job->standings[route.to] == UNREACHED)
            note(job, symptom);
    }
}

static void note_targets(const reaching *job)
{
    for (uint32_t item = 0; job->judges_targets && item < job->survey->level.count; item++) {
        gs_symptom symptom = missed(job, GS_LINT_UNREACHABLE_TARGET, item, 1);
        symptom.figures[0] = job->misses[item];
        if (gs_given(job->misses[item]))
            note(job, symptom);
    }
}

static bool judge(reaching *job, int best, int threads, gs_error *error)
{
    for (size_t i = 0; i < job->survey->level.count; i++)
        job->misses[i] = GS_UNSET;
    if (!set_out(job, best, error) ||
        (job->players.count == 0 && !walk_from(job, start_of(job, GS_NONE), GS_NONE, error)) ||
        !explore_all(job, threads, error))
        return false;
    if (!job->cut_short) {
        note_teleporters(job);
        note_planets(job);
        note_targets(job);
    }
    return !job->scout->out_of_memory || gs_fail_memory(error);
}

bool gs_judge_reach(gs_scout *scout, const gs_explore_def *settings, int threads, bool *cut_short,
                    gs_error *error)
{
    const gs_survey *survey = scout->survey;
    const size_t items = survey->level.count + 1;
    const int best = best_rank(survey);
    const int asked = survey->settings->reach;
    /* Where there are shots, the goals may be for balls. */
    reaching job = {
        scout, survey, settings,
        .judges_targets = best == STEERED && has_targets(survey->world) &&
                          (asked < 0 ? gs_world_count(survey->world, GS_SHOT) == 0 : asked),
        .budget = gs_min(settings->budget, BUDGET / sqrt(gs_max((double)items / LARGE_LEVEL, 1)))};
    if (survey->checks_planets && !gs_sim_galaxy(survey->sim, &job.galaxy, error))
        return false;
    if (job.galaxy.planets.count == 0 && !job.judges_targets)
        return true;
    job.standings = calloc(items, sizeof *job.standings);
    job.misses = calloc(items, sizeof *job.misses);
    job.taken = calloc(job.galaxy.teleporters.count + 1, sizeof *job.taken);
    const bool done = job.standings && job.misses && job.taken ? judge(&job, best, threads, error)
                                                               : gs_fail_memory(error);
    *cut_short = job.cut_short;
    free(job.players.items);
    free(job.taken);
    free(job.misses);
    free(job.standings);
    return done;
}
