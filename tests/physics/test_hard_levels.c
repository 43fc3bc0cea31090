/* What must hold for a ball in any level. */
#include "support/energy.h"
#include "support/hard_levels.h"

#include <string.h>

static hard_level level;

static int rate_for(uint64_t seed)
{
    static const int rates[] = {60, 20, 60, 144, 30};
    return rates[seed % GS_COUNT_OF(rates)];
}

static const char *ball_for(uint64_t seed)
{
    static const char *const balls[] = {
        "",
        "friction: 0, restitution: 0.8,",
        "friction: 0, rolling: 0.1, restitution: 0.3,",
        "friction: 0,",
        "restitution: 0.5, damping: 0.2,",
        "friction: 0.1, restitution: 1,",
        "friction: 1, rolling: 0.02,",
        "inertia: 0.4,",
        "inertia: 0.4, rolling: 0.05, restitution: 0.6,",
        "inertia: 0.667, friction: 1, rolling: 0.2, restitution: 0.2,",
        "inertia: 0.4, friction: 0.1, restitution: 1,",
    };
    return balls[seed % GS_COUNT_OF(balls)];
}

static gs_vec3 place_of(const trial *run)
{
    return gs_sim_body(run->sim, 0).position;
}

/* The line between two ticks can cut the corner of a path that bends, but only by so much. */
static bool went_straight(const trial *run, gs_vec3 from, gs_vec3 velocity)
{
    const double dt = 1 / run->world->def.rate;
    return gs_distance(gs_add_scaled(from, velocity, dt), place_of(run)) < level.radius;
}

static bool is_in_pen(const trial *run)
{
    const gs_vec3 offset = gs_sub(place_of(run), level.start);
    const double aside = gs_dot(offset, gs_cross(level.forward, level.up));
    const double height = gs_dot(offset, level.up);
    return fabs(aside) < 6 && fabs(gs_dot(offset, level.forward)) < 6 && height < 8 &&
           height > (level.uniform ? -1e-6 : -2);
}

TEST(no_ball_goes_through_or_into_what_stands_still)
{
    const hard_seeds seeds = hard_seeds_to_try(270);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        hard_level_make(&level, seed);
        trial run = hard_start_ball(&level, rate_for(seed), ball_for(seed), hard_kicks(&level, 8));
        while (gs_sim_time(run.sim) < 8) {
            const gs_body_state before = gs_sim_body(run.sim, 0);
            trial_step(&run, 1);
            const double clearance = hard_clearance(&run, place_of(&run), level.radius);
            if (clearance < -1e-4)
                hard_fail(&level, &run, "it is %g inside a solid", -clearance);
            if (!is_in_pen(&run) ||
                (went_straight(&run, before.position, before.velocity) &&
                 hard_solid_crossed(&run, before.position, place_of(&run)) != GS_NONE))
                hard_fail(&level, &run, "it went through a solid");
        }
        trial_end(&run);
    }
}

TEST(energy_never_rises_and_what_rests_stays)
{
    const hard_seeds seeds = hard_seeds_to_try(360);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        hard_level_make(&level, seed);
        if (level.moves || !level.uniform)
            continue;
        trial run = hard_start_ball(&level, rate_for(seed), ball_for(seed), hard_kicks(&level, 5));
        const double weight = gs_length(gs_sim_body(run.sim, 0).gravity);
        /* Damping acts on a tick's gravity too, which `energy_of` leaves out. */
        const double pull = weight / rate_for(seed);
        const double damped = (1 - gs_sim_actor(run.sim, 0).model->drag) * pull * pull;
        while (gs_sim_time(run.sim) < 10) {
            const gs_body_state before = gs_sim_body(run.sim, 0);
            const bool launched = gs_sim_actor(run.sim, 0).state->footing.going == GS_LAUNCHED;
            const double energy = energy_of(run.sim, 0, level.start);
            const size_t kicks = run.events[GS_EVENT_IMPULSE];
            trial_step(&run, 1);
            if (launched || run.events[GS_EVENT_IMPULSE] > kicks)
                continue;
            const double gain = energy_of(run.sim, 0, level.start) - energy;
            if (gain > 1e-9 * fabs(energy) + 1e-4 * weight * level.radius + damped)
                hard_fail(&level, &run, "its energy of %g rose by %g", energy, gain);
            if (before.resting && gs_distance(before.position, place_of(&run)) > 1e-9)
                hard_fail(&level, &run, "it moved after it had come to rest");
        }
        trial_end(&run);
    }
}

static void assert_energy_is_kept(uint64_t seed, double share)
{
    hard_level_make(&level, seed);
    if (level.moves || !level.uniform)
        return;
    const gs_vec3 kick = gs_add_scaled(gs_scale(level.forward, 9), level.up, 7);
    char keys[256];
    gs_format(keys, sizeof keys, "friction: 0, restitution: 1, velocity: [%g, %g, %g],", kick.x,
              kick.y, kick.z);
    trial run = hard_start_ball(&level, rate_for(seed), keys, "");
    trial_step(&run, 1);
    const double energy = energy_of(run.sim, 0, level.start);
    trial_step(&run, 60 * rate_for(seed));
    const double change = energy_of(run.sim, 0, level.start) / energy - 1;
    if (fabs(change) > share)
        hard_fail(&level, &run, "its energy changed by %g%%", 100 * change);
    trial_end(&run);
}

TEST(without_losses_energy_is_kept_for_a_minute)
{
    const hard_seeds seeds = hard_seeds_to_try(90);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++)
        assert_energy_is_kept(seed, 1e-3);
}

/* In these levels it rattles along a curved ceiling, and sinks a little into it each time. */
TEST(a_perfect_ball_loses_nothing_to_a_ceiling)
{
    assert_energy_is_kept(13472, 1e-5);
    assert_energy_is_kept(20504, 1e-5);
}

/* Sheets across the pen, a zone every metre and then a goal. */
static void draw_sheets(char *text, size_t size)
{
    const gs_vec3 side = gs_scale(gs_cross(level.forward, level.up), 99);
    size_t used = 0;
    for (int i = 0; i < 5; i++) {
        const gs_vec3 at = gs_add_scaled(level.start, level.forward, 0.77 + i);
        const gs_vec3 low = gs_add_scaled(at, level.up, -9);
        const gs_vec3 corners[] = {gs_add(low, side), gs_sub(low, side),
                                   gs_add_scaled(at, level.up, 99)};
        used += (size_t)gs_format(text + used, size - used, "%s- {shape: triangle, points: [",
                                  i == 0   ? "zones:\n"
                                  : i == 4 ? "goals:\n"
                                           : "");
        for (int k = 0; k < 3; k++)
            used += (size_t)gs_format(text + used, size - used, "[%.17g, %.17g, %.17g], ",
                                      corners[k].x, corners[k].y, corners[k].z);
        used += (size_t)gs_format(text + used, size - used, "]}\n");
    }
}

/* A bit for each sheet that a putt reaches. It may end just either side of one.
 */
static unsigned sheets_reached(int rate, trial *run)
{
    char sheets[4096];
    char keys[256];
    draw_sheets(sheets, sizeof sheets);
    const gs_vec3 putt = gs_scale(level.forward, level.speed);
    gs_format(keys, sizeof keys,
              "friction: 0, rolling: 0.1, restitution: 0.3, velocity: [%.17g, %.17g, %.17g],",
              putt.x, putt.y, putt.z);
    *run = hard_start_ball(&level, rate, keys, sheets);
    const uint32_t first = gs_world_find(run->world, GS_ZONE, "zone#1");
    unsigned reached = 0;
    for (int tick = 0; tick < rate; tick++) {
        trial_step(run, 1);
        size_t count = 0;
        const gs_event *events = gs_sim_events(run->sim, &count);
        for (size_t i = 0; i < count; i++)
            if (events[i].kind == GS_EVENT_ENTER || events[i].kind == GS_EVENT_GOAL)
                reached |= events[i].kind == GS_EVENT_GOAL ? 16U : 1U << (events[i].other - first);
    }
    return reached;
}

TEST(a_putt_enters_the_same_zones_and_goals_at_any_rate)
{
    const hard_seeds seeds = hard_seeds_to_try(270);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        hard_level_make(&level, seed);
        if (level.moves || !level.uniform)
            continue;
        trial fine;
        const unsigned wanted = sheets_reached(1000, &fine);
        for (int rate = 20; rate <= 180; rate *= 3) {
            trial run;
            const unsigned reached = sheets_reached(rate, &run);
            if (reached != wanted && gs_distance(place_of(&run), place_of(&fine)) > 0.005)
                hard_fail(&level, &run, "it reached sheets %x, and %x at 1000 a second, %g away",
                          reached, wanted, gs_distance(place_of(&run), place_of(&fine)));
            trial_end(&run);
        }
        trial_end(&fine);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_ball_goes_through_or_into_what_stands_still),
        cmocka_unit_test(energy_never_rises_and_what_rests_stays),
        cmocka_unit_test(without_losses_energy_is_kept_for_a_minute),
        cmocka_unit_test(a_perfect_ball_loses_nothing_to_a_ceiling),
        cmocka_unit_test(a_putt_enters_the_same_zones_and_goals_at_any_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
