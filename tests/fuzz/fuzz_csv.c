/* Gives a file to every reader of CSV. What follows a form feed is the second file of a diff. */
#include "fuzz/fuzz.h"

#include "load/scenario/inputs_file.h"
#include "tools/diff/diff.h"
#include "tools/plot/plots.h"

#include <jansson.h>
#include <string.h>

static const char first[] = "first.csv", second[] = "second.csv";

static void save(const char *path, const uint8_t *data, size_t size)
{
    remove(path); /* A file that is overwritten makes the disk wait. */
    FILE *file = fopen(path, "wb");
    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, "saving", path);
}

/* With the calls that `gravsim probe --points` makes. */
static void read_points(void)
{
    gs_error error;
    gs_csv_reader *reader = gs_csv_open(first, &error);
    uint32_t columns[3];
    bool fine = reader != NULL;
    for (int axis = 0; fine && axis < 3; axis++)
        fine = gs_csv_need(reader, gs_xyz_words[axis], &columns[axis], &error);
    for (gs_csv_result row; fine && (row = gs_csv_next(reader, &error)) != GS_CSV_END;) {
        fine = row == GS_CSV_ROW;
        for (int axis = 0; fine && axis < 3; axis++) {
            double value = 0;
            fine = gs_csv_number(reader, columns[axis], &value, &error);
            require(!fine || isfinite(value), "a coordinate is finite", gs_xyz_words[axis]);
        }
    }
    if (!fine)
        require_refusal(&error);
    gs_csv_close(reader);
}

static void read_inputs(void)
{
    gs_error error;
    gs_arena arena = {0};
    gs_character_def character = {.inputs_file = {first, {"fuzz.yaml", 1, 1}}};
    if (!gs_read_inputs_file(&character, &arena, &error))
        require_refusal(&error);
    gs_arena_free(&arena);
}

static void read_for_plots(void)
{
    static gs_plot_data plot_data;
    gs_error error;
    const gs_plot_options options = gs_default_plot_options();
    const unsigned kinds = 1U << GS_PLOT_TRAJECTORIES | 1U << GS_PLOT_COLUMNS |
                           1U << GS_PLOT_CAMERA | 1U << GS_PLOT_LAYERS | 1U << GS_PLOT_SHOTS;
    if (gs_plot_data_start(&plot_data, NULL, &options, kinds, &error) &&
        !gs_plot_data_read(&plot_data, first, &error))
        require_refusal(&error);
    gs_plot_data_free(&plot_data);
}

static void compare(const char *actual, bool common)
{
    gs_error error;
    gs_diff diff = {0};
    const gs_diff_options options = {.common = common, .pairing = GS_PAIR_AS_FITS};
    if (gs_diff_files(first, actual, &options, &diff, &error)) {
        require(actual != first || gs_diff_same(&diff), "a file equals itself", first);
        FILE *report = fmemopen(NULL, 1 << 12, "w");
        gs_diff_print(&diff, "", report);
        fclose(report);
        json_decref(gs_diff_json(&diff));
    } else {
        require_refusal(&error);
    }
    gs_diff_free(&diff);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *cut = memchr(data, '\f', size);
    save(first, data, cut ? (size_t)(cut - data) : size);
    if (cut) {
        save(second, cut + 1, size - (size_t)(cut + 1 - data));
        compare(second, size % 2);
        return 0;
    }
    read_points();
    read_inputs();
    read_for_plots();
    compare(first, false);
    return 0;
}
