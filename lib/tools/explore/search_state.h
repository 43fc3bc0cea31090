/* What a search has found so far, and what it has yet to try. */
#ifndef GS_TOOLS_EXPLORE_SEARCH_STATE_H
#define GS_TOOLS_EXPLORE_SEARCH_STATE_H

#include "tools/explore/exploration.h"
#include "tools/explore/pairing.h"
#include "tools/explore/standing.h"

/* A maneuver from a station, and what came of it. */
typedef struct {
    uint32_t station; /* GS_NONE for none */
    gs_maneuver maneuver;
    gs_outcome outcome;
} gs_incident;

typedef struct {
    uint32_t quarry, station;
    float cost;
    gs_effort effort;
    uint32_t spring;
} gs_prospect;

/* What is wanted, and the attempts at it that are still to make. */
typedef struct {
    gs_quarries quarries;
    GS_ARRAY(gs_prospect) pairs;
    size_t next;
    bool long_shots; /* the pairs are those that a plain jump would not make */
} gs_pursuit;

/* The level with one set of facts. */
typedef struct {
    const uint64_t *facts;
    int fact_count;
    gs_ids stations, entrances; /* the second: those that were got to from another situation */
    size_t surveyed, paired;    /* of its stations */
    gs_ids springs;
    size_t springs_tried;
    gs_pursuit pursuit;
    bool dashed, begun, finished;
    bool outdone; /* a finished one with more facts takes in all its entrances */
} gs_situation;

/* What all the searches of a level share. */
typedef struct {
    const gs_venue *venue;
    gs_crew *crew;
    gs_wants samples;
    gs_explore_options options;
    int64_t ticks, budget;
    gs_explore_stop stop; /* GS_EXPLORE_EXHAUSTED while they may go on */
} gs_expedition;

enum { GS_BATCH = 48 };
enum { GS_SAMPLE_OPEN = 1, GS_SAMPLE_REACHED = 2 };

typedef struct {
    gs_expedition *shared;
    uint32_t barred; /* a zone to keep out of, and then it ends at the first goal; or GS_NONE */
    gs_archive archive;
    uint32_t sought;    /* the target at which such a search ends instead, or GS_NONE */
    gs_ids teleporters; /* those that it has taken */
    GS_ARRAY(gs_situation) situations;
    gs_map situation_ids, seen;
    uint32_t current; /* the situation that was last worked on */
    size_t state_bytes;

    /* Working memory. */
    uint64_t *facts;
    gs_state_words packed;

    gs_sortie sorties[GS_BATCH];
    size_t sortie_count;

    gs_incident *hits; /* by target */
    size_t hit_count;
    bool found_goal;
    GS_ARRAY(gs_incident) mishaps; /* escapes and crushes */
    GS_ARRAY(gs_incident) springs; /* maneuvers in which a zone acted in the air */
    GS_ARRAY(gs_near_miss) misses;
    gs_map miss_ids;  /* by want: the samples, and then the marks */
    uint8_t *sampled; /* GS_SAMPLE_ bits */
    bool rescued;     /* every way out of the stations that are not safe has been tried */
} gs_search;

#endif
