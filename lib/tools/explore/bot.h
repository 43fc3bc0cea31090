/* The character in a trial: giving it controls tick by tick, and taking in what has happened. */
#ifndef GS_TOOLS_EXPLORE_BOT_H
#define GS_TOOLS_EXPLORE_BOT_H

#include "tools/explore/environment.h"
#include "tools/explore/input_log.h"

typedef enum {
    GS_END_STANDS,
    GS_END_GOAL,
    GS_END_ESCAPES,
    GS_END_CRUSHED,
    GS_END_BARRED, /* it has entered the zone that it must keep out of */
    GS_END_ADRIFT  /* it has not come to stand */
} gs_ending;

enum { GS_MOST_TOUCHED = 12 };

/* A launch by a zone. */
typedef struct {
    bool given;
    bool stopped; /* `solid` ended it short of `to` */
    uint32_t zone, solid;
    gs_vec3 to;
} gs_launch_seen;

typedef struct {
    gs_ending ending;
    uint32_t item; /* its ground, the goal, or what crushes it */
    gs_site site;
    gs_vec3 position, up;
    double gravity;
    int64_t tick;

    gs_vec3 left; /* where it last stood, and on what */
    uint32_t left_ground;
    bool fell;    /* it was in the air for more than a moment */
    bool blocked; /* a wall ended its walk */
    bool moved;   /* it was put somewhere else */
    bool changed; /* the rules have acted on the level */
    int boosts;   /* how often a zone threw it or acted on it in the air; to begin there counts */

    gs_launch_seen launch; /* the last that has ended */

    /* The zones that it has entered, with a bit for each that it has collected. */
    uint32_t touched[GS_MOST_TOUCHED];
    unsigned touched_count, collected;

    double miss; /* how near it came to the miss target, and where */
    gs_vec3 nearest;
} gs_outcome;

/* What to measure a miss against: an item's shape, or else a site. */
typedef struct {
    bool given;
    uint32_t item;
    gs_site site;
} gs_miss_target;

typedef struct {
    const gs_environment *env;
    gs_sim *sim;
    uint32_t barred;         /* a zone, or GS_NONE */
    gs_input_log *input_log; /* NULL, or where it records the sticks that it then plays by */
    gs_miss_target miss_target;
    int64_t ticks; /* that it has played in all */
    gs_error error;

    /* Of the maneuver under way. */
    gs_outcome outcome;
    bool ended;
    gs_body_state body;
    gs_vec3 up, own; /* its velocity over the ground */
    gs_site footprint;
    bool boosted;  /* in this tick */
    int64_t aloft; /* ticks since it last stood */
    gs_launch_seen launch;
} gs_bot;

/* Memory has run out, and `error` says so. */
static inline bool gs_bot_failed(const gs_bot *bot)
{
    return bot->error.status != GS_OK;
}

/* Starts a new outcome from the trial's state. */
void gs_bot_begin(gs_bot *bot);

/* False once the maneuver has ended, as in a goal. */
bool gs_bot_tick(gs_bot *bot, gs_vec3 way, unsigned buttons);

/* Completes the outcome. An earlier ending stands. */
void gs_bot_end(gs_bot *bot, gs_ending ending, uint32_t item);

static inline bool gs_bot_stands(const gs_bot *bot)
{
    return bot->body.ground != GS_NONE;
}

#endif
