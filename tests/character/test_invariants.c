/* What must hold for a character in every hard level. See hard_seeds_to_try for trying more. */
#include "support/hard_levels.h"

enum { LEVELS = 360 };

static hard_level level;

static int rate_for(uint64_t seed)
{
    const int rates[] = {60, 20, 30, 60, 144};
    return rates[seed / HARD_KINDS % GS_COUNT_OF(rates)];
}

/* The path is known at the ticks, and at the contacts between them. */
static void step_without_crossing(trial *run)
{
    gs_vec3 from = gs_sim_body(run->sim, 0).position;
    trial_step(run, 1);
    const gs_vec3 end = gs_sim_body(run->sim, 0).position;
    size_t count = 0;
    const gs_event *events = gs_sim_events(run->sim, &count);
    for (size_t i = 0; i <= count; i++) {
        if (i < count && events[i].body != 0)
            continue;
        const gs_vec3 to = i < count ? events[i].position : end;
        const uint32_t solid = hard_solid_crossed(run, from, to);
        if (solid != GS_NONE)
            hard_fail(&level, run, "it goes through %s", gs_world_item_name(run->world, solid));
        from = to;
    }
    const double gap = hard_clearance(run, end, level.radius);
    if (!(gap > -1e-4)) /* Bodies meet a spline as a polyline that is nearly that far from it. */
        hard_fail(&level, run, "it is %g deep in a solid that stands still", -gap);
}

/* In half of the levels it is also kicked about, and in a quarter it has a ball in its way. */
static trial start_random_play(int rate, double seconds)
{
    char keys[4096];
    char sections[4096];
    char ball[256] = "";
    const gs_vec3 place = gs_add_scaled(level.start, level.forward, 2.1 * level.radius);
    if (level.seed % 8 < 2)
        gs_format(ball, sizeof ball,
                  "- {collide: true, radius: %.17g, position: [%.17g, %.17g, %.17g]}\n",
                  level.radius, place.x, place.y, place.z);
    gs_format(keys, sizeof keys, "collide: true, %s", hard_inputs(&level, seconds));
    gs_format(sections, sizeof sections, "%s%s", ball,
              hard_kicks(&level, level.seed % 2 ? 0 : seconds));
    return hard_start_character(&level, rate, keys, sections);
}

TEST(a_character_never_crosses_a_solid_that_stands_still)
{
    enum { SECONDS = 6 };
    const hard_seeds seeds = hard_seeds_to_try(LEVELS);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        hard_level_make(&level, seed);
        const int rate = rate_for(seed);
        trial run = start_random_play(rate, SECONDS);
        for (int tick = 0; tick < SECONDS * rate; tick++)
            step_without_crossing(&run);
        trial_end(&run);
    }
}

typedef struct {
    double net, path; /* how far it got, and how far it went to get there */
    double top_speed;
    size_t events;
    bool slipped;
} stretch;

static stretch watch(trial *run, int ticks)
{
    stretch seen = {0};
    const gs_vec3 start = gs_sim_body(run->sim, 0).position;
    for (int tick = 0; tick < ticks; tick++) {
        const gs_vec3 from = gs_sim_body(run->sim, 0).position;
        trial_step(run, 1);
        const gs_body_state body = gs_sim_body(run->sim, 0);
        size_t count = 0;
        gs_sim_events(run->sim, &count);
        seen.events += count;
        seen.slipped |= body.ground == GS_NONE;
        seen.path += gs_distance(from, body.position);
        seen.net = gs_max(seen.net, gs_distance(start, body.position));
        seen.top_speed = gs_max(seen.top_speed, gs_length(body.velocity));
    }
    return seen;
}

/* One that is still sliding along a wall is let off, if it is getting somewhere. So is one that
 * slips where gravity turns enough to make a slope too steep, for no wall stops it there. Returns
 * whether it came to a dead stop. */
static bool hold_input(void)
{
    gs_random random = {level.seed};
    char input[64];
    gs_format(input, sizeof input, "inputs: [{move: [%.3f, 1]}],",
              gs_random_between(&random, -1, 1));
    const int rate = rate_for(level.seed);
    trial run = hard_start_character(&level, rate, input, "");
    do
        trial_step(&run, 1);
    while (!gs_sim_body(run.sim, 0).resting && gs_sim_time(run.sim) < 8);
    stretch seen = watch(&run, 2 * rate);
    if (seen.net < level.radius / 5 && (level.uniform || !seen.slipped)) {
        seen = watch(&run, rate);
        const bool fidgets = seen.net < 1e-6 && (seen.top_speed > 1e-3 || seen.events > 1);
        if (seen.path > 2 * seen.net + 1e-6 || fidgets)
            hard_fail(&level, &run, "it goes %g to get %g, at up to %g, with %zu events", seen.path,
                      seen.net, seen.top_speed, seen.events);
    }
    trial_end(&run);
    return seen.path < 1e-6;
}

TEST(held_input_against_walls_ends_in_stillness)
{
    const hard_seeds seeds = hard_seeds_to_try(LEVELS);
    uint64_t tried = 0;
    uint64_t still = 0;
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        hard_level_make(&level, seed);
        tried += !level.moves;
        still += !level.moves && hold_input();
    }
    assert_true(tried < 100 || still > tried / 2);
}

/* Such nooks are too rare for the usual few hundred levels to have one. */
TEST(and_so_it_does_in_the_worst_nooks_known)
{
    const uint64_t seeds[] = {449, 718, 1330, 6271, 15704, 18035, 19996, 21850, 33946};
    for (size_t i = 0; i < GS_COUNT_OF(seeds); i++) {
        hard_level_make(&level, seeds[i]);
        hold_input();
    }
}

/* With a `favour` of 1 the character is a little abler than usual, and with -1 a little less able.
 * The run is left for the caller to end. */
static bool gets_past(trial *run, int rate, double favour)
{
    char keys[256];
    gs_format(keys, sizeof keys,
              "walk: {speed: %.17g, max_slope: %.17g, step_height: %.17g}, "
              "inputs: [{move: [0, 1]}],",
              level.speed, 50 + favour, 0.6 * level.radius * (1 + favour / 200));
    const double radius = level.radius;
    level.radius *= 1 - favour / 1000;
    *run = hard_start_ball(&level, rate, keys, "");
    level.radius = radius;
    const double seconds = 1 + 2 * level.depth / level.speed;
    for (int tick = 0, still = 0; tick < seconds * rate && still < rate / 5; tick++) {
        trial_step(run, 1);
        still = gs_sim_body(run->sim, 0).resting ? still + 1 : 0;
        const gs_vec3 gone = gs_sub(gs_sim_body(run->sim, 0).position, level.start);
        if (gs_dot(gone, level.forward) > level.depth)
            return true;
    }
    return false;
}

/* Where the level does not know the answer, it may lie by chance so near a limit that gravity's
 * turn within a tick decides. So the other rates are favoured toward the first one's answer. Rough
 * ground is left out: there the least difference sends a walk another way. */
TEST(what_can_be_climbed_or_entered_is_the_same_at_any_rate)
{
    const int rates[] = {60, 20, 37, 240, 1000};
    const hard_seeds seeds = hard_seeds_to_try(LEVELS);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        hard_level_make(&level, seed);
        if (level.moves || level.kind == HARD_OPEN_MESH || level.kind == HARD_CROSSED_MESH)
            continue;
        hard_verdict verdict = level.verdict;
        double favour = 0;
        for (size_t i = 0; i < GS_COUNT_OF(rates); i++) {
            trial run;
            const bool passes = gets_past(&run, rates[i], favour);
            if (verdict == (passes ? HARD_BARRED : HARD_PASSABLE))
                hard_fail(&level, &run, passes ? "it gets past" : "it does not get past");
            verdict = passes ? HARD_PASSABLE : HARD_BARRED;
            if (level.verdict == HARD_UNKNOWN)
                favour = passes ? 1 : -1;
            trial_end(&run);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_character_never_crosses_a_solid_that_stands_still),
        cmocka_unit_test(held_input_against_walls_ends_in_stillness),
        cmocka_unit_test(and_so_it_does_in_the_worst_nooks_known),
        cmocka_unit_test(what_can_be_climbed_or_entered_is_the_same_at_any_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
