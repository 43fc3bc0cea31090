/* --set: changing one value of a document by its path. */
#include "load/yaml/document.h"

#include "base/caps.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    gs_node value;
    gs_place place;
    gs_arena *arena;
    gs_error *error;
} change;

static bool set_below(const change *edit, gs_node *node, const char *path, int depth);

/* Gives the node children of its own, with room for `extra` more, so that no alias sees the edit.
 */
static gs_node *own_children(const change *edit, gs_node *node, size_t extra)
{
    if (node->owns_children && extra == 0)
        return (gs_node *)node->children;
    const size_t count = gs_node_child_count(node);
    gs_node *children = gs_arena_alloc(edit->arena, (count + extra) * sizeof *children);
    if (!children) {
        gs_fail_memory(edit->error);
        return NULL;
    }
    if (count > 0)
        memcpy(children, node->children, count * sizeof *children);
    node->children = children;
    node->owns_children = node->varies = true;
    return children;
}

/* Goes on past the first `length` bytes of the path. */
static bool descend(const change *edit, gs_node *child, const char *path, size_t length, int depth)
{
    if (path[length] == '.')
        return set_below(edit, child, path + length + 1, depth + 1);
    *child = edit->value;
    return true;
}

static bool set_in_map(const change *edit, gs_node *map, const char *path, const char *word,
                       int depth)
{
    const gs_node *found = gs_node_get(map, word);
    const size_t at = found ? (size_t)(found - map->children) : 2 * (size_t)map->count + 1;
    gs_node *children = own_children(edit, map, found ? 0 : 2);
    if (!children)
        return false;
    if (!found) {
        children[at - 1] = (gs_node){.place = edit->place, .text = word};
        children[at] = (gs_node){.place = edit->place, .text = ""};
        map->count++;
    }
    return descend(edit, &children[at], path, strlen(word), depth);
}

/* The place in a list that a word stands for, if no item has it as its name. */
static size_t numbered_item(const gs_node *list, const char *word)
{
    static const char *const components[] = {"x", "y", "z", "w", NULL};
    static const char *const ends[] = {"min", "max", NULL};
    if (list->count > 0 && list->children->type == GS_NODE_SCALAR) {
        if (list->count == 2 && gs_find_word(word, ends) >= 0)
            return (size_t)gs_find_word(word, ends);
        if (list->count == 2 && gs_same_word(word, "z"))
            return 1;
        if (gs_find_word(word, components) >= 0)
            return (size_t)gs_find_word(word, components);
    }
    return word[strspn(word, "0123456789")] == '\0' ? strtoul(word, NULL, 10) : list->count;
}

static bool set_in_list(const change *edit, gs_node *list, const char *path, const char *word,
                        int depth)
{
    /* A name may have dots in it, so the longest that starts the path is taken. */
    size_t at = list->count;
    size_t length = 0;
    gs_suggestion suggestion = {.typed = word};
    for (size_t i = 0; i < list->count; i++) {
        const char *name = gs_node_name(&list->children[i]);
        const size_t size = name ? strlen(name) : 0;
        if (size > length && strncmp(path, name, size) == 0 && (!path[size] || path[size] == '.')) {
            at = i;
            length = size;
        }
    }
    if (length == 0) {
        at = numbered_item(list, word);
        length = strlen(word);
    }
    if (at < list->count) {
        gs_node *children = own_children(edit, list, 0);
        return children && descend(edit, &children[at], path, length, depth);
    }
    for (size_t i = 0; i < list->count; i++) {
        const char *name = gs_node_name(&list->children[i]);
        if (name)
            gs_suggestion_offer(&suggestion, name);
    }
    return gs_fail(edit->error, edit->place, "no item of that list is named or numbered '%s'%s",
                   word, gs_suggestion_text(&suggestion));
}

static bool set_below(const change *edit, gs_node *node, const char *path, int depth)
{
    const char *word = gs_arena_format(edit->arena, "%.*s", (int)strcspn(path, "."), path);
    if (!word)
        return gs_fail_memory(edit->error);
    if (!word[0] || depth > GS_MAX_NESTING)
        return gs_fail(edit->error, edit->place,
                       "the path must be keys joined by dots, as in gravity.g");
    if (!gs_node_unpack(node, edit->arena, edit->error))
        return false;
    if (gs_node_is_null(node))
        *node = (gs_node){.place = edit->place, .type = GS_NODE_MAP};
    if (node->type == GS_NODE_SCALAR)
        return gs_fail(edit->error, edit->place, "'%s' has no '%s' in it; set the whole value",
                       node->text, word);
    return node->type == GS_NODE_MAP ? set_in_map(edit, node, path, word, depth)
                                     : set_in_list(edit, node, path, word, depth);
}

/* A value from the command line has no lines to point at. */
static void forget_lines(gs_node *node)
{
    node->place.line = 0;
    for (size_t i = 0; i < gs_node_child_count(node); i++)
        forget_lines((gs_node *)&node->children[i]);
}

/* X,Y,Z, as the other options take a point. One comma may be a decimal comma, so it is not. */
static bool is_bare_vector(const char *value)
{
    return !value[strspn(value, "0123456789+-.eE, ")] && strchr(value, ',') != strrchr(value, ',');
}

bool gs_document_set(gs_node *root, const char *assignment, gs_arena *arena, gs_error *error)
{
    const int length = (int)strcspn(assignment, "=");
    const char *path = gs_arena_format(arena, "%.*s", length, assignment);
    change edit = {.place.file = gs_arena_format(arena, "--set %s", assignment),
                   .arena = arena,
                   .error = error};
    if (!path || !edit.place.file)
        return gs_fail_memory(error);
    if (!assignment[length])
        return gs_fail(error, edit.place, "expected key.path=value");
    const char *value = assignment + length + 1;
    if (is_bare_vector(value) && !(value = gs_arena_format(arena, "[%s]", value)))
        return gs_fail_memory(error);
    if (!gs_document_parse(edit.place.file, value, strlen(value), arena, &edit.value, error)) {
        gs_error_move(error, edit.place);
        return false;
    }
    forget_lines(&edit.value);
    return set_below(&edit, root, path, 0);
}
