#include "cli.h"

#include "base/words.h"
#include "tools/output/text.h"

enum { MOST_NOTES = 20 };

/* An open mesh is allowed, but it is often a surprise. */
static void note_open_meshes(const gs_world *world, json_t *notes)
{
    size_t count = 0;
    for (uint32_t id = 0; id < gs_world_item_count(world); id++) {
        const gs_item_info item = gs_world_item(world, id);
        const size_t edges = item.shape->kind == GS_CONCAVE_MESH
                                 ? gs_mesh_describe(item.shape->mesh).boundary_edges
                                 : 0;
        if (edges == 0 || ++count > MOST_NOTES)
            continue;
        gs_error note;
        gs_error_set(
            &note, GS_OK, item.place, NULL,
            "note: the mesh of '%s' has %zu boundary edges, so it is open and has no inside",
            item.name, edges);
        fprintf(stderr, "%s\n", note.message);
        json_array_append_new(notes, gs_json_text(note.message));
    }
    if (count > MOST_NOTES)
        fprintf(stderr, "note: %zu more meshes are open\n", count - MOST_NOTES);
}

/* Describes the scenario in `report` too, which may be NULL. */
static bool check_one(const cli_args *args, const char *path, json_t *report)
{
    static const char *const plurals[] = {
        [GS_ATTRACTOR] = "attractors", [GS_OBSTACLE] = "obstacles",       [GS_ZONE] = "zones",
        [GS_GOAL] = "goals",           [GS_CAMERA_ZONE] = "camera_zones", [GS_BODY] = "bodies"};
    gs_error error;
    gs_scenario *scenario = cli_load(args, path, &error);
    json_object_set_new(report, "file", gs_json_text(path));
    json_object_set_new(report, "ok", json_boolean(scenario));
    if (!scenario) {
        cli_fail(&error);
        json_object_set_new(report, "error", gs_json_text(error.message));
        return false;
    }
    json_object_set_new(report, "notes", json_array());
    note_open_meshes(scenario->world, json_object_get(report, "notes"));
    fprintf(stderr, "%s: ok", path);
    for (gs_role role = 0; role < GS_COUNT_OF(plurals); role++) {
        const size_t count = gs_world_count(scenario->world, role);
        json_object_set_new(report, plurals[role], json_integer((json_int_t)count));
        if (count > 0)
            fprintf(stderr, ", %zu %s", count, count == 1 ? gs_role_noun(role) : plurals[role]);
    }
    fputc('\n', stderr);
    gs_scenario_free(scenario);
    return true;
}

static int run(const cli_args *args)
{
    json_t *reports = args->format.json ? json_array() : NULL;
    bool all_fine = true;
    for (size_t i = 0; i < args->operands.count; i++) {
        json_array_append_new(reports, json_object());
        all_fine = check_one(args, args->operands.items[i], json_array_get(reports, i)) && all_fine;
    }
    if (reports)
        gs_print_json(reports, stdout);
    return all_fine ? CLI_FINE : CLI_BAD_INPUT;
}

const cli_command cli_check = {
    .name = "check",
    .usage = "SCENARIO...",
    .summary = "Validate scenarios without running them.",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .common = CLI_SET | CLI_THREADS | CLI_JSON,
    .run = run,
};
