#include "support/edits.h"

#include "core/schema/records.h"
#include "support/check.h"

enum { MOST_LISTED = 1024 };

gs_world *busy_world(bool crowded)
{
    gs_error error;
    const char *const few[] = {"bodies.dust.count=3", "attractors.star.count=3"};
    gs_world *world = gs_world_load("tests/sim/busy.yaml", few, crowded ? 0 : 2, &error);
    if (!world)
        fail_msg("%s", error.message);
    return world;
}

static size_t pick(gs_random *random, size_t count)
{
    return (size_t)(gs_random_bits(random) % count);
}

static bool chance(gs_random *random, double share)
{
    return gs_random_between(random, 0, 1) < share;
}

/* Over the ground of the home planet. */
static gs_vec3 some_place(gs_random *random)
{
    const gs_vec3 way = gs_unit_or(gs_add(gs_random_in_ball(random), GS_UP), GS_UP);
    return gs_scale(way, gs_random_between(random, 10, 13));
}

/* Later ones, which tend to be added ones, are the likelier. */
static uint32_t some_of(const gs_sim *sim, size_t (*list)(const gs_sim *, uint32_t *, size_t),
                        gs_random *random)
{
    uint32_t ids[MOST_LISTED];
    const size_t count = list(sim, ids, MOST_LISTED);
    assert_in_range(count, 0, MOST_LISTED);
    if (count == 0)
        return GS_NONE;
    const size_t among = count < 8 || chance(random, 0.2) ? count : 8;
    return chance(random, 0.25) ? ids[pick(random, among)] : ids[count - 1 - pick(random, among)];
}

static const char *some_word(gs_random *random)
{
    static const char *const words[] = {"stars", "rocks", "fresh", "newer", "spare"};
    return words[pick(random, GS_COUNT_OF(words))];
}

static void shape_at_random(gs_shape_def *shape, gs_random *random)
{
    static const gs_vec3 corners[] = {{1, 0, 0}, {-1, 0, 1}, {-1, 0, -1}, {0, 1.5, 0}, {0, -1, 0}};
    static const gs_shape_kind kinds[] = {GS_SPHERE, GS_CUBE, GS_CYLINDER, GS_CONVEX_MESH};
    static const gs_motion_key keys[] = {
        {.time = 0, {0, 12, 0}, {GS_UNSET}, {GS_UNSET}},
        {.time = 0.3, {2, 11, 0}, {0, 90, 0}, {GS_UNSET}},
    };
    shape->kind = kinds[pick(random, GS_COUNT_OF(kinds))];
    shape->name = chance(random, 0.3) ? some_word(random) : NULL;
    shape->position = some_place(random);
    shape->radius = gs_random_between(random, 0.3, 2);
    shape->height = 1;
    shape->size = gs_splat(2 * shape->radius);
    shape->vertices.items = corners;
    shape->vertices.count = shape->kind == GS_CONVEX_MESH ? 3 + pick(random, 3) : 0;
    if (chance(random, 0.15)) {
        shape->motion.velocity = gs_random_in_ball(random);
    } else if (chance(random, 0.1)) {
        shape->motion.driven = true;
    } else if (chance(random, 0.1)) {
        shape->motion.keys.items = keys;
        shape->motion.keys.count = GS_COUNT_OF(keys);
        shape->motion.loop = true;
    }
}

static bool add_attractor(gs_sim *sim, gs_random *random, gs_error *error)
{
    gs_attractor_def def = gs_default_attractor(GS_SPHERE);
    shape_at_random(&def.shape, random);
    const gs_named_number factor = {{some_word(random)}, 2};
    def.range.max = chance(random, 0.7) ? 3 : GS_FOREVER;
    def.group = chance(random, 0.4) ? some_word(random) : NULL;
    def.solid = chance(random, 0.3);
    def.kind_factors.items = &factor;
    def.kind_factors.count = chance(random, 0.2);
    return gs_sim_add_attractor(sim, &def, error) != GS_NONE;
}

static bool add_obstacle(gs_sim *sim, gs_random *random, gs_error *error)
{
    gs_obstacle_def def = gs_default_obstacle(GS_SPHERE);
    shape_at_random(&def.shape, random);
    return gs_sim_add_obstacle(sim, &def, error) != GS_NONE;
}

static gs_action_def some_action(gs_sim *sim, gs_random *random)
{
    gs_action_def action = gs_default_action();
    const uint32_t item = some_of(sim, gs_sim_items, random);
    action.collect.text = chance(random, 0.3) ? some_word(random) : NULL;
    action.checkpoint = chance(random, 0.5);
    action.respawn = !action.checkpoint;
    action.launch = (gs_launch_def){chance(random, 0.5), {0, 14, 0}, .duration = 0.3};
    if (chance(random, 0.3) && gs_sim_item(sim, item).role <= GS_GOAL)
        action.disable.text = gs_sim_item(sim, item).name;
    return action;
}

static bool add_zone(gs_sim *sim, gs_random *random, gs_error *error)
{
    gs_zone_def def = gs_default_zone(GS_SPHERE);
    shape_at_random(&def.shape, random);
    const gs_name listed = {
        chance(random, 0.5) ? some_word(random)
                            : gs_sim_name(sim, GS_ATTRACTOR, some_of(sim, gs_sim_items, random))};
    def.shape.offset = 2;
    def.attractors.items = &listed;
    def.attractors.count = chance(random, 0.7);
    def.mode = def.attractors.count > 0 ? (gs_zone_mode)pick(random, 3) : GS_ZONE_INCLUSIVE;
    const gs_action_def action = some_action(sim, random);
    def.rules.on_enter.items = &action;
    def.rules.on_enter.count = def.rules.once = chance(random, 0.5);
    return gs_sim_add_zone(sim, &def, error) != GS_NONE;
}

static bool add_goal(gs_sim *sim, gs_random *random, gs_error *error)
{
    gs_goal_def def = gs_default_goal(GS_SPHERE);
    shape_at_random(&def.shape, random);
    return gs_sim_add_goal(sim, &def, error) != GS_NONE;
}

static bool add_body(gs_sim *sim, gs_random *random, gs_error *error)
{
    gs_body_def def = gs_default_body();
    gs_input_def input = gs_default_input();
    input.time = 0.05;
    input.move = (gs_vec2){0.5, 1};
    def.name = chance(random, 0.2) ? some_word(random) : NULL;
    def.kind = chance(random, 0.3) ? some_word(random) : NULL;
    def.position = some_place(random);
    def.velocity = gs_scale(gs_random_in_ball(random), 5);
    def.collide = chance(random, 0.5);
    def.restitution = 0.5;
    if (chance(random, 0.2)) {
        def.character.walk.given = true;
        def.character.inputs.items = &input;
        def.character.inputs.count = 1;
    } else if (chance(random, 0.1)) {
        def.seek.given = true;
        def.seek.target.text = gs_sim_name(sim, GS_BODY, some_of(sim, gs_sim_bodies, random));
    }
    return gs_sim_add_body(sim, &def, error) != GS_NONE;
}

static bool remove_item(gs_sim *sim, gs_random *random, gs_error *error)
{
    const uint32_t item = some_of(sim, gs_sim_items, random);
    /* The home planet goes seldom, since so much happens on it. */
    return (item == 0 && chance(random, 0.9)) || gs_sim_remove_item(sim, item, error);
}

static bool remove_body(gs_sim *sim, gs_random *random, gs_error *error)
{
    return gs_sim_remove_body(sim, some_of(sim, gs_sim_bodies, random), error);
}

static bool switch_item(gs_sim *sim, gs_random *random, gs_error *error)
{
    const uint32_t item = some_of(sim, gs_sim_items, random);
    return gs_sim_enable(sim, item, !gs_sim_item(sim, item).enabled, error);
}

static bool place_body(gs_sim *sim, gs_random *random, gs_error *error)
{
    const uint32_t body = some_of(sim, gs_sim_bodies, random);
    const gs_vec3 place = some_place(random);
    return gs_sim_place_body(sim, body, place, gs_random_in_ball(random), error);
}

static bool steer_body(gs_sim *sim, gs_random *random, gs_error *error)
{
    const uint32_t body = chance(random, 0.5) ? 0 : some_of(sim, gs_sim_bodies, random);
    if (chance(random, 0.3))
        return gs_sim_shoot(sim, body, gs_scale(gs_random_in_ball(random), 8), error);
    gs_input_def input = gs_default_input();
    input.look = (gs_vec2){gs_random_between(random, -1, 1), 0};
    if (chance(random, 0.7))
        input.move = (gs_vec2){gs_random_between(random, -1, 1), 1};
    input.jump = chance(random, 0.2);
    return gs_sim_input(sim, body, &input, error);
}

static bool drive_item(gs_sim *sim, gs_random *random, gs_error *error)
{
    const uint32_t item = chance(random, 0.5) ? gs_sim_find(sim, GS_OBSTACLE, "lift")
                                              : some_of(sim, gs_sim_items, random);
    const gs_vec3 way = gs_random_in_ball(random);
    gs_pose pose = gs_sim_pose(sim, item);
    pose.position = gs_add_scaled(pose.position, way, 0.1);
    return chance(random, 0.5) ? gs_sim_move(sim, item, pose, error)
                               : gs_sim_drive(sim, item, way, gs_scale(way, 30), error);
}

static bool change_settings(gs_sim *sim, gs_random *random, gs_error *error)
{
    gs_material material;
    gs_record_reset(&gs_material_record, &material);
    material.restitution = gs_random_between(random, 0, 1.1);
    if (chance(random, 0.4))
        return gs_sim_set_material(sim, some_of(sim, gs_sim_items, random), &material, error);
    if (chance(random, 0.5))
        return gs_sim_set_body_material(sim, some_of(sim, gs_sim_bodies, random), &material, error);
    gs_gravity_def gravity = gs_sim_gravity(sim);
    gravity.g = gs_random_between(random, 5, 15);
    gravity.refresh = chance(random, 0.3) ? 0.1 : 0;
    gravity.between = (gs_between)pick(random, 2);
    gravity.cutoff = chance(random, 0.3) ? 20 : GS_FOREVER;
    return gs_sim_set_gravity(sim, &gravity, error);
}

void play_at_random(gs_sim *sim, uint64_t seed)
{
    static bool (*const edits[])(gs_sim *, gs_random *, gs_error *) = {
        add_attractor, add_obstacle, add_zone,    add_goal,    add_body,
        add_body,      remove_item,  remove_item, remove_item, remove_body,
        switch_item,   place_body,   steer_body,  drive_item,  change_settings};
    gs_random random = {gs_hash(seed, 0)};
    gs_error error = {GS_OK};
    if (chance(&random, 0.3)) {
        for (size_t ticks = 1 + pick(&random, 12); ticks > 0; ticks--)
            if (!gs_sim_step(sim, &error))
                fail_msg("%s", error.message);
        return;
    }
    const uint64_t before = gs_sim_hash(sim);
    if (edits[pick(&random, GS_COUNT_OF(edits))](sim, &random, &error))
        return;
    assert_int_equal(error.status, GS_BAD_INPUT);
    if (gs_sim_hash(sim) != before)
        fail_msg("an edit that was refused changed the run: %s", error.message);
}
