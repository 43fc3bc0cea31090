#include "tools/explore/input_log.h"

#include "base/vec.h"

/* The stick is held until it is off by more than the play, and then rounded to the scale. */
static const struct {
    double play, scale;
} grades[GS_INPUT_LOG_GRADES] = {{0.12, 100}, {0.03, 100}, {0.004, 1000}, {1e-11, 1e12}};

static double rounded(double value, double scale)
{
    return round(gs_clamp(value, -1, 1) * scale) / scale;
}

static double length_of(gs_vec2 stick)
{
    return sqrt(stick.x * stick.x + stick.y * stick.y);
}

/* A full stick stays full. */
static gs_vec2 rounded_stick(gs_vec2 exact, double scale)
{
    const gs_vec2 plain = {rounded(exact.x, scale), rounded(exact.y, scale)};
    if (length_of(exact) < 1 - 1e-9 || length_of(plain) >= 1)
        return plain;
    const double more = 1 + 1 / scale;
    return (gs_vec2){rounded(exact.x * more, scale), rounded(exact.y * more, scale)};
}

bool gs_input_log_steer(gs_input_log *input_log, gs_sim *sim, uint32_t body, gs_vec3 way,
                        unsigned buttons, gs_error *error)
{
    const gs_vec2 exact = gs_sim_stick_for(sim, body, way);
    const gs_vec2 held = input_log->rows.count > 0
                             ? input_log->rows.items[input_log->rows.count - 1].move
                             : (gs_vec2){0, 0};
    const double off = length_of((gs_vec2){exact.x - held.x, exact.y - held.y});
    if (input_log->rows.count > 0 && !buttons &&
        off <= grades[input_log->grade].play * length_of(exact))
        return true;
    const gs_input_row row = {gs_sim_tick(sim),
                              rounded_stick(exact, grades[input_log->grade].scale), buttons};
    if (input_log->rows.count > 0 && !buttons && row.move.x == held.x && row.move.y == held.y)
        return true;
    const gs_input_def input = gs_input_of_row(gs_sim_world(sim), &row);
    return (GS_PUSH(input_log->rows, row) || gs_fail_memory(error)) &&
           gs_sim_input(sim, body, &input, error);
}
