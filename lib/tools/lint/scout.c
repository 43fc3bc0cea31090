/* A scout's senses: standing on things, feeling gravity, and taking notes. */
#include "tools/lint/survey.h"

#include "base/random.h"
#include "core/gravity/zones.h"
#include "core/level/solids.h"

enum { MOST_PUSHES = 6 };

/* Fractions of the character's radius. */
#define OVERLAP_ALLOWED 0.01
#define TOUCHING 0.05

/* A pull below this share of the whole does not mark a change of regime. */
#define TELLING_SHARE 0.02

static gs_sighting *find_note(const gs_scout *scout, const gs_sighting *like)
{
    for (size_t i = scout->first; i < scout->sightings.count; i++) {
        gs_sighting *note = &scout->sightings.items[i];
        if (note->kind == like->kind && note->ground == like->ground &&
            note->other == like->other && note->zone == like->zone)
            return note;
    }
    return NULL;
}

void gs_scout_note(gs_scout *scout, gs_sighting sighting)
{
    sighting.time = scout->survey->scene->time;
    gs_sighting *earlier = find_note(scout, &sighting);
    if (!earlier)
        scout->worker->out_of_memory |= !GS_PUSH(scout->sightings, sighting);
    else if (sighting.severity > earlier->severity)
        *earlier = sighting;
}

bool gs_scout_has_noted(const gs_scout *scout, gs_lint_kind kind, uint32_t ground, uint32_t other)
{
    return find_note(scout, &(gs_sighting){kind, ground, other, GS_NONE}) != NULL;
}

void gs_scout_cross(gs_scout *scout, uint32_t from, uint32_t to)
{
    const gs_level *level = scout->survey->scene->level;
    if (scout->survey->checks_reach &&
        gs_first_of_group(level, from) != gs_first_of_group(level, to))
        scout->worker->out_of_memory |= !GS_PUSH(scout->crossings, (gs_crossing){from, to});
}

gs_probe gs_scout_probe(const gs_scout *scout, gs_vec3 point)
{
    return (gs_probe){point, scout->survey->walker.radius, scout->survey->walker.kind};
}

gs_feeling gs_scout_feel(gs_scout *scout, const gs_probe *probe, gs_vec3 *direction)
{
    gs_nearby nearby = {0};
    gs_feeling feeling = {.zones = gs_gravity_zones_at(&scout->worker->gravity, probe)};
    feeling.sum =
        gs_gravity_pass(&scout->worker->gravity, probe, feeling.zones, 0, &nearby, &scout->meshes);
    feeling.plain = gs_gravity_total(scout->worker->gravity.rules, &feeling.sum, direction);
    feeling.gravity = gs_zones_apply(scout->survey->scene, feeling.zones, feeling.plain);
    return feeling;
}

/* An attractor's pull as zones and its own keys leave it, before any is compared with another. */
static gs_pull pull_alone(gs_scout *scout, uint32_t attractor, const gs_probe *probe)
{
    const gs_scene *scene = scout->survey->scene;
    gs_pull pull = gs_pull_of(scene, attractor, probe, &scout->meshes);
    const gs_verdict by_zones =
        gs_zones_verdict(scene, gs_gravity_zones_at(&scout->worker->gravity, probe), attractor);
    pull.verdict = by_zones != GS_KEPT ? by_zones : pull.verdict;
    return pull;
}

gs_verdict gs_scout_verdict(gs_scout *scout, uint32_t attractor, const gs_probe *probe,
                            uint32_t *winner)
{
    const gs_gravity_rules *rules = scout->worker->gravity.rules;
    const gs_pull pull = pull_alone(scout, attractor, probe);
    const uint32_t suspect = *winner;
    *winner = GS_NONE;
    if (pull.verdict != GS_KEPT)
        return pull.verdict;
    if (suspect != GS_NONE &&
        gs_scene_item(scout->survey->scene, suspect)->priority > pull.priority &&
        pull_alone(scout, suspect, probe).verdict == GS_KEPT) {
        *winner = suspect;
        return GS_LOWER_PRIORITY;
    }

    gs_vec3 direction = GS_UP;
    const size_t count = gs_scout_feel(scout, probe, &direction).sum.count;
    const gs_pull *kept = scout->worker->gravity.pulls;
    const gs_pull *most_alike = kept;
    for (const gs_pull *each = kept; each < kept + count; each++) {
        if (each->item == attractor)
            return GS_KEPT;
        if (pull.group != GS_NONE && each->group == pull.group && pull.priority == each->priority) {
            *winner = each->item;
            return GS_FARTHER_IN_GROUP;
        }
        if (gs_dot(each->direction, pull.direction) > gs_dot(most_alike->direction, pull.direction))
            most_alike = each;
    }
    *winner = kept->item;
    if (pull.priority < kept->priority)
        return GS_LOWER_PRIORITY;
    if (pull.distance > rules->cutoff * kept->distance)
        return GS_PAST_CUTOFF;
    *winner = most_alike->item;
    return GS_MERGED;
}

gs_vec3 gs_scout_closest(gs_scout *scout, uint32_t item, gs_vec3 point)
{
    const gs_nearest nearest =
        gs_shape_nearest(gs_scene_shape(scout->survey->scene, item), point, &scout->meshes);
    return gs_closest_point(point, &nearest);
}

/* Moves the centre to touch `ground`, then out of each solid that it overlaps in turn. */
static gs_hit settle(gs_scout *scout, uint32_t ground, gs_vec3 *centre)
{
    const gs_survey *survey = scout->survey;
    const double radius = survey->walker.radius;
    gs_hit touch = gs_solid_gap(survey->scene, ground, *centre, radius);
    for (int i = 0; i < MOST_PUSHES; i++) {
        *centre = gs_add_scaled(*centre, touch.normal, -touch.gap);
        const gs_hit overlap = gs_nearest_solid(survey->scene, *centre, radius,
                                                -OVERLAP_ALLOWED * radius, scout->worker->ids);
        if (overlap.id == GS_NONE)
            return gs_survey_visits(survey, *centre) ? touch : GS_NO_HIT;
        touch = overlap;
    }
    return GS_NO_HIT;
}

/* Members of a group that pull alike are one surface. */
static uint64_t regime_of(const gs_level *level, const gs_pull *pull)
{
    const gs_item *item = &level->items.items[pull->item];
    return item->extras ? gs_hash(1, pull->item)
                        : gs_hash(gs_hash(2, gs_first_of_group(level, pull->item)),
                                  (uint64_t)(int64_t)(item->factor * 1e6));
}

static void share_out_pulls(const gs_scout *scout, const gs_feeling *feeling, gs_foothold *foothold)
{
    const gs_level *level = scout->survey->scene->level;
    const gs_pull *kept = scout->worker->gravity.pulls;
    for (size_t i = 0; i < feeling->zones.count; i++)
        foothold->regime += gs_hash(0, feeling->zones.ids[i]);
    for (const gs_pull *pull = kept; pull < kept + feeling->sum.count; pull++) {
        const double weight = gs_pull_weight(pull->strength, pull->distance, kept->distance);
        if (weight > TELLING_SHARE * feeling->sum.weight)
            foothold->regime += regime_of(level, pull);
        if (pull != kept && weight > foothold->second.weight)
            foothold->second = (gs_weighed_pull){pull->item, weight};
        if (gs_first_of_group(level, pull->item) == gs_first_of_group(level, foothold->ground)) {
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
    gs_hit touch = settle(scout, ground, &point);
    if (touch.id == GS_NONE)
        return (gs_foothold){.ground = GS_NONE};
    if (touch.id != ground) {
        gs_scout_cross(scout, ground, touch.id);
        gs_scout_cross(scout, touch.id, ground);
    }
    const gs_probe probe = gs_scout_probe(scout, point);
    gs_vec3 direction = survey->world->rules.direction;
    const gs_feeling feeling = gs_scout_feel(scout, &probe, &direction);

    /* In a corner it touches two solids, and stands on the one that pulls it. */
    const uint32_t nearest = feeling.sum.count > 0 ? feeling.sum.nearest : GS_NONE;
    if (nearest != GS_NONE && nearest != touch.id && gs_survey_is_solid(survey, nearest) &&
        scout->worker->gravity.pulls->distance < (1 + TOUCHING) * probe.radius)
        touch = gs_solid_gap(survey->scene, nearest, point, probe.radius);

    gs_foothold foothold = {.ground = touch.id,
                            .centre = point,
                            .normal = touch.normal,
                            .plain = feeling.plain,
                            .gravity = feeling.gravity,
                            .pulled = feeling.sum.count > 0,
                            .nearest = nearest,
                            .rival = {GS_NONE},
                            .second = {GS_NONE}};
    /* Without a pull a body keeps the direction that it came with, which is known only where the
     * level is meant to stand on plain gravity. */
    const gs_item *item = gs_scene_item(survey->scene, touch.id);
    const bool known = foothold.pulled || survey->uniform ||
                       (item->role == GS_OBSTACLE && item->shape.kind == GS_PLANE);
    foothold.walkable = known && -gs_dot(gs_unit_or(foothold.gravity, touch.normal),
                                         touch.normal) >= survey->walker.flattest;
    share_out_pulls(scout, &feeling, &foothold);
    return foothold;
}
