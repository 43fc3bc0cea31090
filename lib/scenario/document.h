/* A YAML file as a tree, with its aliases and merge keys resolved. */
#ifndef GS_SCENARIO_DOCUMENT_H
#define GS_SCENARIO_DOCUMENT_H

#include "base/arena.h"

typedef enum { GS_NODE_SCALAR, GS_NODE_LIST, GS_NODE_MAP } gs_node_type;

/* An alias shares the children of its anchor, so a node is never changed in place. */
typedef struct gs_node {
    gs_place place;
    union {
        const char *text;
        const struct gs_node *children; /* a map's are key, value, key, value... */
    };
    uint32_t count; /* of items, or of pairs */
    uint8_t type;
    bool quoted;
    bool varies; /* it may read differently for each copy of a scattered item */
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

/* The value of a key, or NULL if there is none or the node is not a map. */
const gs_node *gs_node_get(const gs_node *node, const char *key);

/* Nothing was written, or `~` or `null`. */
bool gs_node_is_null(const gs_node *node);

/* Whether the node is {random: ...}, {choose: ...} or {random_radius: ...}. */
bool gs_node_is_draw(const gs_node *node);

#endif
