/* Changing a run's level: its state and its scene together. Each costs what it touches, and may
 * move the block. Lists of nearby items are left for the caller to drop.
 *
 * All that returns a bool is false when memory runs out. The two may then disagree. */
#ifndef GS_CORE_LEVEL_EDITS_H
#define GS_CORE_LEVEL_EDITS_H

#include "core/level/scene.h"

/* Notes in the stamp an edit that is made elsewhere. */
void gs_scene_stamp_edit(gs_scene *scene, uint64_t digest);

/* The index of a group, kind or counter, which is made on first use. GS_NONE when memory runs out.
 */
uint32_t gs_scene_intern(gs_scene *scene, gs_role role, const char *name);

/* Adds an attractor, obstacle, zone or goal at the scene's time, and returns its slot. Fails with
 * GS_NONE, and unless memory ran out has then changed nothing. `error` must not be NULL. */
uint32_t gs_scene_add(gs_scene *scene, gs_role role, const void *given, gs_bytes *scratch,
                      gs_error *error);

/* Adds a solid that is no ground, for routes to keep off. The block does not have its shape, so
 * this is only for a run that is never stepped or copied. */
bool gs_scene_add_fence(gs_scene *scene, const gs_shape *shape, gs_bytes *scratch);

bool gs_scene_remove(gs_scene *scene, uint32_t id);
bool gs_scene_switch(gs_scene *scene, uint32_t id, bool enabled);
bool gs_scene_set_material(gs_scene *scene, uint32_t id, const gs_material *material);

/* Sets off an item whose motion waits. */
bool gs_scene_start_motion(gs_scene *scene, uint32_t id);

/* Of an item with `motion.driven`, to be written to. NULL when memory runs out. */
gs_driving *gs_scene_drive(gs_scene *scene, uint32_t id);

/* Frees the slots of what was removed before the last tick. */
void gs_scene_start_tick(gs_scene *scene);

/* Switch an item, or set it off, in the scene alone, until gs_scene_sync puts it back. */
bool gs_scene_pretend(gs_scene *scene, uint32_t id, bool enabled);
bool gs_scene_pretend_start(gs_scene *scene, uint32_t id, double time);

#endif
