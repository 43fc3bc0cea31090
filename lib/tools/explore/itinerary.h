/* A route as a list of maneuvers, each with where it should end, and making that shorter. */
#ifndef GS_TOOLS_EXPLORE_ITINERARY_H
#define GS_TOOLS_EXPLORE_ITINERARY_H

#include "tools/explore/search.h"

typedef enum {
    GS_SHOW_ENDING,  /* the same ending with the same item: a goal, an escape or a crush */
    GS_SHOW_PICKUP,  /* collecting `item` */
    GS_SHOW_STATION, /* standing at the station `item` */
    GS_SHOW_MISS     /* coming near to the gauge */
} gs_show;

typedef struct {
    gs_show show;
    uint32_t item;
    gs_incident last;
    gs_yardstick gauge;

    gs_explore_spots spots; /* of the finding that it shows */

    /* The result; `play` is NULL if no recording could be made to show it. */
    const gs_playthrough *play;
    gs_outcome outcome; /* of the last maneuver, as it was recorded */
} gs_showing;

typedef struct {
    gs_maneuver maneuver;
    uint32_t station; /* GS_NONE for the last, which ends in what is to be shown */
    double cycle;     /* of the movers that it passes, or 0 */
} gs_stage_of_route;

typedef struct {
    const gs_search *search;
    const gs_showing *showing;
    GS_ARRAY(gs_stage_of_route) stages;
} gs_itinerary;

/* Sets the stages to the search's own. False when memory runs out. */
bool gs_itinerary_trace(gs_itinerary *route);

/* Plays a stage, and says whether it has ended as it should. */
bool gs_play_stage(const gs_itinerary *route, const gs_stage_of_route *stage, gs_pilot *pilot);

/* Whether the pilot's last maneuver has shown it all, perhaps ahead of time. */
bool gs_is_shown(const gs_itinerary *route, const gs_pilot *pilot);

/* Puts straight walks in place of runs of stages, and cuts waits short. If `careful`, each is tried
 * with all that follows it, whose timing it may upset. If memory runs out, the pilot has failed. */
void gs_itinerary_shorten(gs_itinerary *route, gs_crew_hand *hand, bool careful);

#endif
