#include "base/text.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SUGGESTION = 64 };

static locale_t enter_c_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t host)
{
    freelocale(uselocale(host));
}

int gs_vformat(char *buffer, size_t size, const char *format, va_list arguments)
{
    const locale_t host = enter_c_locale();
    const int length = vsnprintf(buffer, size, format, arguments);
    leave_c_locale(host);
    return length;
}

int gs_format(char *buffer, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = gs_vformat(buffer, size, format, arguments);
    va_end(arguments);
    return length;
}

/* Up to 15 digits with no exponent: both the digits and the power of ten are exact doubles, so
 * one division rounds as strtod would, in a fraction of its time. */
static bool parse_short_decimal(const char *text, double *value)
{
    static const double tens[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const char *at = text + (*text == '-');
    uint64_t digits = 0;
    int count = 0;
    int point = -1;
    for (; *at; at++) {
        if (*at >= '0' && *at <= '9' && count++ < 15)
            digits = digits * 10 + (uint64_t)(*at - '0');
        else if (*at == '.' && point < 0)
            point = count;
        else
            return false;
    }
    const double size = (double)digits / tens[point < 0 ? 0 : count - point];
    *value = *text == '-' ? -size : size;
    return count > 0;
}

bool gs_parse_number(const char *text, double *value)
{
    if (parse_short_decimal(text, value))
        return true;
    if (text[strspn(text, "0123456789+-.eE")] != '\0')
        return false;
    char *end = NULL;
    const locale_t host = enter_c_locale();
    *value = strtod(text, &end);
    leave_c_locale(host);
    return end != text && *end == '\0' && isfinite(*value);
}

static int fold(char letter)
{
    if (letter == '-' || letter == ' ')
        return '_';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool gs_same_word(const char *typed, const char *word)
{
    for (; fold(*typed) == fold(*word); typed++, word++)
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
