#include "support/check.h"

#include "base/array.h"
#include "tools/run/trace_files.h"

#include <string.h>

static bool is_ours(const gs_trace *trace, const char *start)
{
    const gs_output_kind kind = gs_trace_output(trace);
    return kind.recognises(&kind, "", start);
}

TEST(a_trace_that_gains_a_column_still_knows_its_older_files)
{
    gs_column columns[32] = {{"gained"}};
    gs_trace later = gs_events_trace;
    memcpy(columns + 1, later.columns.items, later.columns.count * sizeof *columns);
    later.columns = (gs_columns){columns, later.columns.count + 1};
    assert_true(is_ours(&later, "tick,time,body,event,with,x,y,z\n0,"));
    assert_true(is_ours(&later, "gained,tick,time,body,event,with,x,y,z\n"));
    assert_false(is_ours(&later, "gained,tick,time,body,event,x,y,z\nwith,"));
    assert_false(gs_trace_came_later(&later));
}

TEST(a_new_trace_is_known_by_all_its_columns)
{
    const gs_column columns[] = {{"tick"}, {"counter"}, {"value"}};
    const gs_trace counters = {.name = "counters", .columns = {columns, GS_COUNT_OF(columns)}};
    assert_true(gs_trace_came_later(&counters));
    assert_true(is_ours(&counters, "tick,counter,value\n"));
    assert_false(is_ours(&counters, "tick,value\n"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trace_that_gains_a_column_still_knows_its_older_files),
        cmocka_unit_test(a_new_trace_is_known_by_all_its_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
