/* An item of a long list, kept as bytes until it is read: as nodes it takes five times the room of
 * its text. The bytes are its name, and then each node in turn: a head, and its text or children.
 */
#include "load/yaml/document.h"

#include <string.h>

typedef struct {
    uint8_t type_and_quoted, count, line; /* the line is counted from the item's own */
    uint8_t column;
} head;

typedef struct {
    char *at, *end;
} room;

static bool put(room *space, const void *data, size_t size)
{
    if (size > (size_t)(space->end - space->at))
        return false;
    memcpy(space->at, data, size);
    space->at += size;
    return true;
}

static bool put_node(room *space, const gs_node *node, int first_line)
{
    const int line = node->place.line - first_line;
    const head start = {(uint8_t)(2 * node->type + node->quoted), (uint8_t)node->count,
                        (uint8_t)line, (uint8_t)node->place.column};
    if (start.count != node->count || start.line != line || start.column != node->place.column ||
        !put(space, &start, sizeof start))
        return false;
    if (node->type == GS_NODE_SCALAR)
        return put(space, node->text, strlen(node->text) + 1);
    for (size_t i = 0; i < gs_node_child_count(node); i++)
        if (!put_node(space, &node->children[i], first_line))
            return false;
    return true;
}

size_t gs_node_pack(const gs_node *item, char *bytes)
{
    if (item->type != GS_NODE_MAP || item->varies || gs_node_get(item, "count"))
        return 0;
    const char *name = gs_node_name(item) ? gs_node_name(item) : "";
    room space = {bytes, bytes + GS_MOST_PACKED_BYTES};
    return put(&space, name, strlen(name) + 1) && put_node(&space, item, item->place.line)
               ? (size_t)(space.at - bytes)
               : 0;
}

/* Returns the end of the node's bytes, or NULL when memory runs out. */
static const char *take_node(const char *at, gs_place item, gs_arena *arena, gs_node *node)
{
    head start;
    memcpy(&start, at, sizeof start);
    at += sizeof start;
    *node = (gs_node){.place = {item.file, item.line + start.line, start.column},
                      .text = at,
                      .count = start.count,
                      .type = start.type_and_quoted / 2,
                      .quoted = start.type_and_quoted % 2};
    if (node->type == GS_NODE_SCALAR)
        return at + strlen(at) + 1;
    gs_node *children = gs_arena_alloc(arena, gs_node_child_count(node) * sizeof *children);
    node->children = children;
    for (size_t i = 0; children && at && i < gs_node_child_count(node); i++)
        at = take_node(at, item, arena, &children[i]);
    return children ? at : NULL;
}

bool gs_node_unpack(gs_node *node, gs_arena *arena, gs_error *error)
{
    return node->type != GS_NODE_PACKED ||
           take_node(node->text + strlen(node->text) + 1, node->place, arena, node) ||
           gs_fail_memory(error);
}
