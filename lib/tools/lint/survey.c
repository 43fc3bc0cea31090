/* Where a survey looks, and how hard. */
#include "tools/lint/survey.h"

#include "base/rotation.h"

#include <limits.h>
#include <stdlib.h>

enum { LEAST_EFFORT = 6, MOST_EFFORT = 4000, LANDMARKS = 26, CROWD = 50 };

/* A pull this many times farther than the nearest is too faint to decide a finding. */
#define FAINT_DISTANCE 5.0

static bool is_plane(const gs_survey *survey, uint32_t item)
{
    return gs_item_of(&survey->level, item)->shape->kind == GS_PLANE;
}

gs_vec3 gs_survey_centre(const gs_survey *survey, uint32_t item)
{
    const gs_shape *shape = gs_shape_of(&survey->level, item);
    return gs_shape_to_world(shape, gs_box_centre(gs_shape_core_box(shape)));
}

double gs_survey_margin(const gs_survey *survey, uint32_t item)
{
    const gs_item_info *thing = gs_item_of(&survey->level, item);
    const gs_stand_in *walker = &survey->walker;
    /* Toward a neighbour a jump goes higher than it does alone, but not half as high again. */
    const double jump = walker->radius + 1.5 * walker->walk.jump_height;
    double margin = 2 * walker->radius;
    if (thing->role == GS_ATTRACTOR) {
        const double odds = thing->greatest_factor / survey->usual_strength;
        const double felt = jump * (1 + sqrt(odds > 0 ? gs_max(odds, 1 / odds) : 0));
        const bool outranks =
            thing->priority > survey->lowest_priority && thing->range.max < GS_FOREVER;
        margin = gs_max(margin, gs_min(thing->range.max + jump, outranks ? GS_FOREVER : felt));
    }
    return margin;
}

static gs_box presence_of(const gs_survey *survey, uint32_t item)
{
    return gs_box_grow(gs_shape_bounds(gs_shape_of(&survey->level, item)),
                       gs_survey_margin(survey, item));
}

/* Whether some of an attractor's faces, edges or corners may differ from the rest. */
static bool has_landmarks(const gs_item_info *item)
{
    return item->role == GS_ATTRACTOR && (item->disabled || !item->plain);
}

size_t gs_survey_effort(const gs_survey *survey, uint32_t item)
{
    /* Half of the budget is shared equally, and half by size. */
    const double by_count = 1 / (double)survey->level.count;
    const double by_size =
        is_plane(survey, item) ? by_count : gs_survey_size(survey, item) / survey->total_size;
    const double effort = (double)survey->budget * (by_count + by_size) / 2;
    return (size_t)gs_clamp(effort, LEAST_EFFORT, MOST_EFFORT) +
           (has_landmarks(gs_item_of(&survey->level, item)) ? LANDMARKS : 0);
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
    const gs_mesh_info mesh = gs_mesh_describe(shape->mesh);
    const size_t triangle = (size_t)(share * (double)(mesh.triangles.count - 1) + 0.5);
    gs_vec3 corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] =
            gs_mul_each(mesh.vertices.items[mesh.triangles.items[triangle].corner[i]], shape->size);
    const gs_vec3 on_edge = gs_lerp(corners[0], corners[1], (spread.y + 1) / 2);
    const gs_vec3 on_face = gs_lerp(corners[2], on_edge, sqrt(fabs(spread.z)));
    const gs_vec3 normal = gs_unit_or(
        gs_cross(gs_sub(corners[1], corners[0]), gs_sub(corners[2], corners[0])), spread);
    return gs_add_scaled(on_face, normal, copysign(margin, spread.z));
}

gs_vec3 gs_survey_point(const gs_survey *survey, uint32_t item, size_t index)
{
    const gs_shape *shape = gs_shape_of(&survey->level, item);
    const double margin = shape->rounding + survey->walker.radius;
    gs_vec3 spread = gs_even_spread(index);
    if (shape->kind == GS_PLANE) {
        const gs_vec3 in_level =
            gs_add(gs_box_centre(survey->bounds), gs_mul_each(spread, gs_box_half(survey->bounds)));
        gs_vec3 local = gs_shape_to_local(shape, in_level);
        local.y = index % 2 ? -margin : margin;
        return gs_shape_to_world(shape, local);
    }
    if (index < LANDMARKS && has_landmarks(gs_item_of(&survey->level, item))) {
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
    for (uint32_t id = 0; id < survey->level.count; id++) {
        const gs_shape *shape = gs_shape_of(&survey->level, id);
        survey->scales[id] =
            (gs_item_scale){gs_length(gs_box_half(gs_shape_core_box(shape))) + shape->rounding,
                            gs_item_of(&survey->level, id)->greatest_factor};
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
    const gs_inventory *level = &survey->level;
    double weakest = GS_FOREVER;
    double logarithms = 0;
    size_t count = 0;
    survey->lowest_priority = INT_MAX;
    for (size_t id = 0; id < level->count; id++) {
        const gs_item_info *item = &level->items[id];
        if (item->greatest_factor == 0)
            continue;
        weakest = gs_min(weakest, item->greatest_factor);
        logarithms += gs_log(item->greatest_factor);
        count++;
        if (item->priority < survey->lowest_priority)
            survey->lowest_priority = item->priority;
    }
    /* In a crowd, one faint attractor must not make neighbours of all the rest. */
    survey->crowded = count > CROWD;
    survey->usual_strength = survey->crowded ? gs_exp(logarithms / (double)count) : weakest;
}

/* Past this cutoff, no pull round an item is strong enough to decide a finding. */
static double faint_cutoff(const gs_scout *scout, uint32_t item)
{
    const gs_survey *survey = scout->survey;
    const double own = survey->scales[item].strength;
    double strongest = 0;
    for (size_t i = 0; i < scout->neighbour_count; i++)
        strongest = gs_max(strongest, survey->scales[scout->neighbours[i]].strength);
    const double odds = sqrt(strongest / (own > 0 ? own : survey->usual_strength));
    return gs_min(FAINT_DISTANCE * gs_max(odds / 2, 1), GS_MAX_COORDINATE);
}

void gs_scout_turn_to(gs_scout *scout, uint32_t item)
{
    const gs_survey *survey = scout->survey;
    scout->first = scout->symptoms.count;
    double cutoff = survey->gravity->cutoff;
    if (item != GS_NONE) {
        const gs_box presence = presence_of(survey, item);
        scout->neighbour_count = gs_index_overlap(&survey->presences, &presence, scout->neighbours);
        cutoff = survey->crowded ? gs_min(cutoff, faint_cutoff(scout, item)) : cutoff;
    }
    if (cutoff == scout->cutoff)
        return;
    gs_gravity_def gravity = *survey->gravity;
    gravity.refresh = 0;
    gravity.cutoff = scout->cutoff = cutoff;
    scout->out_of_memory |= !gs_sim_set_gravity(scout->sim, &gravity, NULL);
}

static bool is_behind(const gs_shape *shape, gs_vec3 point)
{
    return (shape->kind == GS_PLANE
                ? gs_shape_to_local(shape, point).y
                : gs_shape_closest(shape, point, NULL).distance) < -GS_MIN_LENGTH;
}

bool gs_survey_visits(const gs_survey *survey, gs_vec3 point)
{
    for (const gs_barrier *each = survey->barriers; each < survey->barriers + survey->barrier_count;
         each++)
        if (is_behind(gs_shape_of(&survey->level, each->item), point) != each->behind)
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
    const gs_shape *shape = gs_shape_of(&survey->level, barrier);
    unsigned sides = shape->kind == GS_PLANE ? 0 : 2;
    for (size_t i = 0; i < survey->starts.count && sides != 3; i++)
        sides |= side_of(shape, survey->starts.items[i]);
    if (gs_world_count(world, GS_BODY) > 0 && !survey->checks_planets)
        return sides;
    for (uint32_t id = 0; id < gs_world_item_count(world) && sides != 3; id++)
        if (id != barrier && gs_survey_is_solid(survey, id))
            sides |= side_of(shape, gs_survey_centre(survey, id));
    return sides | (shape->kind == GS_PLANE);
}

static void find_barriers(gs_survey *survey)
{
    const gs_inventory *level = &survey->level;
    size_t tried = 0;
    survey->barrier_count = 0;
    for (uint32_t id = 0; id < level->count && tried < GS_MOST_BARRIERS; id++) {
        const gs_item_info *item = &level->items[id];
        if (!item->solid || (item->shape->kind != GS_PLANE && item->inside != GS_INSIDE_INVERT))
            continue;
        tried++;
        const unsigned sides = visited_sides(survey, id);
        if (sides != 3)
            survey->barriers[survey->barrier_count++] = (gs_barrier){id, sides == 2};
    }
}

bool gs_survey_prepare(gs_survey *survey)
{
    const gs_inventory *level = &survey->level;
    measure_shapes(survey);
    measure_pulls(survey);
    find_barriers(survey);
    gs_index_entry *entries = malloc((level->count + 1) * sizeof *entries);
    size_t count = 0;
    for (uint32_t id = 0; entries && id < level->count; id++)
        if (level->items[id].role <= GS_ZONE)
            entries[count++] = gs_index_entry_of(presence_of(survey, id), id);
    const bool built = entries && gs_index_build(&survey->presences, entries, count);
    free(entries);
    return built;
}
