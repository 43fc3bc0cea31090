#include "support/check.h"

#include "tools/plot/sampler.h"

#include <stdio.h>

enum { ROWS = 1000003 };

static const gs_span always = {-GS_FOREVER, GS_FOREVER};

static void take(gs_sampler *sampler, double time, const char *body, double x)
{
    gs_cell row[32] = {{0}, {time}, {.text = body}, {x}};
    row[gs_trace_column(&gs_bodies_trace, "vx")].number = 3;
    row[gs_trace_column(&gs_bodies_trace, "vz")].number = 4;
    gs_sampler_take(sampler, row);
}

TEST(a_long_path_is_thinned_evenly_and_keeps_its_ends)
{
    gs_sampler sampler = gs_sampler_start(
        (gs_sampler_def){&gs_bodies_trace, "body", {"x", "y", "z", "time"}, .times = always});
    for (int i = 0; i < ROWS; i++)
        take(&sampler, i, i < 50 ? "brief" : "long", i);
    const gs_row_group path = gs_sampler_group(&sampler, "long");
    assert_int_equal(gs_sampler_group(&sampler, "brief").rows, 50);
    assert_in_range(path.rows, 50000, 150000);
    for (size_t i = 0; i + 1 < path.rows; i++)
        assert_true(gs_sampler_row(&sampler, &path, i)[0] == 50 + (double)(i * path.stride));
    assert_true(gs_sampler_row(&sampler, &path, path.rows - 1)[0] == ROWS - 1);
    gs_sampler_free(&sampler);
}

TEST(a_long_column_keeps_its_spikes_in_order)
{
    gs_sampler sampler = gs_sampler_start(
        (gs_sampler_def){&gs_bodies_trace, "body", {"time", "x"}, .times = always, .peaks = true});
    for (int i = 0; i < ROWS; i++)
        take(&sampler, i, "a", i % 99991 == 7 ? 1 : i % 99991 == 8 ? -1 : 0);
    const gs_row_group column = gs_sampler_group(&sampler, "a");
    double spikes = 0;
    assert_in_range(column.rows, 10000, 50000);
    for (size_t i = 1; i < column.rows; i++) {
        assert_true(gs_sampler_row(&sampler, &column, i)[0] >=
                    gs_sampler_row(&sampler, &column, i - 1)[0]);
        spikes += fabs(gs_sampler_row(&sampler, &column, i)[1]);
    }
    assert_near(spikes + fabs(gs_sampler_row(&sampler, &column, 0)[1]), 22, 0);
    gs_sampler_free(&sampler);
}

TEST(speed_spans_of_time_and_the_limit_on_groups)
{
    gs_sampler sampler = gs_sampler_start(
        (gs_sampler_def){&gs_bodies_trace, "body", {"time", "speed"}, .times = {2, 4}});
    for (int i = 0; i < 10 * 250; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i % 250);
        take(&sampler, floor(i / 250.0), name, 0);
    }
    const gs_row_group first = gs_sampler_group(&sampler, "0");
    assert_int_equal(sampler.groups.count, GS_MOST_ROW_GROUPS);
    assert_int_equal(sampler.left_out, 250 - GS_MOST_ROW_GROUPS);
    assert_int_equal(first.rows, 3);
    assert_near(gs_sampler_row(&sampler, &first, 0)[0], 2, 0);
    assert_near(gs_sampler_row(&sampler, &first, 0)[1], 5, 0);
    gs_sampler_free(&sampler);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_path_is_thinned_evenly_and_keeps_its_ends),
        cmocka_unit_test(a_long_column_keeps_its_spikes_in_order),
        cmocka_unit_test(speed_spans_of_time_and_the_limit_on_groups),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
