#include "load/scenario/inputs_file.h"

#include "base/memory.h"
#include "base/text.h"
#include "core/schema/character.h"
#include "load/file/csv_reader.h"
#include "load/file/file.h"

#include <strings.h>

enum { TIME, MOVE_X, MOVE_Y, LOOK_X, LOOK_Y, ZOOM, JUMP, HOLD, RELEASE, USE, CONTROLS };

static const char *const column_names[CONTROLS + 1] = {
    "time", "move_x", "move_y", "look_x", "look_y", "zoom", "jump", "hold", "release", "use", NULL};

/* The same columns by the words that a scenario has for them. */
static const char *const other_names[][CONTROLS + 1] = {
    {"time", "right", "forward", "yaw", "dolly", "zoom", "jump", NULL},
    {"time", "move_right", "move_forward", "look_yaw", "look_dolly", "zoom", "jump", NULL},
};

typedef struct {
    gs_csv_reader *csv;
    uint32_t columns[CONTROLS]; /* GS_NONE for those that the file lacks */
    double held[CONTROLS];
    GS_ARRAY(gs_input_def) inputs;
} recording;

static int control_named(const char *name)
{
    int control = gs_find_word(name, column_names);
    for (size_t i = 0; control < 0 && i < GS_COUNT_OF(other_names); i++)
        control = gs_find_word(name, other_names[i]);
    return control;
}

/* Whether a name is close to that of a missing control. Their first letters must agree, since a
 * recorder may well have a column such as `gold` or `mouse`. */
static bool is_misspelt(const recording *file, const char *name)
{
    gs_suggestion suggestion = {.typed = name};
    for (int i = 0; i < CONTROLS; i++)
        if (file->columns[i] == GS_NONE && strncasecmp(name, column_names[i], 1) == 0)
            gs_suggestion_offer(&suggestion, column_names[i]);
    return suggestion.best != NULL;
}

/* A misspelt control would be lost without a word. So while a stick or `jump` lacks a column, the
 * only other columns let through are those that recorders and people are known to add. */
static bool check_other_columns(const recording *file, gs_error *error)
{
    static const char *const harmless[] = {"",        "tick",     "frame",  "note",    "notes",
                                           "comment", "comments", "remark", "remarks", NULL};
    bool complete = true;
    for (int i = 0; i <= JUMP; i++)
        complete = complete && file->columns[i] != GS_NONE;
    for (size_t i = 0; i < gs_csv_columns(file->csv); i++) {
        const gs_name name = {gs_csv_column_name(file->csv, i), gs_csv_place(file->csv, i)};
        if (control_named(name.text) < 0 && gs_find_word(name.text, harmless) < 0 &&
            (!complete || is_misspelt(file, name.text)))
            return gs_fail_word(error, name, "input column", column_names);
    }
    return true;
}

static bool find_columns(recording *file, gs_error *error)
{
    for (int i = 0; i < CONTROLS; i++)
        file->columns[i] = GS_NONE;
    for (uint32_t i = 0; i < gs_csv_columns(file->csv); i++) {
        const char *name = gs_csv_column_name(file->csv, i);
        const int control = control_named(name);
        if (control >= 0 && file->columns[control] != GS_NONE)
            return gs_fail(error, gs_csv_place(file->csv, i), "'%s' is a second column for '%s'",
                           name, column_names[control]);
        if (control >= 0)
            file->columns[control] = i;
    }
    return gs_csv_need(file->csv, "time", &file->columns[TIME], error) &&
           check_other_columns(file, error);
}

static bool read_cell(recording *file, int control, gs_error *error)
{
    static const char *const truths[] = {"false", "true", NULL};
    const uint32_t column = file->columns[control];
    const char *text = column == GS_NONE ? "" : gs_csv_text(file->csv, column);
    double *value = &file->held[control];
    const bool is_button = control == JUMP || control == RELEASE || control == USE;
    if (is_button && (!text[0] || gs_find_word(text, truths) >= 0)) {
        *value = gs_same_word(text, "true");
        return true;
    }
    if (control == HOLD)
        *value = GS_UNSET;
    if (!text[0] && control != TIME)
        return true;
    const double before = *value;
    if (!gs_csv_number(file->csv, column, value, error))
        return false;
    const gs_place place = gs_csv_place(file->csv, column);
    if (control == TIME)
        return (*value >= before && *value <= GS_MAX_COORDINATE) ||
               gs_fail(error, place, "'time' must be from %g to %g, not %g; put the rows in order",
                       before, GS_MAX_COORDINATE, *value);
    if (control == HOLD)
        return (*value >= 0 && *value <= GS_MAX_COORDINATE) ||
               gs_fail(error, place, "'hold' must be from 0 to %g seconds, not %g",
                       GS_MAX_COORDINATE, *value);
    if (is_button)
        return *value == 0 || *value == 1 ||
               gs_fail(error, place, "'%s' must be 0 or 1, not %g", column_names[control], *value);
    return fabs(*value) <= 1 || gs_fail(error, place, "'%s' must be from -1 to 1, not %.15g",
                                        gs_csv_column_name(file->csv, column), *value);
}

static bool read_rows(recording *file, gs_error *error)
{
    gs_csv_result result = GS_CSV_ROW;
    while ((result = gs_csv_next(file->csv, error)) == GS_CSV_ROW) {
        const gs_place place = gs_csv_place(file->csv, 0);
        if (file->inputs.count == GS_MAX_INPUTS)
            return gs_fail(error, place, "a body may have at most %d inputs", GS_MAX_INPUTS);
        for (int control = 0; control < CONTROLS; control++)
            if (!read_cell(file, control, error))
                return false;
        const double *held = file->held;
        const gs_input_def input = {.place = place,
                                    .time = held[TIME],
                                    .move = {held[MOVE_X], held[MOVE_Y]},
                                    .look = {held[LOOK_X], held[LOOK_Y]},
                                    .zoom = held[ZOOM],
                                    .jump = held[JUMP] != 0,
                                    .release = held[RELEASE] != 0,
                                    .use = held[USE] != 0,
                                    .hold = held[HOLD]};
        if (!GS_PUSH(file->inputs, input))
            return gs_fail_memory(error);
    }
    return result == GS_CSV_END;
}

bool gs_read_inputs_file(gs_character_def *character, gs_arena *arena, gs_error *error)
{
    if (!character->inputs_file.text)
        return true;
    /* So that what explore has recorded plays in the unchanged scenario. */
    character->walk.given |= character->script.count > 0;
    character->script.count = 0;
    recording file = {.csv = gs_csv_open(character->inputs_file.text, error)};
    if (!file.csv) {
        const gs_error cause = *error;
        return cause.status == GS_BAD_INPUT &&
               gs_fail(error, character->inputs_file.place, "%s", cause.message);
    }
    bool done = gs_note_input(character->inputs_file.text, error) && find_columns(&file, error) &&
                read_rows(&file, error);
    if (done && file.inputs.count > 0) {
        character->inputs.count = file.inputs.count;
        character->inputs.items =
            gs_arena_copy(arena, file.inputs.items, file.inputs.count * sizeof(gs_input_def));
        done = character->inputs.items || gs_fail_memory(error);
    }
    gs_csv_close(file.csv);
    gs_free(file.inputs.items);
    return done;
}
