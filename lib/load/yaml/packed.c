/* An item of a long list, kept as bytes until it is read: as nodes it takes five times the room of
 * its text. The bytes are its name, and then each node in turn: its type, its line counted from
 * the item's, its column, and its text or its count and children. */
#include "load/yaml/document.h"

#include <string.h>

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

/* As LEB128: seven bits a byte, the lowest first. */
static bool put_number(room *space, uint32_t number)
{
    for (; number >= 128; number >>= 7)
        if (!put(space, &(uint8_t){(uint8_t)(number | 128)}, 1))
            return false;
    return put(space, &(uint8_t){(uint8_t)number}, 1);
}

static uint32_t take_number(const char **at)
{
    uint32_t number = 0;
    for (int shift = 0;; shift += 7) {
        const uint8_t byte = (uint8_t) * (*at)++;
        number |= (byte & 127U) << shift;
        if (byte < 128)
            return number;
    }
}

/* An alias may lead to an earlier line, and the difference then wraps round. */
static bool put_node(room *space, const gs_node *node, int first_line)
{
    if (!put_number(space, 2U * node->type + node->quoted) ||
        !put_number(space, (uint32_t)(node->place.line - first_line)) ||
        !put_number(space, (uint32_t)node->place.column))
        return false;
    if (node->type == GS_NODE_SCALAR)
        return put(space, node->text, strlen(node->text) + 1);
    if (!put_number(space, node->count))
        return false;
    for (size_t i = 0; i < gs_node_child_count(node); i++)
        if (!put_node(space, &node->children[i], first_line))
            return false;
    return true;
}

size_t gs_node_pack(const gs_node *item, char *bytes, size_t most)
{
    if (item->type != GS_NODE_MAP || item->varies || gs_node_get(item, "count"))
        return 0;
    const char *name = gs_node_name(item) ? gs_node_name(item) : "";
    room space = {bytes, bytes + most};
    return put(&space, name, strlen(name) + 1) && put_node(&space, item, item->place.line)
               ? (size_t)(space.at - bytes)
               : 0;
}

/* Returns the end of the node's bytes, or NULL when memory runs out. */
static const char *take_node(const char *at, gs_place item, gs_arena *arena, gs_node *node)
{
    const uint32_t type_and_quoted = take_number(&at);
    const int line = (int)((uint32_t)item.line + take_number(&at));
    const int column = (int)take_number(&at);
    *node = (gs_node){.place = {item.file, line, column},
                      .text = at,
                      .type = (uint8_t)(type_and_quoted / 2),
                      .quoted = type_and_quoted % 2};
    if (node->type == GS_NODE_SCALAR)
        return at + strlen(at) + 1;
    node->count = take_number(&at);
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
