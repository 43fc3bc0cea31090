#include "core/shot/conditions.h"

#include "base/memory.h"
#include "core/physics/goal.h"

#define SOLIDS (GS_ROLE(GS_ATTRACTOR) | GS_ROLE(GS_OBSTACLE) | GS_ROLE(GS_GROUP))

/* A name stands for the first of these that has it. */
static const unsigned precedence[] = {GS_ROLE(GS_GOAL), GS_ROLE(GS_BODY), GS_ROLE(GS_ZONE)};

static bool look_up(const gs_sim *sim, unsigned roles, gs_name name, gs_target *found,
                    gs_error *error)
{
    for (size_t i = 0; i < GS_COUNT_OF(precedence); i++)
        if (roles & precedence[i] && gs_resolve_slot(sim, precedence[i], name, found, NULL))
            return true;
    return gs_resolve_slot(sim, roles, name, found, error);
}

static bool is_part_of(const gs_scene *scene, uint32_t id, gs_target whole)
{
    if (!gs_scene_has(scene, id))
        return false;
    const gs_item *item = gs_scene_item(scene, id);
    if (item->role != GS_ATTRACTOR)
        return whole.role != GS_GROUP && id == whole.index;
    return gs_item_in(item, GS_LAYER_SOLIDS) &&
           (whole.role == GS_GROUP ? item->group : id) == whole.index;
}

/* Adds the items that a name stands for. */
static bool add_items(const gs_scene *scene, gs_target whole, gs_name name, gs_ids *items,
                      gs_error *error)
{
    const size_t before = items->count;
    for (uint32_t id = 0; id < scene->slots; id++)
        if (is_part_of(scene, id, whole) && !GS_PUSH(*items, id))
            return gs_fail_memory(error);
    return items->count > before ||
           gs_fail(error, name.place, "'%s' is not solid, so no ball can touch it", name.text);
}

static bool find_region(const gs_sim *sim, unsigned roles, gs_name name, gs_region *region,
                        gs_error *error)
{
    gs_target whole;
    return !name.text || (look_up(sim, roles, name, &whole, error) &&
                          add_items(&sim->scene, whole, name, &region->items, error));
}

static bool name_only_goal(const gs_scene *scene, gs_name *goal, gs_error *error)
{
    size_t count = 0;
    for (uint32_t id = 0; id < scene->slots; id++) {
        if (gs_scene_has_role(scene, id, GS_GOAL)) {
            goal->text = gs_scene_item(scene, id)->name;
            count++;
        }
    }
    return count == 1 ||
           gs_fail(error, GS_NOWHERE,
                   "there are %zu goals; say where to aim with --goal NAME or --point X,Y,Z",
                   count);
}

static bool check_not_there(const gs_sim *sim, uint32_t ball, const gs_ids *items, gs_error *error)
{
    for (size_t i = 0; i < items->count; i++) {
        const gs_item *item = gs_scene_item(&sim->scene, items->items[i]);
        if (gs_ball_is_at_item(&sim->scene, items->items[i], gs_sim_row(sim, ball)))
            return gs_fail(error, GS_NOWHERE, "'%s' is on '%s' already",
                           gs_sim_source(sim, ball)->name, item->name);
    }
    return true;
}

static bool choose_stop(gs_shot_conditions *conditions, const gs_sim *sim,
                        const gs_resolved_shot *launch, gs_aim_conditions *given, gs_error *error)
{
    if (gs_given(given->stop_at.x) && given->stop_in.text)
        return gs_fail(error, GS_NOWHERE, "give --stop-at or --stop-in, not both");
    if (!gs_given(given->stop_at.x) && gs_given(given->stop_within))
        return gs_fail(error, GS_NOWHERE, "--stop-within is for --stop-at");
    if (gs_given(given->stop_at.x) && !gs_given(given->stop_within))
        given->stop_within = gs_sim_row(sim, launch->body)->model.radius;
    conditions->stop = (gs_region){.point = given->stop_at, .within = given->stop_within};
    return find_region(sim, GS_ROLE(GS_GOAL) | GS_ROLE(GS_ZONE) | SOLIDS, given->stop_in,
                       &conditions->stop, error);
}

/* A ball that has a place to stop needs no other target. */
static bool choose_target(gs_shot_conditions *conditions, const gs_sim *sim,
                          const gs_resolved_shot *launch, gs_aim_def *def, gs_error *error)
{
    const bool at_point = gs_given(def->point.x);
    if (at_point && def->goal.text)
        return gs_fail(error, GS_NOWHERE, "aim at a goal or a point, not both");
    if (!at_point && gs_given(def->within))
        return gs_fail(error, GS_NOWHERE, "--within is for --point; a goal has its own size");
    if (at_point && !gs_given(def->within))
        def->within = gs_sim_row(sim, launch->followed)->model.radius;
    conditions->target = (gs_region){.point = def->point, .within = def->within};
    const bool alone = launch->followed == launch->body;
    const bool needs_goal = !at_point && !(alone && gs_region_given(&conditions->stop));
    return (def->goal.text || !needs_goal || name_only_goal(&sim->scene, &def->goal, error)) &&
           find_region(sim, GS_ROLE(GS_GOAL) | SOLIDS, def->goal, &conditions->target, error) &&
           check_not_there(sim, launch->followed, &conditions->target.items, error);
}

static bool check_can_hit(const gs_sim *sim, uint32_t ball, uint32_t other, gs_error *error)
{
    const char *name = gs_sim_source(sim, ball)->name;
    if (ball == other)
        return gs_fail(error, GS_NOWHERE, "'%s' cannot hit itself", name);
    return (gs_sim_row(sim, ball)->model.collides && gs_sim_row(sim, other)->model.collides) ||
           gs_fail(error, GS_NOWHERE, "'%s' can only hit '%s' if both have 'collide: true'", name,
                   gs_sim_source(sim, other)->name);
}

static bool choose_first(gs_shot_conditions *conditions, const gs_sim *sim,
                         const gs_resolved_shot *launch, gs_name name, gs_error *error)
{
    gs_target first = {GS_BODY, GS_NONE};
    const bool found = !name.text || (look_up(sim, GS_ROLE(GS_BODY), name, &first, error) &&
                                      check_can_hit(sim, launch->body, first.index, error));
    conditions->first = first.index;
    return found;
}

static bool avoid(gs_shot_conditions *conditions, const gs_sim *sim, const gs_resolved_shot *launch,
                  gs_name name, gs_error *error)
{
    gs_target found;
    if (!look_up(sim, GS_ROLE(GS_GOAL) | GS_ROLE(GS_BODY) | GS_ROLE(GS_ZONE) | SOLIDS, name, &found,
                 error))
        return false;
    if (found.role != GS_BODY)
        return add_items(&sim->scene, found, name, &conditions->avoided_items, error);
    return check_can_hit(sim, launch->body, found.index, error) &&
           (GS_PUSH(conditions->avoided_balls, found.index) || gs_fail_memory(error));
}

static bool choose_avoided(gs_shot_conditions *conditions, const gs_sim *sim,
                           const gs_resolved_shot *launch, const gs_aim_conditions *given,
                           gs_error *error)
{
    for (size_t i = 0; i < given->avoid.count; i++)
        if (!avoid(conditions, sim, launch, given->avoid.items[i], error))
            return false;
    for (size_t i = 0; i < conditions->avoided_items.count; i++) {
        const uint32_t item = conditions->avoided_items.items[i];
        if (gs_ids_hold(&conditions->target.items, item) ||
            gs_ids_hold(&conditions->stop.items, item))
            return gs_fail(error, GS_NOWHERE, "a shot cannot both reach '%s' and avoid it",
                           gs_scene_item(&sim->scene, item)->name);
    }
    return check_not_there(sim, launch->body, &conditions->avoided_items, error) &&
           check_not_there(sim, launch->followed, &conditions->avoided_items, error);
}

/* An attractor with neither a range nor a zone turns a ball back from anywhere. */
static gs_box box_of_level(const gs_scene *scene)
{
    gs_box box = gs_box_empty();
    for (uint32_t id = 0; id < scene->slots; id++) {
        if (!gs_scene_has(scene, id) || gs_scene_item(scene, id)->role == GS_CAMERA_ZONE)
            continue;
        const gs_item *item = gs_scene_item(scene, id);
        const bool pulls = item->role == GS_ATTRACTOR && !gs_scene_lists(scene, id);
        box = gs_box_union(box, gs_box_grow(gs_shape_bounds(gs_scene_shape(scene, id)),
                                            pulls ? item->range.max : 0));
    }
    return box;
}

static gs_box with_point(gs_box box, const gs_region *region)
{
    return gs_given(region->point.x)
               ? gs_box_union(box, gs_box_around(region->point, gs_splat(region->within)))
               : box;
}

static bool choose_course(gs_shot_conditions *conditions, const gs_sim *sim,
                          const gs_resolved_shot *launch, const gs_aim_conditions *given,
                          gs_error *error)
{
    gs_target zone = {GS_ZONE, GS_NONE};
    if (given->course.text && !look_up(sim, GS_ROLE(GS_ZONE), given->course, &zone, error))
        return false;
    conditions->course = zone.index;
    conditions->course_box = given->course_box;
    const uint32_t balls[] = {launch->body, launch->followed};
    conditions->level =
        with_point(with_point(box_of_level(&sim->scene), &conditions->target), &conditions->stop);
    for (size_t i = 0; i < GS_COUNT_OF(balls); i++) {
        const gs_vec3 start = gs_sim_row(sim, balls[i])->state.position;
        conditions->level = gs_box_include(conditions->level, start);
        if (gs_off_course(conditions, &sim->scene, start))
            return gs_fail(error, GS_NOWHERE, "'%s' is outside the course already",
                           gs_sim_source(sim, balls[i])->name);
    }
    return true;
}

static bool is_goal(const gs_region *region, const gs_scene *scene)
{
    return region->items.count > 0 && gs_scene_has_role(scene, region->items.items[0], GS_GOAL);
}

/* Whether the shot ball is one among others, and is not itself meant for a goal. */
static bool has_cue_ball(const gs_shot_conditions *conditions, const gs_sim *sim,
                         const gs_resolved_shot *launch)
{
    const gs_scene *scene = &sim->scene;
    if (is_goal(&conditions->stop, scene))
        return false;
    return launch->followed != launch->body ||
           (gs_sim_row(sim, launch->body)->model.collides && gs_scene_has_goals(scene) &&
            gs_region_given(&conditions->target) && !is_goal(&conditions->target, scene));
}

bool gs_shot_conditions_init(gs_shot_conditions *conditions, const gs_sim *sim,
                             const gs_resolved_shot *launch, gs_aim_def *def, gs_error *error)
{
    gs_aim_conditions *given = &def->conditions;
    *conditions = (gs_shot_conditions){0};
    if (!choose_stop(conditions, sim, launch, given, error) ||
        !choose_target(conditions, sim, launch, def, error) ||
        !choose_first(conditions, sim, launch, given->first, error) ||
        !choose_avoided(conditions, sim, launch, given, error) ||
        !choose_course(conditions, sim, launch, given, error))
        return false;
    const bool alone = launch->followed == launch->body;
    const bool stops = gs_region_given(&conditions->stop);
    conditions->forbids_scratch = !given->allow_scratch && has_cue_ball(conditions, sim, launch);
    conditions->plays_out = conditions->forbids_scratch || stops || given->avoid.count > 0 ||
                            given->course.text || gs_given(given->course_box.min.x);
    return !(alone && stops && is_goal(&conditions->target, &sim->scene)) ||
           gs_fail(error, GS_NOWHERE,
                   "a ball stops in its goal; give a place to stop without one, or with --follow");
}

void gs_shot_conditions_free(gs_shot_conditions *conditions)
{
    gs_free(conditions->target.items.items);
    gs_free(conditions->stop.items.items);
    gs_free(conditions->avoided_items.items);
    gs_free(conditions->avoided_balls.items);
}

bool gs_off_course(const gs_shot_conditions *conditions, const gs_scene *scene, gs_vec3 centre)
{
    return (gs_given(conditions->course_box.min.x) &&
            !gs_box_holds(conditions->course_box, (gs_box){centre, centre})) ||
           (conditions->course != GS_NONE &&
            gs_shape_nearest(gs_scene_shape(scene, conditions->course), centre, NULL).distance > 0);
}

bool gs_has_escaped(const gs_shot_conditions *conditions, const gs_body_row *ball)
{
    const gs_body *body = &ball->state;
    const gs_box box = gs_box_grow(conditions->level, 2 * ball->model.radius);
    const gs_vec3 beyond =
        gs_sub(body->position, gs_min_each(gs_max_each(body->position, box.min), box.max));
    for (int axis = 0; axis < 3; axis++) {
        const double outward = gs_component(beyond, axis);
        if (outward * gs_component(body->velocity, axis) > 0 &&
            outward * gs_component(body->gravity.acceleration, axis) >= 0 &&
            body->footing.ground == GS_NONE)
            return true;
    }
    return false;
}
