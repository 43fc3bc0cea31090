#include "tools/replay/field.h"

#include "base/maths.h"
#include "base/vec.h"
#include "tools/replay/record.h"

#include <stdlib.h>

enum {
    MOST_POINTS = 4000,
    MOST_ARROWS = 80000, /* at all moments together */
    EVEN_MOMENTS = 32,   /* for a level that moves */
    SWITCHED_MOMENTS = 32
};

/* An odd number, so that a layer passes through the middle. */
static double cells_along(double length, double spacing)
{
    return 2 * floor(length / spacing / 2) + 1;
}

static bool lay_grid(gs_capture_field *field, gs_box focus, size_t moments)
{
    const gs_box box = gs_box_grow(focus, gs_length(gs_box_half(focus)) / 8);
    const gs_vec3 size = gs_sub(box.max, box.min);
    const double points = gs_min(MOST_POINTS, MOST_ARROWS / (double)moments);
    const double spacing = field->spacing = gs_exp(gs_log(size.x * size.y * size.z / points) / 3);
    const gs_vec3 cells = {cells_along(size.x, spacing), cells_along(size.y, spacing),
                           cells_along(size.z, spacing)};
    const gs_vec3 first =
        gs_add_scaled(gs_box_centre(box), gs_sub(cells, gs_splat(1)), -spacing / 2);
    for (int x = 0; x < cells.x; x++)
        for (int y = 0; y < cells.y; y++)
            for (int z = 0; z < cells.z; z++)
                if (!gs_push_floats(&field->points,
                                    gs_add_scaled(first, (gs_vec3){x, y, z}, spacing)))
                    return false;
    return true;
}

/* There is no arrow inside a solid, or where a body would only keep the direction that it had. */
static bool sample(gs_capture_field *field, gs_sim *sim)
{
    const gs_world *world = gs_sim_world(sim);
    const double g = gs_world_settings(world)->gravity.g;
    const bool uniform = gs_world_count(world, GS_ATTRACTOR) == 0;
    bool fine = GS_PUSH(field->times, (float)gs_sim_time(sim));
    for (size_t i = 0; fine && i < field->points.count; i += 3) {
        const float *point = field->points.items + i;
        const gs_probe probe = {{(double)point[0], (double)point[1], (double)point[2]}, 0, GS_NONE};
        gs_gravity gravity;
        gs_sim_probe(sim, &probe, 1, &gravity);
        const bool felt = g > 0 && gs_given(gravity.acceleration.x) &&
                          (gravity.pulls > 0 || uniform) &&
                          !gs_sim_nearest(sim, probe.position, 0, 0, GS_AMONG_SOLIDS).found;
        fine =
            gs_push_floats(&field->pulls, felt ? gs_scale(gravity.acceleration, 1 / g) : GS_ZERO);
    }
    return fine;
}

static bool choose_ticks(const gs_capture *capture, gs_ids *ticks)
{
    const gs_capture_clip *clip = capture->clips.items;
    const bool moves =
        clip->items.count > 0 && clip->items.items->channels[GS_CHANNEL_POSITION].times.count > 0;
    bool fine = GS_PUSH(*ticks, 0);
    for (size_t i = 0; fine && i < clip->switches.count && ticks->count <= SWITCHED_MOMENTS; i++)
        if (clip->switches.items[i] != ticks->items[ticks->count - 1])
            fine = GS_PUSH(*ticks, clip->switches.items[i]);
    for (int i = 1; fine && moves && i < EVEN_MOMENTS; i++)
        fine = GS_PUSH(*ticks, (uint32_t)(gs_world_tick_at(capture->world, clip->duration) * i /
                                          EVEN_MOMENTS));
    if (fine)
        gs_ids_sort(ticks->items, ticks->count);
    return fine;
}

bool gs_sample_field(gs_capture *capture, gs_error *error)
{
    gs_ids ticks = {0};
    gs_sim *sim = gs_capture_start_run(capture, error);
    bool fine = sim && ((choose_ticks(capture, &ticks) &&
                         lay_grid(&capture->field, gs_capture_focus(capture), ticks.count)) ||
                        gs_fail_memory(error));
    for (size_t i = 0; fine && i < ticks.count; i++) {
        if (i > 0 && ticks.items[i] == ticks.items[i - 1])
            continue;
        while (fine && gs_sim_tick(sim) < ticks.items[i])
            fine = gs_capture_step(capture, sim, error);
        fine = fine && (sample(&capture->field, sim) || gs_fail_memory(error));
    }
    free(ticks.items);
    gs_sim_free(sim);
    return fine;
}
