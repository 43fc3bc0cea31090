#include "scenario/scenario.h"

#include "scenario/decode.h"
#include "scenario/file.h"
#include "scenario/inputs_file.h"
#include "scenario/models.h"
#include "schema/records.h"
#include "sim/world.h"

#include <stdlib.h>

static bool read_files(const gs_decoder *decoder, const gs_record *record, void *def)
{
    if (record == &gs_shape_record && ((gs_shape_def *)def)->file.text)
        return gs_models_attach(decoder->files, decoder->world, def, decoder->error);
    return record != &gs_character_record ||
           gs_read_inputs_file(def, decoder->arena, decoder->error);
}

/* Reads one top-level key ahead of the rest. */
static bool read_early(gs_decoder decoder, const gs_node *root, const char *key,
                       gs_scenario_def *def)
{
    size_t offset = 0;
    const gs_field *field = gs_record_find(&gs_scenario_record, key, &offset);
    const gs_node *node = gs_node_get(root, key);
    decoder.key = key;
    gs_field_reset(field, (char *)def + offset);
    return !node || gs_decode_plain(decoder, field, node, (char *)def + offset);
}

static bool resolve_traced_bodies(gs_scenario *scenario, gs_error *error)
{
    const gs_trace_def *trace = &scenario->def.trace;
    const size_t bodies = scenario->world->bodies.count;
    bool *listed = calloc(bodies + 1, sizeof *listed);
    bool resolved =
        (listed && GS_RESERVE(scenario->traced_bodies, bodies)) || gs_fail_memory(error);
    for (size_t i = 0; resolved && i < trace->bodies.count; i++) {
        gs_target body;
        resolved = gs_level_resolve(&scenario->world->level, GS_ROLE(GS_BODY),
                                    trace->bodies.items[i], &body, error);
        if (resolved)
            listed[body.index] = true;
    }
    for (uint32_t body = 0; resolved && body < bodies; body++)
        if (listed[body] || trace->bodies.count == 0)
            scenario->traced_bodies.items[scenario->traced_bodies.count++] = body;
    free(listed);
    return resolved;
}

static bool decode(gs_scenario *scenario, const gs_node *root, gs_error *error)
{
    if (gs_node_is_null(root))
        return gs_fail(error, root->place, "the scenario is empty");
    gs_models models = {0};
    gs_decoder decoder = {.world = scenario->world,
                          .arena = &scenario->arena,
                          .error = error,
                          .path = scenario->path,
                          .read_files = read_files,
                          .files = &models};
    /* A later format's keys would only confuse, and every draw depends on the seed. */
    bool decoded = read_early(decoder, root, "version", &scenario->def) &&
                   read_early(decoder, root, "seed", &scenario->def);
    decoder.stream = (uint64_t)scenario->def.world.seed;
    decoded = decoded && gs_decode_record(decoder, &gs_scenario_record, root, &scenario->def);
    gs_models_free(&models);
    return decoded;
}

static bool build(gs_scenario *scenario, const char *text, size_t size, gs_overrides overrides,
                  gs_error *error)
{
    gs_arena tree = {0};
    gs_node root;
    bool built = gs_document_parse(scenario->path, text, size, &tree, &root, error);
    /* Places point into the overrides, so those outlive the tree. */
    for (size_t i = 0; built && i < overrides.count; i++)
        built = gs_document_set(&root, overrides.items[i], &scenario->arena, error);
    built = built && decode(scenario, &root, error);
    gs_arena_free(&tree);
    return built && gs_world_finish(scenario->world, &scenario->def.world, error) &&
           resolve_traced_bodies(scenario, error) &&
           gs_checks_resolve(&scenario->def.checks, scenario->world, &scenario->arena, error);
}

gs_scenario *gs_scenario_parse(const char *path, const char *text, size_t size,
                               gs_overrides overrides, gs_error *error)
{
    gs_scenario *scenario = calloc(1, sizeof *scenario);
    if (scenario) {
        scenario->path = gs_arena_text(&scenario->arena, path);
        scenario->name = gs_path_stem(&scenario->arena, path);
        scenario->world = gs_world_new(error);
    }
    if (scenario && scenario->path && scenario->name && scenario->world
            ? build(scenario, text, size, overrides, error)
            : gs_fail_memory(error))
        return scenario;
    gs_scenario_free(scenario);
    return NULL;
}

gs_scenario *gs_scenario_load(const char *path, gs_overrides overrides, gs_error *error)
{
    size_t size = 0;
    char *text = gs_read_file(path, GS_MAX_SCENARIO_BYTES, &size, error);
    gs_scenario *scenario = text ? gs_scenario_parse(path, text, size, overrides, error) : NULL;
    free(text);
    return scenario;
}

void gs_scenario_free(gs_scenario *scenario)
{
    if (!scenario)
        return;
    gs_world_free(scenario->world);
    free(scenario->traced_bodies.items);
    gs_arena_free(&scenario->arena);
    free(scenario);
}
