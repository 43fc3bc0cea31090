/* The calls for bindings, each in terms of one that takes a definition. */
#include "core/state/sim.h"

bool gs_sim_control(gs_sim *sim, uint32_t body, gs_vec2 move, gs_vec2 look, double zoom,
                    unsigned presses, gs_error *error)
{
    if (presses & ~(unsigned)(GS_PRESS_JUMP | GS_PRESS_USE | GS_PRESS_RELEASE))
        return gs_fail(error, GS_NOWHERE, "the presses 0x%x include an unknown button", presses);
    gs_input_def input = gs_default_input();
    input.move = move;
    input.look = look;
    input.zoom = zoom;
    input.jump = presses & GS_PRESS_JUMP;
    input.use = presses & GS_PRESS_USE;
    input.release = presses & GS_PRESS_RELEASE;
    return gs_sim_input(sim, body, &input, error);
}

typedef struct {
    gs_shot_point *points;
    size_t count, capacity;
} preview;

static bool keep_point(void *context, const gs_shot_point *point)
{
    preview *path = context;
    if (path->count < path->capacity)
        path->points[path->count] = *point;
    path->count++;
    return true;
}

size_t gs_sim_preview(gs_sim *sim, uint32_t body, gs_vec3 velocity, gs_vec3 spin, double duration,
                      gs_shot_point *points, size_t capacity, gs_error *error)
{
    if (gs_need_body(sim, body, error) == GS_NONE)
        return 0;
    gs_shot_def shot = gs_default_shot();
    shot.body.text = gs_sim_name(sim, GS_BODY, body);
    shot.velocity = velocity;
    shot.spin = spin;
    shot.duration = duration;
    preview path = {points, 0, capacity};
    return gs_predict(sim, &shot, (gs_shot_sink){keep_point, &path}, error) ? path.count : 0;
}

gs_viewpoint gs_sim_viewpoint(const gs_sim *sim)
{
    const gs_camera_state camera = gs_sim_camera(sim);
    return (gs_viewpoint){camera.position, camera.forward, camera.up, camera.fov};
}
