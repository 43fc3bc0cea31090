/* For bindings: what else a game needs, without a definition or a large structure to mirror.
 * Include gravsim.h, not this file. */
#ifndef GRAVSIM_FLAT_H
#define GRAVSIM_FLAT_H

/* Buttons, joined with `|`. GS_PRESS_RELEASE lets go of the jump button. */
enum { GS_PRESS_JUMP = 1, GS_PRESS_USE = 2, GS_PRESS_RELEASE = 4 };

/* gs_sim_input. A control that is GS_UNSET stays as it was. */
bool gs_sim_control(gs_sim *sim, uint32_t body, gs_vec2 move, gs_vec2 look, double zoom,
                    unsigned presses, gs_error *error);

/* gs_predict, for what gs_sim_shoot and gs_sim_spin would do now, over at most `duration` seconds.
 * `spin` is optional. Returns how many points the path has, and writes as many as fit; 0 on
 * failure. */
size_t gs_sim_preview(gs_sim *sim, uint32_t body, gs_vec3 velocity, gs_vec3 spin, double duration,
                      gs_shot_point *points, size_t capacity, gs_error *error);

/* The part of gs_sim_camera that drawing needs. */
typedef struct {
    gs_vec3 position, forward, up;
    double fov;
} gs_viewpoint;

gs_viewpoint gs_sim_viewpoint(const gs_sim *sim);

#endif
