/* What an exploration has made of each point of the ground: it goes by the nearest place where the
 * character stood, or sample that it never got to. */
#ifndef GS_TOOLS_PLOT_TERRITORY_H
#define GS_TOOLS_PLOT_TERRITORY_H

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
} gs_territory;

/* `sim` is a run at tick 0. False when memory runs out; close it either way. */
bool gs_territory_open(gs_territory *territory, const gs_exploration *result, gs_sim *sim);
void gs_territory_close(gs_territory *territory);

/* The `stain_at` of a picture, whose context is a territory. */
int gs_territory_at(void *context, uint32_t item, gs_vec3 point);

#endif
