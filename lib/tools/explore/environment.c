#include "tools/explore/environment.h"

#include <stdlib.h>

/* A mover that takes longer is waited for only so many seconds. */
#define LONGEST_CYCLE 120.0

static bool is_playable(const gs_sim *sim, uint32_t body)
{
    const gs_body_def def = gs_sim_body_def(sim, body);
    return gs_body_walks(&def) && !def.seek.given;
}

static bool is_played(const gs_sim *sim, uint32_t body)
{
    const gs_character_def character = gs_sim_body_def(sim, body).character;
    return character.inputs.count > 0 || character.script.count > 0;
}

static bool choose_body(gs_environment *env, gs_name name, gs_error *error)
{
    const gs_world *world = env->world;
    if (name.text) {
        gs_target named;
        if (!gs_world_resolve(world, GS_ROLE(GS_BODY), name, &named, error))
            return false;
        env->body = named.index;
        return is_playable(env->origin, named.index) ||
               gs_fail(error, name.place,
                       "'%s' is not a character to play: it needs 'walk', and no 'seek'",
                       name.text);
    }
    env->body = gs_sim_camera(env->origin).body;
    if (env->body != GS_NONE && is_playable(env->origin, env->body))
        return true;
    env->body = GS_NONE;
    for (uint32_t body = 0; body < gs_world_count(world, GS_BODY); body++)
        if (is_playable(env->origin, body) &&
            (env->body == GS_NONE ||
             (is_played(env->origin, body) && !is_played(env->origin, env->body))))
            env->body = body;
    return env->body != GS_NONE ||
           gs_fail(error, gs_world_settings(world)->place,
                   "explore needs a character to play: give a body 'walk: {}', and no 'seek'");
}

static bool add_stand_in(gs_environment *env, gs_name replaced, const gs_body_def *def,
                         gs_error *error)
{
    const uint32_t body = gs_world_find(env->world, GS_BODY, replaced.text);
    return (body == GS_NONE || gs_sim_remove_body(env->origin, body, error)) &&
           (env->body = gs_sim_add_body(env->origin, def, error)) != GS_NONE;
}

static double air_jump_height(const gs_environment *env)
{
    return gs_given(env->walk.air_jump_height) ? env->walk.air_jump_height : env->walk.jump_height;
}

double gs_highest_jump(const gs_environment *env)
{
    return env->walk.jump_height + env->walk.air_jumps * air_jump_height(env);
}

double gs_air_time(const gs_environment *env, double height, double gravity)
{
    const gs_walk_def *walk = &env->walk;
    const double per_metre = 2 / gs_max(gravity, 1e-3);
    const double drop = gs_max(walk->jump_height - height, 0);
    const double fall = sqrt(per_metre * drop);
    return walk->coyote_time + sqrt(per_metre * walk->jump_height) +
           2 * walk->air_jumps * sqrt(per_metre * air_jump_height(env)) +
           (gs_given(walk->max_fall_speed) ? gs_max(fall, drop / walk->max_fall_speed) : fall);
}

static void measure_character(gs_environment *env)
{
    const gs_body_def def = gs_sim_body_def(env->origin, env->body);
    const gs_world_def *settings = gs_world_settings(env->world);
    env->kind = def.kind ? gs_world_find(env->world, GS_KIND, def.kind) : GS_NONE;
    env->radius = def.radius;
    env->walk = def.character.walk;
    env->dt = 1 / settings->rate;
    env->stride = gs_max(3 * def.radius, env->walk.speed * gs_max(0.2, 2 * env->dt));
    env->reach = gs_clamp(env->walk.speed * gs_air_time(env, 0, settings->gravity.g),
                          3 * env->stride, 30 * env->stride);
    env->bounds = gs_box_around(gs_sim_body(env->origin, env->body).position, GS_ZERO);
}

static bool note_item(gs_environment *env, uint32_t item)
{
    const gs_item_info info = gs_world_item(env->world, item);
    gs_moving_item moving = {item, .stop = gs_world_item_stop(env->world, item)};
    moving.sweep = gs_world_item_sweep(env->world, item, &moving.cycle);
    moving.cycle = gs_min(moving.cycle, LONGEST_CYCLE);
    env->notes[item] = (gs_item_notes){GS_NONE, GS_NONE, .goal = info.role == GS_GOAL,
                                       .pulls = info.role == GS_ATTRACTOR};
    if (info.role == GS_CAMERA_ZONE)
        return true;
    const bool has_range = info.role == GS_ATTRACTOR && info.range.max < GS_PLANE_REACH;
    if (info.shape->kind != GS_PLANE)
        env->bounds =
            gs_box_union(env->bounds, gs_box_grow(moving.sweep, has_range ? info.range.max : 0));
    if (moving.cycle > 0) {
        env->notes[item].mover = (uint32_t)env->movers.count;
        if (!GS_PUSH(env->movers, moving))
            return false;
    }
    if (info.role != GS_ZONE && info.role != GS_GOAL)
        return true;
    const gs_site middle = gs_site_at(env->origin, gs_frame_of(env, item),
                                      gs_sim_item(env->origin, item).shape->position);
    gs_gravity gravity;
    gs_sim_probe(env->origin, &(gs_probe){info.shape->position, env->radius, env->kind}, 1,
                 &gravity);
    const gs_vec3 up =
        middle.frame == GS_NONE ? gs_unit_or(gs_negate(gravity.acceleration), GS_ZERO) : GS_ZERO;
    return GS_PUSH(env->triggers, (gs_subgoal){middle, up, item, GS_SUBGOAL_VOLUME});
}

static bool add_teleporter(gs_environment *env, gs_vec3 end, uint32_t number)
{
    const gs_touch ground = gs_sim_nearest(env->origin, end, 0, GS_FOREVER, GS_AMONG_SOLIDS);
    const gs_vec3 centre =
        ground.found ? gs_add_scaled(ground.point, ground.normal, env->radius) : end;
    const gs_site site = gs_site_at(env->origin, gs_frame_of(env, ground.item), centre);
    env->bounds = gs_box_include(env->bounds, centre);
    return GS_PUSH(env->triggers, (gs_subgoal){site, GS_ZERO, number, GS_SUBGOAL_TELEPORTER});
}

static bool add_teleporters(gs_environment *env, gs_error *error)
{
    if (gs_world_settings(env->world)->navigation.teleporters.count == 0)
        return true;
    gs_galaxy_view galaxy;
    if (!gs_sim_galaxy(env->origin, &galaxy, error))
        return false;
    for (uint32_t i = 0; i < galaxy.teleporters.count; i++) {
        const gs_teleporter *teleporter = &galaxy.teleporters.items[i];
        env->bounds = gs_box_include(env->bounds, teleporter->to);
        if (!add_teleporter(env, teleporter->from, 2 * i) ||
            (teleporter->both_ways && !add_teleporter(env, teleporter->to, 2 * i + 1)))
            return gs_fail_memory(error);
    }
    return true;
}

bool gs_environment_open(gs_environment *env, const gs_world *world, const gs_explore_def *def,
                         const gs_body_def *stand_in, gs_error *error)
{
    const size_t items = gs_world_item_count(world);
    *env = (gs_environment){.world = world, .origin = gs_sim_new(world, 1, error)};
    if (!env->origin || !(stand_in ? add_stand_in(env, def->body, stand_in, error)
                                   : choose_body(env, def->body, error)))
        return false;
    measure_character(env);
    env->notes = calloc(items + 1, sizeof *env->notes);
    bool room = env->notes != NULL;
    for (uint32_t item = 0; room && item < items; item++)
        room = note_item(env, item);
    env->timed = env->movers.count > 0 || gs_world_event(world, 0);
    return (room || gs_fail_memory(error)) && add_teleporters(env, error);
}

void gs_environment_close(gs_environment *env)
{
    gs_sim_free(env->origin);
    free(env->notes);
    free(env->targets.items);
    free(env->acting.items);
    free(env->movers.items);
    free(env->triggers.items);
    free(env->facts.items);
}

gs_sim *gs_environment_trial(const gs_environment *env, bool with_camera, gs_error *error)
{
    gs_rollout_def def = gs_default_rollout();
    def.body = env->body;
    def.duration = 0;
    def.without_inputs = true;
    def.without_camera = !with_camera;
    gs_sim *trial = gs_sim_clone(env->origin, 1, error);
    if (!trial || gs_rollout(trial, env->origin, &def, error))
        return trial;
    gs_sim_free(trial);
    return NULL;
}

double gs_cycle_near(const gs_environment *env, gs_box box, double margin, uint32_t ignored)
{
    const gs_box near = gs_box_grow(box, margin);
    double longest = 0;
    for (size_t i = 0; i < env->movers.count; i++) {
        const gs_moving_item *mover = &env->movers.items[i];
        if (mover->item != ignored && gs_boxes_meet(near, mover->sweep))
            longest = gs_max(longest, mover->cycle);
    }
    return longest;
}
