#include "tools/replay/scene.h"

#include "base/rotation.h"
#include "base/words.h"

#include <stdlib.h>

enum { LINE_STRIP = 3 };

/* Of a ghost that has no body to take it from. */
#define GHOST_RADIUS 0.25

/* glTF's colours are linear, and ours are sRGB. */
static double linear(unsigned byte)
{
    const double value = (byte & 255) / 255.0;
    return value <= 0.04045 ? value / 12.92 : gs_exp(2.4 * gs_log((value + 0.055) / 1.055));
}

static uint32_t material_of(gs_replay_scene *scene, gs_look look)
{
    const gs_replay_paint paint = gs_look_paint(look);
    if (scene->materials[look] == 0)
        scene->materials[look] =
            1 + gs_glb_append(
                    scene->glb, scene->glb->root, "materials",
                    json_pack("{s:s, s:s, s:{s:[f, f, f, f], s:i, s:f}}", "name", paint.name,
                              "alphaMode", paint.opacity < 1 ? "BLEND" : "OPAQUE",
                              "pbrMetallicRoughness", "baseColorFactor", linear(paint.colour >> 16),
                              linear(paint.colour >> 8), linear(paint.colour), paint.opacity,
                              "metallicFactor", 0, "roughnessFactor", 0.8));
    return scene->materials[look] - 1;
}

static gs_look look_of(const gs_replay_scene *scene, uint32_t node)
{
    return node < scene->first_item ? gs_body_look(node)
           : node < scene->first_ghost
               ? scene->capture->objects.items[node - scene->first_item].look
           : node < scene->camera ? GS_LOOK_GOLDEN
                                  : GS_LOOK_CAMERA;
}

static uint32_t mesh_of(gs_replay_scene *scene, uint32_t node)
{
    gs_glb *glb = scene->glb;
    const size_t model = scene->models.chosen[node];
    const gs_look look = look_of(scene, node);
    uint32_t *mesh = &scene->meshes[model * GS_LOOKS + look];
    if (*mesh > 0)
        return *mesh - 1;
    if (!scene->primitives[model])
        scene->primitives[model] = gs_store_model(glb, &scene->models, model);
    json_t *primitive = json_copy(scene->primitives[model]);
    gs_glb_set(glb, primitive, "material", json_integer(material_of(scene, look)));
    *mesh = 1 + gs_glb_append(glb, glb->root, "meshes",
                              json_pack("{s:s, s:[o]}", "name",
                                        gs_shape_names[scene->wanted.items[node].shape.kind],
                                        "primitives", primitive));
    return *mesh - 1;
}

/* Takes over the name. Without a folder the node is at the top. */
static json_t *add_node(gs_replay_scene *scene, json_t *name, const char *role, const char *folder)
{
    gs_glb *glb = scene->glb;
    json_t *node = json_pack("{s:o, s:{s:s}}", "name", name, "extras", "gravsim", role);
    const uint32_t index = gs_glb_append(glb, glb->root, "nodes", node);
    if (folder && !json_object_get(scene->folders, folder))
        gs_glb_set(glb, scene->folders, folder, json_pack("{s:s}", "name", folder));
    json_t *parent = folder ? json_object_get(scene->folders, folder)
                            : json_array_get(json_object_get(glb->root, "scenes"), 0);
    gs_glb_append(glb, parent, folder ? "children" : "nodes", json_integer(index));
    return glb->failed ? NULL : node;
}

static json_t *name_with(json_t *name, const char *ending)
{
    return name ? json_pack("s+", json_string_value(name), ending) : NULL;
}

static void set_pose(gs_glb *glb, json_t *node, gs_pose pose)
{
    const gs_quat turn = gs_quat_unit(pose.rotation);
    gs_glb_set(glb, node, "translation", gs_glb_vector(pose.position));
    if (turn.w != 1)
        gs_glb_set(glb, node, "rotation",
                   json_pack("[f, f, f, f]", turn.x, turn.y, turn.z, turn.w));
    if (!gs_equal(pose.scale, gs_splat(1)))
        gs_glb_set(glb, node, "scale", gs_glb_vector(pose.scale));
}

static gs_vec3 stretch_of(const gs_replay_scene *scene, uint32_t node)
{
    return gs_stretch_between(&scene->models.models.items[scene->models.chosen[node]].shape,
                              &scene->wanted.items[node].shape);
}

gs_vec3 gs_object_scale(const gs_replay_scene *scene, uint32_t item)
{
    return gs_mul_each(stretch_of(scene, scene->first_item + item),
                       scene->capture->objects.items[item].pose.scale);
}

static gs_pose first_pose(const gs_capture_track *track, gs_vec3 scale)
{
    const float *turn = track->channels[GS_CHANNEL_ROTATION].values.items;
    return (gs_pose){gs_keyframes_value(&track->channels[GS_CHANNEL_POSITION], 0),
                     {(double)turn[0], (double)turn[1], (double)turn[2], (double)turn[3]},
                     scale};
}

static void set_mesh_and_pose(gs_replay_scene *scene, json_t *node, uint32_t index, gs_pose pose)
{
    gs_glb_set(scene->glb, node, "mesh", json_integer(mesh_of(scene, index)));
    set_pose(scene->glb, node, pose);
}

static void add_body(gs_replay_scene *scene, uint32_t body)
{
    const gs_capture *capture = scene->capture;
    json_t *node = add_node(scene, gs_glb_text(capture->bodies.items[body].name), "body", NULL);
    set_mesh_and_pose(
        scene, node, body,
        first_pose(&capture->clips.items->bodies.items[body], stretch_of(scene, body)));
}

static void add_item(gs_replay_scene *scene, uint32_t id)
{
    const gs_capture_object *object = &scene->capture->objects.items[id];
    const bool is_zone = object->role == GS_ZONE || object->role == GS_CAMERA_ZONE;
    json_t *node = add_node(scene, gs_glb_text(object->name),
                            object->role == GS_ROLES ? "finding" : gs_role_noun(object->role),
                            is_zone ? "(zones)" : "(level)");
    gs_pose pose = object->pose;
    pose.scale = object->shown ? gs_object_scale(scene, id) : GS_ZERO;
    set_mesh_and_pose(scene, node, scene->first_item + id, pose);
}

static void add_ghost(gs_replay_scene *scene, uint32_t index)
{
    const gs_ghost *ghost = &scene->capture->ghosts.items[index - scene->first_ghost];
    json_t *name = gs_glb_text(ghost->name);
    json_t *node = add_node(scene, name_with(name, " (golden)"), "golden", NULL);
    json_decref(name);
    set_mesh_and_pose(scene, node, index,
                      (gs_pose){gs_keyframes_value(&ghost->position, 0), GS_NO_ROTATION,
                                stretch_of(scene, index)});
}

static void add_camera(gs_replay_scene *scene)
{
    gs_glb *glb = scene->glb;
    const gs_capture_track *camera = &scene->capture->clips.items->camera;
    const gs_camera_def *def = &gs_world_settings(scene->capture->world)->camera;
    const double size = gs_length(gs_box_half(gs_capture_bounds(scene->capture)));
    const double near = gs_max(def->radius / 2, 0.01);
    json_t *node = add_node(scene, json_string("camera"), "camera", NULL);
    set_pose(glb, node, first_pose(camera, gs_splat(1)));
    json_t *lens = json_pack("{s:s, s:s, s:{s:f, s:f, s:f, s:f}}", "name", "camera", "type",
                             "perspective", "perspective", "aspectRatio", def->aspect, "yfov",
                             (double)camera->channels[GS_CHANNEL_FOV].values.items[0], "znear",
                             near, "zfar", 1000 * near + 8 * size);
    gs_glb_set(glb, node, "camera", json_integer(gs_glb_append(glb, glb->root, "cameras", lens)));
}

static bool want_ball(gs_replay_scene *scene, double radius, gs_model_finish finish)
{
    const gs_shape ball = {.rounding = radius, .kind = GS_SPHERE, .family = GS_FAMILY_BOX};
    return GS_PUSH(scene->wanted, (gs_replay_model){ball, finish});
}

/* A plane is a quad that reaches well past all else. */
static bool want_object(gs_replay_scene *scene, const gs_capture_object *object, gs_box bounds)
{
    gs_shape shape = object->shape;
    if (shape.kind == GS_PLANE) {
        const double reach =
            gs_distance(shape.position, gs_box_centre(bounds)) + 4 * gs_length(gs_box_half(bounds));
        shape.kind = GS_QUAD;
        shape.size = (gs_vec3){reach, 0, reach};
    }
    return GS_PUSH(scene->wanted,
                   (gs_replay_model){shape, object->hollow ? GS_FINISH_HOLLOW : GS_FINISH_PLAIN});
}

static bool choose_models(gs_replay_scene *scene)
{
    const gs_capture *capture = scene->capture;
    const gs_capture_body *bodies = capture->bodies.items;
    const gs_box bounds = gs_capture_bounds(capture);
    bool fine = true;
    for (size_t i = 0; fine && i < capture->bodies.count; i++)
        fine =
            want_ball(scene, bodies[i].radius, bodies[i].walks ? GS_FINISH_FACE : GS_FINISH_BALL);
    for (size_t i = 0; fine && i < capture->objects.count; i++)
        fine = want_object(scene, &capture->objects.items[i], bounds);
    for (size_t i = 0; fine && i < capture->ghosts.count; i++) {
        /* A little smaller, so that it is hidden while the two are in one place. */
        const uint32_t body = capture->ghosts.items[i].body;
        fine = want_ball(scene, body == GS_NONE ? GHOST_RADIUS : 0.97 * bodies[body].radius,
                         GS_FINISH_PLAIN);
    }
    if (!fine || !gs_choose_models(&scene->models, scene->wanted.items, scene->wanted.count))
        return false;
    const size_t count = scene->models.models.count + 1;
    scene->primitives = calloc(count, sizeof(json_t *));
    scene->meshes = calloc(count * GS_LOOKS, sizeof *scene->meshes);
    return scene->primitives && scene->meshes;
}

bool gs_begin_scene(gs_replay_scene *scene, const gs_capture *capture, gs_glb *glb)
{
    *scene =
        (gs_replay_scene){capture, glb, (uint32_t)capture->bodies.count, .folders = json_object()};
    scene->first_ghost = scene->first_item + (uint32_t)capture->objects.count;
    scene->camera = scene->first_ghost + (uint32_t)capture->ghosts.count;
    if (!choose_models(scene))
        return false;
    gs_glb_set(glb, glb->root, "scene", json_integer(0));
    gs_glb_append(glb, glb->root, "scenes", json_pack("{s:o}", "name", gs_glb_text(capture->name)));
    for (uint32_t i = 0; i < scene->first_item; i++)
        add_body(scene, i);
    for (uint32_t id = 0; id < capture->objects.count; id++)
        add_item(scene, id);
    for (uint32_t i = scene->first_ghost; i < scene->camera; i++)
        add_ghost(scene, i);
    if (gs_world_has_camera(capture->world))
        add_camera(scene);
    return !glb->failed;
}

/* One strip for each stretch between two jumps. */
void gs_add_trail(gs_replay_scene *scene, uint32_t node, const gs_keyframes *path,
                  gs_glb_floats positions)
{
    gs_glb *glb = scene->glb;
    json_t *name =
        json_object_get(json_array_get(json_object_get(glb->root, "nodes"), node), "name");
    json_t *mesh = json_pack("{s:s}", "name", "trail");
    for (size_t i = 0, first = 0; i <= path->cuts.count; i++) {
        const size_t end = i < path->cuts.count ? path->cuts.items[i] : path->times.count;
        const gs_glb_floats strip = {positions.offset + first * 3 * sizeof(float), end - first, 3};
        if (strip.count > 1)
            gs_glb_append(glb, mesh, "primitives",
                          json_pack("{s:{s:i}, s:i, s:i}", "attributes", "POSITION",
                                    gs_glb_accessor(glb, strip, GS_GLB_POSITIONS), "mode",
                                    LINE_STRIP, "material",
                                    material_of(scene, look_of(scene, node))));
        first = end;
    }
    gs_glb_set(glb, add_node(scene, name_with(name, " (trail)"), "trail", "(trails)"), "mesh",
               json_integer(gs_glb_append(glb, glb->root, "meshes", mesh)));
}

void gs_end_scene(gs_replay_scene *scene)
{
    gs_glb *glb = scene->glb;
    json_t *top = json_array_get(json_object_get(glb->root, "scenes"), 0);
    const char *name = NULL;
    json_t *folder = NULL;
    json_object_foreach(scene->folders, name, folder)
        gs_glb_append(glb, top, "nodes",
                      json_integer(gs_glb_append(glb, glb->root, "nodes", json_incref(folder))));
    for (size_t i = 0; scene->primitives && i < scene->models.models.count; i++)
        json_decref(scene->primitives[i]);
    json_decref(scene->folders);
    free(scene->meshes);
    free(scene->primitives);
    free(scene->wanted.items);
    gs_replay_models_free(&scene->models);
}
