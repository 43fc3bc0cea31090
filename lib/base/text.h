/* Matching the words that people type. */
#ifndef GS_BASE_TEXT_H
#define GS_BASE_TEXT_H

#include "base/error.h"

typedef struct {
    const char *const *items;
    size_t count;
} gs_words;

/* Whether `typed` is `word`, allowing capitals, and "-" or " " for "_". */
bool gs_same_word(const char *typed, const char *word);

/* The index of `typed` in a list that ends with NULL, or -1. */
int gs_find_word(const char *typed, const char *const *words);

/* Writes a list that ends with NULL as "a, b, c". */
void gs_join_words(char *buffer, size_t size, const char *const *words);

/* Finds what a mistyped word was meant to be. Start with {.typed = word}, offer every candidate,
 * then add gs_suggestion_text to the message. */
typedef struct {
    const char *typed;
    const char *best; /* NULL while nothing is close */
    int edits;
    char text[128];
} gs_suggestion;

void gs_suggestion_offer(gs_suggestion *suggestion, const char *candidate);

/* "; did you mean 'word'?", or "" when nothing was close. */
const char *gs_suggestion_text(gs_suggestion *suggestion);

/* Fails for a word that is not among `words`: names the nearest one, or else all of them. */
bool gs_fail_word(gs_error *error, gs_name typed, const char *what, const char *const *words);

#endif
