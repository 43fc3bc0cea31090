#include "load/scenario/include.h"

#include "base/memory.h"
#include "base/table.h"
#include "base/text.h"
#include "load/file/file.h"
#include "load/model/model_bytes.h"
#include "load/scenario/decode.h"
#include "load/scenario/keys.h"

#include <string.h>

enum { BEING_READ, READ };

typedef struct {
    gs_include_arenas arenas;
    gs_table files; /* how far each has come, by its real path */
    gs_table rooms; /* how many items fit in each list that was made here, by its address */
    gs_error *error;
} includer;

/* How one node is laid over another. */
typedef enum {
    JOIN,  /* two included files: their items stand side by side */
    AMEND, /* a file over what it includes: an item changes the earlier one of its name */
    ITEM,  /* within such an item: a list is one value, and replaces the earlier */
} layering;

static bool lay_map(includer *job, const gs_record *record, gs_node *under, const gs_node *over,
                    layering how);

static bool amend(includer *job, const gs_record *record, gs_node *item, gs_node change)
{
    return gs_node_unpack(item, job->arenas.tree, job->error) &&
           gs_node_unpack(&change, job->arenas.tree, job->error) &&
           lay_map(job, record, item, &change, ITEM);
}

/* The items of `list`, where they may be changed and `more` may be added; NULL when memory runs
 * out. The room doubles, so that a further file does not cost a copy of all the earlier items. */
static gs_node *make_room(includer *job, gs_node *list, size_t more)
{
    char address[32];
    gs_format(address, sizeof address, "%p", (const void *)list->children);
    const uint32_t room = gs_table_get(&job->rooms, address);
    if (room != GS_NONE && list->count + more <= room)
        return (gs_node *)list->children;
    const size_t wanted = 2 * (size_t)list->count + more + 1;
    gs_node *items = gs_arena_alloc(job->arenas.tree, wanted * sizeof *items);
    const char *key = items ? gs_arena_format(job->arenas.tree, "%p", (void *)items) : NULL;
    if (!key || !gs_table_put(&job->rooms, key, (uint32_t)wanted))
        return NULL;
    if (list->count > 0)
        memcpy(items, list->children, list->count * sizeof *items);
    list->children = items;
    return items;
}

static bool lay_list(includer *job, const gs_record *record, gs_node *under, const gs_node *over,
                     layering how)
{
    gs_node *items = make_room(job, under, over->count);
    gs_table names = {0};
    bool laid = items || gs_fail_memory(job->error);
    for (uint32_t i = 0; laid && how == AMEND && i < under->count; i++) {
        const char *name = gs_node_name(&items[i]);
        laid = !name || gs_table_put(&names, name, i) || gs_fail_memory(job->error);
    }
    for (uint32_t i = 0; laid && i < over->count; i++) {
        const char *name = gs_node_name(&over->children[i]);
        const uint32_t earlier = name ? gs_table_get(&names, name) : GS_NONE;
        if (earlier == GS_NONE)
            items[under->count++] = over->children[i];
        else /* Only once: a second item of that name is a duplicate like any other. */
            laid = amend(job, record, &items[earlier], over->children[i]) &&
                   (gs_table_put(&names, name, GS_NONE) || gs_fail_memory(job->error));
    }
    gs_table_free(&names);
    return laid;
}

/* A lone item counts as a list of one. */
static gs_node as_list(const gs_node *node)
{
    return node->type == GS_NODE_LIST ? *node
                                      : (gs_node){node->place, .children = node,
                                                  .count = !gs_node_is_null(node), GS_NODE_LIST};
}

static bool lay_value(includer *job, const gs_field *field, gs_node *under, const gs_node *over,
                      layering how)
{
    const bool is_record = field && field->type == GS_FIELD_RECORD;
    const gs_record *items = field && how != ITEM ? gs_item_record(field) : NULL;
    if ((is_record || items) && gs_node_is_null(over))
        return true;
    if (is_record && under->type == GS_NODE_MAP && over->type == GS_NODE_MAP)
        return lay_map(job, field->record, under, over, how);
    if (items && under->type != GS_NODE_SCALAR && over->type != GS_NODE_SCALAR) {
        const gs_node earlier = *under;
        const gs_node later = as_list(over);
        *under = as_list(&earlier);
        return lay_list(job, items, under, &later, how);
    }
    *under = *over;
    return true;
}

static bool lay_map(includer *job, const gs_record *record, gs_node *under, const gs_node *over,
                    layering how)
{
    gs_node *pairs =
        gs_arena_alloc(job->arenas.tree, 2 * ((size_t)under->count + over->count) * sizeof *pairs);
    if (!pairs)
        return gs_fail_memory(job->error);
    if (under->count > 0)
        memcpy(pairs, under->children, 2 * (size_t)under->count * sizeof *pairs);
    under->children = pairs;
    under->varies |= over->varies;
    under->place = over->place;
    for (size_t i = 0; i < over->count; i++) {
        const gs_node *key = gs_node_key(over, i);
        if (record == &gs_scenario_record && gs_same_word(key->text, "include"))
            continue;
        size_t unused = 0;
        const gs_field *field = gs_record_find(record, key->text, &unused);
        const gs_node *earlier = gs_node_get(under, field ? field->key : key->text);
        if (!earlier)
            memcpy(&pairs[2 * (size_t)under->count++], key, 2 * sizeof *key);
        else if (!lay_value(job, field, &pairs[earlier - pairs], key + 1, how))
            return false;
    }
    return true;
}

bool gs_check_not_model(gs_name file, gs_error *error)
{
    return gs_model_format_of(file.text) < 0 ||
           gs_fail(error, file.place,
                   "'%s' is a model; make a scenario of it with 'gravsim import'", file.text);
}

static bool resolve(includer *job, const char *path, gs_node *root, int depth);

static bool read_included(includer *job, gs_name file, gs_node *root, int depth)
{
    if (!gs_check_not_model(file, job->error))
        return false;
    size_t size = 0;
    char *text = gs_read_named_file(file, GS_MAX_SCENARIO_BYTES, &size, job->error);
    const bool parsed =
        text && gs_document_parse(file.text, text, size, job->arenas.tree, root, job->error);
    gs_free(text);
    return parsed &&
           (root->type == GS_NODE_MAP ||
            gs_fail(job->error, file.place, "'%s' is %s", file.text,
                    gs_node_is_null(root) ? "empty" : "not a scenario: it has no keys")) &&
           resolve(job, file.text, root, depth + 1);
}

static bool include_one(includer *job, const char *from, const gs_node *entry, gs_node *below,
                        int depth)
{
    if (entry->type != GS_NODE_SCALAR || gs_node_is_null(entry))
        return gs_fail(job->error, entry->place, "'include' takes a file, or a list of files");
    if (depth == GS_MAX_NESTING)
        return gs_fail(job->error, entry->place, "includes are nested deeper than the limit of %d",
                       GS_MAX_NESTING);
    const gs_name file = {gs_path_beside(job->arenas.names, from, entry->text), entry->place};
    if (!file.text)
        return gs_fail_memory(job->error);
    const char *real_path = gs_real_path(job->arenas.tree, file, job->error);
    if (!real_path)
        return false;
    const uint32_t state = gs_table_get(&job->files, real_path);
    if (state == BEING_READ)
        return gs_fail(job->error, entry->place,
                       "including '%s' makes a cycle: it is, or includes, this file", file.text);
    gs_node included;
    return state == READ ||
           ((gs_table_put(&job->files, real_path, BEING_READ) || gs_fail_memory(job->error)) &&
            read_included(job, file, &included, depth) &&
            (gs_table_put(&job->files, real_path, READ) || gs_fail_memory(job->error)) &&
            lay_map(job, &gs_scenario_record, below, &included, JOIN));
}

static bool resolve(includer *job, const char *path, gs_node *root, int depth)
{
    const gs_node *includes = gs_node_get(root, "include");
    if (!includes)
        return true;
    const gs_node entries = as_list(includes);
    gs_node whole = {.type = GS_NODE_MAP};
    for (size_t i = 0; i < entries.count; i++)
        if (!include_one(job, path, &entries.children[i], &whole, depth))
            return false;
    if (!lay_map(job, &gs_scenario_record, &whole, root, AMEND))
        return false;
    *root = whole;
    return true;
}

bool gs_include_all(const char *path, gs_node *root, gs_include_arenas arenas, gs_error *error)
{
    if (!gs_node_get(root, "include"))
        return true;
    includer job = {arenas, .error = error};
    /* Text that is not in a file cannot be part of a cycle. */
    const char *real_path = gs_real_path(arenas.tree, (gs_name){.text = path}, error);
    const bool resolved =
        (!real_path || gs_table_put(&job.files, real_path, BEING_READ) || gs_fail_memory(error)) &&
        resolve(&job, path, root, 0);
    gs_table_free(&job.rooms);
    gs_table_free(&job.files);
    return resolved;
}
