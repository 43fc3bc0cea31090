#include "tools/explore/tape.h"

#include "base/vec.h"

/* The stick is held until it is off by more than the play, and then rounded to the scale. */
static const struct {
    double play, scale;
} grades[GS_TAPE_GRADES] = {{0.12, 100}, {0.03, 100}, {0.004, 1000}, {1e-11, 1e12}};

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

bool gs_tape_steer(gs_tape *tape, gs_sim *sim, uint32_t body, gs_vec3 way, unsigned buttons,
                   gs_error *error)
{
    const gs_vec2 exact = gs_sim_stick_for(sim, body, way);
    const gs_vec2 held =
        tape->rows.count > 0 ? tape->rows.items[tape->rows.count - 1].move : (gs_vec2){0, 0};
    const double off = length_of((gs_vec2){exact.x - held.x, exact.y - held.y});
    if (tape->rows.count > 0 && !buttons && off <= grades[tape->grade].play * length_of(exact))
        return true;
    const gs_input_row row = {gs_sim_tick(sim), rounded_stick(exact, grades[tape->grade].scale),
                              buttons};
    if (tape->rows.count > 0 && !buttons && row.move.x == held.x && row.move.y == held.y)
        return true;
    const gs_input_def input = gs_input_of_row(gs_sim_world(sim), &row);
    return (GS_PUSH(tape->rows, row) || gs_fail_memory(error)) &&
           gs_sim_input(sim, body, &input, error);
}
