#include "tools/explore/playthrough.h"

#include "tools/output/rows.h"

#include <inttypes.h>

enum { STICK_DECIMALS = 12 };

typedef struct {
    char text[GS_NUMBER_SIZE + 1];
} numeral;

static numeral spell(double value, int decimals)
{
    numeral number;
    char *end = gs_write_decimal(number.text, value, decimals);
    while (decimals > 0 && end[-1] == '0')
        end--;
    end[end[-1] == '.' ? -1 : 0] = '\0';
    return number;
}

static double read_back(const numeral *number)
{
    double value = 0;
    gs_parse_number(number->text, &value);
    return value;
}

/* A short time that stands for the tick: its start, cut off after a few decimals. */
static numeral spell_time(const gs_world *world, int64_t tick)
{
    const double time = (double)tick / gs_world_settings(world)->rate;
    double scale = 1000;
    for (int decimals = 3;; decimals++, scale *= 10) {
        const numeral number = spell(floor(time * scale + 1e-6) / scale, decimals);
        if (decimals == GS_MOST_DECIMALS || gs_world_tick_at(world, read_back(&number)) == tick)
            return number;
    }
}

void gs_write_inputs(FILE *file, const gs_world *world, const gs_playthrough *play)
{
    fputs(GS_INPUTS_HEADER, file);
    for (size_t i = 0; i < play->rows.count; i++) {
        const gs_input_row *row = &play->rows.items[i];
        fprintf(file, "%s,%s,%s,%d,%d,%d,%" PRId64 "\n", spell_time(world, row->tick).text,
                spell(row->move.x, STICK_DECIMALS).text, spell(row->move.y, STICK_DECIMALS).text,
                (row->buttons & GS_BUTTON_JUMP) != 0, (row->buttons & GS_BUTTON_RELEASE) != 0,
                (row->buttons & GS_BUTTON_USE) != 0, row->tick);
    }
}

gs_input_def gs_input_of_row(const gs_world *world, const gs_input_row *row)
{
    const numeral time = spell_time(world, row->tick);
    const numeral right = spell(row->move.x, STICK_DECIMALS);
    const numeral forward = spell(row->move.y, STICK_DECIMALS);
    gs_input_def input = gs_default_input();
    input.time = read_back(&time);
    input.move = (gs_vec2){read_back(&right), read_back(&forward)};
    input.jump = row->buttons & GS_BUTTON_JUMP;
    input.release = row->buttons & GS_BUTTON_RELEASE;
    input.use = row->buttons & GS_BUTTON_USE;
    return input;
}

bool gs_replay_inputs(gs_sim *trial, const gs_sim *from, uint32_t body, const gs_playthrough *play,
                      gs_replay_watch *watch, void *context, gs_error *error)
{
    const gs_world *world = gs_sim_world(from);
    gs_rollout_def def = gs_default_rollout();
    def.body = body;
    def.duration = 0;
    def.without_inputs = true;
    if (!gs_rollout(trial, from, &def, error))
        return false;
    for (size_t next = 0; gs_sim_tick(trial) < play->ticks;) {
        for (; next < play->rows.count && play->rows.items[next].tick <= gs_sim_tick(trial);
             next++) {
            const gs_input_def input = gs_input_of_row(world, &play->rows.items[next]);
            if (!gs_sim_input(trial, body, &input, error))
                return false;
        }
        if (!gs_sim_step(trial, error))
            return false;
        if (watch && !watch(context, trial))
            break;
    }
    return true;
}
