/* Making a scene's caches follow the state, for edits.c and gs_scene_sync. All that returns a bool
 * is false when memory runs out. */
#ifndef GS_CORE_LEVEL_SYNC_H
#define GS_CORE_LEVEL_SYNC_H

#include "core/level/items.h"
#include "core/level/scene.h"

/* Stamps are odd, or else 0. */
#define GS_STAMP_OF_NO_STATE 2

/* An added item's recipe is its packed definition, then the place of its mesh among the world's
 * or GS_NONE, and for a zone two lists, each a count and ids: its attractors and its groups. */

/* Makes the item of a slot from its entry. It takes over `mesh`, the item's own, or builds that if
 * it is NULL. Then call gs_sync_register. */
bool gs_sync_install(gs_scene *scene, uint32_t id, gs_mesh *mesh);
void gs_sync_uninstall(gs_scene *scene, uint32_t id);
void gs_added_item_free(gs_added_item *added);

/* With a `sign` of 1, registers an item's name, its place in its group, and a zone's lists. With
 * -1, undoes that. */
bool gs_sync_register(gs_scene *scene, uint32_t id, int sign);

/* Brings an item's traits into line with its status. */
bool gs_sync_traits(gs_scene *scene, uint32_t id);

/* Adds a group, kind or counter, and returns its index, or GS_NONE. */
uint32_t gs_sync_add_word(gs_scene *scene, gs_role role, const char *name);

#endif
