/* camera.csv, and the figures that sum up the camera's run. */
#include "tools/trace/trace.h"

static const gs_column columns[] = {
    {"tick", GS_COLUMN_WHOLE},
    {"time"},
    GS_XYZ_COLUMNS(""),
    GS_XYZ_COLUMNS("f"),
    GS_XYZ_COLUMNS("up"),
    {"fov"},
    {"yaw"},
    {"dolly"},
    {"zoom"},
    {"tilt"},
    GS_XYZ_COLUMNS("pivot_up"),
    {"pivot_lag"},
    GS_XYZ_COLUMNS("player_"),
    {"distance"},
    {"pulled_in"},
    {"player_angle"},
    {"angular_speed"},
    {"hidden", GS_COLUMN_WHOLE},
    {"off_screen", GS_COLUMN_WHOLE},
    {"zone", GS_COLUMN_TEXT},
};

static bool emit_camera(gs_sim *sim, gs_id_view bodies, gs_row_sink sink, gs_error *error)
{
    (void)bodies;
    (void)error;
    const gs_camera_state camera = gs_sim_camera(sim);
    const gs_vec3 player = gs_sim_body(sim, camera.body).position;
    const gs_cell row[] = {
        {(double)gs_sim_tick(sim)},
        {gs_sim_time(sim)},
        GS_CELLS(camera.position),
        GS_CELLS(camera.forward),
        GS_CELLS(camera.up),
        {camera.fov},
        {camera.yaw},
        {camera.dolly},
        {camera.zoom},
        {camera.tilt},
        GS_CELLS(camera.pivot_up),
        {camera.pivot_lag},
        GS_CELLS(player),
        {gs_distance(camera.position, player)},
        {camera.pulled_in},
        {camera.player_angle},
        {camera.angular_speed},
        {camera.hidden},
        {camera.off_screen},
        {.text = gs_world_item_name(gs_sim_world(sim), camera.zone)},
    };
    sink.take(sink.context, row);
    return true;
}

#define READER(name)                                                                               \
    static gs_reading name(const gs_sim *sim)                                                      \
    {                                                                                              \
        const gs_camera_measures measures = gs_sim_camera(sim).measures;                           \
        return (gs_reading){measures.name, measures.worst.name};                                   \
    }

READER(peak_angular_speed)
READER(peak_angular_acceleration)
READER(peak_up_speed)
READER(peak_player_angle)
READER(largest_pop)
READER(time_hidden)
READER(time_off_screen)

static const gs_measure measures[] = {
    {"peak_angular_speed", "deg/s", peak_angular_speed},
    {"peak_angular_acceleration", "deg/s^2", peak_angular_acceleration},
    {"peak_up_speed", "deg/s", peak_up_speed},
    {"peak_player_angle", "deg", peak_player_angle},
    {"largest_pop", "m", largest_pop},
    {"time_hidden", "s", time_hidden},
    {"time_off_screen", "s", time_off_screen},
};

const gs_trace gs_camera_trace = {
    .name = "camera",
    .columns = {columns, GS_COUNT_OF(columns)},
    .sampled = true,
    .present = gs_world_has_camera,
    .emit = emit_camera,
    .measures = {measures, GS_COUNT_OF(measures)},
};
