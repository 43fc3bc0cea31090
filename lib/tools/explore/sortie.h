/* A piece of the search that one thread does alone, against an archive that does not change
 * meanwhile: the maneuvers that it plays from one station, and what comes of them. */
#ifndef GS_TOOLS_EXPLORE_SORTIE_H
#define GS_TOOLS_EXPLORE_SORTIE_H

#include "tools/explore/archive.h"
#include "tools/explore/crew.h"
#include "tools/explore/standing.h"

typedef struct {
    gs_maneuver maneuver;
    gs_outcome outcome;
    uint32_t station; /* that it has got to, or GS_NONE */
    size_t state;     /* otherwise, if it stands, where its state is among the sortie's */
} gs_arrival;

typedef enum {
    GS_TRY_PLAIN,  /* the likeliest maneuvers only */
    GS_TRY_CLOSE,  /* and refine one that comes close */
    GS_TRY_ANYHOW, /* or even one that does not, as when another pull may catch it */
    GS_TRY_SPRING  /* only the sortie's `spring`, steered on to the want */
} gs_effort;

/* The closest that maneuvers have come to a want. */
typedef struct {
    double distance;
    uint32_t station;
    gs_maneuver maneuver;
    gs_yardstick gauge;
    gs_vec3 position;
} gs_near_miss;

typedef struct {
    const gs_archive *archive;
    uint32_t station;

    /* Of an attempt at a want; a survey has no `want_id`. */
    uint32_t want_id;
    gs_want want;
    gs_effort effort;
    gs_maneuver spring;

    GS_ARRAY(gs_arrival) arrivals;
    uint32_t neighbours[GS_SPOKES]; /* stations that plain ground leads to */
    int neighbour_count;
    gs_state_words states;
    int64_t ticks;
    double stride;
    gs_near_miss miss;
} gs_sortie;

static inline const gs_station *gs_sortie_station(const gs_sortie *sortie)
{
    return &sortie->archive->stations.items[sortie->station];
}

/* Plays a maneuver from the station and notes what came of it, which is also the pilot's outcome.
 */
void gs_sortie_play(gs_sortie *sortie, gs_crew_hand *hand, const gs_maneuver *maneuver);

/* Plays a fan of maneuvers from a new station, to find the ground round it. */
void gs_survey_station(gs_sortie *sortie, gs_crew_hand *hand);

/* Plays maneuvers that are aimed at the want, until one gets there. */
void gs_attempt_want(gs_sortie *sortie, gs_crew_hand *hand);

/* What a jump by that offset asks of the character: about 1 at the limit. */
double gs_jump_demand(const gs_venue *venue, gs_vec3 offset, gs_vec3 up, double gravity);

#endif
