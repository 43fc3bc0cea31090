/* What each edit of a run does, through the public header. */
#include "support/check.h"

#define FLOOR "obstacles: [{name: floor, shape: plane}]\n"

static gs_body_def ball_at(double x, double y, double z)
{
    gs_body_def ball = gs_default_body();
    ball.position = (gs_vec3){x, y, z};
    return ball;
}

static gs_attractor_def planet_at(const char *name, double x, double y, double radius)
{
    gs_attractor_def planet = gs_default_attractor(GS_SPHERE);
    planet.shape.name = name;
    planet.shape.position = (gs_vec3){x, y, 0};
    planet.shape.radius = radius;
    return planet;
}

static const gs_event *find_event(const gs_sim *sim, gs_event_kind kind)
{
    size_t count = 0;
    const gs_event *events = gs_sim_events(sim, &count);
    for (size_t i = 0; i < count; i++)
        if (events[i].kind == kind)
            return &events[i];
    return NULL;
}

static const gs_event *step_until(trial *run, gs_event_kind kind)
{
    for (int tick = 0; tick < 2000; tick++) {
        trial_step(run, 1);
        if (find_event(run->sim, kind))
            return find_event(run->sim, kind);
    }
    fail_msg("no %s", gs_event_name(kind));
    return NULL;
}

TEST(what_is_added_at_the_start_runs_as_if_it_were_built)
{
    trial built = trial_start(
        "attractors: [{name: home, shape: sphere, radius: 10},\n"
        "  {name: moon, shape: sphere, radius: 2, position: [0, 17, 0], motion: {velocity: [1, 0, "
        "0]}}]\n"
        "bodies: [{name: ball, position: [1, 12, 0], velocity: [3, 4, 0], restitution: 0.7}]");
    trial live = trial_start("attractors: [{name: home, shape: sphere, radius: 10}]");
    gs_attractor_def moon = planet_at("moon", 0, 17, 2);
    moon.shape.motion.velocity.x = 1;
    gs_body_def ball = ball_at(1, 12, 0);
    ball.velocity = (gs_vec3){3, 4, 0};
    ball.restitution = 0.7;
    assert_int_equal(gs_sim_add_attractor(live.sim, &moon, NULL), 1);
    assert_int_equal(gs_sim_add_body(live.sim, &ball, NULL), 0);
    for (int tick = 0; tick < 300; tick++) {
        assert_same_vec3(gs_sim_body(live.sim, 0).position, gs_sim_body(built.sim, 0).position, 0);
        trial_step(&built, 1);
        trial_step(&live, 1);
    }
    assert_true(live.events[GS_EVENT_CONTACT] > 1);
    trial_end(&live);
    trial_end(&built);
}

TEST(an_edit_shows_without_a_step)
{
    trial run = trial_start("bodies: [{name: ball}]");
    const gs_attractor_def planet = planet_at("moon", 5, 0, 1);
    const uint32_t moon = gs_sim_add_attractor(run.sim, &planet, NULL);
    assert_vec3(trial_probe(&run, 0, 0, 0).acceleration, 1e-12, 9.81, 0, 0);
    assert_int_equal(trial_probe(&run, 0, 0, 0).attractor, moon);
    assert_vec3(trial_body(&run, "ball").gravity, 1e-12, 9.81, 0, 0);
    const gs_ray ray = {GS_ZERO, {8, 0, 0}};
    assert_near(gs_sim_cast(run.sim, &ray, GS_AMONG_SOLIDS).fraction, 0.5, 1e-9);

    gs_gravity_def gravity = gs_sim_gravity(run.sim);
    gravity.g = 3;
    assert_true(gs_sim_set_gravity(run.sim, &gravity, NULL));
    assert_vec3(trial_body(&run, "ball").gravity, 1e-12, 3, 0, 0);
    trial_step(&run, 1);
    assert_vec3(trial_body(&run, "ball").velocity, 1e-12, 0.05, 0, 0);

    assert_true(gs_sim_enable(run.sim, moon, false, NULL));
    assert_int_equal(trial_probe(&run, 0, 0, 0).pulls, 0);
    assert_true(gs_sim_cast(run.sim, &ray, GS_AMONG_SOLIDS).found);
    assert_true(gs_sim_remove_item(run.sim, moon, NULL));
    assert_false(gs_sim_cast(run.sim, &ray, GS_AMONG_SOLIDS).found);
    assert_int_equal(trial_body(&run, "ball").attractor, GS_NONE);
    trial_end(&run);
}

TEST(an_id_is_never_given_twice_and_slots_are)
{
    trial run = trial_start(FLOOR "bodies: [{name: ball}]");
    const gs_obstacle_def rock = gs_default_obstacle(GS_PLANE);
    const gs_body_def ball = ball_at(0, 5, 0);
    uint32_t last[2] = {0, 0};
    size_t size = 0;
    for (int round = 0; round < 3000; round++) {
        const uint32_t item = gs_sim_add_obstacle(run.sim, &rock, NULL);
        const uint32_t body = gs_sim_add_body(run.sim, &ball, NULL);
        assert_true(item != GS_NONE && item > last[0] && body != GS_NONE && body > last[1]);
        gs_error error;
        assert_int_equal(gs_sim_remove_item(run.sim, last[0], &error), round == 0);
        assert_int_equal(gs_sim_place_body(run.sim, last[1], GS_UP, GS_ZERO, &error), round == 0);
        assert_true(round > 0 || gs_sim_remove_body(run.sim, 0, NULL));
        assert_false(gs_given(gs_sim_body(run.sim, last[1]).position.x));
        trial_step(&run, round % 3 == 0);
        assert_true(gs_sim_remove_item(run.sim, item, NULL) &&
                    gs_sim_remove_body(run.sim, body, NULL));
        last[0] = item;
        last[1] = body;
        size = round == 300 ? gs_sim_save(run.sim, NULL, 0) : size;
    }
    assert_true(gs_sim_save(run.sim, NULL, 0) < size + 512);
    trial_end(&run);
}

TEST(a_name_is_free_again_once_its_thing_has_gone)
{
    trial run = trial_start("attractors: [{name: moon, shape: sphere, radius: 1}]");
    const gs_attractor_def moon = planet_at("moon", 9, 0, 1);
    gs_error error;
    assert_int_equal(gs_sim_add_attractor(run.sim, &moon, &error), GS_NONE);
    assert_string_equal(error.message, "another attractor is already named 'moon'");
    assert_true(gs_sim_remove_item(run.sim, 0, NULL));
    assert_int_equal(gs_sim_find(run.sim, GS_ATTRACTOR, "moon"), GS_NONE);
    const uint32_t id = gs_sim_add_attractor(run.sim, &moon, NULL);
    assert_int_equal(gs_sim_find(run.sim, GS_ATTRACTOR, "moon"), id);
    assert_string_equal(gs_sim_name(run.sim, GS_ATTRACTOR, id), "moon");
    trial_end(&run);
}

TEST(a_body_at_rest_falls_when_its_ground_goes)
{
    for (int removed = 0; removed < 2; removed++) {
        trial run = trial_start(FLOOR "bodies: [{name: ball, position: [0, 0.5, 0]},\n"
                                      "  {name: hero, position: [3, 0.5, 0], walk: {}},\n"
                                      "  {name: a, position: [6, 0.5, 0], collide: true},\n"
                                      "  {name: b, position: [9, 0.5, 0], collide: true}]");
        trial_step(&run, 120);
        assert_true(removed ? gs_sim_remove_item(run.sim, 0, NULL)
                            : gs_sim_enable(run.sim, 0, false, NULL));
        assert_int_equal(trial_body(&run, "hero").ground, GS_NONE);
        trial_step(&run, 60);
        for (uint32_t body = 0; body < 4; body++)
            assert_near(gs_sim_body(run.sim, body).velocity.y, -9.81, 1e-9);
        trial_end(&run);
    }
}

TEST(a_solid_that_comes_on_top_of_a_body_puts_it_outside)
{
    trial run = trial_start(FLOOR "bodies: [{name: ball, position: [0.8, 0.5, 0]}]");
    trial_step(&run, 30);
    gs_obstacle_def crate = gs_default_obstacle(GS_CUBE);
    crate.shape.size = (gs_vec3){2, 8, 8};
    assert_int_not_equal(gs_sim_add_obstacle(run.sim, &crate, NULL), GS_NONE);
    trial_step(&run, 2);
    assert_vec3(trial_body(&run, "ball").position, 1e-6, 1.5, 0.5, 0);
    trial_end(&run);
}

TEST(a_coin_is_taken_from_within_its_own_event)
{
    trial run = trial_start("bodies: [{name: ball, position: [0, 3, 0]}]");
    gs_zone_def def = gs_default_zone(GS_SPHERE);
    def.shape.name = "coin";
    def.shape.radius = 1;
    const uint32_t coin = gs_sim_add_zone(run.sim, &def, NULL);
    const gs_event *taken = step_until(&run, GS_EVENT_ENTER);
    assert_true(taken->other == coin && taken->other_role == GS_ZONE);
    assert_true(gs_sim_remove_item(run.sim, taken->other, NULL));
    def.shape.position.y = -50;
    assert_int_not_equal(gs_sim_add_zone(run.sim, &def, NULL), coin);
    assert_string_equal(taken->with, "coin");
    trial_step(&run, 1);
    assert_int_equal(find_event(run.sim, GS_EVENT_LEAVE)->other, coin);
    trial_end(&run);
}

TEST(a_contact_has_its_other_party_its_normal_and_its_impulse)
{
    trial run = trial_start("gravity: {g: 0}\n" FLOOR
                            "bodies: [{position: [0, 2, 0], velocity: [0, -3, 0], mass: 2}]");
    gs_material springy = gs_sim_item(run.sim, 0).material;
    springy.restitution = 0.5;
    assert_true(gs_sim_set_material(run.sim, 0, &springy, NULL));
    const gs_event *hit = step_until(&run, GS_EVENT_CONTACT);
    assert_true(hit->other == 0 && hit->other_role == GS_OBSTACLE);
    assert_vec3(hit->normal, 1e-12, 0, 1, 0);
    assert_near(hit->impulse, 2 * 3 * 1.5, 1e-9);

    gs_body_def ball = ball_at(5, 2, 0);
    ball.collide = true;
    const uint32_t struck = gs_sim_add_body(run.sim, &ball, NULL);
    ball.position.x = 8;
    ball.velocity.x = -4;
    const uint32_t cue = gs_sim_add_body(run.sim, &ball, NULL);
    assert_true(gs_sim_set_body_material(run.sim, struck, &springy, NULL) &&
                gs_sim_set_body_material(run.sim, cue, &springy, NULL));
    hit = step_until(&run, GS_EVENT_CONTACT);
    assert_true(hit->body == struck && hit->other == cue && hit->other_role == GS_BODY);
    assert_vec3(hit->normal, 1e-12, -1, 0, 0);
    assert_near(hit->impulse, 4 * 1.5 / 2, 1e-9);
    trial_end(&run);
}

TEST(a_zone_confines_what_it_lists_for_as_long_as_it_is_there)
{
    trial run = trial_start("attractors: [{name: star, count: 60, group: sky, shape: sphere,\n"
                            "              radius: 1, position: {random: [20, 90]}}]");
    const gs_name sky = {"sky"};
    gs_zone_def def = gs_default_zone(GS_SPHERE);
    def.shape.radius = 2;
    def.attractors.items = &sky;
    def.attractors.count = 1;
    const gs_vec3 pull = trial_probe(&run, 0, 0, 0).acceleration;
    const uint32_t zone = gs_sim_add_zone(run.sim, &def, NULL);
    assert_int_equal(trial_probe(&run, 5, 0, 0).pulls, 0);
    assert_same_vec3(trial_probe(&run, 0, 0, 0).acceleration, pull, 0);
    assert_true(gs_sim_enable(run.sim, zone, false, NULL));
    assert_int_equal(trial_probe(&run, 0, 0, 0).pulls, 0);
    assert_true(gs_sim_remove_item(run.sim, zone, NULL));
    assert_int_equal(trial_probe(&run, 5, 0, 0).pulls, 1);
    trial_end(&run);
}

TEST(a_placed_body_is_teleported)
{
    trial run = trial_start(FLOOR "bodies: [{name: ball, position: [0, 0.5, 0]}]");
    trial_step(&run, 30);
    assert_true(gs_sim_place_body(run.sim, 0, (gs_vec3){7, 0.2, 0}, (gs_vec3){0, 3, 0}, NULL));
    assert_vec3(trial_body(&run, "ball").position, 1e-9, 7, 0.5, 0);
    assert_vec3(trial_body(&run, "ball").velocity, 0, 0, 3, 0);
    assert_false(gs_sim_place_body(run.sim, 0, gs_splat(GS_UNSET), GS_ZERO, NULL));
    trial_step(&run, 1);
    assert_int_equal(run.events[GS_EVENT_TELEPORT], 1);
    assert_near(trial_body(&run, "ball").velocity.y, 3 - 9.81 / 60, 1e-12);
    trial_end(&run);
}

TEST(added_motion_and_inputs_count_from_now)
{
    trial run = trial_start(FLOOR);
    trial_step(&run, 600);
    gs_obstacle_def cloud = gs_default_obstacle(GS_SPHERE);
    cloud.shape.radius = 1;
    cloud.shape.position.y = 50;
    cloud.shape.motion.velocity.x = 2;
    gs_input_def jump = gs_default_input();
    jump.time = 0.5;
    jump.jump = true;
    gs_body_def hero = ball_at(0, 0.5, 0);
    hero.character.walk.given = true;
    hero.character.inputs.items = &jump;
    hero.character.inputs.count = 1;
    const uint32_t item = gs_sim_add_obstacle(run.sim, &cloud, NULL);
    assert_int_equal(gs_sim_add_body(run.sim, &hero, NULL), 0);
    assert_near(step_until(&run, GS_EVENT_JUMP)->time, 10.5, 1e-9);
    assert_vec3(gs_sim_pose(run.sim, item).position, 1e-9, 2 * 31 / 60.0, 50, 0);
    trial_end(&run);
}

TEST(an_agent_goes_round_what_is_added_and_stops_when_its_target_goes)
{
    trial run = trial_start("attractors: [{name: home, shape: sphere, radius: 10}]");
    const gs_vec3 from = {0, 10, 0};
    const gs_vec3 to = {10, 0, 0};
    gs_path path;
    assert_true(gs_sim_path(run.sim, from, to, GS_NONE, &path, NULL));
    const double straight = path.length;
    gs_obstacle_def tower = gs_default_obstacle(GS_CUBE);
    tower.shape.size = (gs_vec3){6, 20, 6};
    tower.shape.position = (gs_vec3){7, 7, 0};
    tower.shape.rotation = (gs_vec3){0, 0, -45};
    gs_body_def bait = ball_at(10.5, 0, 0);
    gs_body_def foe = ball_at(0, 10.5, 0);
    bait.name = foe.seek.target.text = "bait";
    foe.seek.given = true;
    assert_int_equal(gs_sim_add_obstacle(run.sim, &tower, NULL), 1);
    assert_int_equal(gs_sim_add_body(run.sim, &foe, NULL), GS_NONE);
    assert_int_equal(gs_sim_add_body(run.sim, &bait, NULL), 0);
    assert_int_equal(gs_sim_add_body(run.sim, &foe, NULL), 1);
    assert_true(gs_sim_path(run.sim, from, to, GS_NONE, &path, NULL));
    assert_true(path.status == GS_PATH_FOUND && path.length > straight + 1);
    assert_int_equal(step_until(&run, GS_EVENT_ARRIVE)->other, 0);

    assert_true(gs_sim_place_body(run.sim, 0, (gs_vec3){0, -10.5, 0}, GS_ZERO, NULL));
    trial_step(&run, 40);
    assert_true(gs_length(gs_sim_body(run.sim, 1).velocity) > 1);
    assert_true(gs_sim_remove_body(run.sim, 0, NULL));
    trial_step(&run, 40);
    assert_vec3(gs_sim_body(run.sim, 1).velocity, 1e-9, 0, 0, 0);

    assert_true(gs_sim_remove_item(run.sim, 1, NULL));
    assert_true(gs_sim_path(run.sim, from, to, GS_NONE, &path, NULL));
    assert_true(path.length == straight);
    trial_end(&run);
}

TEST(an_added_planet_can_be_walked)
{
    trial run =
        trial_start("attractors: [{name: home, shape: sphere, radius: 10, range: {max: 5}}]");
    gs_attractor_def moon = planet_at("moon", 100, 0, 5);
    moon.range.max = 5;
    assert_int_equal(gs_sim_add_attractor(run.sim, &moon, NULL), 1);
    gs_path path;
    assert_true(
        gs_sim_path(run.sim, (gs_vec3){100, 5, 0}, (gs_vec3){105, 0, 0}, GS_NONE, &path, NULL));
    assert_int_equal(path.status, GS_PATH_FOUND);
    assert_near(path.length, 5 * GS_PI / 2, 0.08);
    trial_end(&run);
}

TEST(a_mesh_must_be_the_worlds_own)
{
    const gs_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const gs_world_def settings = gs_default_world();
    gs_world *worlds[] = {gs_world_new(NULL), gs_world_new(NULL)};
    gs_obstacle_def rock = gs_default_obstacle(GS_CONVEX_MESH);
    rock.shape.mesh = gs_world_add_mesh(worlds[1], corners, 4, NULL, 0, NULL);
    for (int own = 0; own < 2; own++) {
        assert_true(gs_world_finish(worlds[own], &settings, NULL));
        gs_sim *sim = gs_sim_new(worlds[own], 1, NULL);
        assert_int_equal(gs_sim_add_obstacle(sim, &rock, NULL), own ? 0 : GS_NONE);
        assert_int_equal(
            gs_sim_cast(sim, &(gs_ray){{0.1, 0.1, 5}, {0, 0, -9}}, GS_AMONG_SOLIDS).found, own);
        gs_sim_free(sim);
    }
    gs_world_free(worlds[0]);
    gs_world_free(worlds[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_added_at_the_start_runs_as_if_it_were_built),
        cmocka_unit_test(an_edit_shows_without_a_step),
        cmocka_unit_test(an_id_is_never_given_twice_and_slots_are),
        cmocka_unit_test(a_name_is_free_again_once_its_thing_has_gone),
        cmocka_unit_test(a_body_at_rest_falls_when_its_ground_goes),
        cmocka_unit_test(a_solid_that_comes_on_top_of_a_body_puts_it_outside),
        cmocka_unit_test(a_coin_is_taken_from_within_its_own_event),
        cmocka_unit_test(a_contact_has_its_other_party_its_normal_and_its_impulse),
        cmocka_unit_test(a_zone_confines_what_it_lists_for_as_long_as_it_is_there),
        cmocka_unit_test(a_placed_body_is_teleported),
        cmocka_unit_test(added_motion_and_inputs_count_from_now),
        cmocka_unit_test(an_agent_goes_round_what_is_added_and_stops_when_its_target_goes),
        cmocka_unit_test(an_added_planet_can_be_walked),
        cmocka_unit_test(a_mesh_must_be_the_worlds_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
