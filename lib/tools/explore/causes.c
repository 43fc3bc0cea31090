#include "tools/explore/causes.h"

#include "tools/explore/facts.h"
#include "tools/inventory/purpose.h"

#include <string.h>

static bool names(gs_name name, const char *text)
{
    return name.text && strcmp(name.text, text) == 0;
}

static double yield_of(const gs_rules_def *rules, const char *counter)
{
    double count = 0;
    const gs_action_def *action = NULL;
    for (size_t i = 0; (action = gs_rules_action(rules, i)); i++)
        count += names(action->collect, counter);
    return count;
}

/* If each pickup and each timed event counts once. */
static double supply_of(const gs_world *world, const char *counter)
{
    double count = 0;
    for (uint32_t item = 0; item < gs_world_item_count(world); item++)
        count += yield_of(gs_world_rules(world, item), counter);
    const gs_event_def *event = NULL;
    for (size_t i = 0; (event = gs_world_event(world, i)); i++)
        for (size_t j = 0; j < event->actions.count; j++)
            count += names(event->actions.items[j].collect, counter);
    return count;
}

static bool enables(const gs_rules_def *rules, const char *name)
{
    const gs_action_def *action = NULL;
    for (size_t i = 0; (action = gs_rules_action(rules, i)); i++)
        if (names(action->enable, name))
            return true;
    return false;
}

/* A need of a zone that the search has never met. */
typedef struct {
    uint32_t zone;
    const gs_named_number *need;
    double distance; /* from the target; negative if the zone is the target, or enables it */
} shortage;

static uint32_t most_collected(const gs_search *search, const gs_named_number *need)
{
    const uint32_t counter = gs_world_find(search->shared->env->world, GS_COUNTER, need->name.text);
    return counter == GS_NONE ? 0 : search->most_collected[counter];
}

/* A pickup that is missed is why its counter falls short, and not the other way round. */
static void consider_zone(const gs_search *search, uint32_t target, uint32_t zone, shortage *best)
{
    const gs_world *world = search->shared->env->world;
    const gs_rules_def *rules = gs_world_rules(world, zone);
    if (!rules || rules->needs.count == 0)
        return;
    const gs_item_info wanted = gs_world_item(world, target);
    const bool direct = zone == target || enables(rules, wanted.name);
    const double distance =
        direct ? -1
               : gs_distance(wanted.shape->position, gs_world_item(world, zone).shape->position);
    for (size_t i = 0; i < rules->needs.count; i++) {
        const gs_named_number *need = &rules->needs.items[i];
        const bool bears =
            direct || (search->shared->env->notes[zone].acts &&
                       yield_of(gs_world_rules(world, target), need->name.text) == 0);
        if (bears && most_collected(search, need) < need->value && distance < best->distance)
            *best = (shortage){zone, need, distance};
    }
}

static bool ever_arrives(const gs_search *search, uint32_t launcher)
{
    for (size_t i = 0; i < search->boosts.count; i++) {
        const gs_launch_seen *launch = &search->boosts.items[i].outcome.launch;
        if (launch->given && launch->zone == launcher && !launch->stopped)
            return true;
    }
    return false;
}

/* Of the launches that solids always stop, the one that would bring the character nearest. */
static bool blame_launch(const gs_search *search, uint32_t target, gs_arena *arena,
                         const char **cause)
{
    const gs_world *world = search->shared->env->world;
    const gs_vec3 wanted = gs_world_item(world, target).shape->position;
    const gs_launch_seen *best = NULL;
    double least = GS_FOREVER;
    for (size_t i = 0; i < search->archive.cells.count; i++)
        least = gs_min(least, gs_distance(search->archive.cells.items[i].position, wanted));
    for (size_t i = 0; i < search->boosts.count; i++) {
        const gs_launch_seen *launch = &search->boosts.items[i].outcome.launch;
        if (launch->stopped && gs_distance(launch->to, wanted) < least &&
            !ever_arrives(search, launch->zone)) {
            least = gs_distance(launch->to, wanted);
            best = launch;
        }
    }
    if (best)
        *cause = gs_arena_format(arena, "'%s' is in the way of the launch from '%s'",
                                 gs_world_item_name(world, best->solid),
                                 gs_world_item_name(world, best->zone));
    return !best || *cause;
}

bool gs_explain_unreached(const gs_search *search, uint32_t target, gs_arena *arena,
                          const char **cause)
{
    const gs_environment *env = search->shared->env;
    shortage best = {.distance = GS_FOREVER};
    consider_zone(search, target, target, &best);
    for (size_t i = 0; i < env->acting.count; i++)
        consider_zone(search, target, env->acting.items[i], &best);
    if (!best.need)
        return blame_launch(search, target, arena, cause);
    const double supply = supply_of(env->world, best.need->name.text);
    const bool too_few = supply < best.need->value;
    if (!too_few && search->shared->stop != GS_EXPLORE_EXHAUSTED)
        return true;
    *cause = gs_arena_format(arena, "'%s' needs %.15g of '%s', but the %s %.15g",
                             gs_world_item_name(env->world, best.zone), best.need->value,
                             best.need->name.text, too_few ? "level has" : "search collected",
                             too_few ? supply : most_collected(search, best.need));
    return *cause != NULL;
}

/* GS_NONE unless they differ in just one. */
static uint32_t only_difference(const gs_environment *env, const uint64_t *a, const uint64_t *b)
{
    uint32_t found = GS_NONE;
    for (uint32_t i = 0; i < env->facts.count; i++) {
        if (gs_has_fact(a, i) == gs_has_fact(b, i))
            continue;
        if (found != GS_NONE)
            return GS_NONE;
        found = i;
    }
    return found;
}

static uint32_t nearest_one_shot(const gs_environment *env, gs_vec3 position)
{
    uint32_t nearest = GS_NONE;
    double least = GS_FOREVER;
    for (size_t i = 0; i < env->movers.count; i++) {
        const gs_moving_item *mover = &env->movers.items[i];
        const double distance = gs_box_distance(mover->sweep, position);
        if (mover->stop > 0 && distance < least) {
            least = distance;
            nearest = mover->item;
        }
    }
    return nearest;
}

static const char *word_fact(const gs_environment *env, const gs_fact *fact, bool holds,
                             gs_vec3 position, gs_arena *arena)
{
    static const char *const words[][2][2] = {
        [GS_FACT_SWITCHED] = {{"while", " is switched off"}, {"while", " is switched on"}},
        [GS_FACT_STARTED] = {{"until", " is set off"}, {"once", " is set off"}},
        [GS_FACT_USED] = {{"without", ""}, {"once", " is used up"}},
        [GS_FACT_SETTLED] = {{"while", " is moving"}, {"once", " has stopped"}}};
    const gs_item_info item = gs_world_item(
        env->world, fact->kind == GS_FACT_SETTLED ? nearest_one_shot(env, position) : fact->item);
    const char *const *pair =
        words[fact->kind][fact->kind == GS_FACT_SWITCHED ? holds != item.enabled : holds];
    return gs_arena_format(arena, "%s '%s'%s", pair[0], item.name, pair[1]);
}

bool gs_explain_soft_lock(const gs_search *search, uint32_t cell, gs_arena *arena,
                          const char **cause)
{
    const gs_environment *env = search->shared->env;
    const gs_archive_cell *cells = search->archive.cells.items;
    const uint64_t *facts = search->rule_states.items[cells[cell].rule_state].facts;
    uint32_t best = GS_NONE;
    for (uint32_t i = 0; i < search->rule_states.count; i++) {
        const gs_rule_state *other = &search->rule_states.items[i];
        const uint32_t fact = other->finished ? only_difference(env, facts, other->facts) : GS_NONE;
        /* That a lift has gone says more than that it was called. */
        if (fact == GS_NONE || (best != GS_NONE && env->facts.items[fact].kind != GS_FACT_SETTLED))
            continue;
        const uint32_t twin = gs_find_cell(search, i, cells[cell].site);
        best = twin != GS_NONE && cells[twin].safe ? fact : best;
    }
    if (best == GS_NONE)
        return !gs_bot_failed(&search->shared->workers->items->bot);
    *cause = word_fact(env, &env->facts.items[best], gs_has_fact(facts, best), cells[cell].position,
                       arena);
    return *cause != NULL;
}
