/* A level at one moment: the world's items as a run has changed them, those that it has added, and
 * where all that moves is now.
 *
 * The state itself is in the run's block (state.h). A scene is a cache of it that is quick to
 * query; edits.h changes the two together, and gs_scene_sync follows a block that was replaced.
 *
 * An `id` here and in the layers above is an item's slot; see registry.h. */
#ifndef GS_CORE_LEVEL_SCENE_H
#define GS_CORE_LEVEL_SCENE_H

#include "core/geometry/tree.h"
#include "core/level/meter.h"
#include "core/level/state.h"

/* It starts as a gs_item does, so that the vector kernel can read either. */
typedef struct {
    _Alignas(64) gs_span range;
    double factor;
    gs_shape shape;
    uint32_t item, group, disabled_parts;
    int priority;
    const gs_pull_extras *extras;

    const gs_mover *mover; /* NULL in a place that is free */
    gs_pose pose;
    gs_pose before; /* a tick ago */
    gs_axes axes_before;
    bool moved;             /* in the last tick */
    bool jumped;            /* in it, as its loop started over */
    gs_box room;            /* the index holds it here; leaving this box changes the index */
    double pretended_start; /* see gs_item_status */
    uint64_t moves;         /* the scene's, when it was last posed */
} gs_mover_state;

typedef struct {
    gs_item item;
    uint64_t stamp; /* of its entry; 0 while the slot is empty */
    gs_arena arena;
    gs_mesh *mesh; /* its own, or NULL */
    uint32_t leaves[GS_LAYERS];
} gs_added_item;

/* All zero for an item that is as the world has it. */
typedef struct {
    uint32_t change;   /* its place from 1 among the state's changes, or 0 */
    uint32_t unranged; /* its place from 1 in the scene's list of those, or 0 */
    int32_t listings;  /* by zones that were added, less those that were removed */
    bool switched;     /* from how it starts */
    bool removed, touched;
    bool pretends_start; /* its motion waits, and the scene alone has it start at another time */
} gs_item_status;

typedef struct {
    int32_t listings; /* as for an item */
    uint32_t added;   /* members */
} gs_group_status;

typedef struct {
    const gs_level *level;
    gs_block *block; /* NULL for a level as its world has it */
    uint64_t stamp;  /* of the state that this follows */
    double time;
    uint32_t epoch; /* changes when lists of nearby items go out of date; never 0 */

    /* Slots and groups are below `capacity`, by which working memory is sized. */
    uint32_t world_items, slots, capacity;
    gs_added_item *added; /* from slot `world_items` on */
    uint16_t *traits;
    gs_item_status *statuses;
    gs_group_status *groups;
    gs_ids touched;  /* the slots whose status is not all zero */
    gs_ids unranged; /* the attractors without a range that are added, or GS_TRAIT_APART */

    GS_ARRAY(gs_mover_state) movers; /* the world's first */
    gs_ids free_movers;
    uint64_t moves; /* goes up by one in a tick, and by more when the time is set */
    double before;  /* the time a tick ago, or `time` if nothing is in motion */
    bool lazy;      /* see gs_scene_set_lazy */
    gs_ids eager;   /* the world's movers that a lazy scene poses all the same */

    GS_ARRAY(gs_pull_cluster) clusters; /* the level's, with those that move where they are now */
    gs_ids aimed_groups;                /* of the members of those */
    gs_pull_cluster_sphere *group_aims;

    bool has_large_meshes; /* or has had: those are worth a gs_mesh_cache */
    bool has_surfaces;     /* or has had: zones that give a material */
    gs_layer_size layers[GS_LAYERS];
    gs_index moving[GS_LAYERS]; /* the world's movers */
    gs_index_entry *entries;    /* room to rebuild those */
    gs_tree trees[GS_LAYERS];   /* the added items */

    gs_table names[GS_ROLES];           /* of what the run has added and not removed */
    GS_ARRAY(const char *) group_names; /* of the added groups */
    GS_ARRAY(const char *) counters;    /* that were added */
    gs_rule_digest rules;               /* of the added zones */
    gs_arena words;
    uint64_t freed_meshes; /* a count, for caches that point at meshes */
    gs_meter *meter;       /* or NULL */
} gs_scene;

/* The world's level at time 0. Each of these is false when memory runs out. */
bool gs_scene_init(gs_scene *scene, const gs_level *level, gs_block *block);
void gs_scene_free(gs_scene *scene);

/* Takes up the block's edits, at a cost in proportion to them. What moves is then anywhere, until
 * one of the next two. */
bool gs_scene_sync(gs_scene *scene);

/* Straight to any time, with nothing in motion. */
bool gs_scene_seek(gs_scene *scene, double time);

/* As it was after a tick from `before` to `time`. */
bool gs_scene_resume(gs_scene *scene, double before, double time);

/* One tick on: what moves has come from where it was. */
bool gs_scene_advance(gs_scene *scene, double time, double dt);

/* A lazy scene indexes a mover by its whole path, and poses it only when it is asked for. A tick
 * then costs nothing for what is far away, but only one thread may ask. Seek or resume after this.
 */
bool gs_scene_set_lazy(gs_scene *scene, bool lazy);
void gs_scene_pose_late(const gs_scene *scene, gs_mover_state *state);

/* Puts one mover somewhere, in this scene alone. Call the second after the last. */
bool gs_scene_pose(gs_scene *scene, uint32_t id, gs_pose pose);
void gs_scene_follow_clusters(gs_scene *scene);

static inline void gs_scene_start_epoch(gs_scene *scene)
{
    scene->epoch = scene->epoch % UINT32_MAX + 1;
}

static inline const gs_item *gs_scene_item(const gs_scene *scene, uint32_t id)
{
    return id < scene->world_items ? &scene->level->items.items[id]
                                   : &scene->added[id - scene->world_items].item;
}

static inline const gs_mover_state *gs_scene_mover_at(const gs_scene *scene, size_t place)
{
    gs_mover_state *state = &scene->movers.items[place];
    if (scene->lazy && state->moves != scene->moves && state->mover)
        gs_scene_pose_late(scene, state);
    return state;
}

static inline const gs_shape *gs_scene_shape(const gs_scene *scene, uint32_t id)
{
    const gs_item *item = gs_scene_item(scene, id);
    return item->mover == GS_NONE ? &item->shape : &gs_scene_mover_at(scene, item->mover)->shape;
}

/* False for a slot that is empty, or whose item has been removed. */
static inline bool gs_scene_has(const gs_scene *scene, uint32_t id)
{
    return id < scene->slots && !scene->statuses[id].removed &&
           (id < scene->world_items || scene->added[id - scene->world_items].stamp);
}

static inline bool gs_scene_has_role(const gs_scene *scene, uint32_t id, gs_role role)
{
    return gs_scene_has(scene, id) && gs_scene_item(scene, id)->role == role;
}

/* Whether searches find it. */
static inline bool gs_scene_present(const gs_scene *scene, uint32_t id)
{
    return !(scene->traits[id] & GS_TRAIT_ABSENT);
}

static inline bool gs_scene_enabled(const gs_scene *scene, uint32_t id)
{
    return !(scene->traits[id] & GS_TRAIT_OFF);
}

/* Whether zones confine an attractor's pull. */
bool gs_scene_lists(const gs_scene *scene, uint32_t id);

/* Between users' ids and slots. The slot is GS_NONE unless the scene has that item. */
uint32_t gs_scene_slot(const gs_scene *scene, uint32_t public_id);

static inline uint32_t gs_scene_public_id(const gs_scene *scene, uint32_t id)
{
    return id < scene->world_items || id == GS_NONE ? id : gs_scene_item(scene, id)->id;
}

/* The slot of an item, or the index of a group or kind; GS_NONE if there is none of that name. */
uint32_t gs_scene_find(const gs_scene *scene, gs_role role, const char *name);
const char *gs_scene_group_name(const gs_scene *scene, uint32_t group);

/* NULL for an item that has not been changed. */
static inline gs_item_change *gs_scene_change(const gs_scene *scene, uint32_t id)
{
    const uint32_t place = scene->touched.count > 0 ? scene->statuses[id].change : 0;
    if (!place)
        return NULL;
    gs_item_change *changes =
        gs_block_at(scene->block, gs_level_state_in(scene->block)->changes.items);
    return &changes[place - 1];
}

static inline gs_material gs_scene_material(const gs_scene *scene, uint32_t id)
{
    const gs_item_change *change = gs_scene_change(scene, id);
    return change ? change->material : gs_item_material(gs_scene_item(scene, id));
}

/* False only if nothing in the scene moves. */
static inline bool gs_scene_may_move(const gs_scene *scene)
{
    return scene->movers.count > 0;
}

static inline bool gs_scene_moved(const gs_scene *scene, uint32_t id)
{
    const uint32_t mover = gs_scene_item(scene, id)->mover;
    return mover != GS_NONE && gs_scene_mover_at(scene, mover)->moved;
}

/* NULL for an item that stands still. */
static inline const gs_mover_state *gs_scene_mover(const gs_scene *scene, uint32_t id)
{
    const uint32_t mover = gs_scene_item(scene, id)->mover;
    return mover == GS_NONE ? NULL : gs_scene_mover_at(scene, mover);
}

/* The time from which a mover's motion counts; infinite while it waits. */
double gs_scene_motion_start(const gs_scene *scene, const gs_mover *mover);

/* Whether an item, which may be GS_NONE, has a motion that is not waiting. */
bool gs_scene_has_started(const gs_scene *scene, uint32_t id);

/* How far the last tick took a point that was fixed to an item that moved. */
gs_vec3 gs_scene_shift(const gs_scene *scene, uint32_t id, gs_vec3 point);

/* A direction that was fixed to that item, after the tick. */
gs_vec3 gs_scene_turn(const gs_scene *scene, uint32_t id, gs_vec3 direction);

#endif
