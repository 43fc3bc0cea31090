/* The constant part of a level: its shaped items, their names, and the indexes over those that
 * never move. What changes during a run is in scene.h. */
#ifndef GS_CORE_LEVEL_LEVEL_H
#define GS_CORE_LEVEL_LEVEL_H

#include "base/arena.h"
#include "base/array.h"
#include "base/index.h"
#include "base/pack.h"
#include "base/table.h"
#include "core/geometry/shape.h"
#include "core/level/cluster.h"
#include "core/level/rule_digest.h"

/* Each layer has an index of its own. An item can be in several. */
typedef enum {
    GS_LAYER_PULLS, /* attractors with a range, indexed by all that the range covers */
    GS_LAYER_SOLIDS,
    GS_LAYER_ZONES,
    GS_LAYER_GOALS,
    GS_LAYER_CAMERA_ZONES,
    GS_LAYERS
} gs_layer;

typedef struct {
    uint32_t kind;
    double factor;
} gs_kind_factor;

/* The keys that few attractors have. The vector kernel reads the doubles as a row. */
typedef struct {
    double fade, falloff;
    gs_angle sector_middle; /* about y, from +z */
    double sector_cosine;   /* of half its width; below -1 if it takes in all */
    gs_vec3 direction;      /* optional */
    gs_angle swirl;
    gs_quat tilt;
    double smoothing;
    gs_span sector; /* optional */
    GS_LIST(gs_kind_factor) factors;
    bool adds;
} gs_pull_extras;

/* In degrees; it may pass through 360. */
static inline double gs_sector_width(gs_span sector)
{
    return sector.max - sector.min + (sector.max < sector.min ? 360 : 0);
}

typedef struct {
    gs_zone_mode mode;
    gs_trigger trigger;
    bool invert, tilted, weightless, stop, replace;
    bool only_rules; /* it has rules, and no say in gravity */
    int priority;
    gs_quat tilt;
    GS_LIST(gs_name) names;
    gs_id_view attractors, groups; /* the ids that the names stand for, sorted */
    const gs_rules_def *rules;     /* or NULL; their names are looked up as they act */
} gs_zone;

/* What a solid's surface is like, or what a zone makes it. Most items give none of this. */
typedef struct {
    gs_material material;
    double smoothing;
    GS_LIST(gs_mesh_material) parts; /* each has `triangles` */
} gs_finish;

/* As far as `extras` this is what the vector kernel reads, in the order that it expects. For a
 * plain attractor that is just two cache lines. */
typedef struct {
    _Alignas(64) gs_span range; /* of an attractor */
    double factor;              /* of an attractor */
    gs_shape shape;             /* as defined; ask the scene for where it is now */
    uint32_t mover;             /* its place among the movers, or GS_NONE */

    /* Of an attractor. */
    uint32_t group;          /* or GS_NONE */
    uint32_t disabled_parts; /* `disabled`, as a mask of its family's parts */
    int priority;

    union {
        const gs_pull_extras *extras; /* of an attractor, or NULL */
        const gs_zone *zone;
        const void *detail; /* of any other role, for the code that added it */
    };
    const char *name;
    gs_place place;
    const gs_finish *finish; /* or NULL */
    gs_role role;
    gs_inside inside;
    uint32_t disabled; /* a mask of features */
    uint8_t layers;    /* as bits */
    bool starts_off, in_cluster;
    bool is_fence;     /* see gs_scene_add_fence */
    uint32_t id;       /* by which users know it */
    uint32_t listings; /* how many of the world's zones name it, and so confine its pull */
} gs_item;

static inline bool gs_item_adds(const gs_item *item)
{
    return item->role == GS_ATTRACTOR && item->extras && item->extras->adds;
}

static inline gs_material gs_item_material(const gs_item *item)
{
    return item->finish ? item->finish->material : (gs_material){GS_UNSET, GS_UNSET, GS_UNSET};
}

static inline const gs_rules_def *gs_item_rules(const gs_item *item)
{
    return item->role == GS_ZONE ? item->zone->rules : NULL;
}

static inline bool gs_item_only_rules(const gs_item *item)
{
    return item->role == GS_ZONE && item->zone->only_rules;
}

static inline bool gs_material_given(gs_material material)
{
    return gs_given(material.restitution) || gs_given(material.friction) ||
           gs_given(material.rolling);
}

typedef struct {
    uint32_t item;
    bool turns;
    double birth; /* when its motion starts */
    gs_pose start;
    gs_shape_def def;
} gs_mover;

typedef struct {
    const char *name;
    gs_ids members;
    gs_ids unranged; /* the members that are not in GS_LAYER_PULLS */
    gs_ids loose;    /* those of them that are in no cluster */
    uint32_t listings;
} gs_group;

typedef struct {
    size_t count;
    double smallness; /* the sum of one over each item's half-width */
} gs_layer_size;

typedef struct {
    gs_index index;
    gs_layer_size size; /* moving items included */
} gs_layer_index;

/* An item's flags. An array of these stays in the processor's cache when the items do not.
 */
enum {
    GS_TRAIT_BOX = 1 << GS_FAMILY_BOX,
    GS_TRAIT_FRUSTUM = 1 << GS_FAMILY_FRUSTUM,
    GS_TRAIT_RING = 1 << GS_FAMILY_RING,
    GS_TRAIT_MESH = 1 << GS_FAMILY_MESH,
    GS_TRAIT_LIMITED = 1 << 4, /* by `disable`, `inside` or a factor of 0 */
    GS_TRAIT_EXTRAS = 1 << 5,
    GS_TRAIT_BY_KIND = 1 << 6, /* it has factors for kinds of body */
    GS_TRAIT_ADDS = 1 << 7,
    GS_TRAIT_RANKED = 1 << 8,      /* it has a group or a priority */
    GS_TRAIT_CONDITIONAL = 1 << 9, /* it may be listed by a zone, or switched off */
    GS_TRAIT_MOVES = 1 << 10,
    GS_TRAIT_ADDED = 1 << 11, /* to the run */
    GS_TRAIT_OFF = 1 << 12,
    GS_TRAIT_ABSENT = 1 << 13, /* no search finds it: it is removed, or is off and no attractor */
    GS_TRAIT_APART =
        1 << 14, /* it has no range, and edits have taken it out of the level's lists */
    GS_TRAIT_IN_CLUSTER = 1 << 15,
};

/* Start one at {0}. */
typedef struct {
    gs_arena arena;
    GS_ARRAY(gs_item) items; /* in the order of the file, which breaks ties */
    char *item_memory;       /* which `items` is aligned within */
    GS_ARRAY(gs_mover) movers;
    GS_ARRAY(gs_group) groups;
    GS_ARRAY(const char *) counters;
    gs_rule_digest rules;
    gs_ids diversions; /* the goals, and the zones that move a body that enters; in order */
    bool has_surfaces; /* some zone gives a material */
    GS_ARRAY(gs_mesh *) meshes;
    size_t triangles;        /* in all of those */
    size_t written_segments; /* of splines; see gs_spline_write_out */
    gs_table written_meshes; /* by a hash of their points, so that copies share one */
    gs_table names[GS_ROLES];
    uint64_t fingerprint; /* of every definition of the world */
    gs_bytes packed;      /* working memory for that */

    gs_layer_index layers[GS_LAYERS];
    uint16_t *traits; /* of each item */

    GS_ARRAY(gs_pull_cluster) clusters; /* the highest priority first */
    gs_ids everywhere; /* the other attractors without a range that no zone lists */
} gs_level;

static inline bool gs_item_in(const gs_item *item, gs_layer layer)
{
    return item->layers >> layer & 1;
}

/* How far beyond its surface an item matters in a layer. */
static inline double gs_item_margin(const gs_item *item, gs_layer layer)
{
    return layer == GS_LAYER_PULLS ? item->range.max : 0;
}

static inline gs_box gs_item_box(const gs_item *item, const gs_shape *shape, gs_layer layer)
{
    return gs_box_grow(gs_shape_bounds(shape), gs_item_margin(item, layer));
}

static inline double gs_box_smallness(gs_box box)
{
    return 1 / gs_max(gs_largest(gs_box_half(box)), GS_MIN_LENGTH);
}

/* Whether the world's zones confine the pull of one of its own items. */
static inline bool gs_level_lists(const gs_level *level, const gs_item *item)
{
    return item->listings > 0 ||
           (item->group != GS_NONE && level->groups.items[item->group].listings > 0);
}

unsigned gs_item_traits(const gs_item *item, bool off, bool listed);

/* Adds a checked definition to the fingerprint, and leaves it packed in `packed`. */
bool gs_level_note(gs_level *level, const gs_record *record, const void *def, gs_error *error);

/* Checks and adds the definition of an attractor, obstacle, zone or goal. */
bool gs_level_add_item(gs_level *level, gs_role role, const void *def, gs_error *error);

/* Adds an item of another role from a checked shape, and returns it for the caller to complete. It
 * stays valid until the next is added. */
gs_item *gs_level_add(gs_level *level, const gs_shape_def *def, gs_role role, unsigned layers,
                      gs_error *error);

/* Whether a shape has a mesh from gs_world_add_mesh. */
static inline bool gs_def_shares_mesh(const gs_shape_def *def)
{
    return def->mesh && (def->kind == GS_CONVEX_MESH || def->kind == GS_CONCAVE_MESH);
}

/* A new mesh from the points of any other shape of the mesh family. */
gs_mesh *gs_mesh_of_def(const gs_shape_def *def, gs_error *error);

/* Takes over a mesh, which may be the NULL of a failed constructor. */
const gs_mesh *gs_level_own_mesh(gs_level *level, gs_mesh *mesh, gs_error *error);

/* The mesh of a shape of the mesh family, built from its points if it has none yet. */
const gs_mesh *gs_level_mesh_for(gs_level *level, const gs_shape_def *def, gs_error *error);

/* Sorts the attractors without a range into clusters and lists. False when memory runs out. */
bool gs_level_gather_clusters(gs_level *level);

/* Resolves the zones' lists and builds the indexes. */
bool gs_level_finish(gs_level *level, gs_error *error);
void gs_level_free(gs_level *level);

#endif
