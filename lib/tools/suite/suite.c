#include "tools/suite/suite.h"

#include "base/table.h"
#include "base/text.h"
#include "load/file/file.h"
#include "load/scenario/decode.h"
#include "load/scenario/scenario.h"
#include "tools/run/trace_files.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* The names in a folder, sorted, without those that start with a dot. A folder that is not there
 * has none. */
static bool list_folder(const char *path, gs_arena *arena, gs_words *names, gs_error *error)
{
    struct dirent **entries = NULL;
    *names = (gs_words){0};
    const int count = scandir(path, &entries, is_visible, alphasort);
    if (count < 0)
        return errno == ENOENT ||
               gs_fail_system(error, "cannot read the folder '%s': %s", path, strerror(errno));
    const char **items = gs_arena_alloc(arena, (size_t)count * sizeof *items);
    bool whole = items != NULL;
    for (int i = 0; i < count; i++) {
        if (whole)
            items[i] = gs_arena_text(arena, entries[i]->d_name);
        whole = whole && items[i];
        free(entries[i]);
    }
    free(entries);
    *names = (gs_words){items, whole ? (size_t)count : 0};
    return whole || gs_fail_memory(error);
}

/* Whatever its capitals. `extension` has its dot. */
static bool has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool add_entry(gs_suite *suite, gs_suite_entry entry, gs_error *error)
{
    char real[PATH_MAX];
    if (!realpath(entry.path, real))
        return gs_fail(error, (gs_place){.file = entry.path}, "cannot be opened: %s",
                       strerror(errno));
    const char *slash = strrchr(entry.path, '/');
    const char *stem = gs_path_stem(&suite->arena, entry.path);
    entry.real = gs_arena_text(&suite->arena, real);
    if (stem)
        entry.goldens =
            gs_arena_format(&suite->arena, "%.*s%s.golden",
                            slash ? (int)(slash - entry.path) + 1 : 0, entry.path, stem);
    return (entry.real && entry.goldens && GS_PUSH(suite->entries, entry)) || gs_fail_memory(error);
}

static bool is_yaml(const char *name)
{
    return has_extension(name, ".yaml") || has_extension(name, ".yml");
}

/* Other tools' files have `version` and `include` too. */
static bool looks_like_scenario(const gs_node *root)
{
    size_t foreign = 0;
    for (size_t i = 0; root->type == GS_NODE_MAP && i < root->count; i++) {
        const char *key = gs_node_key(root, i)->text;
        size_t unused = 0;
        if (gs_same_word(key, "version") || gs_same_word(key, "include"))
            continue;
        if (gs_record_find(&gs_scenario_record, key, &unused))
            return true;
        foreign++;
    }
    return root->type == GS_NODE_MAP ? foreign == 0 : gs_node_is_null(root);
}

/* The root of a file's YAML. If there is none, `*is_text` says whether it could be broken YAML. */
static bool read_yaml(const char *path, gs_arena *arena, gs_node *root, bool *is_text)
{
    gs_error unused;
    size_t size = 0;
    char *text = gs_read_file(path, GS_MAX_SCENARIO_BYTES, &size, &unused);
    *is_text = text ? strlen(text) == size : !is_folder(path);
    const bool read = text && gs_document_parse(path, text, size, arena, root, &unused);
    free(text);
    return read;
}

/* Any file can be tested by naming it, so goldens may belong to `level.json`. They do not belong to
 * the `level.glb` that a deleted scenario leaves behind. */
static bool may_be_scenario(const char *path)
{
    gs_arena scratch = {0};
    gs_node root;
    bool is_text = false;
    const bool may =
        is_yaml(path) ||
        (read_yaml(path, &scratch, &root, &is_text) ? looks_like_scenario(&root) : is_text);
    gs_arena_free(&scratch);
    return may;
}

/* Saves a search of the folder for each of thousands of scenarios. */
static bool has_usual_owner(const char *goldens)
{
    static const char *const extensions[] = {".yaml", ".yml"};
    for (size_t i = 0; i < GS_COUNT_OF(extensions); i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s%s", (int)(strrchr(goldens, '.') - goldens), goldens,
                 extensions[i]);
        if (access(path, F_OK) == 0)
            return true;
    }
    return false;
}

/* Other tools keep folders named NAME.golden too. */
static bool may_be_orphan(const char *goldens)
{
    if (has_usual_owner(goldens))
        return false;
    for (size_t i = 0; i < GS_TRACES; i++)
        if (gs_holds_trace(goldens, gs_traces[i]))
            return true;
    return false;
}

/* `neighbours` are the names in the folder that holds `goldens`. */
static bool has_owner_among(gs_words neighbours, const char *goldens)
{
    const char *slash = strrchr(goldens, '/');
    const char *own = slash ? slash + 1 : goldens;
    const size_t stem = (size_t)(strrchr(own, '.') - own);
    for (size_t i = 0; i < neighbours.count; i++) {
        const char *name = neighbours.items[i];
        if (strncmp(name, own, stem) != 0 || (name[stem] && strrchr(name, '.') != name + stem))
            continue;
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s%s", (int)(own - goldens), goldens, name);
        if (may_be_scenario(path))
            return true;
    }
    return false;
}

/* A shell's `*` names the folders of goldens beside their scenarios. */
static bool add_named_goldens(gs_suite *suite, const char *path, gs_error *error)
{
    if (!may_be_orphan(path))
        return true;
    gs_arena scratch = {0};
    const char *folder = gs_path_beside(&scratch, path, ".");
    gs_words names;
    const bool fine =
        (folder ? list_folder(folder, &scratch, &names, error) : gs_fail_memory(error)) &&
        (has_owner_among(names, path) ||
         add_entry(suite, (gs_suite_entry){path, .named = true, .orphan = true}, error));
    gs_arena_free(&scratch);
    return fine;
}

/* Links to folders are not followed, since they may lead in a circle. */
static bool search(gs_suite *suite, const char *folder, gs_error *error)
{
    gs_words names;
    if (!list_folder(folder, &suite->arena, &names, error))
        return false;
    const char *above = strcmp(folder, ".") == 0 ? "" : folder;
    const char *slash = !above[0] || above[strlen(above) - 1] == '/' ? "" : "/";
    bool fine = true;
    for (size_t i = 0; fine && i < names.count; i++) {
        const char *name = names.items[i];
        const char *path = gs_arena_format(&suite->arena, "%s%s%s", above, slash, name);
        struct stat status;
        if (!path)
            return gs_fail_memory(error);
        if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode))
            fine = !is_yaml(name) || add_entry(suite, (gs_suite_entry){path}, error);
        else if (has_extension(name, ".golden"))
            fine = !may_be_orphan(path) || has_owner_among(names, path) ||
                   add_entry(suite, (gs_suite_entry){path, .orphan = true}, error);
        else
            fine = search(suite, path, error);
    }
    return fine;
}

static int compare_entries(const void *left, const void *right)
{
    const gs_suite_entry *a = left;
    const gs_suite_entry *b = right;
    const int order = strcmp(a->path, b->path);
    return order ? order : b->named - a->named;
}

/* Two paths may lead to one scenario, but two scenarios must not share their goldens. */
static bool drop_repeats(gs_suite *suite, gs_table *by_real_path, gs_error *error)
{
    gs_suite_entry *entries = suite->entries.items;
    gs_table by_goldens = {0};
    size_t kept = 0;
    bool fine = true;
    for (size_t i = 0; fine && i < suite->entries.count; i++) {
        const gs_suite_entry entry = entries[i];
        const uint32_t same = gs_table_get(by_real_path, entry.real);
        const uint32_t rival = gs_table_get(&by_goldens, entry.goldens);
        if (same != GS_NONE) {
            entries[same].named |= entry.named;
        } else if (rival != GS_NONE) {
            fine = gs_fail(error, (gs_place){.file = entry.path},
                           "it would share its goldens with '%s'; rename one", entries[rival].path);
        } else {
            fine = (gs_table_put(by_real_path, entry.real, (uint32_t)kept) &&
                    gs_table_put(&by_goldens, entry.goldens, (uint32_t)kept)) ||
                   gs_fail_memory(error);
            entries[kept++] = entry;
        }
    }
    suite->entries.count = kept;
    gs_table_free(&by_goldens);
    return fine;
}

/* Something with goldens was tested before, and must not drop out of the suite unseen. */
static void skip(gs_suite_entry *entry, const char *reason)
{
    if (!entry->named && !is_folder(entry->goldens))
        entry->skipped = reason;
}

static void skip_included(gs_suite *suite, const gs_table *by_real_path,
                          const gs_suite_entry *entry, const gs_node *included, gs_arena *scratch)
{
    const bool list = included->type == GS_NODE_LIST;
    for (size_t i = 0; i < (list ? included->count : 1); i++) {
        const gs_node *file = list ? &included->children[i] : included;
        const char *path =
            file->type == GS_NODE_SCALAR ? gs_path_beside(scratch, entry->path, file->text) : NULL;
        char real[PATH_MAX];
        const uint32_t index =
            path && realpath(path, real) ? gs_table_get(by_real_path, real) : GS_NONE;
        if (index != GS_NONE && &suite->entries.items[index] != entry)
            skip(&suite->entries.items[index], "another file includes it, and it has no goldens");
    }
}

/* A file that cannot be parsed stays in: it may be a broken scenario, and its test will say why. */
static void sort_out(gs_suite *suite, const gs_table *by_real_path, gs_suite_entry *entry)
{
    gs_arena scratch = {0};
    gs_node root;
    bool unused = false;
    if (read_yaml(entry->path, &scratch, &root, &unused)) {
        const gs_node *included = gs_node_get(&root, "include");
        if (!looks_like_scenario(&root))
            skip(entry, "it has none of a scenario's keys");
        else if (included)
            skip_included(suite, by_real_path, entry, included, &scratch);
    }
    gs_arena_free(&scratch);
}

bool gs_suite_find(gs_suite *suite, gs_words paths, gs_error *error)
{
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (!(is_folder(path) && has_extension(path, ".golden")
                  ? add_named_goldens(suite, path, error)
              : is_folder(path) ? search(suite, path, error)
                                : add_entry(suite, (gs_suite_entry){path, .named = true}, error)))
            return false;
    }
    if (suite->entries.count > 1)
        qsort(suite->entries.items, suite->entries.count, sizeof(gs_suite_entry), compare_entries);
    gs_table by_real_path = {0};
    const bool fine = drop_repeats(suite, &by_real_path, error);
    for (size_t i = 0; fine && i < suite->entries.count; i++) {
        gs_suite_entry *entry = &suite->entries.items[i];
        if (!entry->orphan && strrchr(entry->real, '/')[1] == '_')
            skip(entry, "its name starts with '_'");
        if (!entry->orphan)
            sort_out(suite, &by_real_path, entry);
    }
    gs_table_free(&by_real_path);
    return fine;
}

void gs_suite_free(gs_suite *suite)
{
    free(suite->entries.items);
    gs_arena_free(&suite->arena);
}
