#include "tools/explore/files.h"

#include "base/table.h"
#include "tools/output/output.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_STEM = 100 };

static const gs_output_kind recording_output = {"a recording by explore", {GS_INPUTS_HEADER "*"}};

typedef struct {
    const char *folder;
    gs_arena *arena;
    gs_table taken; /* stems in lower case, since some file systems do not tell the cases apart */
} namer;

static const char *path_of(const namer *names, const char *stem)
{
    const size_t length = strlen(names->folder);
    return gs_arena_format(names->arena, "%s%s%s.csv", names->folder,
                           names->folder[length - 1] == '/' ? "" : "/", stem);
}

/* A name is kept if it is fit for a file and free; otherwise it is mended and numbered. */
static const char *claim_path(namer *names, const char *name)
{
    char stem[LONGEST_STEM + 24];
    const size_t whole = strlen(name);
    size_t length = whole < LONGEST_STEM ? whole : LONGEST_STEM;
    while (length < whole && length > 0 && (name[length] & 0xc0) == 0x80)
        length--;
    for (size_t i = 0; i < length; i++) {
        const unsigned char letter = (unsigned char)name[i];
        stem[i] =
            (char)(letter >= 0x80 || isalnum(letter) || (i > 0 && strchr("-.", letter)) ? letter
                                                                                        : '_');
    }
    stem[length] = '\0';
    for (unsigned copy = 2;; copy++) {
        char *key = gs_arena_text(names->arena, stem);
        for (char *at = key; at && *at; at++)
            *at = (char)tolower((unsigned char)*at);
        if (!key || gs_table_get(&names->taken, key) == GS_NONE)
            return key && gs_table_put(&names->taken, key, 0) ? path_of(names, stem) : NULL;
        gs_format(stem + length, sizeof stem - length, "_%u", copy);
    }
}

static bool name_files(const gs_exploration *result, namer *names, gs_explore_files *files)
{
    size_t counts[GS_EXPLORE_KINDS] = {0};
    files->targets = gs_arena_alloc(names->arena, (result->targets.count + 1) * sizeof(char *));
    files->findings = gs_arena_alloc(names->arena, (result->findings.count + 1) * sizeof(char *));
    bool room = files->targets && files->findings;
    for (size_t i = 0; room && i < result->targets.count; i++)
        if (result->targets.items[i].reached)
            room = (files->targets[i] = claim_path(names, result->targets.items[i].name)) != NULL;
    for (size_t i = 0; room && i < result->findings.count; i++) {
        const gs_explore_kind kind = result->findings.items[i].kind;
        char stem[64];
        if (!result->findings.items[i].play)
            continue;
        gs_format(stem, sizeof stem, "%s_%zu", gs_explore_kind_names[kind], ++counts[kind]);
        room = (files->findings[i] = claim_path(names, stem)) != NULL;
    }
    return room;
}

static bool remove_stale(const namer *names, gs_error *error)
{
    for (gs_explore_kind kind = 0; kind < GS_EXPLORE_KINDS; kind++)
        for (size_t number = 1;; number++) {
            char stem[64];
            gs_format(stem, sizeof stem, "%s_%zu", gs_explore_kind_names[kind], number);
            if (gs_table_get(&names->taken, stem) != GS_NONE)
                continue;
            const char *path = path_of(names, stem);
            if (!path || !gs_is_own_output(&recording_output, path))
                break;
            if (!gs_remove_own_output(&recording_output, path, error))
                return false;
        }
    return true;
}

static bool write_one(gs_output *output, const char *path, const gs_world *world,
                      const gs_playthrough *play, gs_error *error)
{
    if (!path)
        return true;
    if (!gs_output_open(output, &recording_output, path, error))
        return false;
    gs_write_inputs(output->file, world, play);
    return gs_output_close(output, error);
}

bool gs_write_recordings(const gs_exploration *result, const char *folder, gs_explore_files *files,
                         gs_error *error)
{
    const size_t targets = result->targets.count;
    const size_t count = targets + result->findings.count;
    namer names = {folder, &files->arena};
    gs_output *outputs = calloc(count + 1, sizeof *outputs);
    bool done = (outputs && name_files(result, &names, files)) || gs_fail_memory(error);
    for (size_t i = 0; done && i < count; i++)
        done = i < targets ? write_one(&outputs[i], files->targets[i], result->world,
                                       result->targets.items[i].play, error)
                           : write_one(&outputs[i], files->findings[i - targets], result->world,
                                       result->findings.items[i - targets].play, error);
    for (size_t i = 0; outputs && i < count; i++) {
        done = done && (!outputs[i].path || gs_output_commit(&outputs[i], error));
        gs_output_discard(&outputs[i]);
    }
    done = done && remove_stale(&names, error);
    gs_table_free(&names.taken);
    free(outputs);
    return done;
}

bool gs_replace_recording(const char *path, const gs_world *world, const gs_playthrough *play,
                          gs_error *error)
{
    if (!play)
        return gs_remove_own_output(&recording_output, path, error);
    gs_output output = {0};
    const bool done =
        write_one(&output, path, world, play, error) && gs_output_commit(&output, error);
    gs_output_discard(&output);
    return done;
}
