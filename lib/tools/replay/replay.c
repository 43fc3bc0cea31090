#include "tools/replay/replay.h"

#include "tools/output/output.h"
#include "tools/replay/animation.h"
#include "tools/replay/field.h"
#include "tools/replay/ghosts.h"
#include "tools/replay/page.h"
#include "tools/replay/record.h"
#include "tools/replay/routes.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NODES = 250000, MOST_BODIES_ON_ROUTES = 50 };

static bool ends_with(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot && gs_same_word(dot + 1, ending);
}

static bool is_page(const char *path)
{
    return ends_with(path, "html") || ends_with(path, "htm");
}

bool gs_can_write_replay(const char *path, gs_error *error)
{
    return is_page(path)
               ? gs_find_three(error)
               : ends_with(path, "glb") || gs_fail(error, (gs_place){.file = path},
                                                   "the name of a replay ends in .glb or .html");
}

static bool choose_bodies(gs_capture *capture, gs_error *error)
{
    const gs_exploration *found = capture->options->exploration;
    const char *explorer = found ? gs_world_body_name(capture->world, found->body) : NULL;
    const bool alone = found && gs_world_count(capture->world, GS_BODY) > MOST_BODIES_ON_ROUTES;
    const gs_words names = alone ? (gs_words){&explorer, 1} : capture->options->bodies;
    gs_ids *ids = &capture->body_ids;
    const size_t count = names.count > 0 ? names.count : gs_world_count(capture->world, GS_BODY);
    const size_t nodes = count + gs_world_item_count(capture->world);
    if (nodes > MOST_NODES)
        return gs_fail(error, GS_NOWHERE, "a replay holds at most %d bodies and shapes, not %zu",
                       MOST_NODES, nodes);
    for (uint32_t i = 0; i < count; i++) {
        gs_target body = {GS_BODY, i};
        if (names.count > 0 && !gs_world_resolve(capture->world, GS_ROLE(GS_BODY),
                                                 (gs_name){names.items[i]}, &body, error))
            return false;
        if (gs_sorted_ids_have(ids->items, ids->count, body.index))
            continue;
        if (!GS_PUSH(*ids, body.index))
            return gs_fail_memory(error);
        if (names.count > 0)
            gs_ids_sort(ids->items, ids->count);
    }
    return true;
}

static bool mark_teleporters(gs_capture *capture)
{
    const gs_navigation_def *navigation = &gs_world_settings(capture->world)->navigation;
    bool fine = true;
    for (size_t i = 0; fine && i < navigation->teleporters.count; i++) {
        const gs_teleporter_def *def = &navigation->teleporters.items[i];
        fine = gs_capture_add_mark(capture, def->name, GS_TELEPORTER, def->from) &&
               gs_capture_add_mark(capture,
                                   gs_arena_format(&capture->arena, "%s (other end)", def->name),
                                   GS_TELEPORTER, def->to);
    }
    return fine;
}

static bool record_all(gs_capture *capture, gs_error *error)
{
    const char *golden = capture->options->golden;
    const bool explored = capture->options->exploration != NULL;
    return choose_bodies(capture, error) && (!golden || gs_check_ghosts(golden, error)) &&
           gs_record_run(capture, explored ? 0 : gs_world_ticks(capture->world), error) &&
           (!explored || gs_record_routes(capture, error)) &&
           (mark_teleporters(capture) || gs_fail_memory(error)) &&
           (!golden || gs_read_ghosts(capture, golden, error)) &&
           (!capture->for_page || gs_sample_field(capture, error));
}

/* What the page needs beside the nodes and their animations. */
static json_t *page_extras(const gs_capture *capture, gs_glb *glb)
{
    const gs_capture_field *field = &capture->field;
    const gs_box focus = gs_capture_focus(capture);
    const uint32_t points = gs_glb_data(glb, field->points.items, field->points.count, 3);
    const uint32_t times = gs_glb_data(glb, field->times.items, field->times.count, 1);
    const uint32_t pulls = gs_glb_data(glb, field->pulls.items, field->pulls.count, 3);
    return json_pack("{s:f, s:[o, o], s:{s:f, s:i, s:i, s:i}, s:o*}", "rate",
                     gs_world_settings(capture->world)->rate, "stage", gs_glb_vector(focus.min),
                     gs_glb_vector(focus.max), "field", "spacing", field->spacing, "points", points,
                     "times", times, "pulls", pulls, "search",
                     capture->options->exploration ? gs_routes_json(capture, glb) : NULL);
}

static bool encode(const gs_capture *capture, gs_glb_bytes *bytes, gs_error *error)
{
    gs_glb glb = gs_glb_start();
    gs_replay_scene scene;
    const bool begun = gs_begin_scene(&scene, capture, &glb);
    if (begun)
        gs_add_animations(&scene);
    gs_end_scene(&scene);
    if (capture->for_page)
        gs_glb_set(&glb, glb.root, "extras", page_extras(capture, &glb));
    const bool done = begun ? gs_glb_pack(&glb, bytes, error) : gs_fail_memory(error);
    gs_glb_free(&glb);
    return done;
}

static bool write_file(const char *path, const gs_glb_bytes *bytes, gs_error *error)
{
    gs_output output = {0};
    bool done = gs_output_open(&output, &gs_replay_output, path, error);
    if (done && is_page(path))
        done = gs_write_page(output.file, bytes, error);
    else if (done)
        fwrite(bytes->items, 1, bytes->count, output.file);
    done = done && gs_output_commit(&output, error);
    gs_output_discard(&output);
    return done;
}

bool gs_write_replay(const gs_scenario *scenario, const gs_replay_options *options,
                     const char *path, gs_error *error)
{
    gs_capture capture = {scenario->world, scenario->name, options, is_page(path)};
    gs_glb_bytes bytes = {0};
    const bool done = gs_can_write_replay(path, error) &&
                      gs_may_write(&gs_replay_output, path, error) && record_all(&capture, error) &&
                      encode(&capture, &bytes, error) && write_file(path, &bytes, error);
    free(bytes.items);
    gs_capture_free(&capture);
    return done;
}
