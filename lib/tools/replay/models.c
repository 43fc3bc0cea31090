#include "tools/replay/models.h"

#include "base/maths.h"
#include "base/vec.h"

#include <meshoptimizer.h>
#include <stdlib.h>

enum { MOST_PRIMITIVE_MODELS = 256, FEWEST_SEGMENTS = 20, MOST_SEGMENTS = 96, BODY_SEGMENTS = 32 };

/* Proportions are rounded to powers of e to the first of these that leaves few enough models. */
static const double roundings[] = {1e-6, 0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64};

static gs_vec3 extent_of(const gs_shape *shape)
{
    const gs_box core = gs_shape_core_box(shape);
    return gs_add(gs_max_each(gs_abs_each(core.min), gs_abs_each(core.max)),
                  gs_splat(shape->rounding));
}

static double ratio_or(double top, double bottom, double fallback)
{
    return top > 0 && bottom > 0 ? top / bottom : fallback;
}

gs_vec3 gs_stretch_between(const gs_shape *from, const gs_shape *to)
{
    const gs_vec3 before = extent_of(from);
    const gs_vec3 after = extent_of(to);
    const double flat = ratio_or(gs_largest(after), gs_largest(before), 1);
    return (gs_vec3){ratio_or(after.x, before.x, flat), ratio_or(after.y, before.y, flat),
                     ratio_or(after.z, before.z, flat)};
}

static double rounded(double length, double unit, double step)
{
    return length > 0 ? gs_exp(round(gs_log(length / unit) / step) * step) : 0;
}

/* At the origin, and of size 1 in every way in which a stretch can put that right. */
static gs_shape proportions_of(const gs_shape *shape, double step)
{
    const bool is_mesh = shape->family == GS_FAMILY_MESH;
    const bool curved = shape->rounding > 0 || (!is_mesh && shape->dome > 0);
    const bool is_round = !is_mesh && shape->family != GS_FAMILY_BOX;
    const gs_vec3 size = shape->size;
    gs_vec3 unit = size;
    if (curved)
        unit = gs_splat(gs_max(gs_largest(size), shape->rounding));
    else if (is_round)
        unit.x = unit.z = gs_max(size.x, size.z);
    step = is_mesh ? roundings[0] : step;
    gs_shape model = {.size = {rounded(size.x, unit.x, step), rounded(size.y, unit.y, step),
                               rounded(size.z, unit.z, step)},
                      .rounding = rounded(shape->rounding, unit.x, step),
                      .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                      .kind = shape->kind,
                      .family = shape->family};
    if (is_mesh)
        model.mesh = shape->mesh;
    else
        model.dome = rounded(shape->dome, unit.x, step);
    return model;
}

/* Returns how many of the models are not meshes. The set has room for one each. */
static size_t share(gs_replay_models *set, const gs_replay_model *wanted, size_t count, double step)
{
    gs_replay_model *models = set->models.items;
    for (size_t i = 0; i < count; i++)
        models[i] = (gs_replay_model){proportions_of(&wanted[i].shape, step), wanted[i].finish};
    set->models.count =
        meshopt_generateVertexRemap(set->chosen, NULL, count, models, count, sizeof *models);
    meshopt_remapVertexBuffer(models, models, count, sizeof *models, set->chosen);
    size_t primitives = 0;
    for (size_t i = 0; i < set->models.count; i++)
        primitives += models[i].shape.family != GS_FAMILY_MESH;
    return primitives;
}

bool gs_choose_models(gs_replay_models *set, const gs_replay_model *wanted, size_t count)
{
    /* The more shapes, the smaller each is on the screen. */
    const double segments = 6 * MOST_SEGMENTS / sqrt((double)count + 1);
    *set = (gs_replay_models){.chosen = calloc(count + 1, sizeof *set->chosen),
                              .segments = (int)gs_clamp(segments, FEWEST_SEGMENTS, MOST_SEGMENTS)};
    if (!set->chosen || !GS_RESERVE(set->models, count + 1))
        return false;
    for (size_t i = 0; count > 0 && i < GS_COUNT_OF(roundings); i++)
        if (share(set, wanted, count, roundings[i]) <= MOST_PRIMITIVE_MODELS)
            break;
    return true;
}

void gs_replay_models_free(gs_replay_models *set)
{
    free(set->models.items);
    free(set->chosen);
}

/* A vertex is three vectors of floats. */
enum { POSITION = 0, NORMAL = 3, COLOUR = 6, VERTEX = 9 };

static void put_vector(float *to, gs_vec3 vector)
{
    for (int axis = 0; axis < 3; axis++)
        to[axis] = (float)gs_component(vector, axis) + 0.0F; /* -0 would not weld with 0 */
}

/* What a facet of a sphere of radius 1 does to the colour of its material. */
static double shade_of(const gs_facet *facet, uint64_t finish)
{
    const gs_box box = gs_box_include(
        gs_box_include((gs_box){facet->corner[0], facet->corner[0]}, facet->corner[1]),
        facet->corner[2]);
    const gs_vec3 at = gs_box_centre(box);
    if (finish == GS_FINISH_BALL)
        return at.x * at.y * at.z > 0 ? 1 : 0.35;
    if (finish != GS_FINISH_FACE)
        return 1;
    const bool visor = at.y > 0 && at.y < 0.56 && at.z > 0.66 * fabs(at.x);
    return visor ? 0.02 : at.y < -0.56 ? 0.35 : 1;
}

static void put_facet(float *to, const gs_facet *facet, uint64_t finish)
{
    const bool hollow = finish == GS_FINISH_HOLLOW;
    for (int k = 0; k < 3; k++, to += VERTEX) {
        const int corner = hollow ? 2 - k : k;
        put_vector(to + POSITION, facet->corner[corner]);
        put_vector(to + NORMAL,
                   gs_scale(gs_unit_or(facet->normal[corner], GS_UP), hollow ? -1 : 1));
        put_vector(to + COLOUR, gs_splat(shade_of(facet, finish)));
    }
}

static json_t *store_attribute(gs_glb *glb, const float *first, size_t count, gs_glb_use use)
{
    return json_integer(gs_glb_accessor(glb, gs_glb_store(glb, first, count, 3, VERTEX), use));
}

static json_t *store_surface(gs_glb *glb, const gs_surface *surface, uint64_t finish)
{
    const size_t corners = 3 * surface->count;
    const size_t size = VERTEX * sizeof(float);
    float *vertices = malloc(corners * size);
    unsigned *indices = malloc(corners * sizeof *indices);
    json_t *primitive = NULL;
    if (vertices && indices) {
        for (size_t i = 0; i < surface->count; i++)
            put_facet(vertices + 3 * i * VERTEX, &surface->items[i], finish);
        const size_t count =
            meshopt_generateVertexRemap(indices, NULL, corners, vertices, corners, size);
        meshopt_remapVertexBuffer(vertices, vertices, corners, size, indices);
        json_t *attributes = json_object();
        gs_glb_set(glb, attributes, "POSITION",
                   store_attribute(glb, vertices + POSITION, count, GS_GLB_POSITIONS));
        gs_glb_set(glb, attributes, "NORMAL",
                   store_attribute(glb, vertices + NORMAL, count, GS_GLB_ATTRIBUTE));
        if (finish >= GS_FINISH_BALL)
            gs_glb_set(glb, attributes, "COLOR_0",
                       store_attribute(glb, vertices + COLOUR, count, GS_GLB_ATTRIBUTE));
        primitive = json_pack("{s:o, s:i}", "attributes", attributes, "indices",
                              gs_glb_indices(glb, indices, corners, count));
    }
    free(indices);
    free(vertices);
    return primitive;
}

json_t *gs_store_model(gs_glb *glb, const gs_replay_models *set, size_t index)
{
    const gs_replay_model *model = &set->models.items[index];
    gs_shape shape = model->shape;
    int segments = model->finish >= GS_FINISH_BALL ? BODY_SEGMENTS : set->segments;
    /* A mesh with an offset has a tube round each edge, and these add up. */
    if (shape.family == GS_FAMILY_MESH)
        segments /= 3;
    gs_surface surface = {0};
    bool fine = gs_shape_surface(&shape, segments, GS_EVERYWHERE, &surface);
    if (fine && surface.count == 0) { /* a line is drawn as a thread */
        shape.rounding = gs_max(gs_length(gs_box_half(gs_shape_core_box(&shape))) / 200, 1e-6);
        fine = gs_shape_surface(&shape, segments, GS_EVERYWHERE, &surface);
    }
    json_t *primitive =
        fine && surface.count > 0 ? store_surface(glb, &surface, model->finish) : NULL;
    gs_surface_free(&surface);
    return primitive;
}
