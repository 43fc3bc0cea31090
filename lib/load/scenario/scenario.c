#include "load/scenario/scenario.h"

#include "base/memory.h"
#include "core/schema/records.h"
#include "core/state/world.h"
#include "load/file/file.h"
#include "load/scenario/include.h"
#include "load/scenario/inputs_file.h"

struct gs_scenario_source {
    const char *path;
    gs_node root;
    gs_arena tree;
    gs_model_store *store;

    /* Only a source that makes many scenarios has these; a lone scenario keeps its own. */
    gs_arena names;
    gs_world *mesh_keeper;
};

/* A mesh's own pose places the model that its node is in. */
static bool read_model(const gs_decoder *decoder, gs_shape_def *shape)
{
    gs_error *error = decoder->error;
    if (shape->motion.animation && shape->motion.keys.count > 0)
        return gs_fail_key(error, "motion", "give either 'animation' or 'keys', not both");
    if (!shape->file.text)
        return true;
    const gs_affine outer = gs_affine_of_shape(shape);
    gs_found_node found;
    return gs_models_attach(decoder->models, shape, error) &&
           (!shape->motion.animation || !shape->node.text ||
            (gs_models_locate(decoder->models, shape->file, shape->node, &found, error) &&
             gs_animate_shape(found, &outer, shape, decoder->arena, error)));
}

bool gs_scenario_read_files(const gs_decoder *decoder, const gs_record *record, void *def)
{
    if (record == &gs_shape_record)
        return read_model(decoder, def);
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
    return !node || gs_decode_field(decoder, field, node, (char *)def + offset);
}

static bool resolve_traced_bodies(gs_scenario *scenario, gs_error *error)
{
    const gs_trace_def *trace = &scenario->def.trace;
    const size_t bodies = scenario->world->bodies.count;
    bool *listed = gs_calloc(bodies + 1, sizeof *listed);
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
    gs_free(listed);
    return resolved;
}

static bool decode(gs_scenario *scenario, const gs_scenario_source *source, gs_overrides overrides,
                   gs_error *error)
{
    /* Places point into the overrides, so those live as long as the scenario. */
    gs_node root = source->root;
    for (size_t i = 0; i < overrides.count; i++)
        if (!gs_document_set(&root, overrides.items[i], &scenario->arena, error))
            return false;
    if (!gs_include_all(scenario->path, &root,
                        (gs_include_arenas){&scenario->arena, &scenario->arena}, error))
        return false;
    if (gs_node_is_null(&root))
        return gs_fail(error, root.place, "the scenario is empty");
    gs_models models = {source->store, .uses = &scenario->model_uses};
    size_t bulk = 0;
    gs_decoder decoder = {.world = scenario->world,
                          .arena = &scenario->arena,
                          .error = error,
                          .path = scenario->path,
                          .read_files = gs_scenario_read_files,
                          .models = &models,
                          .bulk = &bulk};
    /* A later format's keys would only confuse, every draw depends on the seed, and every mesh on
     * its model's conventions. */
    if (!read_early(decoder, &root, "version", &scenario->def) ||
        !read_early(decoder, &root, "seed", &scenario->def) ||
        !read_early(decoder, &root, "models", &scenario->def))
        return false;
    decoder.stream = (uint64_t)scenario->def.world.seed;
    models.conventions = scenario->def.models;
    scenario->world->model_conventions =
        (gs_any_list){models.conventions.items, models.conventions.count};
    const bool decoded = gs_models_check(&models, error) &&
                         gs_decode_record(decoder, &gs_scenario_record, &root, &scenario->def);
    gs_table_free(&models.convention_of_path);
    return decoded;
}

/* NULL when memory runs out. */
static gs_scenario *start_scenario(const char *path, gs_error *error)
{
    gs_scenario *scenario = gs_calloc(1, sizeof *scenario);
    if (scenario) {
        scenario->path = gs_arena_text(&scenario->arena, path);
        scenario->name = gs_path_stem(&scenario->arena, path);
        scenario->world = gs_world_new(error);
    }
    if (scenario && scenario->path && scenario->name && scenario->world)
        return scenario;
    gs_scenario_free(scenario);
    gs_fail_memory(error);
    return NULL;
}

static gs_scenario *finish_scenario(gs_scenario *scenario, bool decoded, gs_error *error)
{
    if (decoded && gs_world_finish(scenario->world, &scenario->def.world, error) &&
        resolve_traced_bodies(scenario, error) &&
        gs_checks_resolve(&scenario->def.checks, scenario->world, &scenario->arena, error))
        return scenario;
    gs_scenario_free(scenario);
    return NULL;
}

/* Without `text` the file at the source's path is read. */
static bool fill_source(gs_scenario_source *source, const char *text, size_t size, gs_arena *names,
                        gs_world *mesh_keeper, gs_error *error)
{
    if (!text && !gs_check_not_model((gs_name){source->path}, error))
        return false;
    char *read = text ? NULL : gs_read_file(source->path, GS_MAX_SCENARIO_BYTES, &size, error);
    const bool parsed = (text || read) && gs_document_parse(source->path, text ? text : read, size,
                                                            &source->tree, &source->root, error);
    gs_free(read);
    source->store = gs_model_store_new(mesh_keeper);
    return parsed && (source->store || gs_fail_memory(error)) &&
           gs_include_all(source->path, &source->root, (gs_include_arenas){&source->tree, names},
                          error);
}

static void empty_source(gs_scenario_source *source)
{
    gs_model_store_free(source->store);
    gs_world_free(source->mesh_keeper);
    gs_arena_free(&source->names);
    gs_arena_free(&source->tree);
}

gs_scenario *gs_scenario_parse(const char *path, const char *text, size_t size,
                               gs_overrides overrides, gs_error *error)
{
    gs_scenario *scenario = start_scenario(path, error);
    if (!scenario)
        return NULL;
    gs_scenario_source source = {.path = scenario->path};
    const bool decoded =
        fill_source(&source, text, size, &scenario->arena, scenario->world, error) &&
        decode(scenario, &source, overrides, error);
    /* The tree is larger than the world, so it goes before the indexes are built. */
    empty_source(&source);
    return finish_scenario(scenario, decoded, error);
}

gs_scenario *gs_scenario_load(const char *path, gs_overrides overrides, gs_error *error)
{
    return gs_scenario_parse(path, NULL, 0, overrides, error);
}

gs_scenario_source *gs_scenario_source_read(const char *path, gs_error *error)
{
    gs_scenario_source *source = gs_calloc(1, sizeof *source);
    if (source) {
        source->path = gs_arena_text(&source->names, path);
        source->mesh_keeper = gs_world_new(error);
    }
    if (source && source->path && source->mesh_keeper
            ? fill_source(source, NULL, 0, &source->names, source->mesh_keeper, error)
            : gs_fail_memory(error))
        return source;
    gs_scenario_source_free(source);
    return NULL;
}

gs_scenario *gs_scenario_from_source(const gs_scenario_source *source, gs_overrides overrides,
                                     gs_error *error)
{
    gs_scenario *scenario = start_scenario(source->path, error);
    return finish_scenario(scenario, scenario && decode(scenario, source, overrides, error), error);
}

void gs_scenario_source_free(gs_scenario_source *source)
{
    if (source)
        empty_source(source);
    gs_free(source);
}

void gs_scenario_free(gs_scenario *scenario)
{
    if (!scenario)
        return;
    gs_world_free(scenario->world);
    gs_free(scenario->model_uses.items);
    gs_free(scenario->traced_bodies.items);
    gs_arena_free(&scenario->arena);
    gs_free(scenario);
}
