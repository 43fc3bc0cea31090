#include "tools/diff/diff.h"

#include "tools/diff/by_key.h"
#include "tools/diff/by_time.h"
#include "tools/diff/columns.h"

#include <stdlib.h>

/* The first pass streams both files. It asks for a second if they prove to be out of order. */
static bool compare_rows(gs_comparison *pair, bool first_pass, bool *start_again, gs_error *error)
{
    gs_diff *diff = pair->diff;
    const bool rereadable =
        gs_can_read_again(diff->expected_path) && gs_can_read_again(diff->actual_path);
    if (!diff->by_time)
        return gs_compare_by_key(pair, first_pass && rereadable, start_again, error);
    if (!gs_compare_by_time(pair, !first_pass, error))
        return false;
    *start_again = first_pass && diff->timeline.went_back.file;
    return !*start_again || rereadable ||
           gs_fail(error, diff->timeline.went_back,
                   "time goes back here; sort the rows by time, or give files and not a pipe");
}

static bool compare_files(gs_diff *diff, bool first_pass, bool *start_again, gs_error *error)
{
    gs_comparison pair = {diff};
    const bool done = gs_source_open(&pair.sources[GS_EXPECTED], diff, GS_EXPECTED, error) &&
                      gs_source_open(&pair.sources[GS_ACTUAL], diff, GS_ACTUAL, error) &&
                      gs_match_columns(&pair, error) &&
                      compare_rows(&pair, first_pass, start_again, error);
    for (int side = 0; side < GS_SIDES; side++)
        gs_source_close(&pair.sources[side]);
    free(pair.columns.items);
    return done;
}

bool gs_diff_files(const char *expected, const char *actual, const gs_diff_options *options,
                   gs_diff *diff, gs_error *error)
{
    bool start_again = false;
    *diff = (gs_diff){expected, actual, *options};
    const bool done = compare_files(diff, true, &start_again, error);
    if (!done || !start_again)
        return done;
    const gs_place went_back = diff->timeline.went_back;
    gs_diff_free(diff);
    *diff = (gs_diff){expected, actual, *options, .timeline.went_back = went_back};
    return compare_files(diff, false, &start_again, error);
}

void gs_diff_free(gs_diff *diff)
{
    free(diff->columns.items);
    free(diff->missing_columns.items);
    free(diff->extra_columns.items);
    gs_arena_free(&diff->arena);
    *diff = (gs_diff){0};
}
