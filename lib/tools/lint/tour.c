/* The places to which a scout takes the character: all over an item, and then to where it meets or
 * faces each neighbour, since a seam or a weightless point is too small to be found by chance. */
#include "tools/lint/survey.h"

#include "base/maths.h"

enum {
    RECENT = 6,
    FEWEST_NEIGHBOURS = 4,
    MOST_NEIGHBOURS = 24,
    MOST_WALKS = 24,
    HOMING_STEPS = 10,
    HOMING_STEPS_IN_A_CROWD = 3,
    MOST_CLOSER = 300
};

/* Of each so many places tried on an item, one is jumped from, and one walked from. */
enum { PLACES_A_JUMP = 24, PLACES_A_WALK = 24 };

typedef struct {
    uint32_t item;
    double gap;
} neighbour;

typedef struct {
    neighbour nearest[MOST_NEIGHBOURS + 1]; /* of those that are this item's to visit */
    size_t count;
    bool alone; /* nothing at all is near enough to disturb it */
} neighbourhood;

/* In a crowd there is no time to look for the worst place of a fault that is already known. */
static bool is_settled(const gs_scout *scout, uint32_t a, uint32_t b)
{
    for (size_t i = scout->first; scout->survey->crowded && i < scout->symptoms.count; i++) {
        const gs_symptom *seen = &scout->symptoms.items[i];
        if ((seen->ground == a && (b == GS_NONE || seen->other == b)) ||
            (seen->ground == b && seen->other == a))
            return true;
    }
    return false;
}

/* Whether anything more that is found between two items would only follow from a known fault. */
static bool is_known(const gs_scout *scout, uint32_t ground, uint32_t other)
{
    return gs_scout_has_noted(scout, GS_LINT_SEAM, ground, other) ||
           is_settled(scout, ground, other);
}

static void cover(gs_scout *scout, uint32_t item, size_t effort)
{
    const gs_survey *survey = scout->survey;
    gs_foothold recent[RECENT];
    gs_foothold top = {.ground = GS_NONE};
    size_t stood = 0;
    size_t searches = effort / 4 + 1;
    size_t jumps = effort / PLACES_A_JUMP + 1;
    bool held = false;
    for (size_t i = 0; i < effort; i++) {
        const gs_foothold foothold = gs_scout_stand(scout, item, gs_survey_point(survey, item, i));
        if (foothold.ground == GS_NONE)
            continue;
        gs_judge_foothold(scout, &foothold);
        const bool settled = is_settled(scout, item, GS_NONE) && effort < PLACES_A_JUMP;
        for (size_t k = 0; k < stood && k < RECENT && searches > 0 && !settled; k++)
            searches -= gs_judge_step(scout, &recent[k], &foothold);
        recent[stood++ % RECENT] = foothold;
        if (foothold.walkable && jumps > 0 && !settled) {
            gs_judge_jumps(scout, &foothold, gs_even_spread(effort + i));
            jumps--;
        }
        held |= foothold.pulled || foothold.walkable;
        if (foothold.ground == item &&
            (top.ground == GS_NONE ||
             gs_dot(gs_sub(foothold.normal, top.normal), survey->down) < 0))
            top = foothold;
    }
    /* A tall obstacle may well stand out of a planet's range, but not be wholly out of it. */
    const gs_item_info *thing = gs_item_of(&survey->level, item);
    if (!held && top.ground != GS_NONE && thing->role == GS_OBSTACLE && !survey->uniform &&
        thing->shape->kind != GS_PLANE)
        gs_scout_note(scout, gs_symptom_of(GS_LINT_NO_PULL, item, top.centre));
}

/* The foothold on `ground` that is nearest to `target`, starting from one that is farther. */
static gs_foothold home_in(gs_scout *scout, uint32_t ground, uint32_t target, gs_foothold foothold)
{
    const double radius = scout->survey->walker.radius;
    for (int i = 0; i < (scout->survey->crowded ? HOMING_STEPS_IN_A_CROWD : HOMING_STEPS); i++) {
        const gs_vec3 foot = gs_add_scaled(foothold.centre, foothold.normal, -radius);
        const gs_vec3 aim = gs_scout_closest(scout, target, i == 0 ? foothold.centre : foot);
        const gs_vec3 level = gs_flatten(gs_sub(aim, foothold.centre), foothold.normal);
        if (gs_length(level) < 0.01 * radius)
            break;
        /* Where two solids close in on it, half the way may still be open. */
        gs_foothold next = gs_scout_stand(scout, ground, gs_add(foothold.centre, level));
        if (next.ground == GS_NONE)
            next = gs_scout_stand(scout, ground, gs_add_scaled(foothold.centre, level, 0.5));
        if (next.ground == GS_NONE)
            break;
        gs_judge_foothold(scout, &next);
        foothold = next;
        if (next.ground != ground)
            break;
    }
    return foothold;
}

/* Walks over `ground` from near `point` to `target`, and a step past it. */
static void walk(gs_scout *scout, uint32_t ground, uint32_t target, gs_vec3 point, bool jump)
{
    const gs_survey *survey = scout->survey;
    const gs_foothold start = gs_scout_stand(scout, ground, point);
    if (start.ground == GS_NONE)
        return;
    gs_judge_foothold(scout, &start);
    const gs_foothold end = home_in(scout, ground, target, start);
    const gs_vec3 way = gs_unit_or(gs_flatten(gs_sub(end.centre, start.centre), end.normal),
                                   gs_perpendicular(end.normal));
    /* A seam is worst just where its two pulls stop merging. */
    const gs_angle merge = gs_sincos(gs_min(survey->gravity->merge_angle + 0.5, 60));
    const double steps[] = {-1, -merge.sin / merge.cos, merge.sin / merge.cos};
    gs_foothold last = start;
    for (size_t i = 0; i < GS_COUNT_OF(steps); i++) {
        const gs_foothold next = gs_scout_stand(
            scout, ground, gs_add_scaled(end.centre, way, steps[i] * survey->walker.radius));
        gs_judge_foothold(scout, &next);
        if (!is_known(scout, ground, target))
            gs_judge_step(scout, &last, &next);
        last = next.ground == GS_NONE ? last : next;
    }
    if (!jump || is_known(scout, ground, target))
        return;
    gs_judge_jumps(scout, &end, way);
}

/* Whether nothing can change between two members of a group. */
static bool pull_alike(const gs_item_info *a, const gs_item_info *b)
{
    return a->group != GS_NONE && a->group == b->group && a->factor == b->factor &&
           a->priority == b->priority && a->plain && b->plain && !a->disabled && !b->disabled;
}

static bool can_disturb(const gs_survey *survey, uint32_t a, uint32_t b)
{
    const gs_item_info *first = gs_item_of(&survey->level, a);
    const gs_item_info *second = gs_item_of(&survey->level, b);
    if (first->role == GS_OBSTACLE && second->role == GS_OBSTACLE)
        return false;
    return (gs_survey_is_solid(survey, a) || gs_survey_is_solid(survey, b)) &&
           !pull_alike(first, second);
}

/* Of a neighbour that is too far to matter, GS_FOREVER. */
static double gap_to(gs_scout *scout, uint32_t item, uint32_t other)
{
    const gs_survey *survey = scout->survey;
    const gs_shape *shape = gs_shape_of(&survey->level, other);
    const gs_vec3 there = gs_scout_closest(scout, other, gs_survey_centre(survey, item));
    const gs_vec3 here = gs_scout_closest(scout, item, there);
    const double gap = gs_shape_closest(shape, here, &scout->meshes).distance;
    /* These two points may be far from the closest ones, most of all on a mesh with hollows. */
    const bool hasty = survey->crowded && shape->family != GS_FAMILY_MESH;
    const double doubt = gs_survey_size(survey, item) * (hasty ? 0.25 : 2);
    const double margin = gs_max(gs_survey_margin(survey, item), gs_survey_margin(survey, other));
    if (gap > margin + doubt)
        return GS_FOREVER;
    return gs_item_of(&survey->level, other)->inside == GS_INSIDE_INVERT ? fabs(gap)
                                                                         : gs_max(gap, 0);
}

static void add_neighbour(neighbourhood *around, neighbour found, size_t most)
{
    neighbour *nearest = around->nearest;
    size_t at = around->count < most ? around->count++ : most;
    for (; at > 0 && (nearest[at - 1].gap > found.gap ||
                      (nearest[at - 1].gap == found.gap && nearest[at - 1].item > found.item));
         at--)
        nearest[at] = nearest[at - 1];
    nearest[at] = found;
}

/* Each pair is visited once, from its smaller side, so a vast floor has little to do. */
static neighbourhood find_neighbours(gs_scout *scout, uint32_t item, size_t effort)
{
    const gs_survey *survey = scout->survey;
    const double size = gs_survey_size(survey, item);
    const size_t most = (size_t)gs_clamp((double)effort / 2, FEWEST_NEIGHBOURS, MOST_NEIGHBOURS);
    neighbourhood around = {.alone = true};
    for (size_t i = 0; i < scout->neighbour_count; i++) {
        const uint32_t id = scout->neighbours[i];
        const double other_size = gs_survey_size(survey, id);
        const bool ours = other_size > size || (other_size == size && id > item);
        if (id == item || !(ours || around.alone) || !can_disturb(survey, item, id))
            continue;
        const double gap = gap_to(scout, item, id);
        around.alone &= gap == GS_FOREVER;
        if (ours && gap < GS_FOREVER)
            add_neighbour(&around, (neighbour){id, gap}, most);
    }
    return around;
}

static void visit(gs_scout *scout, uint32_t item, neighbour other, size_t effort)
{
    const gs_survey *survey = scout->survey;
    const uint32_t pair[] = {item, other.item};
    /* The first walks start where the two face each other, and the rest all round the item. */
    const gs_vec3 centre = gs_survey_centre(survey, item);
    const gs_vec3 facing = gs_lerp(gs_scout_closest(scout, other.item, centre), centre, 1e-3);
    const size_t points = (size_t)gs_clamp((double)effort / PLACES_A_WALK, 2, MOST_WALKS);
    for (size_t i = 0; i < 2 * points && !is_settled(scout, item, other.item); i++)
        if (gs_survey_is_solid(survey, pair[i % 2]))
            walk(scout, pair[i % 2], pair[1 - i % 2],
                 i < 2 ? facing : gs_survey_point(survey, item, i / 2), i % 4 < 2);
}

/* Whether an attractor, when nothing else is near, is sure to hold a character and bring it back.
 */
static bool is_plain(const gs_survey *survey, uint32_t id)
{
    const gs_item_info *item = gs_item_of(&survey->level, id);
    return item->role == GS_ATTRACTOR && !item->disabled && item->plain && !item->listed &&
           item->range.min == 0 &&
           item->range.max > survey->walker.radius + survey->walker.walk.jump_height;
}

/* Tries the places round the worst seam, for the figure that it really reaches. */
static void look_closer(gs_scout *scout, size_t effort)
{
    const gs_survey *survey = scout->survey;
    gs_symptom worst = {.ground = GS_NONE};
    for (size_t i = scout->first; i < scout->symptoms.count; i++) {
        const gs_symptom *each = &scout->symptoms.items[i];
        if (each->kind == GS_LINT_SEAM && each->severity > worst.severity)
            worst = *each;
    }
    for (size_t i = 0; worst.ground != GS_NONE && i < effort / 4 && i < MOST_CLOSER; i++) {
        const gs_vec3 point =
            gs_add_scaled(worst.position, gs_even_spread(i), survey->walker.radius / 2);
        const gs_foothold foothold = gs_scout_stand(scout, worst.ground, point);
        gs_judge_foothold(scout, &foothold);
    }
}

void gs_tour_item(gs_scout *scout, uint32_t item)
{
    const gs_survey *survey = scout->survey;
    if (gs_item_of(&survey->level, item)->role > GS_ZONE)
        return;
    const size_t effort = gs_survey_effort(survey, item);
    const neighbourhood around = find_neighbours(scout, item, effort);
    for (size_t i = 0; i < around.count; i++)
        visit(scout, item, around.nearest[i], 2 * effort / (around.count + 1));
    if (gs_survey_is_solid(survey, item) &&
        !(survey->crowded && around.alone && is_plain(survey, item)))
        cover(scout, item, effort);
    look_closer(scout, effort);
}
