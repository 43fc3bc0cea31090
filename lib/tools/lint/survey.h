/* What the parts of the linter share.
 *
 * A survey is one look at the level: at one moment, for one kind of character. Scouts, one for each
 * thread, stand that character on every surface, walk it and make it jump, and note what they see.
 * Their sightings are then folded into findings, one for each fault. */
#ifndef GS_TOOLS_LINT_SURVEY_H
#define GS_TOOLS_LINT_SURVEY_H

#include "core/sim/world.h"
#include "tools/lint/lint.h"

typedef struct {
    uint32_t kind; /* or GS_NONE */
    double radius;
    gs_walk_def walk; /* its speed is 0 when the scenario has bodies and none walks */
    double flattest;  /* the cosine of the steepest slope that it can stand on */
} gs_stand_in;

/* A fault as seen from one place. Each index is GS_NONE when there is no such thing. */
typedef struct {
    gs_lint_kind kind;
    uint32_t ground;  /* the item that has the fault, or that the character stands on */
    uint32_t other;   /* the attractor or solid that causes it */
    uint32_t zone;    /* the zone that does */
    gs_verdict cause; /* why a pull is missing; GS_KEPT when none is */
    double severity;  /* of sightings of one fault, the greatest is told */
    double figures[3];
    gs_vec3 position;
    double time;
    gs_name subject; /* the body or teleporter that it is about; its text is NULL if none */
} gs_sighting;

typedef GS_ARRAY(gs_sighting) gs_sightings;

static inline gs_sighting gs_sighting_of(gs_lint_kind kind, uint32_t ground, gs_vec3 position)
{
    return (gs_sighting){kind, ground, GS_NONE, GS_NONE, .position = position};
}

/* A character can get from one solid to another without a teleporter. */
typedef struct {
    uint32_t from, to;
} gs_crossing;

typedef GS_ARRAY(gs_crossing) gs_crossings;

/* A plane or a hollow world, one side of which nothing visits. */
typedef struct {
    uint32_t item;
    bool behind; /* the side that is visited: below the plane, or inside the world */
} gs_barrier;

enum { GS_MOST_BARRIERS = 16 };

typedef struct {
    const gs_world *world;
    const gs_lint_def *settings;
    const gs_scene *scene;

    gs_stand_in walker;
    bool uniform;      /* the level is meant to stand on plain gravity, at least in part */
    bool checks_reach; /* crossings are wanted */
    bool *idle;        /* for each item: it is an attractor that never counts */

    bool crowded;      /* it has so many attractors that time counts */
    size_t budget;     /* about how many places to try in all */
    double total_size; /* of the items that share it */
    gs_box bounds;     /* of all but planes */
    gs_index presences;
    int lowest_priority;
    double usual_strength; /* the factor against which others count as strong or weak */
    gs_barrier barriers[GS_MOST_BARRIERS];
    size_t barrier_count;
} gs_survey;

typedef struct {
    const gs_survey *survey;
    gs_worker *worker;      /* the run's, but with these rules */
    gs_gravity_rules rules; /* the world's, but in a crowd with a cutoff */
    gs_mesh_cache meshes;
    uint32_t *neighbours; /* the items whose presence meets that of the item in hand */
    size_t neighbour_count;
    gs_sightings sightings;
    size_t first; /* of the sightings made for the item in hand */
    gs_crossings crossings;
    char apart[64]; /* keeps neighbours in an array off each other's cache lines */
} gs_scout;

/* The gravity at a point. The kept pulls stay in the scout's field until it is next used. */
typedef struct {
    gs_id_view zones;
    gs_pull_sum sum;
    gs_vec3 plain;   /* the acceleration before zones invert or tilt it */
    gs_vec3 gravity; /* and after */
} gs_feeling;

typedef struct {
    uint32_t item; /* or GS_NONE */
    double weight;
} gs_weighed_pull;

/* The character, touching a solid and clear of all others. */
typedef struct {
    uint32_t ground;  /* GS_NONE when there is no such place */
    uint32_t nearest; /* of the pulls, or GS_NONE */
    bool pulled, walkable;
    gs_vec3 centre, normal;
    gs_vec3 plain, gravity;
    uint64_t regime; /* differs between places that other zones or attractors rule */

    /* Pulls, in units of g: that of the ground or its group, and those of everything else. */
    gs_vec3 own, foreign;
    gs_weighed_pull rival, second; /* the strongest that is foreign, and that is not the nearest */
} gs_foothold;

/* lint_survey.c: where to look, and how hard. */

/* Completes a survey whose members up to `idle` are set. False when memory runs out. */
bool gs_survey_prepare(gs_survey *survey);

/* The first member of an item's group, or the item itself. */
uint32_t gs_first_of_group(const gs_level *level, uint32_t item);

static inline bool gs_survey_is_solid(const gs_survey *survey, uint32_t item)
{
    return gs_item_in(gs_scene_item(survey->scene, item), GS_LAYER_SOLIDS);
}

gs_vec3 gs_survey_centre(const gs_survey *survey, uint32_t item);
double gs_survey_size(const gs_survey *survey, uint32_t item);

/* How far from its surface an item can disturb a character that stands on something else. */
double gs_survey_margin(const gs_survey *survey, uint32_t item);

/* Takes an item in hand, or with GS_NONE anything else. */
void gs_scout_turn_to(gs_scout *scout, uint32_t item);

/* False on the far side of a barrier. */
bool gs_survey_visits(const gs_survey *survey, gs_vec3 point);

/* How many places to try on an item, and the points that lead to them: they fill its box evenly. */
size_t gs_survey_effort(const gs_survey *survey, uint32_t item);
gs_vec3 gs_survey_point(const gs_survey *survey, uint32_t item, size_t index);

/* A sequence that fills the cube from -1 to 1 evenly, however early it is cut. */
gs_vec3 gs_even_spread(size_t index);

/* lint_scout.c: the scout's senses. */

/* Keeps the sighting, unless it has a worse one of the same things for the item in hand. */
void gs_scout_note(gs_scout *scout, gs_sighting sighting);
bool gs_scout_has_noted(const gs_scout *scout, gs_lint_kind kind, uint32_t ground, uint32_t other);
void gs_scout_cross(gs_scout *scout, uint32_t from, uint32_t to);

/* `direction` is the one that a body keeps for when nothing pulls, and is updated. */
gs_feeling gs_scout_feel(gs_scout *scout, const gs_probe *probe, gs_vec3 *direction);
gs_probe gs_scout_probe(const gs_scout *scout, gs_vec3 point);

/* Whether an attractor counts at a probe, and if not, which other beats it (or GS_NONE).
 * `winner` comes in as GS_NONE, or as one that may outrank it, which then saves a whole pass. */
gs_verdict gs_scout_verdict(gs_scout *scout, uint32_t attractor, const gs_probe *probe,
                            uint32_t *winner);
gs_vec3 gs_scout_closest(gs_scout *scout, uint32_t item, gs_vec3 point);

/* Stands the character on `ground` near `point`, or on whatever is in the way there. */
gs_foothold gs_scout_stand(gs_scout *scout, uint32_t ground, gs_vec3 point);

/* lint_ground.c: seams, neighbours that out-pull, surfaces without a pull, and jumps in gravity. */
void gs_judge_foothold(gs_scout *scout, const gs_foothold *foothold);

/* Looks for a jump in gravity on the way between two footholds. True if it had to search. */
bool gs_judge_step(gs_scout *scout, const gs_foothold *from, const gs_foothold *to);

/* lint_jumps.c: weightless points, and jumps that never land. A running jump goes along `way`. */
void gs_judge_jumps(gs_scout *scout, const gs_foothold *foothold, gs_vec3 way);

/* Lets a character fall from where it starts. */
void gs_judge_start(gs_scout *scout, const gs_body_def *body);

/* Notes where a running jump lands. */
void gs_try_crossing(gs_scout *scout, const gs_foothold *foothold, gs_vec3 way);

/* lint_tour.c: takes the character over an item, and to where it meets its neighbours. */
void gs_tour_item(gs_scout *scout, uint32_t item);

/* lint_idle.c: true, with a sighting, for an attractor that can never count. `switched` tells which
 * items an event switches, and `radius` is that of the smallest body. */
bool gs_judge_attractor(gs_scout *scout, uint32_t attractor, const bool *switched, double radius);

/* lint_reach.c: planets and teleporters that no character can get to. */
bool gs_wants_reach(const gs_world *world, const gs_lint_def *settings);
bool gs_judge_reach(gs_scout *scout, gs_sim *sim, gs_error *error);

/* lint_findings.c: folds sightings, in any order, into the report. */
bool gs_fold_sightings(const gs_level *level, const gs_lint_def *settings,
                       const gs_sightings *sightings, gs_lint_report *report);

/* lint_accept.c: fails for a name in `accept` that stands for nothing. */
bool gs_check_acceptances(const gs_level *level, const gs_lint_def *settings, gs_error *error);
bool gs_sighting_involves(const gs_level *level, const gs_sighting *sighting, const char *pattern);

/* The first entry of `accept` that covers a sighting, or NULL. */
const gs_acceptance *gs_find_acceptance(const gs_level *level, const gs_lint_def *settings,
                                        const gs_sighting *sighting);

/* lint_words.c: gives a finding its place and its text, from the worst of its sightings. */
bool gs_word_finding(const gs_level *level, const gs_sighting *worst, gs_finding *finding,
                     gs_arena *arena);

#endif
