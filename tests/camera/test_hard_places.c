/* Random play in the hard levels, some with pillars or a corridor added, under cameras of several
 * sizes. All is judged from positions and views alone. */
#include "support/hard_levels.h"

#include "base/rotation.h"

#include <string.h>

enum { SECONDS = 8 };

/* An upright box, placed from the start: to the right, above the floor, and back. */
static void add_box(hard_level *level, gs_vec3 min, gs_vec3 max)
{
    const gs_axes axes = {gs_cross(level->forward, level->up), level->up,
                          gs_negate(level->forward)};
    const gs_vec3 floor = gs_add_scaled(level->start, level->up, -level->radius);
    for (int i = 0; i < 8; i++) {
        const gs_vec3 corner = {i & 1 ? max.x : min.x, i & 2 ? max.y : min.y,
                                i & 4 ? max.z : min.z};
        const gs_vec3 at = gs_add(floor, gs_from_axes(&axes, corner));
        const size_t used = strlen(level->yaml);
        gs_format(level->yaml + used, sizeof level->yaml - used, "%s[%.17g, %.17g, %.17g]%s",
                  i == 0 ? "- {shape: convex_mesh, vertices: [" : "", at.x, at.y, at.z,
                  i == 7 ? "]}\n" : ", ");
    }
}

static void add_pillars(hard_level *level, gs_random *random)
{
    for (int i = 0; i < 4; i++) {
        const double x = gs_random_between(random, 1, 3) * (i & 1 ? 1 : -1);
        const double z = gs_random_between(random, -1, 4);
        const double half = gs_random_between(random, 0.02, 0.35);
        add_box(level, (gs_vec3){x - half, -1, z - half}, (gs_vec3){x + half, 8, z + half});
    }
}

static void add_corridor(hard_level *level, gs_random *random)
{
    const double half = level->radius * gs_random_between(random, 1.05, 4);
    const double roof = level->radius * gs_random_between(random, 2.1, 8);
    add_box(level, (gs_vec3){-half - 0.01, -1, -1}, (gs_vec3){-half, roof, 6});
    add_box(level, (gs_vec3){half, -1, -1}, (gs_vec3){half + 0.01, roof, 6});
    add_box(level, (gs_vec3){-half, roof, -1}, (gs_vec3){half, roof + 0.01, 6});
}

typedef struct {
    hard_level level;
    trial run;
    double radius; /* of the camera */
    int rate;
    gs_random random;
} play;

/* In one run of four, the player is put back at the start halfway through. */
static void start_play(play *game, uint64_t seed)
{
    hard_level *level = &game->level;
    hard_level_make(level, seed);
    game->random = (gs_random){gs_hash_text(seed, "camera")};
    const uint64_t bits = gs_random_bits(&game->random);
    if (bits % 4 == 0)
        add_pillars(level, &game->random);
    else if (bits % 4 == 1)
        add_corridor(level, &game->random);
    game->rate = (int[]){20, 30, 60, 60, 60, 144, 240, 1000}[bits >> 8 & 7];
    game->radius = (double[]){0.05, 0.3, 0.3, 0.8}[bits >> 16 & 3];
    char sections[500];
    gs_format(sections, sizeof sections,
              "events: [{time: %d, body: hero, teleport: [%.17g, %.17g, %.17g]}]\n"
              "camera: {radius: %g, auto_delay: 0.5}",
              bits >> 24 & 3 ? 2 * SECONDS : SECONDS / 2, level->start.x, level->start.y,
              level->start.z, game->radius);
    static char inputs[1 << 14];
    const char *moves = hard_inputs(level, SECONDS);
    size_t used = (size_t)gs_format(inputs, sizeof inputs, "%.*s", (int)strlen(moves) - 2, moves);
    for (int second = 0; second < SECONDS; second++) {
        const gs_vec3 stick = gs_random_in_ball(&game->random);
        used += (size_t)gs_format(inputs + used, sizeof inputs - used,
                                  "{time: %d, look: [%.3f, %.3f], zoom: %.3f}%s", second, stick.x,
                                  stick.y, stick.z / 2, second < SECONDS - 1 ? ", " : "],");
    }
    game->run = hard_start_character(level, game->rate, inputs, sections);
}

/* Seconds, over all the runs. */
typedef struct {
    double played, popping;
    int crossings;
    double played_slim, cramped; /* of cameras that are no bigger than their player */
} tally;

#define REQUIRE(game, claim)                                                                       \
    ((claim) ? (void)0 : hard_fail(&(game)->level, &(game)->run, "not so: %s", #claim))

/* In degrees a second: the axis times the angle, from the skew part of the rotation's matrix. */
static gs_vec3 spin_between(gs_camera_state from, gs_camera_state to, int rate)
{
    const gs_vec3 rights = gs_cross(gs_cross(from.forward, from.up), gs_cross(to.forward, to.up));
    const gs_vec3 twice =
        gs_add(gs_add(gs_cross(from.forward, to.forward), gs_cross(from.up, to.up)), rights);
    const double sine = gs_min(gs_length(twice) / 2, 1);
    return gs_scale(gs_unit_or(twice, GS_ZERO), gs_atan2(sine, sqrt(1 - sine * sine)) * rate);
}

/* A NaN fails each of these. Only a player who is clear of solids has a line of sight. */
static void check_place(const play *game, gs_camera_state camera, gs_vec3 player, tally *sum)
{
    const trial *run = &game->run;
    REQUIRE(game, gs_distance(camera.position, player) > 0.999 * game->level.radius);
    REQUIRE(game, gs_angle_between(camera.forward, gs_sub(player, camera.position)) <= 25);
    if (hard_clearance(run, player, game->level.radius) < -1e-6 && game->level.moves)
        return;
    REQUIRE(game, hard_solid_crossed(run, player, camera.position) == GS_NONE);
    if (game->radius > game->level.radius)
        return;
    sum->played_slim += 1.0 / game->rate;
    if (hard_clearance(run, camera.position, 0.98 * game->radius) < 0)
        sum->cramped += 1.0 / game->rate;
}

/* A teleport may be a cut, which is no turn, and the view starts from rest after it. */
static void play_through(play *game, tally *sum)
{
    trial *run = &game->run;
    gs_vec3 last_spin = GS_ZERO;
    for (int tick = 0; tick < SECONDS * game->rate; tick++) {
        const gs_camera_state last = gs_sim_camera(run->sim);
        const size_t teleports = run->events[GS_EVENT_TELEPORT];
        trial_step(run, 1);
        const gs_camera_state camera = gs_sim_camera(run->sim);
        check_place(game, camera, gs_sim_body(run->sim, 0).position, sum);
        const bool moved = run->events[GS_EVENT_TELEPORT] > teleports;
        const bool cut = moved && camera.angular_speed == 0;
        const gs_vec3 spin = cut ? GS_ZERO : spin_between(last, camera, game->rate);
        REQUIRE(game, gs_length(spin) <= 300);
        REQUIRE(game, cut || gs_distance(spin, last_spin) * game->rate <= 1400);
        last_spin = spin;
        sum->played += 1.0 / game->rate;
        sum->crossings +=
            !moved && hard_solid_crossed(run, last.position, camera.position) != GS_NONE;
        if (!moved && fabs(camera.pulled_in - last.pulled_in) * game->rate / 60 > 0.5)
            sum->popping += 1.0 / game->rate;
    }
    REQUIRE(game, gs_sim_camera(run->sim).measures.time_off_screen == 0);
}

TEST(it_keeps_its_limits_and_is_seldom_cramped_or_jolted)
{
    static play game;
    tally sum = {0};
    const hard_seeds seeds = hard_seeds_to_try(120);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        start_play(&game, seed);
        play_through(&game, &sum);
        trial_end(&game.run);
    }
    print_message("in %.0f s: pops above 0.5 m for %.2f s; cramped for %.2f s of %.0f\n",
                  sum.played, sum.popping, sum.cramped, sum.played_slim);
    print_message("its own step crossed a solid %d times\n", sum.crossings);
    assert_true(sum.crossings < 1 + sum.played / 150);
    assert_true(sum.popping < 0.2 + sum.played / 200);
    assert_true(sum.cramped < 1 + sum.played_slim / 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_its_limits_and_is_seldom_cramped_or_jolted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
