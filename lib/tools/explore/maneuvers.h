/* Plays the character through maneuvers, on the real step. A maneuver says where to go, not which
 * inputs to give, so it does the same with a camera as without, and from a little way off. */
#ifndef GS_TOOLS_EXPLORE_MANEUVERS_H
#define GS_TOOLS_EXPLORE_MANEUVERS_H

#include "tools/explore/bot.h"
#include "tools/explore/detour.h"

typedef enum { GS_DO_WAIT, GS_DO_WALK, GS_DO_JUMP, GS_DO_USE } gs_maneuver_kind;

enum { GS_MOST_ONWARD = 6 };

/* Each ends with the character standing still, unless it `runs_on`. */
typedef struct {
    gs_maneuver_kind kind;
    int64_t depart; /* it waits until this tick */
    gs_site aim;    /* where it walks to, or steers for in the air */

    /* A jump: it walks to `start`, runs `toward` a point, and takes off before it is more than
     * `run` from the start. */
    gs_site start, toward;
    double run;
    float pace; /* of the run-up, as a share of full speed */
    float hold; /* the seconds until the button is let go, or 0 for never */

    /* It jumps again so many times, each when it falls at this share of its speed of take-off. */
    int air_jumps;
    float air_delay;

    bool runs_on; /* it ends as it lands, with the speed that it has */

    /* After each boost it steers for the next of these, as long as there is one. */
    gs_site onward[GS_MOST_ONWARD];
    int onward_count;

    /* A walk: the points that it goes by. */
    gs_site bends[GS_MOST_BENDS];
    int bend_count;
} gs_maneuver;

/* Plays a maneuver from the trial's state, and leaves its outcome in the bot. */
void gs_bot_play(gs_bot *bot, const gs_maneuver *maneuver);

/* The rest of a jump from its press, with that stick, for a bot that has begun. */
void gs_bot_take_off(gs_bot *bot, const gs_maneuver *jump, gs_vec3 way);

/* The last moment of a run-up at which the character could jump. */
typedef struct {
    double run; /* that has it take off then */
    gs_site site;
    int64_t ticks;
    bool arrived; /* it met neither an edge nor a wall */
    bool blocked;
} gs_run_up;

/* Plays a jump without its take-off, to find the last moment for that. */
void gs_bot_try_run_up(gs_bot *bot, const gs_maneuver *jump, gs_run_up *run_up);

#endif
