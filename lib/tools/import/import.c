#include "tools/import/import.h"

#include "base/text.h"
#include "load/file/file.h"
#include "load/scenario/scenario.h"
#include "tools/import/draft.h"
#include "tools/import/flow.h"
#include "tools/import/stamp.h"
#include "tools/output/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED_NODES = 5 };

static void note_count(gs_draft *draft, size_t count, const char *what)
{
    if (count > 0)
        gs_draft_note(draft, NULL, "left out: %s (%zu)", what, count);
}

static void note_unused_nodes(gs_draft *draft)
{
    for (size_t i = 0; i < draft->empty_nodes.count; i++) {
        const gs_model_node *node = &draft->model->nodes.items[draft->empty_nodes.items[i]];
        if (!json_object_get(draft->markers, node->name))
            gs_draft_note(draft, node,
                          "left out: it has no triangles, and no 'shape' or 'role: body'");
    }
}

static void note_ignored(gs_draft *draft)
{
    note_unused_nodes(draft);
    const gs_model_ignored ignored = draft->model->ignored;
    const size_t scenes = json_array_size(gs_gltf_list(draft->model, "scenes"));
    note_count(draft, ignored.cameras, "cameras");
    note_count(draft, ignored.lights, "lights");
    note_count(draft, ignored.channels, "channels of animations that are faulty or move no node");
    note_count(draft, ignored.deforming_meshes, "the bones and shape keys of meshes");
    note_count(draft, ignored.meshes_with_lines, "the loose points and lines of meshes");
    note_count(draft, scenes > 1 ? scenes - 1 : 0, "scenes besides the one that is shown");
}

/* Such as "z up", or "-x up, -y to the front" where the front is not the usual one. */
static void describe_axes(const gs_affine *conversion, char *text, size_t size)
{
    const gs_axes ours = gs_affine_inverse(conversion).axes;
    const gs_vec3 numbers = {1, 2, 3};
    static const char *const names[] = {"-z", "-y", "-x", "", "x", "y", "z"};
    const bool usual = gs_equal(ours.x, (gs_vec3){1, 0, 0});
    gs_format(text, size, usual ? "%s up" : "%s up, %s to the front",
              names[3 + (int)gs_dot(ours.y, numbers)], names[3 + (int)gs_dot(ours.z, numbers)]);
}

/* What the file declares for itself is not written down, so that a re-export may change it. */
static void add_conventions(gs_draft *draft, const gs_model_def *asked)
{
    const double unit = draft->model->def.unit;
    char axes[32];
    describe_axes(&draft->model->conversion, axes, sizeof axes);
    if ((asked->up < 0 && strcmp(axes, "y up") != 0) || (!gs_given(asked->unit) && unit != 1))
        gs_draft_note(draft, NULL, "read with %s and a unit of %g m; see --up and --unit", axes,
                      unit);
    json_t *keys =
        json_pack("{ssss*so*so*}", "file", draft->file, "up",
                  asked->up < 0 ? NULL : gs_up_axis_words[asked->up], "unit",
                  json_real(asked->unit), "left_handed", asked->left_handed ? json_true() : NULL);
    if (json_object_size(keys) > 1)
        json_object_set_new(draft->settings, "models", json_pack("[O]", keys));
    json_decref(keys);
}

/* `lines` gets the item of each line, or null; it may be NULL. */
static void write_key(FILE *file, const char *indent, const char *key, json_t *value, json_t *lines)
{
    fputs(indent, file);
    gs_flow_write_text(file, key);
    fputs(value ? ": " : ":", file);
    if (value)
        gs_flow_write(file, value);
    fputc('\n', file);
    json_array_append_new(lines, json_null());
}

/* An item a line, below any settings of the key that holds the list. */
static void write_section(const gs_draft *draft, gs_role role, FILE *file, json_t *lines)
{
    const gs_draft_section *section = &gs_draft_sections[role];
    const char *indent = section->holder ? "  " : "";
    const char *key = NULL;
    json_t *value = NULL;
    if (section->holder) {
        write_key(file, "", section->holder, NULL, lines);
        json_object_foreach(json_object_get(draft->settings, section->holder), key, value)
            write_key(file, indent, key, value, lines);
    }
    write_key(file, indent, section->key, NULL, lines);
    json_object_foreach(draft->items[role], key, value)
    {
        fprintf(file, "%s  - ", indent);
        gs_flow_write(file, value);
        fputc('\n', file);
        json_array_append(lines, value);
    }
}

static bool holds_items(const gs_draft *draft, const char *key)
{
    for (gs_role role = 0; role < GS_ROLES; role++)
        if (gs_draft_sections[role].holder && strcmp(gs_draft_sections[role].holder, key) == 0)
            return json_object_size(draft->items[role]) > 0;
    return false;
}

static void write_keys(const gs_draft *draft, FILE *file, json_t *lines)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(draft->settings, key, value)
    {
        if (!holds_items(draft, key))
            write_key(file, "", key, value, lines);
    }
    for (gs_role role = 0; role < GS_ROLES; role++)
        if (json_object_size(draft->items[role]) > 0)
            write_section(draft, role, file, lines);
}

/* A fault in a line of the draft is one in the properties of that line's node. */
static void place_error_at_node(const gs_draft *draft, const char *path, const json_t *lines,
                                gs_error *error)
{
    const size_t length = strlen(path);
    if (strncmp(error->message, path, length) != 0 || error->message[length] != ':')
        return;
    const json_t *item = json_array_get(lines, strtoul(error->message + length + 1, NULL, 10) - 1);
    const gs_model_node *node = gs_draft_node_of(draft, item);
    char place[512];
    gs_format(place, sizeof place, "%s: %s%s%s", draft->model->def.file.text,
              node ? "node '" : "the scene's properties", node ? node->name : "", node ? "'" : "");
    gs_error_move(error, (gs_place){.file = place});
}

static gs_scenario *load_draft(const gs_draft *draft, const char *path, gs_error *error)
{
    char *text = NULL;
    size_t size = 0;
    json_t *lines = json_array();
    FILE *memory = open_memstream(&text, &size);
    if (memory)
        write_keys(draft, memory, lines);
    gs_scenario *scenario = NULL;
    if (!memory || fclose(memory) != 0 || draft->out_of_memory)
        gs_fail_memory(error);
    else if (!(scenario = gs_scenario_parse(path, text, size, (gs_overrides){0}, error)))
        place_error_at_node(draft, path, lines, error);
    json_decref(lines);
    free(text);
    return scenario;
}

typedef struct {
    GS_ARRAY(gs_shape) shapes;
    GS_ARRAY(const char *) names;
} groupable;

/* An attractor that moves, is not solid, or has a group or copies, is not grouped. */
static bool list_groupable(const gs_draft *draft, const gs_world *world, groupable *found)
{
    for (uint32_t id = 0; id < gs_world_item_count(world); id++) {
        const gs_item_info item = gs_world_item(world, id);
        if (item.role == GS_ATTRACTOR && item.group == GS_NONE && !item.moves && item.solid &&
            json_object_get(draft->items[GS_ATTRACTOR], item.name) &&
            !(GS_PUSH(found->shapes, *item.shape) && GS_PUSH(found->names, item.name)))
            return false;
    }
    return true;
}

/* A group is named after its first member. Returns how many there are. */
static size_t name_groups(gs_draft *draft, const groupable *found, const uint32_t *first)
{
    size_t groups = 0;
    const json_t *attractors = draft->items[GS_ATTRACTOR];
    for (uint32_t i = 0; i < found->names.count; i++) {
        if (first[i] == i)
            continue;
        const char *name = found->names.items[first[i]];
        json_t *leader = json_object_get(attractors, name);
        if (!json_object_get(leader, "group")) {
            json_object_set_new(leader, "group", json_sprintf("%s_group", name));
            groups++;
        }
        draft->out_of_memory |= json_object_set(json_object_get(attractors, found->names.items[i]),
                                                "group", json_object_get(leader, "group")) != 0;
    }
    return groups;
}

static bool check_and_group(gs_draft *draft, const gs_import_options *options, size_t *groups,
                            gs_error *error)
{
    gs_scenario *scenario = load_draft(draft, options->scenario, error);
    if (!scenario)
        return false;
    groupable found = {{0}};
    gs_ids first = {0};
    const bool searched =
        (options->gap < 0 || list_groupable(draft, scenario->world, &found)) &&
        GS_RESERVE(first, found.shapes.count + 1) &&
        gs_shapes_touching(found.shapes.items, found.shapes.count, options->gap, first.items);
    if (searched)
        *groups = name_groups(draft, &found, first.items);
    free(first.items);
    free(found.names.items);
    free(found.shapes.items);
    gs_scenario_free(scenario);
    return (searched && !draft->out_of_memory) || gs_fail_memory(error);
}

/* A new string, such as "A, B and 3 more: the sentence". */
static json_t *format_note(const char *sentence, const json_t *nodes)
{
    const size_t count = json_array_size(nodes);
    json_t *note = json_sprintf("%s%s", count > 0 ? ": " : "", sentence);
    for (size_t i = count < MOST_NAMED_NODES ? count : MOST_NAMED_NODES; note && i-- > 0;) {
        char more[48] = "";
        if (i + 1 == MOST_NAMED_NODES && count > MOST_NAMED_NODES)
            gs_format(more, sizeof more, " and %zu more", count - MOST_NAMED_NODES);
        json_t *longer = json_sprintf("%s'%s'%s%s", i > 0 ? ", " : "",
                                      json_string_value(json_array_get(nodes, i)), more,
                                      json_string_value(note));
        json_decref(note);
        note = longer;
    }
    return note;
}

/* A YAML comment has no escapes. */
static void write_note(const char *text, FILE *file)
{
    fputs("# Note: ", file);
    while (*text) {
        const gs_utf8_char next = gs_utf8_first(text);
        fprintf(file, "%.*s", next.length, next.printable ? text : "?");
        text += next.length;
    }
    fputc('\n', file);
}

/* Returns the summary. */
static json_t *write_body(const gs_draft *draft, size_t groups, FILE *file)
{
    json_t *summary = json_object();
    for (gs_role role = 0; role < GS_ROLES; role++)
        if (gs_draft_sections[role].key)
            json_object_set_new(summary, gs_draft_sections[role].plural,
                                json_integer((json_int_t)json_object_size(draft->items[role])));
    json_object_set_new(summary, "groups", json_integer((json_int_t)groups));
    json_object_set_new(summary, "notes", json_array());
    const char *sentence = NULL;
    json_t *nodes = NULL;
    json_object_foreach(draft->notes, sentence, nodes)
    {
        json_t *note = format_note(sentence, nodes);
        if (note)
            write_note(json_string_value(note), file);
        json_array_append_new(json_object_get(summary, "notes"), note);
    }
    write_keys(draft, file, NULL);
    return summary;
}

static json_t *write_scenario(const gs_draft *draft, size_t groups, FILE *file, uint64_t *checksum)
{
    char *body = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&body, &size);
    json_t *summary = memory ? write_body(draft, groups, memory) : NULL;
    if (memory && fclose(memory) == 0 && summary) {
        *checksum = gs_write_stamped(file, body, draft->model->structure);
    } else {
        json_decref(summary);
        summary = NULL;
    }
    free(body);
    return summary;
}

/* Blender drops custom properties unless it is asked to keep them. */
static bool may_have_lost_properties(const gs_draft *draft)
{
    const gs_model *model = draft->model;
    const char *generator =
        json_string_value(json_object_get(json_object_get(model->gltf, "asset"), "generator"));
    bool any = draft->has_gravity;
    for (size_t i = 0; i < model->nodes.count; i++)
        any = any || json_object_size(model->nodes.items[i].properties) > 0;
    return !any && generator && strstr(generator, "Blender");
}

static bool fill_draft(gs_draft *draft, const gs_import_options *options, gs_error *error)
{
    if (!gs_is_utf8(draft->file) || strchr(draft->file, '\\'))
        return gs_fail(error, GS_NOWHERE,
                       "a scenario cannot name '%s': rename it in UTF-8, with no backslash",
                       draft->file);
    add_conventions(draft, &options->model);
    if (!options->meshes_only)
        gs_draft_survey_physics(draft);
    if (!gs_draft_add_nodes(draft, options->meshes_only, error))
        return false;
    if (!options->meshes_only)
        gs_draft_add_physics(draft);
    gs_draft_resolve_names(draft);
    gs_draft_add_motion(draft, options->meshes_only);
    note_ignored(draft);
    for (gs_role role = 0; role < GS_ROLES; role++)
        if (json_object_size(draft->items[role]) > 0 || draft->out_of_memory)
            return true;
    return gs_fail(error, GS_NOWHERE, "'%s' has no triangles, and nothing else to import",
                   options->model.file.text);
}

json_t *gs_import(const gs_import_options *options, FILE *file, uint64_t *checksum, gs_error *error)
{
    gs_arena arena = {0};
    gs_draft draft = {0};
    size_t groups = 0;
    gs_model *model = gs_model_read(&options->model, error);
    const char *path =
        model ? gs_path_from(&arena, options->scenario, options->model.file.text, error) : NULL;
    json_t *summary = NULL;
    if (path && gs_draft_start(&draft, model, path, error) && fill_draft(&draft, options, error) &&
        check_and_group(&draft, options, &groups, error) &&
        !(summary = write_scenario(&draft, groups, file, checksum)))
        gs_fail_memory(error);
    if (summary && !options->meshes_only && may_have_lost_properties(&draft))
        json_array_append_new(json_object_get(summary, "notes"),
                              json_string("no object has custom properties; if some should, tick "
                                          "Include > Custom Properties in Blender's exporter"));
    gs_draft_free(&draft);
    gs_model_free(model);
    gs_arena_free(&arena);
    return summary;
}
