/* The values of options, as text, numbers and words. */
#include "cli.h"

#include <string.h>

gs_words cli_values(const cli_args *args, const char *option)
{
    for (size_t i = 0; args->options[i]; i++)
        if (strcmp(args->options[i]->name, option) == 0)
            return (gs_words){args->values[i].items, args->values[i].count};
    return (gs_words){0};
}

bool cli_split_values(const cli_args *args, const char *option, gs_arena *arena, gs_words *words,
                      gs_error *error)
{
    const gs_words values = cli_values(args, option);
    size_t most = 0;
    for (size_t i = 0; i < values.count; i++)
        most += (size_t)cli_count_parts(values.items[i]);
    const char **items = gs_arena_alloc(arena, most * sizeof *items);
    *words = (gs_words){items};
    for (size_t i = 0; i < values.count; i++) {
        char *rest = gs_arena_text(arena, values.items[i]);
        if (!items || !rest)
            return gs_fail_memory(error);
        for (const char *word; (word = strsep(&rest, ","));) {
            word += strspn(word, " ");
            if (word[0])
                items[words->count++] = word;
        }
    }
    return true;
}

const char *cli_text(const cli_args *args, const char *option)
{
    const gs_words values = cli_values(args, option);
    return values.count > 0 ? values.items[values.count - 1] : NULL;
}

bool cli_has(const cli_args *args, const char *option)
{
    return cli_text(args, option) != NULL;
}

bool cli_number(const cli_args *args, const char *option, gs_span range, double *value,
                gs_error *error)
{
    const char *text = cli_text(args, option);
    return !text || (gs_parse_number(text, value) && *value >= range.min && *value <= range.max) ||
           gs_fail(error, GS_NOWHERE, "--%s must be a number from %g to %g, not '%s'", option,
                   range.min, range.max, text);
}

bool cli_integer(const cli_args *args, const char *option, gs_span range, int *value,
                 gs_error *error)
{
    double number = *value;
    if (!cli_number(args, option, range, &number, error))
        return false;
    *value = (int)number;
    return *value == number || gs_fail(error, GS_NOWHERE, "--%s must be a whole number", option);
}

bool cli_choice(const cli_args *args, const char *option, const char *const *words, int *value,
                gs_error *error)
{
    const char *text = cli_text(args, option);
    if (text)
        *value = gs_find_word(text, words);
    return !text || *value >= 0 || gs_fail_word(error, (gs_name){.text = text}, option, words);
}

bool cli_parse_numbers(const char *option, const char *text, double *values, int count,
                       gs_error *error)
{
    const char *at = text + strspn(text, " [(");
    for (int i = 0; i < count; i++) {
        char number[64];
        const size_t length = strcspn(at, " ,])");
        snprintf(number, sizeof number, "%.*s", (int)length, at);
        at += length + strspn(at + length, " ])");
        if (length >= sizeof number || !gs_parse_number(number, &values[i]) ||
            *at != (i + 1 < count ? ',' : '\0'))
            return gs_fail(error, GS_NOWHERE,
                           "--%s needs %d numbers with commas between them, not '%s'", option,
                           count, text);
        if (fabs(values[i]) > GS_MAX_COORDINATE)
            return gs_fail(error, GS_NOWHERE, "--%s %s is past the limit of %g", option, text,
                           GS_MAX_COORDINATE);
        at += *at ? 1 + strspn(at + 1, " ") : 0;
    }
    return true;
}

bool cli_point(const cli_args *args, const char *option, gs_vec3 *value, gs_error *error)
{
    const char *text = cli_text(args, option);
    double numbers[3] = {value->x, value->y, value->z};
    if (text && !cli_parse_numbers(option, text, numbers, 3, error))
        return false;
    *value = (gs_vec3){numbers[0], numbers[1], numbers[2]};
    return true;
}

/* From two opposite corners. */
bool cli_box(const cli_args *args, const char *option, gs_box *value, gs_error *error)
{
    const char *text = cli_text(args, option);
    double corners[6];
    if (!text)
        return true;
    if (!cli_parse_numbers(option, text, corners, 6, error))
        return false;
    *value =
        gs_box_include((gs_box){gs_vec3_at(corners), gs_vec3_at(corners)}, gs_vec3_at(corners + 3));
    return true;
}

int cli_count_parts(const char *text)
{
    int count = 1;
    for (; *text; text++)
        count += *text == ',';
    return count;
}
