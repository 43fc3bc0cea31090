#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SUGGESTION = 64 };

static int fold(char letter)
{
    if (letter == '-' || letter == ' ')
        return '_';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool gs_same_word(const char *typed, const char *word)
{
    for (; *typed == *word || fold(*typed) == fold(*word); typed++, word++)
        if (!*typed)
            return true;
    return false;
}

int gs_find_word(const char *typed, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (gs_same_word(typed, words[i]))
            return i;
    return -1;
}

void gs_join_words(char *buffer, size_t size, const char *const *words)
{
    size_t used = 0;
    buffer[0] = '\0';
    for (size_t i = 0; words[i] && used < size; i++)
        used += (size_t)snprintf(buffer + used, size - used, "%s%s", i ? ", " : "", words[i]);
}

static int least(int a, int b)
{
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours. */
static int count_edits(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1];
    cost[a_length][b_length] = 0;
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

void gs_suggestion_offer(gs_suggestion *suggestion, const char *candidate)
{
    const int typed = (int)strnlen(suggestion->typed, LONGEST_SUGGESTION + 1);
    const int length = (int)strnlen(candidate, LONGEST_SUGGESTION + 1);
    const int allowed = suggestion->best ? suggestion->edits - 1 : (typed + 1) / 3;
    if (typed > LONGEST_SUGGESTION || length > LONGEST_SUGGESTION || abs(typed - length) > allowed)
        return;
    const int edits = count_edits(suggestion->typed, typed, candidate, length);
    if (edits <= allowed) {
        suggestion->best = candidate;
        suggestion->edits = edits;
    }
}

const char *gs_suggestion_text(gs_suggestion *suggestion)
{
    if (!suggestion->best)
        return "";
    snprintf(suggestion->text, sizeof suggestion->text, "; did you mean '%s'?", suggestion->best);
    return suggestion->text;
}

bool gs_fail_word(gs_error *error, gs_name typed, const char *what, const char *const *words)
{
    gs_suggestion suggestion = {.typed = typed.text};
    for (size_t i = 0; words[i]; i++)
        gs_suggestion_offer(&suggestion, words[i]);
    if (suggestion.best)
        return gs_fail(error, typed.place, "unknown %s '%s'%s", what, typed.text,
                       gs_suggestion_text(&suggestion));
    char all[640];
    gs_join_words(all, sizeof all, words);
    return gs_fail(error, typed.place, "unknown %s '%.80s'; expected one of: %s", what, typed.text,
                   all);
}
