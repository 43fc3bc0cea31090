/* The triangles of a replay. Shapes of the same proportions share a model, which each stretches to
 * its own size. */
#ifndef GS_TOOLS_REPLAY_MODELS_H
#define GS_TOOLS_REPLAY_MODELS_H

#include "tools/replay/glb.h"

typedef enum {
    GS_FINISH_PLAIN,
    GS_FINISH_HOLLOW, /* seen from within */
    GS_FINISH_BALL,   /* chequered, to show its spin */
    GS_FINISH_FACE    /* with a visor toward +z */
} gs_model_finish;

/* It has no padding, so that equal ones are equal in their bytes. */
typedef struct {
    gs_shape shape;
    uint64_t finish;
} gs_replay_model;

typedef struct {
    GS_ARRAY(gs_replay_model) models;
    unsigned *chosen; /* for each that was wanted, its model */
    int segments;     /* in a circle */
} gs_replay_models;

/* No shape may be a plane. If they have very many proportions, nearly equal ones share a model too.
 * False when memory runs out. Free the result either way. */
bool gs_choose_models(gs_replay_models *set, const gs_replay_model *wanted, size_t count);
void gs_replay_models_free(gs_replay_models *set);

/* The scale, along their own axes, that gives the first shape the extent of the second. */
gs_vec3 gs_stretch_between(const gs_shape *from, const gs_shape *to);

/* Stores a model's triangles, and returns a glTF primitive that has no material yet. */
json_t *gs_store_model(gs_glb *glb, const gs_replay_models *set, size_t index);

#endif
