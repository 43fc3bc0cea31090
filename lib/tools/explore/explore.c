#include "tools/explore/explore.h"

#include "tools/explore/accepted.h"
#include "tools/explore/facts.h"
#include "tools/explore/findings.h"
#include "tools/explore/walkthroughs.h"

#include <stdlib.h>

static bool resolve_zones(const gs_world *world, const gs_explore_def *def, gs_ids *zones,
                          gs_error *error)
{
    for (size_t i = 0; i < def->must_pass.count; i++) {
        gs_target zone;
        if (!gs_world_resolve(world, GS_ROLE(GS_ZONE), def->must_pass.items[i], &zone, error))
            return false;
        bool listed = false;
        for (size_t j = 0; j < zones->count; j++)
            listed = listed || zones->items[j] == zone.index;
        if (!listed && !GS_PUSH(*zones, zone.index))
            return gs_fail_memory(error);
    }
    return true;
}

static bool check_questions(const gs_environment *env, gs_explore_options options, gs_error *error)
{
    for (size_t i = 0; i < options.questions.count; i++) {
        const gs_explore_question *question = &options.questions.items[i];
        if (env->notes[question->target].target == GS_NONE)
            return gs_fail(error, question->place,
                           "the zone '%s' is no pickup for '%s'; name a goal, or a zone with "
                           "'on_enter: {collect: COUNTER}'",
                           gs_world_item_name(env->world, question->target),
                           gs_world_body_name(env->world, env->body));
    }
    return true;
}

static bool search_level(gs_search_context *shared, gs_exploration *result, gs_error *error)
{
    gs_search *search = gs_search_new(shared, (gs_search_scope){GS_NONE, GS_NONE}, error);
    const bool done =
        search && gs_search_run(search, error) && gs_collect_findings(search, result, error);
    gs_search_free(search);
    return done;
}

/* The last search that was made for a way that keeps out of a zone. NULL on failure. */
static gs_search *search_without(gs_search_context *shared, uint32_t zone, uint32_t sought,
                                 gs_error *error)
{
    gs_search *first = gs_search_new(shared, (gs_search_scope){zone, sought}, error);
    gs_search *second = NULL;
    const bool done =
        first && gs_search_run(first, error) && gs_search_running(first, &second, error);
    if (done && !second)
        return first;
    gs_search_free(first);
    if (done)
        return second;
    gs_search_free(second);
    return NULL;
}

/* A skip is a way to a goal that keeps out of the zone. */
static bool search_for_skip(gs_search_context *shared, uint32_t zone, gs_exploration *result,
                            gs_error *error)
{
    gs_search *search = search_without(shared, zone, GS_NONE, error);
    const bool done = search && gs_collect_skip(search, result, error);
    gs_search_free(search);
    return done;
}

static bool answer_question(gs_search_context *shared, gs_explore_question question,
                            gs_exploration *result, gs_error *error)
{
    const uint32_t sought = shared->env->notes[question.target].target;
    const gs_explore_target *target = &result->targets.items[sought];
    if (question.zone == GS_NONE || !target->found) {
        question.found = target->found;
        question.play = target->reached ? target->play : NULL;
        return GS_PUSH(result->questions, question) || gs_fail_memory(error);
    }
    gs_search *search = search_without(shared, question.zone, sought, error);
    const bool done = search && gs_answer_question(search, &question, &result->arena, error) &&
                      (GS_PUSH(result->questions, question) || gs_fail_memory(error));
    gs_search_free(search);
    return done;
}

static bool has_reached_a_goal(const gs_exploration *result)
{
    for (size_t i = 0; i < result->targets.count; i++)
        if (result->targets.items[i].reached &&
            gs_world_item(result->world, result->targets.items[i].item).role == GS_GOAL)
            return true;
    return false;
}

static bool search_all(gs_search_context *shared, const gs_ids *must_pass, gs_exploration *result,
                       gs_error *error)
{
    bool done = search_level(shared, result, error);
    for (size_t i = 0; done && i < must_pass->count && has_reached_a_goal(result); i++)
        done = search_for_skip(shared, must_pass->items[i], result, error);
    for (size_t i = 0; done && i < shared->options.questions.count; i++)
        done = answer_question(shared, shared->options.questions.items[i], result, error);
    result->stop = shared->stop;
    result->ticks = shared->ticks;
    return done;
}

bool gs_explore(const gs_world *world, const gs_explore_def *def, gs_explore_options options,
                gs_exploration *result, gs_error *error)
{
    gs_environment env;
    gs_workers workers = {0};
    gs_ids must_pass = {0};
    gs_search_context shared = {&env, &workers, .options = options, .budget = (int64_t)def->budget};
    bool done = gs_environment_open(&env, world, def, options.stand_in, error) &&
                gs_check_explore_accept(world, def->accept, error) &&
                (gs_note_rules(&env) || gs_fail_memory(error)) &&
                resolve_zones(world, def, &must_pass, error) &&
                check_questions(&env, options, error) &&
                gs_workers_open(&workers, &env,
                                options.threads < GS_BATCH ? options.threads : GS_BATCH, error) &&
                (gs_sample_surfaces(&env, &shared.samples) || gs_fail_memory(error));
    *result = (gs_exploration){world, env.body, .budget = shared.budget};
    done = done && search_all(&shared, &must_pass, result, error) &&
           gs_make_walkthroughs(&shared, result, error) &&
           (gs_accept_findings(result, def->accept) || gs_fail_memory(error));
    free(shared.samples.items);
    free(must_pass.items);
    gs_workers_close(&workers);
    gs_environment_close(&env);
    return done;
}

void gs_exploration_free(gs_exploration *result)
{
    free(result->targets.items);
    free(result->findings.items);
    free(result->places.items);
    free(result->out_of_reach.items);
    free(result->teleporters.items);
    free(result->questions.items);
    free((void *)result->stale.items);
    gs_arena_free(&result->arena);
    *result = (gs_exploration){0};
}
