#include "load/scenario/resize.h"

#include "base/memory.h"
#include "base/text.h"
#include "load/file/file.h"
#include "load/scenario/include.h"

/* Negative for an item that is not scattered. */
static double count_of(const gs_node *item)
{
    const gs_node *node = gs_node_get(item, "count");
    double count = -1;
    return node && node->type == GS_NODE_SCALAR && gs_parse_number(node->text, &count) ? count : -1;
}

static bool read_tree(const char *path, gs_overrides given, gs_arena *arena, gs_node *root,
                      gs_error *error)
{
    size_t size = 0;
    char *text = gs_read_file(path, GS_MAX_SCENARIO_BYTES, &size, error);
    bool read = text && gs_document_parse(path, text, size, arena, root, error) &&
                gs_include_all(path, root, (gs_include_arenas){arena, arena}, error);
    gs_free(text);
    for (size_t i = 0; read && i < given.count; i++)
        read = gs_document_set(root, given.items[i], arena, error);
    return read;
}

bool gs_overrides_to_resize(const char *path, const char *section, size_t total, gs_overrides given,
                            gs_arena *arena, gs_overrides *result, gs_error *error)
{
    gs_node root;
    if (!read_tree(path, given, arena, &root, error))
        return false;
    const gs_node *list = gs_node_get(&root, section);
    const size_t items = list && list->type == GS_NODE_LIST ? list->count : 0;
    double scattered = 0;
    double wanted = (double)total;
    for (size_t i = 0; i < items; i++) {
        scattered += gs_max(count_of(&list->children[i]), 0);
        wanted -= count_of(&list->children[i]) < 0;
    }
    if (scattered == 0 || wanted < 0)
        return gs_fail(error, (gs_place){.file = path},
                       "to have %zu %s, the scenario needs some with a 'count', and no more than "
                       "that many without",
                       total, section);
    const char **sets = gs_arena_alloc(arena, (given.count + items) * sizeof *sets);
    if (!sets)
        return gs_fail_memory(error);
    *result = (gs_overrides){sets, 0};
    for (size_t i = 0; i < given.count; i++)
        sets[result->count++] = given.items[i];
    for (size_t i = 0; i < items; i++) {
        const double count = count_of(&list->children[i]);
        if (count <= 0)
            continue;
        const double share = round(wanted * count / scattered);
        wanted -= share;
        scattered -= count;
        sets[result->count] = gs_arena_format(arena, "%s.%zu.count=%.0f", section, i, share);
        if (!sets[result->count++])
            return gs_fail_memory(error);
    }
    return true;
}
