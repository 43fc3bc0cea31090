/* Attractors that can never count. One place where it does clears an attractor, so the search for
 * that place is short unless there is none. */
#include "tools/lint/survey.h"

#include "base/maths.h"

enum { LEAST_TRIES = 120, DISTANCES = 12, MOST_KINDS = 8, MOST_ZONES = 64 };

typedef struct {
    gs_scout *scout;
    uint32_t attractor;
    const bool *switched;
    double radius;
    size_t causes[GS_VERDICTS]; /* how often each was met; GS_KEPT counts places without room */
    uint32_t blockers[GS_VERDICTS];
    uint32_t cover; /* the member of its group that was last found over it */
    bool walled_in; /* several are */
} search;

static bool changes(const search *job, uint32_t item)
{
    return item != GS_NONE &&
           (job->switched[item] || gs_item_of(&job->scout->survey->level, item)->moves);
}

/* What has outranked it before most likely does again, and asking that alone saves a whole pass. */
static gs_pull verdict_at(const search *job, const gs_probe *probe)
{
    gs_sim *sim = job->scout->sim;
    gs_mesh_cache *meshes = &job->scout->meshes;
    const uint32_t suspect = job->blockers[GS_LOWER_PRIORITY];
    if (job->causes[GS_LOWER_PRIORITY] == 0 ||
        gs_sim_verdict(sim, suspect, probe, GS_BY_SWITCH_AND_ZONES, meshes).verdict != GS_KEPT)
        return gs_sim_verdict(sim, job->attractor, probe, GS_BY_RIVALS, meshes);
    const gs_pull pull = gs_sim_verdict(sim, job->attractor, probe, GS_BY_SWITCH_AND_ZONES, meshes);
    return pull.verdict == GS_KEPT && !pull.added
               ? (gs_pull){.verdict = GS_LOWER_PRIORITY, .culprit = suspect}
               : pull;
}

/* Whether it counts at a point for any kind of body, or may at another time. */
static bool counts_at(search *job, gs_vec3 point, bool close)
{
    gs_scout *scout = job->scout;
    const gs_survey *survey = scout->survey;
    const gs_inventory *level = &survey->level;
    const uint32_t kinds =
        (uint32_t)gs_min((double)gs_world_count(survey->world, GS_KIND), MOST_KINDS);
    uint32_t blocker = gs_scout_overlap(scout, point, job->radius, 0.01).item;
    const bool room = blocker == GS_NONE;
    gs_verdict verdict = GS_KEPT;
    for (uint32_t kind = 0; room && kind <= kinds; kind++) {
        const gs_probe probe = {point, job->radius, kind == kinds ? GS_NONE : kind};
        const gs_pull pull = verdict_at(job, &probe);
        verdict = pull.verdict;
        blocker = verdict >= GS_LOWER_PRIORITY ? pull.culprit : GS_NONE;
        if (verdict == GS_KEPT ||
            (verdict == GS_PAST_CUTOFF && scout->cutoff < survey->gravity->cutoff))
            return true;
    }
    if (job->causes[verdict]++ == 0)
        job->blockers[verdict] = blocker;
    if (close && blocker != GS_NONE && blocker != job->attractor &&
        gs_first_in_group(level, blocker) == gs_first_in_group(level, job->attractor)) {
        job->walled_in |= job->cover != GS_NONE && job->cover != blocker;
        job->cover = blocker;
    }
    return blocker != job->attractor && changes(job, blocker);
}

/* Tries places all round it, at distances from the least to the greatest of its range. */
static bool counts_nearby(search *job, size_t tries)
{
    const gs_survey *survey = job->scout->survey;
    const gs_item_info *item = gs_item_of(&survey->level, job->attractor);
    const gs_shape *shape = gs_shape_of(&survey->level, job->attractor);
    const bool solid = item->solid;
    const double least = gs_max(item->range.min * 1.0001, solid ? job->radius : job->radius / 100);
    const double most = gs_min(item->range.max * 0.9999, GS_MAX_COORDINATE / 1000);
    const double span = gs_log(gs_max(most / least, 1));
    for (size_t i = 0; i < tries; i++) {
        const gs_vec3 from = gs_survey_point(survey, job->attractor, i / 2);
        const gs_closest nearest = gs_shape_closest(shape, from, &job->scout->meshes);
        const bool within = nearest.distance < 0 && (!solid || item->inside == GS_INSIDE_INVERT);
        /* The distances crowd toward the surface, where most of a level is. */
        const double share = i % 2 ? (double)(i / 2 % DISTANCES + 1) / DISTANCES : 0;
        const double distance = least * gs_exp(span * share * share);
        const gs_vec3 point =
            gs_add_scaled(nearest.point, nearest.normal, within ? -distance : distance);
        if (counts_at(job, point, share == 0))
            return true;
    }
    return false;
}

/* Tries the zones that list it, or if none does, those that may silence its rivals. The first of
 * the former is left in `first`. */
static bool counts_in_zones(search *job, size_t tries, uint32_t *first)
{
    gs_scout *scout = job->scout;
    const gs_survey *survey = scout->survey;
    const gs_inventory *level = &survey->level;
    const gs_item_info *item = &level->items[job->attractor];
    size_t zones = gs_world_count(survey->world, GS_ZONE) > 0 ? MOST_ZONES : 0;
    for (uint32_t id = 0; id < level->count && zones > 0; id++) {
        const gs_item_info *zone = &level->items[id];
        if (zone->role != GS_ZONE || zone->only_rules ||
            (item->listed && !gs_sim_zone_lists(scout->sim, id, job->attractor)))
            continue;
        if (zone->moves || item->moves)
            return true;
        zones--;
        if (*first == GS_NONE && gs_sim_zone_lists(scout->sim, id, job->attractor))
            *first = id;
        for (size_t i = 0; i < tries / 8; i++) {
            /* A range may only just reach into the zone, so the edge nearest to it is tried too. */
            const gs_vec3 point = gs_survey_point(survey, id, i);
            const gs_vec3 edge =
                gs_scout_closest(scout, id, gs_scout_closest(scout, job->attractor, point));
            if (counts_at(job, point, false) || counts_at(job, gs_lerp(edge, point, 1e-3), false))
                return true;
        }
    }
    return false;
}

bool gs_judge_attractor(gs_scout *scout, uint32_t attractor, const bool *switched, double radius)
{
    const gs_survey *survey = scout->survey;
    const gs_item_info *item = gs_item_of(&survey->level, attractor);
    const gs_item_info defined = gs_world_item(survey->world, attractor);
    if (item->role != GS_ATTRACTOR || (!defined.enabled && switched[attractor]))
        return false;
    search job = {scout, attractor, switched, radius, .cover = GS_NONE};
    const size_t tries = gs_survey_effort(survey, attractor) + LEAST_TRIES;
    gs_symptom symptom = gs_symptom_of(GS_LINT_NEVER_COUNTS, attractor, defined.shape->position);
    /* A block in the middle of a grouped pile is no fault. */
    if (counts_nearby(&job, tries) || job.walled_in || counts_in_zones(&job, tries, &symptom.zone))
        return false;
    for (gs_verdict verdict = GS_KEPT + 1; verdict < GS_VERDICTS; verdict++)
        if (job.causes[verdict] > (symptom.cause == GS_KEPT ? 0 : job.causes[symptom.cause]))
            symptom.cause = verdict;
    symptom.other = job.blockers[symptom.cause];
    /* What moves may come clear of whatever beats it here. */
    if (item->moves && symptom.other != GS_NONE)
        return false;
    symptom.figures[0] = radius;
    gs_scout_note(scout, symptom);
    return true;
}
