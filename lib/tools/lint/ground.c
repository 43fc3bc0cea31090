/* Faults that a character meets with its feet on the ground. */
#include "tools/lint/survey.h"

#include "base/rotation.h"

#include <stdlib.h>

enum { MOST_HALVINGS = 48, GAP_STEPS = 6 };

/* A neighbour that turns gravity 30 degrees from the ground's own pull is felt as a slope. This is
 * the cosine. */
#define TELLING_TILT 0.8660254037844387

/* Pulls this nearly equal count as equal, since a foothold is only near the worst place. */
#define NEARLY 0.95

/* A change within this fraction of the character's radius is sudden. */
#define SUDDEN 1e-3

static double ratio_of(double a, double b)
{
    return gs_max(a, b) / gs_max(gs_min(a, b), 1e-12);
}

/* A factor that favours places that face up, since a designer finds those most easily. */
static double prominence(const gs_survey *survey, const gs_foothold *foothold)
{
    return 1 - gs_dot(foothold->normal, survey->down) / 10;
}

/* The gap between two solids, near a point. */
static double gap_between(gs_scout *scout, uint32_t a, uint32_t b, gs_vec3 point)
{
    const gs_inventory *level = &scout->survey->level;
    double gap = GS_FOREVER;
    for (int i = 0; i < GAP_STEPS && gap > 0; i++) {
        point = gs_scout_closest(scout, a, point);
        const gs_closest other = gs_shape_closest(gs_shape_of(level, b), point, &scout->meshes);
        gap = gs_item_of(level, b)->inside == GS_INSIDE_INVERT ? fabs(other.distance)
                                                               : other.distance;
        point = other.point;
    }
    return gap;
}

/* Solids meet when they touch, or when they add up across a crack that the character spans. */
static bool is_seam(gs_scout *scout, const gs_foothold *foothold, bool adds_up)
{
    const double widest = scout->survey->walker.radius * (adds_up ? 2 : 0.5);
    return gs_survey_is_solid(scout->survey, foothold->rival.item) &&
           !gs_scout_verdict(scout, foothold->rival.item, foothold->centre).added &&
           gap_between(scout, foothold->ground, foothold->rival.item, foothold->centre) < widest;
}

/* The ground pulls, and so does something else. */
static void judge_rivalry(gs_scout *scout, const gs_foothold *foothold)
{
    const gs_survey *survey = scout->survey;
    const double own = gs_length(foothold->own);
    const double alone = gs_min(own * survey->gravity->g, survey->gravity->max);
    const double together = gs_length(foothold->plain);
    const bool changed = ratio_of(alone, together) > survey->settings->ratio;
    const bool tilted = gs_dot(foothold->plain, foothold->own) <= TELLING_TILT * together * own;
    if (!changed && !tilted)
        return;
    gs_symptom symptom = gs_symptom_of(GS_LINT_SEAM, foothold->ground, foothold->centre);
    symptom.other = foothold->rival.item;
    symptom.figures[0] = together / survey->gravity->g;
    symptom.figures[1] = alone / survey->gravity->g;
    if (is_seam(scout, foothold, together > alone)) {
        symptom.severity = fabs(together - alone) / alone * prominence(survey, foothold);
        gs_scout_note(scout, symptom);
    } else if (gs_length(foothold->foreign) >= NEARLY * own && (tilted || together < alone) &&
               gs_dot(foothold->own, foothold->normal) < 0) {
        symptom.kind = GS_LINT_OUT_PULLED;
        symptom.figures[0] = gs_length(foothold->foreign);
        symptom.figures[1] = own;
        symptom.severity = gs_length(foothold->foreign) / own;
        gs_scout_note(scout, symptom);
    }
}

static void list_gravity_zones(gs_scout *scout, gs_vec3 point, gs_ids *zones)
{
    const gs_explanation at = gs_scout_feel(scout, point);
    for (size_t i = 0; i < at.zones.count; i++)
        if (!gs_item_of(&scout->survey->level, at.zones.items[i])->only_rules)
            scout->out_of_memory |= !GS_PUSH(*zones, at.zones.items[i]);
}

/* The first such zone that holds one point and not the other, or GS_NONE. */
static uint32_t zone_between(gs_scout *scout, gs_vec3 a, gs_vec3 b)
{
    gs_ids around_a = {0};
    gs_ids around_b = {0};
    list_gravity_zones(scout, a, &around_a);
    list_gravity_zones(scout, b, &around_b);
    size_t same = 0;
    while (same < around_a.count && same < around_b.count &&
           around_a.items[same] == around_b.items[same])
        same++;
    const uint32_t left = same < around_a.count ? around_a.items[same] : GS_NONE;
    const uint32_t entered = same < around_b.count ? around_b.items[same] : GS_NONE;
    free(around_a.items);
    free(around_b.items);
    return left < entered ? left : entered;
}

/* Parts that a designer has switched off are meant to hand the character to another pull. */
static bool is_meant(gs_verdict cause)
{
    return cause == GS_FEATURE_DISABLED || cause == GS_OUT_OF_SECTOR || cause == GS_SWITCHED_OFF ||
           cause == GS_ZERO_FACTOR;
}

/* The ground is an attractor, and neither it nor its group pulls. */
static void judge_missing_pull(gs_scout *scout, const gs_foothold *foothold)
{
    const gs_survey *survey = scout->survey;
    const bool held = gs_walk_can_stand(&survey->walker.walk, foothold->normal, foothold->plain);
    if (foothold->pulled && (held || gs_item_of(&survey->level, foothold->ground)->factor < 0))
        return;
    gs_symptom symptom = gs_symptom_of(foothold->pulled ? GS_LINT_OUT_PULLED : GS_LINT_NO_PULL,
                                       foothold->ground, foothold->centre);
    const gs_pull pull = gs_scout_verdict(scout, foothold->ground, foothold->centre);
    symptom.cause = pull.verdict;
    if (symptom.cause == GS_SWITCHED_OFF || (foothold->pulled && is_meant(symptom.cause)))
        return;
    symptom.other = foothold->rival.item;
    symptom.zone = pull.verdict <= GS_SUBTRACTED ? pull.culprit : GS_NONE;
    symptom.figures[2] =
        gs_shape_closest(gs_shape_of(&survey->level, foothold->ground), foothold->centre, NULL)
            .feature;
    /* Reports the place where gravity points most directly away from the ground. */
    symptom.severity = 1 + gs_dot(gs_unit_or(foothold->plain, GS_ZERO), foothold->normal);
    gs_scout_note(scout, symptom);
}

void gs_judge_foothold(gs_scout *scout, const gs_foothold *foothold)
{
    const gs_survey *survey = scout->survey;
    if (foothold->ground == GS_NONE || survey->idle[foothold->ground] ||
        gs_item_of(&survey->level, foothold->ground)->role != GS_ATTRACTOR)
        return;
    if (gs_is_zero(foothold->own))
        judge_missing_pull(scout, foothold);
    else if (foothold->rival.item != GS_NONE)
        judge_rivalry(scout, foothold);
}

/* How much gravity differs between two footholds, as a share of its strength. Gravity that turns
 * with the ground, as round a cube's edge, has not changed; nor has gravity that the ground turns
 * under. */
static double difference(const gs_foothold *a, const gs_foothold *b)
{
    const double pressing = gs_dot(a->gravity, a->normal) - gs_dot(b->gravity, b->normal);
    const gs_vec3 sliding =
        gs_sub(gs_flatten(a->gravity, a->normal), gs_flatten(b->gravity, b->normal));
    const double squared = gs_min(pressing * pressing + gs_length_squared(sliding),
                                  gs_length_squared(gs_sub(a->gravity, b->gravity)));
    return sqrt(squared) / gs_max(gs_max(gs_length(a->gravity), gs_length(b->gravity)), 1e-12);
}

static bool may_jump_between(const gs_survey *survey, const gs_foothold *a, const gs_foothold *b)
{
    return a->ground != GS_NONE && b->ground != GS_NONE && a->regime != b->regime &&
           difference(a, b) > NEARLY * survey->least_jump;
}

/* Whether the change at a foothold is another finding, or is meant. */
static bool is_excused(gs_scout *scout, const gs_foothold *foothold)
{
    const gs_survey *survey = scout->survey;
    if (gs_item_of(&survey->level, foothold->ground)->role != GS_ATTRACTOR)
        return !foothold->pulled && !foothold->walkable && !survey->uniform;
    if (!foothold->pulled || survey->idle[foothold->ground])
        return true;
    const gs_verdict verdict = gs_scout_verdict(scout, foothold->ground, foothold->centre).verdict;
    return verdict == GS_FEATURE_DISABLED || verdict == GS_OUT_OF_SECTOR;
}

/* Names the attractor that pulls on one side only, and why it does not on the other. */
static void blame_attractor(gs_scout *scout, const gs_foothold *a, const gs_foothold *b,
                            gs_symptom *symptom)
{
    const bool a_has_more = a->second.weight >= b->second.weight;
    const gs_foothold *with = a_has_more ? a : b;
    const gs_foothold *without = a_has_more ? b : a;
    symptom->other = with->second.item;
    if (a->nearest != b->nearest)
        symptom->other = with->nearest == symptom->ground || with->nearest == GS_NONE
                             ? without->nearest
                             : with->nearest;
    if (symptom->other == GS_NONE || symptom->other == symptom->ground) {
        symptom->other = GS_NONE;
        return;
    }
    for (int side = 0; side < 2 && symptom->cause == GS_KEPT; side++)
        symptom->cause =
            gs_scout_verdict(scout, symptom->other, (side ? with : without)->centre).verdict;
}

/* The two footholds are as good as one place, and the character can stand on the first. */
static void judge_jump(gs_scout *scout, const gs_foothold *from, const gs_foothold *to)
{
    const gs_survey *survey = scout->survey;
    const double before = gs_length(from->gravity);
    const double after = gs_length(to->gravity);
    const double angle = gs_angle_between(from->gravity, to->gravity);
    /* A limit itself is allowed, whichever way the rounding falls. */
    if ((angle <= survey->settings->angle * 1.005 &&
         ratio_of(before, after) <= survey->settings->ratio * 1.001) ||
        is_excused(scout, from) || is_excused(scout, to))
        return;
    gs_symptom symptom = gs_symptom_of(GS_LINT_GRAVITY_JUMP, from->ground, from->centre);
    symptom.zone = zone_between(scout, from->centre, to->centre);
    blame_attractor(scout, from, to, &symptom);
    if (symptom.zone != GS_NONE && symptom.cause == GS_KEPT)
        symptom.other = GS_NONE;
    symptom.severity = difference(from, to) * prominence(survey, from);
    symptom.figures[0] = before / survey->gravity->g;
    symptom.figures[1] = after / survey->gravity->g;
    symptom.figures[2] = angle;
    gs_scout_note(scout, symptom);
}

bool gs_judge_step(gs_scout *scout, const gs_foothold *from, const gs_foothold *to)
{
    const gs_survey *survey = scout->survey;
    if (!may_jump_between(survey, from, to))
        return false;
    /* A smooth change fades as the step is halved; a jump stays. */
    gs_foothold ends[2] = {*from, *to};
    double length = gs_distance(from->centre, to->centre);
    for (int i = 0, stalls = 0; length > SUDDEN * survey->walker.radius; i++) {
        const gs_foothold middle =
            gs_scout_stand(scout, ends[0].ground, gs_lerp(ends[0].centre, ends[1].centre, 0.5));
        if (middle.ground == GS_NONE)
            return true;
        const bool first_half = middle.regime == ends[1].regime ||
                                (middle.regime != ends[0].regime &&
                                 difference(&ends[0], &middle) >= difference(&middle, &ends[1]));
        ends[first_half] = middle;
        const double shorter = gs_distance(ends[0].centre, ends[1].centre);
        /* Ends that come no closer have a wall between them. */
        stalls += shorter > NEARLY * length;
        length = shorter;
        if (i == MOST_HALVINGS || stalls > 2 || !may_jump_between(survey, &ends[0], &ends[1]))
            return true;
    }
    if (ends[0].walkable || ends[1].walkable)
        judge_jump(scout, &ends[!ends[0].walkable], &ends[ends[0].walkable]);
    return true;
}
