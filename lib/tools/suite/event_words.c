#include "tools/suite/event_words.h"

#include "base/array.h"

#include <string.h>

static const gs_event_words vocabulary[] = {
    {"goal", "reaches", "", GS_EVENT_DECIDES},
    {"collect", "collects", "", GS_EVENT_DECIDES},
    {"respawn", "respawns", "because of", GS_EVENT_DECIDES},
    {"crush", "gets crushed", "by", GS_EVENT_DECIDES},
    {"checkpoint", "passes the checkpoint", "", GS_EVENT_DECIDES, "passes a checkpoint"},
    {"arrive", "arrives", "at", GS_EVENT_DECIDES},
    {"unreachable", "finds no way", "to", GS_EVENT_DECIDES},
    {"notice", "notices", "", GS_EVENT_DECIDES},
    {"land", "lands", "on", GS_EVENT_SHOWS},
    {"jump", "jumps", "from", GS_EVENT_SHOWS},
    {"enter", "enters", "", GS_EVENT_SHOWS},
    {"leave", "leaves", "", GS_EVENT_SHOWS},
    {"launch", "gets launched", "by", GS_EVENT_SHOWS},
    {"teleport", "teleports", "through", GS_EVENT_SHOWS},
    {"impulse", "gets pushed", "by", GS_EVENT_SHOWS},
    {"enable", "switches on", "", GS_EVENT_SHOWS},
    {"disable", "switches off", "", GS_EVENT_SHOWS},
    {"start", "starts", "", GS_EVENT_SHOWS},
    {"shot", "takes the shot", "", GS_EVENT_SHOWS, "takes a shot"},
    {"give_up", "gives up", "on", GS_EVENT_SHOWS},
    {"return", "gets back", "to", GS_EVENT_SHOWS, "gets back to its post"},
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
