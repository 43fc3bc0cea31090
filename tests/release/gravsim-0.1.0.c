#include <gravsim.h>
#include <stdio.h>

static bool build(gs_world *world, gs_error *error)
{
    gs_attractor_def home = gs_default_attractor(GS_SPHERE);
    home.shape.name = "home";
    home.shape.radius = 10;

    gs_attractor_def moon = gs_default_attractor(GS_SPHERE);
    moon.shape.name = "moon";
    moon.shape.radius = 2;
    moon.shape.position.x = 40;
    moon.shape.motion.driven = true;
    moon.range.max = 5;

    gs_body_def hero = gs_default_body();
    hero.name = "hero";
    hero.position.y = 10.5;
    hero.character.walk.given = true;

    gs_world_def settings = gs_default_world();
    settings.camera.given = true;
    settings.camera.follow.text = "hero";

    return gs_world_add_attractor(world, &home, error) &&
           gs_world_add_attractor(world, &moon, error) &&
           gs_world_add_body(world, &hero, error) &&
           gs_world_finish(world, &settings, error);
}

static bool note_point(void *last, const gs_shot_point *point)
{
    *(gs_vec3 *)last = point->position;
    return true;
}

static bool play(const gs_world *world, gs_sim *sim, gs_error *error)
{
    const uint32_t hero = gs_world_find(world, GS_BODY, "hero");
    const uint32_t moon = gs_world_find(world, GS_ATTRACTOR, "moon");

    /* Where would a leap straight up end? */
    gs_shot_def leap = gs_default_shot();
    const gs_vec3 up = {0, 5, 0};
    gs_vec3 end;
    const gs_shot_sink sink = {note_point, &end};
    leap.body.text = "hero";
    leap.velocity = up;
    if (!gs_predict(sim, &leap, sink, error))
        return false;
    printf("the leap ends at height %.2f\n", end.y);

    gs_input_def forward = gs_default_input();
    forward.move.x = 0;
    forward.move.y = 1;
    for (int tick = 1; tick <= 60; tick++) {
        const gs_pose pose = {{40, tick / 6.0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        if (!gs_sim_input(sim, hero, &forward, error) ||
            !gs_sim_move(sim, moon, pose, error) || !gs_sim_step(sim, error))
            return false;
    }
    const gs_body_state state = gs_sim_body(sim, hero);
    printf("hero stands on %s, seen at %g degrees\n",
           gs_world_item_name(world, state.ground), gs_sim_camera(sim).fov);

    const gs_probe probe = {{40, 13, 0}, 0.5, GS_NONE};
    gs_gravity gravity;
    gs_sim_probe(sim, &probe, 1, &gravity);
    printf("%s pulls from %.2f away\n",
           gs_world_item_name(world, gravity.attractor), gravity.distance);

    const gs_vec3 north = {0, 10, 0}, south = {0, -10, 0};
    gs_path path;
    if (!gs_sim_path(sim, north, south, GS_NONE, &path, error))
        return false;
    printf("pole to pole is %.0f\n", path.length);
    return true;
}

int main(void)
{
    gs_error error;
    gs_world *world = gs_world_new(&error);
    gs_sim *sim = world && build(world, &error) ? gs_sim_new(world, 1, &error) : NULL;
    const bool played = sim && play(world, sim, &error);
    if (!played)
        fprintf(stderr, "%s\n", error.message);
    gs_sim_free(sim);
    gs_world_free(world);
    return !played;
}
