#include "tools/suite/event_words.h"

#include "base/array.h"

#include <string.h>

static const gs_event_words vocabulary[] = {
    {"goal", "reaches", "", GS_EVENT_MAJOR},
    {"collect", "collects", "", GS_EVENT_MAJOR},
    {"respawn", "respawns", "because of", GS_EVENT_MAJOR},
    {"crush", "gets crushed", "by", GS_EVENT_MAJOR},
    {"checkpoint", "passes the checkpoint", "", GS_EVENT_MAJOR, "passes a checkpoint"},
    {"arrive", "arrives", "at", GS_EVENT_MAJOR},
    {"unreachable", "finds no way", "to", GS_EVENT_MAJOR},
    {"notice", "notices", "", GS_EVENT_MAJOR},
    {"land", "lands", "on", GS_EVENT_MINOR},
    {"jump", "jumps", "from", GS_EVENT_MINOR},
    {"enter", "enters", "", GS_EVENT_MINOR},
    {"leave", "leaves", "", GS_EVENT_MINOR},
    {"launch", "gets launched", "by", GS_EVENT_MINOR},
    {"teleport", "teleports", "through", GS_EVENT_MINOR},
    {"impulse", "gets pushed", "by", GS_EVENT_MINOR},
    {"enable", "switches on", "", GS_EVENT_MINOR},
    {"disable", "switches off", "", GS_EVENT_MINOR},
    {"start", "starts", "", GS_EVENT_MINOR},
    {"shot", "takes the shot", "", GS_EVENT_MINOR, "takes a shot"},
    {"give_up", "gives up", "on", GS_EVENT_MINOR},
    {"return", "gets back", "to", GS_EVENT_MINOR, "gets back to its post"},
    {"patrol", "passes a point of its patrol", "at", GS_EVENT_DETAIL},
    {"contact", "hits", "", GS_EVENT_DETAIL},
    {"rest", "comes to rest", "on", GS_EVENT_DETAIL},
};

const gs_event_words *gs_words_for_event(const char *event)
{
    for (size_t i = 0; i < GS_COUNT_OF(vocabulary); i++)
        if (strcmp(vocabulary[i].event, event) == 0)
            return &vocabulary[i];
    return NULL;
}
