/* Where a survey looks, and how hard. */
#include "tools/lint/survey.h"

#include "core/geometry/mesh.h"

#include <limits.h>
#include <stdlib.h>

enum { LEAST_EFFORT = 6, MOST_EFFORT = 4000, LANDMARKS = 26, CROWD = 50 };

/* A pull this many times farther than the nearest is too faint to decide a finding. */
#define FAINT_DISTANCE 5.0

uint32_t gs_first_of_group(const gs_level *level, uint32_t item)
{
    const uint32_t group = item == GS_NONE ? GS_NONE : level->items.items[item].group;
    return group == GS_NONE ? item : level->groups.items[group].members.items[0];
}

static bool is_plane(const gs_survey *survey, uint32_t item)
{
    return gs_scene_item(survey->scene, item)->shape.kind == GS_PLANE;
}

gs_vec3 gs_survey_centre(const gs_survey *survey, uint32_t item)
{
    const gs_shape *shape = gs_scene_shape(survey->scene, item);
    return gs_shape_to_world(shape, gs_box_centre(gs_shape_core_box(shape)));
}

double gs_survey_size(const gs_survey *survey, uint32_t item)
{
    const gs_shape *shape = gs_scene_shape(survey->scene, item);
    return gs_length(gs_box_half(gs_shape_core_box(shape))) + shape->rounding;
}

/* The greatest size of its factor for any kind of body; 0 for what is no attractor. */
static double strength_of(const gs_item *item)
{
    if (item->role != GS_ATTRACTOR)
        return 0;
    double strength = fabs(item->factor);
    for (size_t i = 0; item->extras && i < item->extras->factors.count; i++)
        strength = gs_max(strength, fabs(item->extras->factors.items[i].factor));
    return strength;
}

double gs_survey_margin(const gs_survey *survey, uint32_t item)
{
    const gs_item *thing = gs_scene_item(survey->scene, item);
    const gs_stand_in *walker = &survey->walker;
    /* Toward a neighbour a jump goes higher than it does alone, but not half as high again. */
    const double jump = walker->radius + 1.5 * walker->walk.jump_height;
    double margin = 2 * walker->radius;
    if (thing->role == GS_ATTRACTOR) {
        const double odds = strength_of(thing) / survey->usual_strength;
        const double felt = jump * (1 + sqrt(odds > 0 ? gs_max(odds, 1 / odds) : 0));
        const bool outranks =
            thing->priority > survey->lowest_priority && gs_item_in(thing, GS_LAYER_PULLS);
        margin = gs_max(margin, gs_min(thing->range.max + jump, outranks ? GS_FOREVER : felt));
    }
    if (survey->checks_reach && gs_item_in(thing, GS_LAYER_SOLIDS))
        margin = gs_max(margin, 2 * jump + 2 * walker->walk.speed);
    return margin;
}

static gs_box presence_of(const gs_survey *survey, uint32_t item)
{
    return gs_box_grow(gs_shape_bounds(gs_scene_shape(survey->scene, item)),
                       gs_survey_margin(survey, item));
}

/* Whether some of an attractor's faces, edges or corners may differ from the rest. */
static bool has_landmarks(const gs_item *item)
{
    return item->role == GS_ATTRACTOR && (item->disabled || item->extras);
}

size_t gs_survey_effort(const gs_survey *survey, uint32_t item)
{
    /* Half of the budget is shared equally, and half by size. */
    const double by_count = 1 / (double)survey->scene->level->items.count;
    const double by_size =
        is_plane(survey, item) ? by_count : gs_survey_size(survey, item) / survey->total_size;
    const double effort = (double)survey->budget * (by_count + by_size) / 2;
    return (size_t)gs_clamp(effort, LEAST_EFFORT, MOST_EFFORT) +
           (has_landmarks(gs_scene_item(survey->scene, item)) ? LANDMARKS : 0);
}

gs_vec3 gs_even_spread(size_t index)
{
    /* The powers of 1/x, where x^4 = x + 1: the golden ratio of three dimensions. */
    const gs_vec3 turns = gs_add_scaled(
        gs_splat(0.5), (gs_vec3){0.8191725133961645, 0.6710436067037893, 0.5497004779019703},
        (double)(index + 1));
    const gs_vec3 whole = {floor(turns.x), floor(turns.y), floor(turns.z)};
    return gs_add_scaled(gs_splat(-1), gs_sub(turns, whole), 2);
}

/* Beside one of a mesh's triangles, which finds the hollows that its box hides. */
static gs_vec3 beside_triangle(const gs_shape *shape, gs_vec3 spread, double margin)
{
    const double share = (spread.x + 1) / 2;
    const uint32_t triangle = (uint32_t)(share * (double)(shape->mesh->triangle_count - 1) + 0.5);
    const gs_corners corners = gs_mesh_corners(shape->mesh, triangle, shape->size);
    const gs_vec3 on_edge = gs_lerp(corners.corner[0], corners.corner[1], (spread.y + 1) / 2);
    const gs_vec3 on_face = gs_lerp(corners.corner[2], on_edge, sqrt(fabs(spread.z)));
    const gs_vec3 normal = gs_unit_or(gs_triangle_normal(&corners), spread);
    return gs_add_scaled(on_face, normal, copysign(margin, spread.z));
}

gs_vec3 gs_survey_point(const gs_survey *survey, uint32_t item, size_t index)
{
    const gs_shape *shape = gs_scene_shape(survey->scene, item);
    const double margin = shape->rounding + survey->walker.radius;
    gs_vec3 spread = gs_even_spread(index);
    if (shape->kind == GS_PLANE) {
        const gs_vec3 in_level =
            gs_add(gs_box_centre(survey->bounds), gs_mul_each(spread, gs_box_half(survey->bounds)));
        gs_vec3 local = gs_shape_to_local(shape, in_level);
        local.y = index % 2 ? -margin : margin;
        return gs_shape_to_world(shape, local);
    }
    if (index < LANDMARKS && has_landmarks(gs_scene_item(survey->scene, item))) {
        const double sides[] = {0, 1, -1};
        spread =
            (gs_vec3){sides[(index + 1) / 3 % 3], sides[(index + 1) % 3], sides[(index + 1) / 9]};
    } else if (shape->family == GS_FAMILY_MESH && index % 2) {
        return gs_shape_to_world(shape, beside_triangle(shape, spread, margin));
    }
    const gs_box box = gs_box_grow(gs_shape_core_box(shape), margin);
    return gs_shape_to_world(shape,
                             gs_add(gs_box_centre(box), gs_mul_each(spread, gs_box_half(box))));
}

static void measure_shapes(gs_survey *survey)
{
    survey->bounds = gs_box_empty();
    survey->total_size = GS_MIN_LENGTH;
    for (uint32_t id = 0; id < survey->scene->level->items.count; id++) {
        const gs_shape *shape = gs_scene_shape(survey->scene, id);
        survey->bounds = gs_box_include(survey->bounds, shape->position);
        if (shape->kind != GS_PLANE) {
            survey->bounds = gs_box_union(survey->bounds, gs_shape_bounds(shape));
            survey->total_size += gs_survey_size(survey, id);
        }
    }
    survey->bounds = gs_box_grow(survey->bounds, 10 * survey->walker.radius);
}

static void measure_pulls(gs_survey *survey)
{
    const gs_level *level = survey->scene->level;
    double weakest = GS_FOREVER;
    double logarithms = 0;
    size_t count = 0;
    survey->lowest_priority = INT_MAX;
    for (size_t id = 0; id < level->items.count; id++) {
        const gs_item *item = &level->items.items[id];
        if (strength_of(item) == 0)
            continue;
        weakest = gs_min(weakest, strength_of(item));
        logarithms += gs_log(strength_of(item));
        count++;
        if (item->priority < survey->lowest_priority)
            survey->lowest_priority = item->priority;
    }
    /* In a crowd, one faint attractor must not make neighbours of all the rest. */
    survey->crowded = count > CROWD;
    survey->usual_strength = survey->crowded ? gs_exp(logarithms / (double)count) : weakest;
}

void gs_scout_turn_to(gs_scout *scout, uint32_t item)
{
    const gs_survey *survey = scout->survey;
    const gs_level *level = survey->scene->level;
    scout->first = scout->sightings.count;
    scout->rules = survey->world->rules;
    scout->rules.refresh_ticks = 1;
    if (item == GS_NONE)
        return;
    const gs_box presence = presence_of(survey, item);
    scout->neighbour_count = gs_index_overlap(&survey->presences, &presence, scout->neighbours);
    if (!survey->crowded)
        return;
    const double own = strength_of(&level->items.items[item]);
    double strongest = 0;
    for (size_t i = 0; i < scout->neighbour_count; i++)
        strongest = gs_max(strongest, strength_of(&level->items.items[scout->neighbours[i]]));
    const double odds = sqrt(strongest / (own > 0 ? own : survey->usual_strength));
    scout->rules.cutoff = gs_min(scout->rules.cutoff, FAINT_DISTANCE * gs_max(odds / 2, 1));
}

static bool is_behind(const gs_shape *shape, gs_vec3 point)
{
    return (shape->kind == GS_PLANE
                ? gs_shape_to_local(shape, point).y
                : gs_shape_nearest(shape, point, NULL).distance) < -GS_MIN_LENGTH;
}

bool gs_survey_visits(const gs_survey *survey, gs_vec3 point)
{
    for (const gs_barrier *each = survey->barriers; each < survey->barriers + survey->barrier_count;
         each++)
        if (is_behind(gs_scene_shape(survey->scene, each->item), point) != each->behind)
            return false;
    return true;
}

/* Which sides of a barrier hold something: bit 0 for the front or outside, bit 1 for behind. */
static unsigned side_of(const gs_shape *shape, gs_vec3 point)
{
    return is_behind(shape, point) ? 2 : 1;
}

/* Bodies tell which sides are played on. Without any, or with teleporters, other solids do. */
static unsigned visited_sides(const gs_survey *survey, uint32_t barrier)
{
    const gs_world *world = survey->world;
    const gs_shape *shape = gs_scene_shape(survey->scene, barrier);
    unsigned sides = shape->kind == GS_PLANE ? 0 : 2;
    for (size_t i = 0; i < world->bodies.count && sides != 3; i++)
        sides |= side_of(shape, world->bodies.items[i].def->position);
    for (size_t i = 0; i < world->timeline.count && sides != 3; i++)
        if (gs_given(world->timeline.items[i].def.teleport.x))
            sides |= side_of(shape, world->timeline.items[i].def.teleport);
    if (world->bodies.count > 0 && !survey->checks_reach)
        return sides;
    for (uint32_t id = 0; id < world->level.items.count && sides != 3; id++)
        if (id != barrier && gs_survey_is_solid(survey, id))
            sides |= side_of(shape, gs_survey_centre(survey, id));
    return sides | (shape->kind == GS_PLANE);
}

static void find_barriers(gs_survey *survey)
{
    const gs_level *level = survey->scene->level;
    size_t tried = 0;
    survey->barrier_count = 0;
    for (uint32_t id = 0; id < level->items.count && tried < GS_MOST_BARRIERS; id++) {
        const gs_item *item = &level->items.items[id];
        if (!gs_item_in(item, GS_LAYER_SOLIDS) ||
            (item->shape.kind != GS_PLANE && item->inside != GS_INSIDE_INVERT))
            continue;
        tried++;
        const unsigned sides = visited_sides(survey, id);
        if (sides != 3)
            survey->barriers[survey->barrier_count++] = (gs_barrier){id, sides == 2};
    }
}

bool gs_survey_prepare(gs_survey *survey)
{
    const gs_level *level = survey->scene->level;
    measure_shapes(survey);
    measure_pulls(survey);
    find_barriers(survey);
    gs_index_entry *entries = malloc((level->items.count + 1) * sizeof *entries);
    size_t count = 0;
    for (uint32_t id = 0; entries && id < level->items.count; id++)
        if (level->items.items[id].role <= GS_ZONE)
            entries[count++] = gs_index_entry_of(presence_of(survey, id), id);
    const bool built = entries && gs_index_build(&survey->presences, entries, count);
    free(entries);
    return built;
}
