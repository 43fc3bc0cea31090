/* What an exploration has made of each point of the ground: it goes by the nearest place where the
 * character stood, or sample that it never got to. */
#ifndef GS_TOOLS_PLOT_REACH_MAP_H
#define GS_TOOLS_PLOT_REACH_MAP_H

#include "base/index.h"
#include "tools/explore/exploration.h"
#include "tools/picture/picture.h"

enum { GS_REACHED, GS_SOFT_LOCKED, GS_OUT_OF_REACH };

typedef struct {
    const gs_exploration *result;
    gs_sim *sim;
    gs_body_def character;
    uint32_t kind;
    gs_index index; /* of the places, and then the samples */
    gs_mesh_cache meshes;
} gs_reach_map;

/* `sim` is a run at tick 0. False when memory runs out; close it either way. */
bool gs_reach_map_open(gs_reach_map *reach_map, const gs_exploration *result, gs_sim *sim);
void gs_reach_map_close(gs_reach_map *reach_map);

/* The `class_at` of an overlay, whose context is a reach map. */
int gs_reach_map_at(void *context, uint32_t item, gs_vec3 point);

#endif
