/* The four ways to predict a shot. Each gives its points to a gs_path_writer. */
#ifndef GS_CORE_SHOT_PREDICT_H
#define GS_CORE_SHOT_PREDICT_H

#include "core/shot/path_writer.h"
#include "core/sim/shots.h"

/* A checked shot, with its names looked up and its defaults filled in. */
typedef struct {
    const gs_shot_def *def;
    uint32_t body, followed; /* slots */
    gs_vec3 velocity;
    gs_vec3 spin; /* optional */
    double duration;
} gs_resolved_shot;

bool gs_resolve_shot(const gs_sim *sim, const gs_shot_def *shot, gs_resolved_shot *launch,
                     gs_error *error);

/* `simulate`. During each call of the sink, `spare` is at the end of that point's tick. */
bool gs_predict_by_dry_run(gs_sim *spare, const gs_sim *sim, const gs_resolved_shot *launch,
                           gs_shot_sink sink, gs_error *error);

/* `march` and `exact`. */
bool gs_predict_straight(gs_sim *sim, const gs_resolved_shot *launch, gs_shot_sink sink,
                         gs_error *error);

/* `body` is an id, and `spin` is optional. */
bool gs_shoot_with_spin(gs_sim *sim, uint32_t body, gs_vec3 velocity, gs_vec3 spin,
                        gs_error *error);

/* Where and when a path starts. */
gs_shot_point gs_start_point(const gs_sim *sim, uint32_t body);

#endif
