/* Planets and teleporters that no character can get to. Navigation knows where walks,
 * teleporters and launchers lead, and the scouts have noted where solids touch and where jumps
 * land. The zones on what is reached are then set off, in a copy of the run, until that opens no
 * more. */
#include "tools/lint/survey.h"

#include <stdlib.h>

typedef enum { UNREACHED, BEHIND_A_FAULT, REACHED } standing;

/* A way from one solid to another: a crossing, or one direction of a teleporter. */
typedef struct {
    uint32_t from, to;
    uint32_t teleporter; /* or GS_NONE */
} way;

typedef struct {
    gs_vec3 point;
    gs_path_options who;
} start;

typedef struct {
    gs_scout *scout;
    gs_sim *sim;
    gs_galaxy_view galaxy;
    GS_ARRAY(way) ways; /* sorted */
    size_t *first_ways; /* for each item, and one past the last: where its ways begin */
    uint8_t *standings; /* for each item that gs_first_in_group can give */
    bool *entered; /* the same: it was not walked to, so where the character is on it is unknown */
    bool *taken;   /* for each teleporter */
    gs_ids queue;

    gs_path_options player; /* the first of the bodies that must get everywhere */
    GS_ARRAY(start) starts; /* all that have been walked from */
    gs_sim *played;         /* in which zones have been set off, or NULL */
    bool *visited;          /* for each zone */
} reaching;

static uint32_t item_of(const reaching *job, uint32_t planet)
{
    const gs_survey *survey = job->scout->survey;
    const gs_planet *whole = &job->galaxy.planets.items[planet];
    /* An obstacle that is disabled has no items. */
    return gs_first_in_group(&survey->level,
                             whole->item_count > 0
                                 ? whole->items[0]
                                 : gs_world_find(survey->world, GS_OBSTACLE, whole->name));
}

static int compare_ways(const void *left, const void *right)
{
    const way *a = left;
    const way *b = right;
    if (a->from != b->from)
        return a->from < b->from ? -1 : 1;
    if (a->to != b->to)
        return a->to < b->to ? -1 : 1;
    return (a->teleporter > b->teleporter) - (a->teleporter < b->teleporter);
}

static bool list_ways(reaching *job)
{
    const gs_inventory *level = &job->scout->survey->level;
    const gs_crossings *crossings = &job->scout->crossings;
    if (!GS_RESERVE(job->ways, crossings->count + 2 * job->galaxy.teleporters.count))
        return false;
    way *ways = job->ways.items;
    for (size_t i = 0; i < crossings->count; i++)
        ways[job->ways.count++] = (way){gs_first_in_group(level, crossings->items[i].from),
                                        gs_first_in_group(level, crossings->items[i].to), GS_NONE};
    for (uint32_t i = 0; i < job->galaxy.teleporters.count; i++) {
        const gs_teleporter *teleporter = &job->galaxy.teleporters.items[i];
        const uint32_t from = item_of(job, teleporter->from_planet);
        const uint32_t to = item_of(job, teleporter->to_planet);
        ways[job->ways.count++] = (way){from, to, i};
        if (teleporter->both_ways)
            ways[job->ways.count++] = (way){to, from, i};
    }
    qsort(ways, job->ways.count, sizeof *ways, compare_ways);
    for (size_t i = 0; i < job->ways.count; i++)
        job->first_ways[ways[i].from + 1]++;
    for (size_t item = 0; item < level->count; item++)
        job->first_ways[item + 1] += job->first_ways[item];
    return true;
}

/* The queue has room for each item once at each standing. */
static void arrive(reaching *job, uint32_t item, standing how, bool entered)
{
    if (job->standings[item] >= how)
        return;
    job->standings[item] = (uint8_t)how;
    job->entered[item] = entered;
    job->queue.items[job->queue.count++] = item;
}

static bool walk_again(reaching *job, start from, gs_error *error)
{
    gs_reach reach;
    if (!gs_sim_reach_for(job->played ? job->played : job->sim, from.point, from.who, &reach,
                          error))
        return false;
    if (reach.status != GS_PATH_FOUND) {
        if (reach.planet != GS_NONE)
            arrive(job, item_of(job, reach.planet), REACHED, true);
        return true;
    }
    for (uint32_t i = 0; i < reach.planets.count; i++)
        if (reach.planets.items[i])
            arrive(job, item_of(job, i), REACHED, false);
    for (size_t i = 0; i < reach.teleporters.count; i++)
        job->taken[i] |= reach.teleporters.items[i];
    return true;
}

static bool walk_from(reaching *job, gs_vec3 point, gs_path_options who, gs_error *error)
{
    const start from = {point, who};
    return (GS_PUSH(job->starts, from) || gs_fail_memory(error)) && walk_again(job, from, error);
}

/* Only the rules tell one body from another of its kind. */
static gs_path_options options_for(const reaching *job, uint32_t body)
{
    const gs_world *world = job->scout->survey->world;
    return (gs_path_options){gs_world_find(world, GS_KIND, gs_sim_body_def(job->sim, body).kind),
                             job->visited ? body : GS_NONE};
}

/* Characters that are steered are the ones that must get everywhere; failing those, any body. */
static int rank_of(const gs_body_def *body)
{
    return gs_body_walks(body) ? 2 - body->seek.given : 0;
}

static bool set_out(reaching *job, gs_error *error)
{
    const gs_survey *survey = job->scout->survey;
    const gs_world *world = survey->world;
    int best = 0;
    for (uint32_t i = 0; i < gs_world_count(world, GS_BODY); i++) {
        const gs_body_def body = gs_sim_body_def(job->sim, i);
        const int rank = rank_of(&body);
        best = rank > best ? rank : best;
    }
    for (uint32_t i = 0; i < gs_world_count(world, GS_BODY); i++) {
        const gs_body_def body = gs_sim_body_def(job->sim, i);
        /* An agent's planet is in play too, if the agent can leave it for its target. */
        gs_path plan = {GS_PATH_NO_ROUTE};
        int64_t planned = 0;
        if (rank_of(&body) < best && body.seek.given &&
            !gs_sim_agent_path(job->sim, i, &plan, &planned, error))
            return false;
        if (rank_of(&body) < best && plan.status != GS_PATH_FOUND)
            continue;
        if (rank_of(&body) == best && job->player.body == GS_NONE)
            job->player.body = options_for(job, i).body;
        if (!walk_from(job, body.position, options_for(job, i), error))
            return false;
        const uint32_t floor =
            gs_sim_nearest(job->sim, body.position, body.radius, body.radius, GS_AMONG_SOLIDS).item;
        if (floor != GS_NONE)
            arrive(job, gs_first_in_group(&survey->level, floor), REACHED, true);
    }
    const gs_event_def *event = NULL;
    for (size_t i = 0; (event = gs_world_event(world, i)); i++) {
        const uint32_t body = gs_world_find(world, GS_BODY, event->body.text);
        if (gs_given(event->teleport.x) &&
            !walk_from(job, event->teleport, options_for(job, body), error))
            return false;
    }
    if (job->queue.count == 0) {
        const bool any = job->galaxy.teleporters.count > 0;
        arrive(job, item_of(job, any ? job->galaxy.teleporters.items->from_planet : 0), REACHED,
               true);
    }
    return true;
}

static gs_vec3 mouth_of(const reaching *job, const way *route)
{
    const gs_teleporter *teleporter = &job->galaxy.teleporters.items[route->teleporter];
    return item_of(job, teleporter->from_planet) == route->from ? teleporter->from : teleporter->to;
}

/* Follows the ways out of everything in the queue, which grows meanwhile. */
static bool spread(reaching *job, size_t first, standing how, gs_error *error)
{
    for (size_t i = first; i < job->queue.count; i++) {
        const uint32_t item = job->queue.items[i];
        for (size_t k = job->first_ways[item]; k < job->first_ways[item + 1]; k++) {
            const way *route = &job->ways.items[k];
            if (route->teleporter == GS_NONE || how == BEHIND_A_FAULT)
                arrive(job, route->to, how, true);
            else if (job->entered[item] && !job->taken[route->teleporter] &&
                     !walk_from(job, mouth_of(job, route), job->player, error))
                return false;
        }
    }
    return true;
}

static bool moves_bodies(const gs_rules_def *rules)
{
    bool moves = false;
    for (size_t i = 0; i < rules->on_enter.count; i++) {
        const gs_action_def *action = &rules->on_enter.items[i];
        moves |= action->launch.given || gs_given(action->teleport.x) ||
                 gs_given(action->velocity.x) || gs_given(action->impulse.x);
    }
    return moves;
}

/* A launcher on a planet that was jumped to is a start; any other zone is set off. */
static bool visit_zone(reaching *job, uint32_t zone, gs_error *error)
{
    const gs_survey *survey = job->scout->survey;
    const gs_vec3 place = gs_survey_centre(survey, zone);
    const uint32_t floor = gs_first_in_group(
        &survey->level, gs_sim_nearest(job->sim, place, 0, GS_FOREVER, GS_AMONG_SOLIDS).item);
    if (floor == GS_NONE || job->standings[floor] != REACHED)
        return true;
    job->visited[zone] = true;
    if (moves_bodies(gs_sim_rules(job->sim, zone)))
        return !job->entered[floor] || walk_from(job, place, job->player, error);
    const gs_vec3 home = gs_sim_body(job->sim, job->player.body).position;
    return gs_sim_place_body(job->played, job->player.body, place, GS_ZERO, error) &&
           gs_sim_step(job->played, error) &&
           gs_sim_place_body(job->played, job->player.body, home, GS_ZERO, error) &&
           gs_sim_step(job->played, error);
}

static bool set_off_zones(reaching *job, gs_error *error)
{
    gs_rollout_def def = gs_default_rollout();
    def.body = job->player.body;
    def.duration = 0;
    def.without_inputs = def.without_shots = true;
    if (!(job->played = gs_sim_clone(job->sim, 1, error)) ||
        !gs_rollout(job->played, job->sim, &def, error))
        return false;
    for (bool done = true, changed = true; changed;) {
        const size_t reached = job->queue.count;
        const uint64_t rules = gs_sim_rules_hash(job->played);
        for (uint32_t zone = 0; done && zone < job->scout->survey->level.count; zone++)
            done = job->visited[zone] ||
                   !gs_sim_would_fire(job->played, zone, job->player.body, false) ||
                   visit_zone(job, zone, error);
        changed = gs_sim_rules_hash(job->played) != rules;
        for (size_t i = 0; done && changed && i < job->starts.count; i++)
            done = walk_again(job, job->starts.items[i], error);
        if (!done || !spread(job, 0, REACHED, error))
            return false;
        changed |= job->queue.count > reached;
    }
    return true;
}

static bool has_rules(const gs_world *world)
{
    for (uint32_t item = 0; item < gs_world_item_count(world); item++)
        if (gs_world_rules(world, item))
            return true;
    return false;
}

static void note(reaching *job, gs_symptom symptom)
{
    gs_scout_turn_to(job->scout, GS_NONE);
    gs_scout_note(job->scout, symptom);
}

/* What lies only behind a teleporter that cannot be walked to is part of that fault. */
static bool note_teleporters(reaching *job, gs_error *error)
{
    const size_t first = job->queue.count;
    for (const way *route = job->ways.items; route && route < job->ways.items + job->ways.count;
         route++) {
        if (route->teleporter == GS_NONE || job->taken[route->teleporter] ||
            job->standings[route->from] != REACHED)
            continue;
        const gs_teleporter *teleporter = &job->galaxy.teleporters.items[route->teleporter];
        gs_symptom symptom =
            gs_symptom_of(GS_LINT_UNREACHABLE_TELEPORTER, route->from, mouth_of(job, route));
        symptom.subject = (gs_name){teleporter->name, teleporter->place};
        symptom.other = job->standings[route->to] == REACHED ? GS_NONE : route->to;
        note(job, symptom);
        arrive(job, route->to, BEHIND_A_FAULT, true);
    }
    return spread(job, first, BEHIND_A_FAULT, error);
}

static void note_planets(reaching *job)
{
    const gs_survey *survey = job->scout->survey;
    for (uint32_t planet = 0; planet < job->galaxy.planets.count; planet++) {
        const uint32_t item = item_of(job, planet);
        /* Every obstacle is ground, but few are meant to be got onto. */
        const bool is_meant = survey->level.items[item].role == GS_ATTRACTOR ||
                              gs_world_settings(survey->world)->navigation.planets.count > 0;
        if (job->standings[item] != UNREACHED || survey->idle[item] || !is_meant)
            continue;
        gs_symptom symptom =
            gs_symptom_of(GS_LINT_UNREACHABLE_PLANET, item, gs_survey_centre(survey, item));
        symptom.severity = 1;
        note(job, symptom);
        /* Planets that lead to one another need only one way in. */
        symptom.severity = 0;
        for (size_t k = job->first_ways[item]; k < job->first_ways[item + 1]; k++) {
            const way *route = &job->ways.items[k];
            symptom.other = route->to;
            if (job->standings[route->to] == UNREACHED)
                note(job, symptom);
        }
    }
}

bool gs_judge_reach(gs_scout *scout, gs_error *error)
{
    gs_sim *sim = scout->survey->sim;
    const size_t items = scout->survey->level.count + 1;
    reaching job = {scout, sim, .player = {scout->survey->walker.kind, GS_NONE}};
    const bool ruled = has_rules(scout->survey->world);
    if (!gs_sim_galaxy(sim, &job.galaxy, error))
        return false;
    if (job.galaxy.planets.count == 0)
        return true;
    job.first_ways = calloc(items, sizeof *job.first_ways);
    job.standings = calloc(items, sizeof *job.standings);
    job.entered = calloc(items, sizeof *job.entered);
    job.taken = calloc(job.galaxy.teleporters.count + 1, sizeof *job.taken);
    job.visited = ruled ? calloc(items, sizeof *job.visited) : NULL;
    const bool done = ((job.first_ways && (job.visited || !ruled) && job.standings && job.entered &&
                        job.taken && GS_RESERVE(job.queue, 2 * items) && list_ways(&job)) ||
                       gs_fail_memory(error)) &&
                      set_out(&job, error) && spread(&job, 0, REACHED, error) &&
                      (job.player.body == GS_NONE || set_off_zones(&job, error)) &&
                      note_teleporters(&job, error);
    if (done)
        note_planets(&job);
    gs_sim_free(job.played);
    free(job.visited);
    free(job.starts.items);
    free(job.queue.items);
    free(job.ways.items);
    free(job.taken);
    free(job.entered);
    free(job.standings);
    free(job.first_ways);
    return done && (!scout->out_of_memory || gs_fail_memory(error));
}
