/* Importing glTF's OMI_physics_shape, OMI_physics_body and OMI_physics_gravity. A trigger becomes a
 * zone and a collider an obstacle. The world's gravity becomes the kept direction, and a gravity
 * volume an attractor with `add`, which the zones of the volume's triggers list. */
#include "tools/import/draft.h"

#include "base/caps.h"
#include "base/text.h"
#include "base/words.h"

#include <stdlib.h>
#include <string.h>

#define BODY "OMI_physics_body"
#define GRAVITY "OMI_physics_gravity"
#define SHAPES "OMI_physics_shape"

/* Of the shape that stands for the point or the circle that a volume pulls toward. */
#define TINY_RADIUS GS_MIN_LENGTH

static double number_or(const json_t *holder, const char *key, double fallback)
{
    const json_t *value = json_object_get(holder, key);
    return json_is_number(value) ? json_number_value(value) : fallback;
}

/* Three numbers of a list from `first` on, in our axes. */
static gs_vec3 vector_or(const gs_draft *draft, const json_t *list, size_t first, gs_vec3 fallback)
{
    if (json_array_size(list) >= first + 3)
        fallback = (gs_vec3){json_number_value(json_array_get(list, first)),
                             json_number_value(json_array_get(list, first + 1)),
                             json_number_value(json_array_get(list, first + 2))};
    return gs_affine_apply(&draft->model->conversion, fallback);
}

static const char *type_of(const json_t *thing)
{
    const char *type = json_string_value(json_object_get(thing, "type"));
    return type ? type : "";
}

/* The sizes stand under the name of the type, or in early files beside it. */
static const json_t *details_of(const json_t *thing)
{
    const json_t *details = json_object_get(thing, type_of(thing));
    return details ? details : thing;
}

/* A cylinder whose ends differ is a cone, which stands on its wider end. */
static json_t *cylinder_keys(double bottom, double top, double height)
{
    json_t *keys = json_pack("{sssoso}", "shape", bottom == top ? "cylinder" : "cone", "radius",
                             gs_json_number(gs_max(bottom, top)), "height", gs_json_number(height));
    if (bottom != top)
        json_object_set_new(keys, "top_radius", gs_json_number(gs_min(bottom, top)));
    if (bottom < top)
        json_object_set_new(keys, "rotation", gs_json_vector((gs_vec3){180, 0, 0}));
    return keys;
}

/* Early files give one `radius` and a capsule's whole height; today's give a radius for each end
 * and the height between the centres of the caps. */
static json_t *round_keys(gs_draft *draft, const gs_model_node *node, gs_shape_kind kind,
                          const json_t *sizes)
{
    const double radius = number_or(sizes, "radius", 0.5);
    const double bottom = number_or(sizes, "radiusBottom", radius);
    const double top = number_or(sizes, "radiusTop", radius);
    if (kind == GS_SPHERE)
        return json_pack("{ssso}", "shape", "sphere", "radius", gs_json_number(radius));
    if (kind == GS_CYLINDER)
        return cylinder_keys(bottom, top, number_or(sizes, "height", 2));
    const bool early = json_object_get(sizes, "radius") && !json_object_get(sizes, "radiusTop") &&
                       !json_object_get(sizes, "radiusBottom");
    const double length = early ? gs_max(number_or(sizes, "height", 2) - 2 * radius, 0)
                                : number_or(sizes, "height", 1);
    if (bottom != top)
        gs_draft_note(draft, node, "its capsule does not taper here, and has the larger radius");
    return json_pack("{sssoso}", "shape", "capsule", "radius", gs_json_number(gs_max(bottom, top)),
                     "length", gs_json_number(length));
}

/* The node below `node` that holds the mesh of one of its shapes, or NULL. */
static const gs_model_node *mesh_node_of(const gs_draft *draft, const gs_model_node *node,
                                         const json_t *shape)
{
    const gs_model_node *nodes = draft->model->nodes.items;
    for (const gs_model_node *child = node + 1; shape && child < nodes + node->end;
         child = nodes + child->end)
        if (child->physics_shape == shape)
            return child;
    return NULL;
}

/* The keys of the shape that `user` refers to, as a new object; or NULL, with a note. */
static json_t *shape_keys(gs_draft *draft, const gs_model_node *node, const json_t *user,
                          const char *use)
{
    static const char *const types[] = {"box", "sphere", "capsule", "cylinder", NULL};
    static const gs_shape_kind kinds[] = {GS_CUBE, GS_SPHERE, GS_CAPSULE, GS_CYLINDER};
    const json_t *shape = gs_gltf_physics_shape(draft->model, user);
    const gs_model_node *mesh = mesh_node_of(draft, node, shape);
    if (mesh)
        return json_pack(
            "{ssss}", "shape",
            gs_shape_names[json_object_get(shape, "convex") ? GS_CONVEX_MESH : GS_CONCAVE_MESH],
            "node", mesh->name);
    const int type = gs_find_word(type_of(shape), types);
    if (type < 0 || !gs_affine_preserves(&node->at, kinds[type])) {
        gs_draft_note(draft, node, "its %s is left out: %s", use,
                      type < 0 ? "its shape is missing, or of an unknown type"
                               : "its scale would distort it");
        return NULL;
    }
    const json_t *sizes = details_of(shape);
    if (kinds[type] != GS_CUBE)
        return round_keys(draft, node, kinds[type], sizes);
    const gs_vec3 size = vector_or(draft, json_object_get(sizes, "size"), 0, gs_splat(1));
    return json_pack("{ssso}", "shape", "cube", "size", gs_json_vector(gs_abs_each(size)));
}

/* Takes `keys` over. A shape that is made of a mesh keeps the `node` that they name. */
static json_t *add_item(gs_draft *draft, gs_role role, const gs_model_node *node, json_t *keys)
{
    json_t *mesh = json_incref(json_object_get(keys, "node"));
    json_object_del(keys, "node");
    json_t *item = gs_draft_add(draft, role, node, keys);
    if (mesh)
        draft->out_of_memory |= json_object_set_new(item, "node", mesh) != 0;
    return item;
}

/* The half sizes of the box round one of those primitives. */
static gs_vec3 half_sizes(const json_t *keys)
{
    const json_t *size = json_object_get(keys, "size");
    const double radius = number_or(keys, "radius", 0);
    if (size)
        return (gs_vec3){json_number_value(json_array_get(size, 0)) / 2,
                         json_number_value(json_array_get(size, 1)) / 2,
                         json_number_value(json_array_get(size, 2)) / 2};
    return (gs_vec3){
        radius, number_or(keys, "height", number_or(keys, "length", 0) + 2 * radius) / 2, radius};
}

/* Whether the collider is only the simple form of a mesh that it or a node near it in the file
 * draws. */
static bool is_drawn(const gs_draft *draft, const gs_model_node *collider, gs_box own)
{
    enum { NEIGHBOURS = 8 };
    const gs_model_node *nodes = draft->model->nodes.items;
    const size_t at = (size_t)(collider - nodes);
    const gs_affine back = gs_affine_inverse(&collider->at);
    for (size_t i = at < NEIGHBOURS ? 0 : at - NEIGHBOURS;
         i < draft->model->nodes.count && i <= at + NEIGHBOURS; i++) {
        const gs_affine relative = gs_affine_compose(&back, &nodes[i].at);
        const gs_box box = gs_model_bounds(draft->model, &nodes[i], &relative);
        if (!nodes[i].physics_shape &&
            gs_max(gs_largest(gs_sub(box.max, own.max)), gs_largest(gs_sub(box.min, own.min))) <
                0.02 * gs_largest(gs_box_half(own)))
            return true;
    }
    return false;
}

static bool has_collider(const gs_model_node *node)
{
    return json_object_get(json_object_get(gs_gltf_extension(node->gltf, BODY), "collider"),
                           "shape");
}

static void add_collider(gs_draft *draft, const gs_model_node *node, const json_t *collider)
{
    json_t *keys = shape_keys(draft, node, collider, "collider");
    const gs_model_node *mesh =
        mesh_node_of(draft, node, gs_gltf_physics_shape(draft->model, collider));
    const gs_box box = mesh ? gs_model_bounds(draft->model, mesh, &GS_AFFINE_IDENTITY)
                            : gs_box_around(GS_ZERO, half_sizes(keys));
    if (keys && !draft->only_colliders && is_drawn(draft, node, box)) {
        gs_draft_note(draft, node, "its collider is left out: a mesh of its size is solid there");
        json_decref(keys);
    } else if (keys) {
        add_item(draft, GS_OBSTACLE, node, keys);
    }
}

static json_t *line_keys(const gs_draft *draft, const json_t *numbers)
{
    json_t *points = json_array();
    for (size_t i = 0; i + 3 <= json_array_size(numbers); i += 3)
        json_array_append_new(points, gs_json_vector(vector_or(draft, numbers, i, GS_ZERO)));
    return json_pack("{ssso}", "shape", "line", "points", points);
}

/* The nearest point of a solid is the point itself once that is inside; a trimesh is a surface. */
static json_t *shaped_keys(gs_draft *draft, const gs_model_node *node, const json_t *details)
{
    json_t *keys = shape_keys(draft, node, details, "gravity");
    const bool hollow = json_object_get(gs_gltf_physics_shape(draft->model, details), "trimesh");
    json_object_set_new(keys, "inside", json_string(hollow ? "invert" : "none"));
    return keys;
}

enum { DIRECTIONAL, POINT, DISC, TORUS, LINE, SHAPED };

/* Why a volume of that type cannot be imported, or NULL. */
static const char *fault_of(const gs_model_node *node, int type, const json_t *details)
{
    static const gs_shape_kind kinds[] = {GS_PLANE, GS_CUBE, GS_DISC, GS_DONUT, GS_LINE, GS_CUBE};
    if (type < 0)
        return "that type is unknown";
    if (type == LINE && json_array_size(json_object_get(details, "points")) < 6)
        return "it has fewer than two points";
    return type == SHAPED || gs_affine_preserves(&node->at, kinds[type])
               ? NULL
               : "its scale would distort it";
}

/* The keys of what a volume pulls toward, as a new object; or NULL, with a note. */
static json_t *target_keys(gs_draft *draft, const gs_model_node *node, const json_t *volume)
{
    static const char *const types[] = {"directional", "point",  "disc", "torus",
                                        "line",        "shaped", NULL};
    const int type = gs_find_word(type_of(volume), types);
    const json_t *details = details_of(volume);
    const char *fault = fault_of(node, type, details);
    if (fault) {
        gs_draft_note(draft, node, "its '%s' gravity is left out: %s", type_of(volume), fault);
        return NULL;
    }
    const double radius = gs_max(number_or(details, "radius", 1), 2 * TINY_RADIUS);
    switch (type) {
    case DIRECTIONAL:
        return json_pack("{ssso}", "shape", "plane", "direction",
                         gs_json_vector(vector_or(draft, json_object_get(details, "direction"), 0,
                                                  gs_negate(GS_UP))));
    case POINT:
        return gs_affine_preserves(&node->at, GS_SPHERE)
                   ? json_pack("{sssf}", "shape", "sphere", "radius", TINY_RADIUS)
                   : json_pack("{sssf}", "shape", "cube", "size", TINY_RADIUS);
    case DISC:
        return json_pack("{sssf}", "shape", "disc", "radius", radius);
    case TORUS:
        return json_pack("{sssfsf}", "shape", "donut", "radius", radius, "tube", TINY_RADIUS);
    case LINE:
        return line_keys(draft, json_object_get(details, "points"));
    default:
        return shaped_keys(draft, node, details);
    }
}

/* Gives `gravity` a key, unless the scene's properties have. Takes `value` over. */
static const json_t *default_gravity_key(gs_draft *draft, const char *key, json_t *value)
{
    if (!json_is_object(json_object_get(draft->settings, "gravity")))
        json_object_set_new(draft->settings, "gravity", json_object());
    json_t *gravity = json_object_get(draft->settings, "gravity");
    if (json_object_get(gravity, key))
        json_decref(value);
    else
        json_object_set_new(gravity, key, value);
    return json_object_get(gravity, key);
}

static void add_world_gravity(gs_draft *draft, const json_t *world)
{
    const double strength = number_or(world, "gravity", 0);
    const json_t *direction = json_object_get(world, "direction");
    if (strength == 0) {
        default_gravity_key(draft, "outside", json_string("none"));
        return;
    }
    default_gravity_key(draft, "g", json_real(fabs(strength)));
    if (direction || strength < 0)
        default_gravity_key(
            draft, "direction",
            gs_json_vector(
                gs_scale(vector_or(draft, direction, 0, gs_negate(GS_UP)), copysign(1, strength))));
}

/* The scenario's g, of which a volume's strength is a multiple. In a weightless world it is free,
 * and the first volume sets it. */
static double choose_g(gs_draft *draft, double strength)
{
    const double usual = gs_default_world().gravity.g;
    if (gs_gltf_extension(draft->model->gltf, GRAVITY))
        default_gravity_key(draft, "g", json_real(fabs(strength)));
    return number_or(json_object_get(draft->settings, "gravity"), "g", usual);
}

/* Adds the volume's attractor, and returns its name; or NULL. */
static json_t *add_pull(gs_draft *draft, const gs_model_node *node, const json_t *volume)
{
    const double strength = number_or(volume, "gravity", 0);
    json_t *keys = strength != 0 ? target_keys(draft, node, volume) : NULL;
    if (!keys)
        return NULL;
    const double g = choose_g(draft, strength);
    const double falloff = number_or(details_of(volume), "unitDistance", 0);
    json_object_set_new(keys, "solid", json_false());
    json_object_set_new(keys, "add", json_true());
    if (strength != g && g > 0)
        json_object_set_new(keys, "factor", json_real(strength / g));
    if (falloff > 0 && !json_object_get(keys, "direction"))
        json_object_set_new(keys, "falloff", json_real(falloff * draft->model->def.unit));
    return json_object_get(add_item(draft, GS_ATTRACTOR, node, keys), "name");
}

/* A gravity volume, while the nodes below it are added. */
typedef struct {
    const json_t *settings, *trigger;
    json_t *pull; /* its attractor's name, or NULL */
    size_t zones;
    GS_ARRAY(const json_t *) parts; /* the nodes that its trigger lists, by address */
} volume_walk;

static int compare_addresses(const void *a, const void *b)
{
    const uintptr_t one = (uintptr_t)(*(const json_t *const *)a);
    const uintptr_t other = (uintptr_t)(*(const json_t *const *)b);
    return (one > other) - (one < other);
}

static void list_parts(gs_draft *draft, volume_walk *volume)
{
    const json_t *parts = json_object_get(volume->trigger, "nodes");
    for (size_t i = 0; i < json_array_size(parts); i++)
        draft->out_of_memory |=
            !GS_PUSH(volume->parts, gs_gltf_item(draft->model, "nodes", json_array_get(parts, i)));
    if (volume->parts.count > 0)
        qsort((void *)volume->parts.items, volume->parts.count, sizeof(json_t *),
              compare_addresses);
}

/* A compound trigger lists its parts. In early files it is simply above them. */
static bool is_part_of(const gs_model_node *node, const volume_walk *volume)
{
    if (volume->parts.count > 0)
        return bsearch((const void *)&node->gltf, (const void *)volume->parts.items,
                       volume->parts.count, sizeof(json_t *), compare_addresses) != NULL;
    return !json_object_get(volume->trigger, "nodes") && !json_object_get(volume->trigger, "shape");
}

static void join_volume(json_t *keys, volume_walk *volume)
{
    static const char *const flags[] = {"replace", "stop"};
    if (volume->pull)
        json_object_set_new(keys, "attractors", json_pack("[O]", volume->pull));
    if (number_or(volume->settings, "priority", 0) != 0)
        json_object_set(keys, "priority", json_object_get(volume->settings, "priority"));
    for (size_t i = 0; i < GS_COUNT_OF(flags); i++)
        if (json_is_true(json_object_get(volume->settings, flags[i])))
            json_object_set_new(keys, flags[i], json_true());
    volume->zones++;
}

static void add_trigger(gs_draft *draft, const gs_model_node *node, const json_t *trigger,
                        volume_walk *volume)
{
    json_t *keys = shape_keys(draft, node, trigger, "trigger");
    if (!keys)
        return;
    if (volume && (trigger == volume->trigger || is_part_of(node, volume)))
        join_volume(keys, volume);
    add_item(draft, GS_ZONE, node, keys);
}

/* `volume` is the one that the node is below, or NULL. */
static void add_tree(gs_draft *draft, uint32_t index, volume_walk *volume)
{
    const gs_model_node *node = &draft->model->nodes.items[index];
    const json_t *body = gs_gltf_extension(node->gltf, BODY);
    const json_t *motion = json_object_get(body, "motion");
    volume_walk own = {gs_gltf_extension(node->gltf, GRAVITY), json_object_get(body, "trigger")};
    if (own.settings) {
        own.pull = add_pull(draft, node, own.settings);
        list_parts(draft, &own);
        volume = &own;
    }
    if (motion && strcmp(type_of(motion), "static") != 0)
        gs_draft_note(draft, node, "its %s motion is left out; give it 'role: body' or 'motion'",
                      type_of(motion)[0] ? type_of(motion) : "own");
    if (has_collider(node))
        add_collider(draft, node, json_object_get(body, "collider"));
    if (json_object_get(own.trigger, "shape"))
        add_trigger(draft, node, own.trigger, volume);
    for (uint32_t child = index + 1; child < node->end;
         child = draft->model->nodes.items[child].end)
        add_tree(draft, child, volume);
    free((void *)own.parts.items);
    /* An attractor that no zone lists would pull everywhere. */
    if (own.pull && own.zones == 0) {
        gs_draft_note(draft, node, "its gravity is left out: none of its triggers became a zone");
        json_object_del(draft->items[GS_ATTRACTOR], json_string_value(own.pull));
    }
}

/* Those of materials, textures and packing say nothing about play. */
static void note_other_extensions(gs_draft *draft)
{
    static const char *const known[] = {BODY,
                                        GRAVITY,
                                        SHAPES,
                                        "KHR_materials",
                                        "KHR_texture",
                                        "EXT_texture",
                                        "KHR_xmp",
                                        "KHR_draco",
                                        "KHR_mesh_q",
                                        "KHR_lights",
                                        "GODOT_single_root",
                                        "EXT_meshopt",
                                        "KHR_meshopt",
                                        "EXT_mesh_gpu"};
    const json_t *used = gs_gltf_list(draft->model, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        bool is_known = !name;
        for (size_t k = 0; !is_known && k < GS_COUNT_OF(known); k++)
            is_known = strncmp(name, known[k], strlen(known[k])) == 0;
        if (!is_known)
            gs_draft_note(draft, NULL, "the glTF extension %s is left out", name);
    }
}

void gs_draft_survey_physics(gs_draft *draft)
{
    bool colliders = false;
    draft->has_gravity = gs_gltf_extension(draft->model->gltf, GRAVITY);
    for (size_t i = 0; i < draft->model->nodes.count; i++) {
        const gs_model_node *node = &draft->model->nodes.items[i];
        draft->has_gravity = draft->has_gravity || gs_gltf_extension(node->gltf, GRAVITY);
        colliders = colliders || has_collider(node);
    }
    draft->only_colliders = draft->has_gravity && colliders;
}

void gs_draft_add_physics(gs_draft *draft)
{
    if (gs_gltf_extension(draft->model->gltf, GRAVITY))
        add_world_gravity(draft, gs_gltf_extension(draft->model->gltf, GRAVITY));
    add_tree(draft, 0, NULL);
    note_other_extensions(draft);
}
