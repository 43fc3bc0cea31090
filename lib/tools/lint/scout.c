/* Standing the character on things, sampling gravity there, and keeping the symptoms found. */
#include "tools/lint/survey.h"

#include "base/random.h"

/* Fractions of the character's radius. */
#define OVERLAP_ALLOWED 0.01
#define TOUCHING 0.05

/* A pull below this share of the whole does not mark a change of regime. */
#define TELLING_SHARE 0.02

static gs_symptom *find_note(const gs_scout *scout, const gs_symptom *like)
{
    for (size_t i = scout->first; i < scout->symptoms.count; i++) {
        gs_symptom *note = &scout->symptoms.items[i];
        if (note->kind == like->kind && note->ground == like->ground &&
            note->other == like->other && note->zone == like->zone)
            return note;
    }
    return NULL;
}

void gs_scout_note(gs_scout *scout, gs_symptom symptom)
{
    symptom.time = scout->survey->level.time;
    gs_symptom *earlier = find_note(scout, &symptom);
    if (!earlier)
        scout->out_of_memory |= !GS_PUSH(scout->symptoms, symptom);
    else if (symptom.severity > earlier->severity)
        *earlier = symptom;
}

bool gs_scout_has_noted(const gs_scout *scout, gs_lint_kind kind, uint32_t ground, uint32_t other)
{
    return find_note(scout, &(gs_symptom){kind, ground, other, GS_NONE}) != NULL;
}

gs_probe gs_scout_probe(const gs_scout *scout, gs_vec3 point)
{
    return (gs_probe){point, scout->survey->walker.radius, scout->survey->walker.kind};
}

gs_explanation gs_scout_feel(gs_scout *scout, gs_vec3 point)
{
    const gs_probe probe = gs_scout_probe(scout, point);
    return gs_sim_pulls(scout->sim, &probe, &scout->meshes);
}

gs_pull gs_scout_verdict(gs_scout *scout, uint32_t attractor, gs_vec3 point)
{
    const gs_probe probe = gs_scout_probe(scout, point);
    return gs_sim_verdict(scout->sim, attractor, &probe, GS_BY_RIVALS, &scout->meshes);
}

gs_touch gs_scout_overlap(gs_scout *scout, gs_vec3 centre, double radius, double share)
{
    return gs_sim_nearest(scout->sim, centre, radius, -share * radius, GS_AMONG_SOLIDS);
}

gs_vec3 gs_scout_closest(gs_scout *scout, uint32_t item, gs_vec3 point)
{
    return gs_shape_closest(gs_shape_of(&scout->survey->level, item), point, &scout->meshes).point;
}

/* Moves the centre to touch `ground`, or if another solid is in the way there, to touch that. */
static gs_touch settle(gs_scout *scout, uint32_t ground, gs_vec3 *centre)
{
    const double radius = scout->survey->walker.radius;
    gs_touch touch = gs_sim_gap(scout->sim, ground, *centre, radius);
    *centre = gs_add_scaled(*centre, touch.normal, -touch.gap);
    const gs_touch overlap = gs_scout_overlap(scout, *centre, radius, OVERLAP_ALLOWED);
    if (overlap.found) {
        *centre = gs_sim_depenetrate(scout->sim,
                                     gs_add_scaled(*centre, overlap.normal, -overlap.gap), radius);
        touch = gs_sim_nearest(scout->sim, *centre, radius, TOUCHING * radius, GS_AMONG_SOLIDS);
        touch.found = touch.found && touch.gap >= -OVERLAP_ALLOWED * radius;
    }
    touch.found = touch.found && gs_survey_visits(scout->survey, *centre);
    return touch;
}

/* Members of a group that pull alike are one surface. */
static uint64_t regime_of(const gs_inventory *level, const gs_pull *pull)
{
    const gs_item_info *item = &level->items[pull->item];
    return !item->plain ? gs_hash(1, pull->item)
                        : gs_hash(gs_hash(2, gs_first_in_group(level, pull->item)),
                                  (uint64_t)(int64_t)(item->factor * 1e6));
}

static void share_out_pulls(const gs_scout *scout, const gs_explanation *feeling,
                            gs_foothold *foothold)
{
    const gs_inventory *level = &scout->survey->level;
    const gs_pull *kept = feeling->pulls.items;
    double total = 0;
    for (size_t i = 0; i < feeling->kept; i++)
        total += kept[i].strength;
    for (size_t i = 0; i < feeling->zones.count; i++)
        foothold->regime += gs_hash(0, feeling->zones.items[i]);
    for (const gs_pull *pull = kept; pull < kept + feeling->kept; pull++) {
        const double weight = pull->strength;
        if (weight > TELLING_SHARE * total)
            foothold->regime += regime_of(level, pull);
        if (pull != kept && weight > foothold->second.weight)
            foothold->second = (gs_weighed_pull){pull->item, weight};
        if (gs_first_in_group(level, pull->item) == gs_first_in_group(level, foothold->ground)) {
            foothold->own = gs_scale(pull->direction, weight);
            continue;
        }
        foothold->foreign = gs_add_scaled(foothold->foreign, pull->direction, weight);
        if (weight > foothold->rival.weight)
            foothold->rival = (gs_weighed_pull){pull->item, weight};
    }
}

gs_foothold gs_scout_stand(gs_scout *scout, uint32_t ground, gs_vec3 point)
{
    const gs_survey *survey = scout->survey;
    gs_touch touch = settle(scout, ground, &point);
    if (!touch.found)
        return (gs_foothold){.ground = GS_NONE};
    const double radius = survey->walker.radius;
    const gs_explanation feeling = gs_scout_feel(scout, point);

    /* In a corner it touches two solids, and stands on the one that pulls it. */
    const uint32_t nearest = feeling.kept > 0 ? feeling.pulls.items->item : GS_NONE;
    if (nearest != GS_NONE && nearest != touch.item && gs_survey_is_solid(survey, nearest) &&
        feeling.pulls.items->distance < (1 + TOUCHING) * radius)
        touch = gs_sim_gap(scout->sim, nearest, point, radius);

    gs_foothold foothold = {.ground = touch.item,
                            .centre = point,
                            .normal = touch.normal,
                            .plain = feeling.unturned,
                            .gravity = feeling.acceleration,
                            .pulled = feeling.kept > 0,
                            .nearest = nearest,
                            .rival = {GS_NONE},
                            .second = {GS_NONE}};
    /* Without a pull a body keeps the direction that it came with, which is known only where the
     * level is meant to stand on plain gravity. */
    const gs_item_info *item = gs_item_of(&survey->level, touch.item);
    const bool known = foothold.pulled || survey->uniform ||
                       (item->role == GS_OBSTACLE && item->shape->kind == GS_PLANE);
    foothold.walkable =
        known && gs_walk_can_stand(&survey->walker.walk, touch.normal, foothold.gravity);
    share_out_pulls(scout, &feeling, &foothold);
    return foothold;
}
