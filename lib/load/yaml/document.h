/* A YAML file as a tree, with its aliases and merge keys resolved. */
#ifndef GS_LOAD_YAML_DOCUMENT_H
#define GS_LOAD_YAML_DOCUMENT_H

#include "base/arena.h"

/* What text that is pasted from a web page often has for a space. */
#define GS_NO_BREAK_SPACE "\xC2\xA0"

/* Only a map that is an item of a long top-level section can be packed. */
typedef enum { GS_NODE_SCALAR, GS_NODE_LIST, GS_NODE_MAP, GS_NODE_PACKED } gs_node_type;

/* An alias shares the children of its anchor, so those are copied before they are changed. */
typedef struct gs_node {
    gs_place place;
    union {
        const char *text;
        const struct gs_node *children; /* a map's are key, value, key, value... */
    };
    uint32_t count; /* of items, or of pairs */
    uint8_t type;
    bool quoted : 1, anchored : 1;
    bool owns_children : 1; /* gs_document_set has copied them, so it may change them in place */
    bool varies : 1;        /* it may read differently for each copy of a scattered item */
} gs_node;

/* `name` is what messages call the text; it must outlive the tree, which lives in `arena`. */
bool gs_document_parse(const char *name, const char *text, size_t size, gs_arena *arena,
                       gs_node *root, gs_error *error);

/* Applies "key.path=value". List items go by name or by number from 0. */
bool gs_document_set(gs_node *root, const char *assignment, gs_arena *arena, gs_error *error);

static inline const gs_node *gs_node_key(const gs_node *map, size_t pair)
{
    return &map->children[2 * pair];
}

static inline const gs_node *gs_node_value(const gs_node *map, size_t pair)
{
    return &map->children[2 * pair + 1];
}

static inline size_t gs_node_child_count(const gs_node *node)
{
    return node->type == GS_NODE_MAP ? 2 * (size_t)node->count : node->count;
}

/* The `name` of a list's item, packed or not; or NULL. */
const char *gs_node_name(const gs_node *item);

/* Writes the `text` of the item's packed form, and returns its size; 0 if that would be above
 * `most`, or the item varies, or has a `count`. */
size_t gs_node_pack(const gs_node *item, char *bytes, size_t most);

/* Makes a packed node a map again, and leaves any other as it is. */
bool gs_node_unpack(gs_node *node, gs_arena *arena, gs_error *error);

/* The value of a key, or NULL if there is none or the node is not a map. */
const gs_node *gs_node_get(const gs_node *node, const char *key);

/* Nothing was written, or `~` or `null`. */
bool gs_node_is_null(const gs_node *node);

/* Whether the node is {random: ...}, {choose: ...} or {random_radius: ...}. */
bool gs_node_is_draw(const gs_node *node);

#endif
