#include "core/state/source.h"

#include "base/memory.h"
#include "core/schema/records.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool gs_input_check(const gs_input_def *input, const char *name, bool walks, bool seeks,
                    gs_error *error)
{
    const bool moves = gs_given(input->move.x) && (input->move.x != 0 || input->move.y != 0);
    if (moves && seeks)
        return gs_fail(error, input->place, "'%s' finds its own way, so it takes no 'move'", name);
    if (input->use && !walks)
        return gs_fail(error, input->place, "'%s' cannot 'use' without 'walk'; add 'walk: {}'",
                       name);
    return walks || !(moves || input->jump) ||
           gs_fail(error, input->place, "'%s' cannot move or jump without 'walk'; add 'walk: {}'",
                   name);
}

bool gs_body_check(const gs_body_def *def, gs_error *error)
{
    bool valid = gs_record_check(&gs_body_record, def, error);
    for (size_t i = 0; valid && i < def->character.inputs.count; i++)
        valid = gs_input_check(&def->character.inputs.items[i], def->name, gs_body_walks(def),
                               def->seek.given, error);
    return valid;
}

static int compare_inputs(const void *left, const void *right)
{
    const gs_input_def *a = *(const gs_input_def *const *)left;
    const gs_input_def *b = *(const gs_input_def *const *)right;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time) : (a > b) - (a < b);
}

/* Inputs at one time keep their order. */
static const gs_input_def *sorted_inputs(const gs_character_def *def, gs_arena *arena)
{
    const size_t count = def->inputs.count;
    gs_input_def *inputs = gs_arena_alloc(arena, count * sizeof *inputs);
    const gs_input_def **order = (const gs_input_def **)gs_malloc((count + 1) * sizeof(void *));
    if (inputs && order) {
        for (size_t i = 0; i < count; i++)
            order[i] = &def->inputs.items[i];
        qsort((void *)order, count, sizeof(void *), compare_inputs);
        for (size_t i = 0; i < count; i++)
            inputs[i] = *order[i];
    }
    const gs_input_def *sorted = order ? inputs : NULL;
    gs_free((void *)order);
    return sorted;
}

static const gs_body_script *make_script(const gs_body_def *def, gs_arena *arena)
{
    gs_character_def kept = {.script = def->character.script};
    if (!gs_record_adopt(&gs_character_record, &kept, arena, NULL))
        return NULL;
    gs_body_script script = {{sorted_inputs(&def->character, arena), def->character.inputs.count},
                             {kept.script.items, kept.script.count},
                             def->seek};
    return script.inputs.items && gs_record_adopt(&gs_seek_record, &script.seek, arena, NULL)
               ? gs_arena_copy(arena, &script, sizeof script)
               : NULL;
}

bool gs_body_source_make(gs_body_source *source, const gs_body_def *def, gs_arena *arena,
                         gs_bytes *packed)
{
    gs_body_def bare = *def;
    bare.character.inputs.count = bare.character.script.count = bare.seek.patrol.count = 0;
    bare.character.inputs_file.text = bare.seek.target.text = NULL;
    packed->count = 0;
    *source = (gs_body_source){.place = def->place};
    if (!gs_record_pack(&gs_body_record, &bare, packed) ||
        !(source->recipe = gs_arena_copy(arena, packed->items, packed->count)))
        return false;
    /* The name is the table's first row. */
    source->name = source->recipe + 1;
    assert(strcmp(source->name, def->name) == 0);
    return !(def->seek.given || def->character.inputs.count + def->character.script.count > 0) ||
           (source->script = make_script(def, arena));
}

gs_body_def gs_body_source_def(const gs_body_source *source)
{
    gs_body_def def;
    gs_record_unpack(&gs_body_record, source->recipe, NULL, &def);
    def.place = source->place;
    if (source->script) {
        def.character.inputs.items = source->script->inputs.items;
        def.character.inputs.count = source->script->inputs.count;
        def.character.script.items = source->script->steps.items;
        def.character.script.count = source->script->steps.count;
        def.seek = source->script->seek;
    }
    return def;
}

bool gs_spin_check(const gs_body_source *source, gs_vec3 spin, gs_place place, gs_error *error)
{
    return !gs_given(spin.x) || gs_given(gs_body_source_def(source).inertia) ||
           gs_fail(error, place,
                   "'spin' needs '%s' to have 'inertia', such as 0.4 for a solid ball",
                   source->name);
}
