/* One item of a scenario's list, added to a run. */
#include "base/random.h"
#include "core/geometry/mesh_data.h"
#include "core/level/items.h"
#include "core/schema/records.h"
#include "core/state/sim.h"
#include "load/scenario/decode.h"
#include "load/scenario/scenario.h"

#include <string.h>

/* The item may have been copied from a file with its dash. */
static bool find_item(gs_node *node, gs_role role, gs_error *error)
{
    if (node->type == GS_NODE_LIST && node->count == 1)
        *node = node->children[0];
    if (gs_node_is_null(node))
        return gs_fail(error, node->place, "the text of this %s is empty", gs_role_noun(role));
    const gs_node *many = node->type == GS_NODE_LIST ? node : gs_node_get(node, "count");
    return !many || gs_fail(error, many->place, "one %s is spawned at a time; give no %s",
                            gs_role_noun(role), many == node ? "list" : "'count'");
}

/* It is read as a list of one, since `around` and `at` are keys of a list's items. */
static void *read_item(gs_decoder decoder, const gs_record *record, const gs_node *item)
{
    const gs_field element = {.type = GS_FIELD_RECORD, .record = record};
    const gs_field field = {record->noun, GS_FIELD_LIST, GS_SCATTER, .element = &element};
    const gs_node list = {item->place, .children = item, .count = 1, .type = GS_NODE_LIST};
    gs_any_list defs = {0};
    decoder.key = field.key;
    return gs_decode_field(decoder, &field, &list, &defs) ? (void *)defs.items : NULL;
}

/* The run's own world is constant, so the run keeps the mesh, as vertices. */
static void write_out_mesh(gs_shape_def *shape)
{
    const gs_mesh *mesh = shape->mesh;
    shape->vertices.items = mesh->vertices;
    shape->vertices.count = mesh->vertex_count;
    if (shape->kind == GS_CONCAVE_MESH) {
        shape->triangles.items = mesh->triangles;
        shape->triangles.count = mesh->triangle_count;
    }
    shape->mesh = NULL;
    shape->file = shape->node = (gs_name){0};
}

static uint32_t add(gs_sim *sim, gs_role role, void *def, gs_error *error)
{
    if (role == GS_BODY)
        return gs_sim_add_body(sim, def, error);
    if (((gs_shape_def *)def)->mesh)
        write_out_mesh(def);
    switch (role) {
    case GS_ATTRACTOR:
        return gs_sim_add_attractor(sim, def, error);
    case GS_OBSTACLE:
        return gs_sim_add_obstacle(sim, def, error);
    case GS_ZONE:
        return gs_sim_add_zone(sim, def, error);
    default:
        return gs_sim_add_goal(sim, def, error);
    }
}

static uint64_t stream_of_next(const gs_sim *sim, gs_role role)
{
    const gs_run_state *state = gs_state(sim);
    const gs_registry *registry = role == GS_BODY ? &state->bodies : &state->level.items;
    return gs_hash(gs_hash((uint64_t)sim->world->def.seed, role),
                   gs_registry_next_id(&sim->block, registry));
}

static uint32_t spawn(gs_sim *sim, gs_role role, const char *text, gs_decoder decoder)
{
    gs_error *error = decoder.error;
    gs_node item;
    if (!gs_document_parse(decoder.path, text, strlen(text), decoder.arena, &item, error) ||
        !find_item(&item, role, error))
        return GS_NONE;
    void *def =
        read_item(decoder, role == GS_BODY ? &gs_body_record : gs_record_of_role(role), &item);
    const uint32_t id = def ? add(sim, role, def, error) : GS_NONE;
    if (def && id == GS_NONE)
        gs_fail_in_node(&item, error);
    return id;
}

uint32_t gs_sim_spawn(gs_sim *sim, gs_role role, const char *text, const char *path,
                      gs_error *error)
{
    gs_error unread;
    error = error ? error : &unread;
    if ((unsigned)role > GS_GOAL && role != GS_BODY) {
        (void)gs_fail(error, GS_NOWHERE,
                      "only a body, attractor, obstacle, zone or goal can be spawned");
        return GS_NONE;
    }
    gs_arena arena = {0};
    size_t bulk = 0;
    gs_world *mesh_keeper = gs_world_new(error);
    const gs_any_list conventions = sim->world->model_conventions;
    gs_models models = {mesh_keeper ? gs_model_store_new(mesh_keeper) : NULL,
                        {conventions.items, conventions.count}};
    const gs_decoder decoder = {.run = sim,
                                .arena = &arena,
                                .error = error,
                                .path = path ? path : GS_TEXT_PATH,
                                .read_files = gs_scenario_read_files,
                                .models = &models,
                                .bulk = &bulk,
                                .stream = stream_of_next(sim, role)};
    const uint32_t id = models.store || gs_fail_memory(error)
                            ? spawn(sim, role, text ? text : "", decoder)
                            : GS_NONE;
    gs_table_free(&models.convention_of_path);
    gs_model_store_free(models.store);
    gs_world_free(mesh_keeper);
    gs_arena_free(&arena);
    return id;
}
