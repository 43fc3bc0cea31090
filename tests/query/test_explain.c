/* Each attractor's verdict, and who is to blame for it. */
#include "support/check.h"

#include "base/random.h"

#define DOT "shape: sphere, radius: 1, "

static gs_pull listed_pull(const gs_explanation *why, uint32_t attractor)
{
    for (size_t i = 0; i < why->pulls.count; i++)
        if (why->pulls.items[i].item == attractor)
            return why->pulls.items[i];
    return (gs_pull){.verdict = GS_VERDICTS};
}

TEST(every_rule_gives_its_verdict_and_names_its_culprit)
{
    trial run = trial_start("gravity: {g: 10, cutoff: 5, merge_angle: 20}\nattractors:\n"
                            "- {" DOT "position: [0, -3, 0], group: pair}\n"
                            "- {" DOT "position: [5, 0, 0], factor: 2}\n"
                            "- {" DOT "position: [0, 4, 0], group: pair}\n"
                            "- {" DOT "position: [8, 1, 0], group: shaded}\n"
                            "- {" DOT "position: [0, 0, 9], group: shaded}\n"
                            "- {" DOT "position: [0, 0, -12]}\n"
                            "- {" DOT "position: [-2, 0, 0], priority: -1}\n"
                            "- {" DOT "position: [-2, 0, 0], range: {max: 0.5}}\n"
                            "- {" DOT "position: [-2, 0, 0], enabled: false}\n"
                            "- {" DOT "position: [-2, 0, 0], name: cut}\n"
                            "zones:\n- {" DOT "invert: true}\n- {" DOT
                            "mode: subtract, attractors: [cut]}");
    const struct {
        gs_verdict verdict;
        uint32_t culprit;
    } expected[] = {{GS_KEPT, GS_NONE},     {GS_KEPT, GS_NONE},         {GS_FARTHER_IN_GROUP, 0},
                    {GS_MERGED, 1},         {GS_FARTHER_IN_GROUP, 3},   {GS_PAST_CUTOFF, 0},
                    {GS_LOWER_PRIORITY, 0}, {GS_OUT_OF_RANGE, GS_NONE}, {GS_SWITCHED_OFF, GS_NONE},
                    {GS_SUBTRACTED, 11}};
    const gs_probe probe = {GS_ZERO, 0.5, GS_NONE};
    for (uint32_t id = 0; id < GS_COUNT_OF(expected); id++) {
        const gs_explanation why = gs_sim_explain(run.sim, &probe);
        const gs_pull listed = listed_pull(&why, id);
        const gs_pull alone = gs_sim_verdict(run.sim, id, &probe, GS_BY_RIVALS, NULL);
        assert_true(listed.verdict == expected[id].verdict && alone.verdict == listed.verdict);
        assert_true(listed.culprit == expected[id].culprit && alone.culprit == listed.culprit);
        assert_near(alone.strength, listed.strength, 0);
    }

    /* At twice the distance, a factor of 2 pulls half as hard as the nearest. */
    const gs_explanation why = gs_sim_pulls(run.sim, &probe, NULL);
    assert_true(why.kept == 2 && why.pulls.count == 2 && why.pulls.items[1].strength == 0.5);
    assert_true(why.zones.count == 2 && why.zones.items[0] == 10 && why.zones.items[1] == 11);
    assert_vec3(why.unturned, 1e-12, 5, -10, 0);
    assert_vec3(why.acceleration, 1e-12, -5, 10, 0);

    assert_int_equal(gs_sim_verdict(run.sim, 9, &probe, GS_BY_OWN_KEYS, NULL).verdict, GS_KEPT);
    assert_int_equal(gs_sim_verdict(run.sim, 9, &probe, GS_BY_SWITCH_AND_ZONES, NULL).verdict,
                     GS_SUBTRACTED);
    assert_int_equal(gs_sim_verdict(run.sim, 6, &probe, GS_BY_SWITCH_AND_ZONES, NULL).verdict,
                     GS_KEPT);
    trial_end(&run);
}

TEST(pulls_on_a_body_agree_as_far_as_they_add_up)
{
    trial run = trial_start("attractors:\n- {" DOT "position: [5, 0, 0], factor: 3}\n"
                            "- {" DOT "position: [0, 5, 0], factor: 4}\nbodies: [{}]");
    assert_near(gs_sim_pull_agreement(run.sim, 0), 5.0 / 7, 1e-12);
    assert_true(isnan(gs_sim_pull_agreement(run.sim, 1)));
    trial_end(&run);
}

TEST(a_bad_probe_or_id_has_no_verdict)
{
    trial run = trial_start("attractors: [{shape: plane}]\nobstacles: [{shape: plane}]");
    const gs_probe bad = {{GS_UNSET, 0, 0}, 0, GS_NONE};
    const gs_probe good = {GS_UP, 0, GS_NONE};
    assert_true(isnan(gs_sim_explain(run.sim, &bad).acceleration.x));
    assert_int_equal(gs_sim_pulls(run.sim, &bad, NULL).pulls.count, 0);
    assert_int_equal(gs_sim_verdict(run.sim, 0, &bad, GS_BY_RIVALS, NULL).verdict, GS_VERDICTS);
    assert_int_equal(gs_sim_verdict(run.sim, 1, &good, GS_BY_RIVALS, NULL).verdict, GS_VERDICTS);
    assert_int_equal(gs_sim_verdict(run.sim, 2, &good, GS_BY_RIVALS, NULL).verdict, GS_VERDICTS);
    trial_end(&run);
}

TEST(in_a_crowd_the_quick_answers_agree_with_the_full_one)
{
    enum { COUNT = 300 };
    trial run = trial_start("gravity: {cutoff: 3}\nattractors:\n"
                            "- {count: 200, " DOT "position: {random_radius: 40}}\n"
                            "- {count: 90, " DOT "position: {random_radius: 40},"
                            " group: {choose: [a, b, c, d, e, f]}}\n"
                            "- {count: 10, " DOT "position: {random_radius: 40}, priority: 1,"
                            " range: {max: 10}}");
    gs_random random = {7};
    for (int i = 0; i < 30; i++) {
        const gs_probe probe = {gs_scale(gs_random_direction(&random), i), 0.5, GS_NONE};
        gs_pull all[COUNT];
        const gs_explanation why = gs_sim_explain(run.sim, &probe);
        for (uint32_t id = 0; id < COUNT; id++)
            all[id] = listed_pull(&why, id);
        gs_gravity gravity;
        gs_sim_probe(run.sim, &probe, 1, &gravity);
        assert_same_vec3(why.acceleration, gravity.acceleration, 0);
        assert_same_vec3(gs_sim_pulls(run.sim, &probe, NULL).acceleration, gravity.acceleration, 0);
        for (uint32_t id = 0; id < COUNT; id++) {
            const gs_pull one = gs_sim_verdict(run.sim, id, &probe, GS_BY_RIVALS, NULL);
            if (all[id].verdict == GS_FARTHER_IN_GROUP && one.verdict > GS_FARTHER_IN_GROUP)
                continue;
            assert_true(one.verdict == all[id].verdict && one.culprit == all[id].culprit);
            assert_near(one.strength, all[id].strength, 0);
        }
    }
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rule_gives_its_verdict_and_names_its_culprit),
        cmocka_unit_test(pulls_on_a_body_agree_as_far_as_they_add_up),
        cmocka_unit_test(a_bad_probe_or_id_has_no_verdict),
        cmocka_unit_test(in_a_crowd_the_quick_answers_agree_with_the_full_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
