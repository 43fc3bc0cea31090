#include "core/rules/rule_names.h"

#include "core/schema/rules.h"

#include <string.h>

#define SHAPES (GS_ROLE(GS_ATTRACTOR) | GS_ROLE(GS_OBSTACLE) | GS_ROLE(GS_ZONE) | GS_ROLE(GS_GOAL))
#define SWITCHABLE (SHAPES | GS_ROLE(GS_GROUP))

gs_target gs_find_switchable(const gs_scene *scene, const char *name)
{
    for (gs_role role = 0; name && role <= GS_GROUP; role++) {
        const uint32_t index =
            SWITCHABLE & GS_ROLE(role) ? gs_scene_find(scene, role, name) : GS_NONE;
        if (index != GS_NONE)
            return (gs_target){role, index};
    }
    return (gs_target){GS_ROLES, GS_NONE};
}

uint32_t gs_find_waiting(const gs_scene *scene, const char *name)
{
    for (gs_role role = 0; name && role <= GS_CAMERA_ZONE; role++) {
        const uint32_t item = gs_scene_find(scene, role, name);
        const gs_mover_state *state = item == GS_NONE ? NULL : gs_scene_mover(scene, item);
        if (state && state->mover->def.motion.waiting)
            return item;
    }
    return GS_NONE;
}

uint32_t gs_find_unstarted(const gs_scene *scene, const char *name)
{
    const uint32_t item = gs_find_waiting(scene, name);
    return gs_scene_has_started(scene, item) ? GS_NONE : item;
}

/* Where names are looked for: a world, or a run and the zone that is being added to it. */
typedef struct {
    const gs_level *level;
    const gs_sim *sim;
    const gs_zone_def *zone;
} scope;

static bool is_new_zone(const scope *names, const char *name)
{
    return names->zone && names->zone->shape.name && strcmp(names->zone->shape.name, name) == 0;
}

static bool check_name(const scope *names, unsigned roles, gs_name name, gs_error *error)
{
    gs_target target;
    return !name.text || (roles & GS_ROLE(GS_ZONE) && is_new_zone(names, name.text)) ||
           (names->sim ? gs_resolve_slot(names->sim, roles, name, &target, error)
                       : gs_level_resolve(names->level, roles, name, &target, error));
}

static bool waits(const scope *names, const char *name)
{
    if (names->sim)
        return gs_find_waiting(&names->sim->scene, name) != GS_NONE ||
               (is_new_zone(names, name) && names->zone->shape.motion.waiting);
    const gs_level *level = names->level;
    for (gs_role role = 0; role <= GS_CAMERA_ZONE; role++) {
        const uint32_t item = gs_table_get(&level->names[role], name);
        const uint32_t mover = item == GS_NONE ? GS_NONE : level->items.items[item].mover;
        if (mover != GS_NONE && level->movers.items[mover].def.motion.waiting)
            return true;
    }
    return false;
}

static bool check_action(const scope *names, const gs_action_def *action, gs_error *error)
{
    const gs_name start = action->start;
    if (action->collect.text && !action->collect.text[0])
        return gs_fail(error, action->collect.place, "'collect' needs the name of a counter");
    return check_name(names, SWITCHABLE, action->enable, error) &&
           check_name(names, SWITCHABLE, action->disable, error) &&
           check_name(names, SHAPES | GS_ROLE(GS_CAMERA_ZONE), start, error) &&
           (!start.text || waits(names, start.text) ||
            gs_fail(error, start.place,
                    "'%s' does not wait to be started; give its 'motion' 'waiting: true'",
                    start.text));
}

static bool collects(const gs_rules_def *rules, const char *counter)
{
    const gs_action_def *action = NULL;
    for (size_t i = 0; (action = gs_rules_action(rules, i)); i++)
        if (action->collect.text && strcmp(action->collect.text, counter) == 0)
            return true;
    return false;
}

static bool check_rules(const scope *names, const gs_rules_def *rules, gs_error *error)
{
    bool valid = true;
    const gs_action_def *action = NULL;
    for (size_t i = 0; valid && (action = gs_rules_action(rules, i)); i++)
        valid = check_action(names, action, error);
    for (size_t i = 0; valid && i < rules->bodies.count; i++)
        valid =
            check_name(names, GS_ROLE(GS_BODY) | GS_ROLE(GS_KIND), rules->bodies.items[i], error);
    for (size_t i = 0; valid && i < rules->needs.count; i++) {
        const gs_name counter = rules->needs.items[i].name;
        valid = (names->zone && collects(rules, counter.text)) ||
                check_name(names, GS_ROLE(GS_COUNTER), counter, error);
    }
    return valid;
}

bool gs_check_world_action(const gs_world *world, const gs_action_def *action, gs_error *error)
{
    return check_action(&(scope){&world->level}, action, error);
}

bool gs_check_world_rules(const gs_world *world, gs_error *error)
{
    const gs_level *level = &world->level;
    for (size_t id = 0; level->rules.any && id < level->items.count; id++) {
        const gs_rules_def *rules = gs_item_rules(&level->items.items[id]);
        if (rules && !check_rules(&(scope){level}, rules, error))
            return false;
    }
    return true;
}

bool gs_check_added_rules(const gs_sim *sim, const gs_zone_def *zone, gs_error *error)
{
    return check_rules(&(scope){&sim->world->level, sim, zone}, &zone->rules, error);
}
