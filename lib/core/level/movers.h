/* For the files that keep a scene: putting items into its indexes. Each is false when memory runs
 * out. */
#ifndef GS_CORE_LEVEL_MOVERS_H
#define GS_CORE_LEVEL_MOVERS_H

#include "core/level/scene.h"

/* Gives a mover, which must outlast that, a place in the scene. GS_NONE when memory runs out. */
uint32_t gs_scene_add_mover(gs_scene *scene, const gs_item *item, const gs_mover *mover);

/* Indexes the world's movers where they are. */
bool gs_scene_index_movers(gs_scene *scene);

/* Takes up the level's clusters, once the movers are in place. */
bool gs_scene_open_clusters(gs_scene *scene);
void gs_scene_free_clusters(gs_scene *scene);

/* Puts an added item into the trees where it is, or takes it out. */
bool gs_scene_insert_leaves(gs_scene *scene, uint32_t id);
void gs_scene_remove_leaves(gs_scene *scene, uint32_t id);

#endif
