/* How a person would say that an event happened. */
#ifndef GS_TOOLS_SUITE_EVENT_WORDS_H
#define GS_TOOLS_SUITE_EVENT_WORDS_H

/* How much an event means to a player. */
typedef enum {
    GS_EVENT_MAJOR, /* the game is won, lost or moved on */
    GS_EVENT_MINOR,
    GS_EVENT_DETAIL /* it mostly comes with another, as a contact with a landing */
} gs_event_weight;

typedef struct {
    const char *event;
    const char *verb, *preposition; /* "lands", "on"; the latter is "" before a direct object */
    gs_event_weight weight;
    const char *alone; /* the verb when there is no other party, if that is another */
} gs_event_words;

/* NULL for an event that this release does not have. */
const gs_event_words *gs_words_for_event(const char *event);

#endif
