/* What the parts of the linter share.
 *
 * A survey is one look at the level: at one moment, for one kind of character. Scouts, one for each
 * thread, stand that character on every surface, walk it and make it jump, and note what they see.
 * Their symptoms are then folded into findings, one for each fault. */
#ifndef GS_TOOLS_LINT_SURVEY_H
#define GS_TOOLS_LINT_SURVEY_H

#include "base/index.h"
#include "base/vec.h"
#include "load/scenario/explore_settings.h"
#include "tools/inventory/inventory.h"
#include "tools/lint/finding.h"

typedef struct {
    uint32_t kind;         /* or GS_NONE */
    const char *kind_name; /* or NULL */
    double radius;
    gs_walk_def walk; /* its speed is 0 when the scenario has bodies and none walks */
} gs_stand_in;

/* A fault as seen from one place. Each index is GS_NONE when there is no such thing. */
typedef struct {
    gs_lint_kind kind;
    uint32_t ground;  /* the item that has the fault, or that the character stands on */
    uint32_t other;   /* the attractor or solid that causes it */
    uint32_t zone;    /* the zone that does */
    gs_verdict cause; /* why a pull is missing; GS_KEPT when none is */
    double severity;  /* of symptoms of one fault, the greatest is told */
    double figures[3];
    gs_vec3 position;
    double time;
    gs_name subject; /* the body or teleporter that it is about; its text is NULL if none */
} gs_symptom;

typedef GS_ARRAY(gs_symptom) gs_symptoms;

static inline gs_symptom gs_symptom_of(gs_lint_kind kind, uint32_t ground, gs_vec3 position)
{
    return (gs_symptom){kind, ground, GS_NONE, GS_NONE, .position = position};
}

/* A plane or a hollow world, one side of which nothing visits. */
typedef struct {
    uint32_t item;
    bool behind; /* the side that is visited: below the plane, or inside the world */
} gs_barrier;

/* What is asked of every neighbour of every item, close together. */
typedef struct {
    double size, strength;
} gs_item_scale;

enum { GS_MOST_BARRIERS = 16 };

typedef struct {
    const gs_world *world;
    const gs_lint_def *settings;
    const gs_gravity_def *gravity;
    gs_vec3 down;      /* where nothing pulls */
    gs_sim *sim;       /* the whole run at its start, which scouts only read */
    double least_jump; /* in gravity that the settings count, as a share of its strength */
    gs_inventory level;
    GS_ARRAY(gs_vec3) starts; /* where bodies begin, or are teleported to */

    gs_stand_in walker;
    gs_body_def stand_in; /* the same, to add to a trial */
    bool uniform;         /* the level is meant to stand on plain gravity, at least in part */
    bool checks_planets;  /* each must be reachable */
    bool *idle;           /* for each item: it is an attractor that never counts */

    gs_item_scale *scales; /* for each item */
    bool crowded;          /* it has so many attractors that searches are cut short */
    size_t budget;         /* about how many places to try in all */
    double total_size;     /* of the items that share it */
    gs_box bounds;         /* of all but planes */
    gs_index presences;    /* each item's bounds, grown by how far it can disturb a character */
    int lowest_priority;
    double usual_strength; /* the factor against which others count as strong or weak */
    gs_barrier barriers[GS_MOST_BARRIERS];
    size_t barrier_count;
} gs_survey;

typedef struct {
    const gs_survey *survey;
    gs_sim *sim;   /* its own trial, with the level frozen at the survey's moment */
    double cutoff; /* the world's, or less in a crowd */
    gs_mesh_cache meshes;
    uint32_t *neighbours; /* the items whose box of influence meets the current item's */
    size_t neighbour_count;
    gs_symptoms symptoms;
    size_t first; /* of the symptoms made for the current item */
    bool out_of_memory;
    bool failed; /* its trial has, with this error */
    gs_error error;
    char apart[64]; /* keeps neighbours in an array off each other's cache lines */
} gs_scout;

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

/* survey.c: where to look, and how hard. */

/* Completes a survey whose members up to `idle` are set, and whose `scales` have room. False when
 * memory runs out. */
bool gs_survey_prepare(gs_survey *survey);

static inline bool gs_survey_is_solid(const gs_survey *survey, uint32_t item)
{
    return gs_item_of(&survey->level, item)->solid;
}

gs_vec3 gs_survey_centre(const gs_survey *survey, uint32_t item);

static inline double gs_survey_size(const gs_survey *survey, uint32_t item)
{
    return survey->scales[item].size;
}

/* How far from its surface an item can disturb a character that stands on something else. */
double gs_survey_margin(const gs_survey *survey, uint32_t item);

/* Makes an item the current one, and lists its neighbours; GS_NONE for work on no one item. */
void gs_scout_turn_to(gs_scout *scout, uint32_t item);

/* False on the far side of a barrier. */
bool gs_survey_visits(const gs_survey *survey, gs_vec3 point);

/* How many places to try on an item, and the points that lead to them: they fill its box evenly. */
size_t gs_survey_effort(const gs_survey *survey, uint32_t item);
gs_vec3 gs_survey_point(const gs_survey *survey, uint32_t item, size_t index);

/* A sequence that fills the cube from -1 to 1 evenly, however early it is cut. */
gs_vec3 gs_even_spread(size_t index);

/* scout.c: queries at one place, and keeping symptoms. */

/* Keeps the symptom, unless it has a worse one of the same things for the current item. */
void gs_scout_note(gs_scout *scout, gs_symptom symptom);
bool gs_scout_has_noted(const gs_scout *scout, gs_lint_kind kind, uint32_t ground, uint32_t other);

/* The character at a point, as gravity sees it. */
gs_probe gs_scout_probe(const gs_scout *scout, gs_vec3 point);

/* The pulls on it there, which last until the scout's run is next used; and one's verdict. */
gs_explanation gs_scout_feel(gs_scout *scout, gs_vec3 point);
gs_pull gs_scout_verdict(gs_scout *scout, uint32_t attractor, gs_vec3 point);

/* The solid that a sphere overlaps most, if that is by more than a `share` of its radius. */
gs_touch gs_scout_overlap(gs_scout *scout, gs_vec3 centre, double radius, double share);
gs_vec3 gs_scout_closest(gs_scout *scout, uint32_t item, gs_vec3 point);

/* Stands the character on `ground` near `point`, or on whatever is in the way there. */
gs_foothold gs_scout_stand(gs_scout *scout, uint32_t ground, gs_vec3 point);

/* ground.c: seams, neighbours that out-pull, surfaces without a pull, and jumps in gravity. */
void gs_judge_foothold(gs_scout *scout, const gs_foothold *foothold);

/* Looks for a jump in gravity on the way between two footholds. True if it had to search. */
bool gs_judge_step(gs_scout *scout, const gs_foothold *from, const gs_foothold *to);

/* flight.c: the character in the air, on the real step. */

typedef struct {
    bool landed;
    bool touched;     /* some solid, so it may only have slid off a ledge */
    uint32_t nearest; /* the pull on it at the end, or GS_NONE */
    bool homing;      /* that pull is a solid's and draws it in, so a long fall will end there */
    double time;
    double height; /* the greatest, along the way that it set off */
    bool left, came_back;
    gs_vec3 exit;      /* where it first left every pull */
    double least_left; /* of the pulls once they are added up, as a share */
    gs_vec3 lightest;  /* where that was */
} gs_trajectory;

/* A jump with `wish` held all the way. From a foothold without ground it is a fall. */
gs_trajectory gs_scout_fly(gs_scout *scout, const gs_foothold *foothold, gs_vec3 wish);

/* jumps.c: weightless points, and jumps that never land. A running jump goes along `way`. */
void gs_judge_jumps(gs_scout *scout, const gs_foothold *foothold, gs_vec3 way);

/* Lets a character fall from where it starts. */
void gs_judge_start(gs_scout *scout, const gs_body_def *body);

/* tour.c: takes the character over an item, and to where it meets its neighbours. */
void gs_tour_item(gs_scout *scout, uint32_t item);

/* idle.c: true, with a symptom, for an attractor that can never count. `switched` tells which
 * items an event switches, and `radius` is that of the smallest body. */
bool gs_judge_attractor(gs_scout *scout, uint32_t attractor, const bool *switched, double radius);

/* reach.c: goals, planets and teleporters that no character can get to. It notes none if its
 * search is cut short. */
bool gs_judge_reach(gs_scout *scout, const gs_explore_def *settings, int threads, bool *cut_short,
                    gs_error *error);

/* findings.c: folds symptoms, in any order, into the report. */
bool gs_fold_symptoms(const gs_inventory *level, const gs_lint_def *settings,
                      const gs_symptoms *symptoms, gs_lint_report *report);

/* accept.c: fails for a name in `accept` that stands for nothing. */
bool gs_check_acceptances(const gs_world *world, const gs_lint_def *settings, gs_error *error);
bool gs_symptom_involves(const gs_inventory *level, const gs_symptom *symptom, const char *pattern);

/* The first entry of `accept` that covers a symptom, or NULL. */
const gs_acceptance *gs_find_acceptance(const gs_inventory *level, const gs_lint_def *settings,
                                        const gs_symptom *symptom);

/* words.c: gives a finding its place and its text, from the worst of its symptoms. */
bool gs_word_finding(const gs_inventory *level, const gs_symptom *worst, gs_finding *finding,
                     gs_arena *arena);

#endif
