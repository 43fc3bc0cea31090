/* The generator of hard levels, and the judge of paths that comes with it. */
#include "support/hard_levels.h"

TEST(every_level_loads_and_starts_its_body_on_the_floor)
{
    static hard_level level;
    const hard_seeds seeds = hard_seeds_to_try(200);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        hard_level_make(&level, seed);
        trial run = hard_start_character(&level, 60, hard_inputs(&level, 5), hard_kicks(&level, 5));
        const double gap = hard_clearance(&run, level.start, level.radius);
        if (fabs(gap) > 1e-9)
            hard_fail(&level, &run, "it starts %g from the solids", gap);
        trial_end(&run);
    }
}

TEST(a_line_through_a_sheet_is_seen_to_cross_it)
{
    trial run = trial_start("obstacles: [{shape: sphere, radius: 1, motion: {spin: [0, 9, 0]}}, "
                            "{shape: quad, size: [2, 2]}]");
    assert_int_equal(hard_solid_crossed(&run, (gs_vec3){0, 3, 0}, (gs_vec3){1.9, -3, 0}), 1);
    assert_int_equal(hard_solid_crossed(&run, (gs_vec3){0, 3, 0}, (gs_vec3){2.1, -3, 0}), GS_NONE);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_loads_and_starts_its_body_on_the_floor),
        cmocka_unit_test(a_line_through_a_sheet_is_seen_to_cross_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
