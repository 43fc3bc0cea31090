/* A level at one moment: where its moving items are, and which attractors are switched off. */
#ifndef GS_CORE_LEVEL_SCENE_H
#define GS_CORE_LEVEL_SCENE_H

#include "core/level/meter.h"

/* It starts as a gs_item does, so that the vector kernel can read either. */
typedef struct {
    _Alignas(64) gs_span range;
    double factor;
    gs_shape shape;
    gs_pose pose;
    gs_pose before; /* a tick ago */
    gs_axes axes_before;
    gs_pose driven_to;
    bool moved;  /* in the last tick */
    gs_box room; /* the index holds it here; leaving this box rebuilds the index */
} gs_mover_state;

typedef struct {
    const gs_level *level;
    double time;
    gs_mover_state *movers;
    gs_index moving[GS_LAYERS];
    gs_index_entry *entries; /* room to rebuild those */
    gs_ids switched;         /* attractors that are not as they started, in no order */
    uint32_t *switch_places; /* for each item: its place in that list from 1, or 0 */
    uint32_t epoch;          /* changes when lists of nearby items go out of date; never 0 */
    gs_meter *meter;         /* or NULL */
} gs_scene;

/* Each of these is false when memory runs out. */
bool gs_scene_init(gs_scene *scene, const gs_level *level);
bool gs_scene_copy(gs_scene *to, const gs_scene *from);

/* One tick on: what moves has come from where it was. */
bool gs_scene_advance(gs_scene *scene, double time);

/* Straight to any time, with nothing in motion. */
bool gs_scene_seek(gs_scene *scene, double time);
bool gs_scene_switch(gs_scene *scene, gs_id_view attractors, bool enabled);

/* Puts every attractor on or off as it started. */
void gs_scene_reset_switches(gs_scene *scene);
void gs_scene_free(gs_scene *scene);

static inline const gs_item *gs_scene_item(const gs_scene *scene, uint32_t id)
{
    return &scene->level->items.items[id];
}

static inline const gs_shape *gs_scene_shape(const gs_scene *scene, uint32_t id)
{
    const gs_item *item = gs_scene_item(scene, id);
    return item->mover == GS_NONE ? &item->shape : &scene->movers[item->mover].shape;
}

static inline gs_material gs_scene_material(const gs_scene *scene, uint32_t id)
{
    return gs_scene_item(scene, id)->material;
}

static inline bool gs_scene_moved(const gs_scene *scene, uint32_t id)
{
    const uint32_t mover = gs_scene_item(scene, id)->mover;
    return mover != GS_NONE && scene->movers[mover].moved;
}

static inline bool gs_scene_enabled(const gs_scene *scene, uint32_t id)
{
    return gs_scene_item(scene, id)->starts_off ==
           (scene->switched.count > 0 && scene->switch_places[id] > 0);
}

/* How far the last tick took a point that was fixed to an item that moved. */
gs_vec3 gs_scene_shift(const gs_scene *scene, uint32_t id, gs_vec3 point);

/* A direction that was fixed to that item, after the tick. */
gs_vec3 gs_scene_turn(const gs_scene *scene, uint32_t id, gs_vec3 direction);

#endif
