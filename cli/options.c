#include "cli.h"

#include "base/text.h"
#include "tools/expect/expect.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const cli_option cli_common_options[] = {
    {"set", 0, "KEY.PATH=VALUE", "change a value of the scenario; list items go by name"},
    {"threads", 'j', "N", "threads to use (default: one per core); results do not depend on it"},
    {"precision", 0, "DECIMALS", "decimals of each number (default 6)"},
    {"json", 0, NULL, "write JSON to standard output"},
    {0},
};

void cli_list_options(const cli_command *command, const cli_option **options)
{
    for (const cli_option *own = command->options; own && own->name; own++)
        *options++ = own;
    for (unsigned i = 0; cli_common_options[i].name; i++)
        if (command->common >> i & 1)
            *options++ = &cli_common_options[i];
    *options = NULL;
}

void cli_print_help(const cli_command *command, FILE *file)
{
    const cli_option *options[CLI_MOST_OPTIONS];
    cli_list_options(command, options);
    fprintf(file, "Usage: gravsim %s %s\n\n%s\n\nOptions:\n", command->name, command->usage,
            command->summary);
    for (size_t i = 0; options[i]; i++) {
        const cli_option *option = options[i];
        const int width = fprintf(file, "  %c%c%c --%s %s", option->letter ? '-' : ' ',
                                  option->letter ? option->letter : ' ', option->letter ? ',' : ' ',
                                  option->name, option->value ? option->value : "");
        fprintf(file, "%*s %s\n", width < 30 ? 30 - width : 0, "", option->help);
    }
    fprintf(file, "%-30s %s\n", "  -h, --help", "show this help");
}

/* "-1,2,3" is a value, not an option. */
static bool is_numeric(const char *word)
{
    return word[strspn(word, "+-.0123456789eE, []()")] == '\0' && strpbrk(word, "0123456789");
}

enum { OPERAND = 1, FIRST_LONG_CODE = 256 };

/* A command's options as getopt_long takes them. */
typedef struct {
    const cli_option *options[CLI_MOST_OPTIONS];
    struct option longs[CLI_MOST_OPTIONS];
    char letters[2 * CLI_MOST_OPTIONS + 1];
} grammar;

static void describe_options(const cli_command *command, grammar *known)
{
    /* Operands come in their order, and a missing value is told from an unknown option. */
    *known = (grammar){.letters = "-:"};
    cli_list_options(command, known->options);
    char *letter = known->letters + strlen(known->letters);
    for (int i = 0; known->options[i]; i++) {
        const cli_option *option = known->options[i];
        known->longs[i] =
            (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                            option->letter ? option->letter : FIRST_LONG_CODE + i};
        if (option->letter)
            *letter++ = option->letter;
        if (option->letter && option->value)
            *letter++ = ':';
    }
}

/* getopt_long takes any abbreviation, which a later option could make ambiguous. */
static const cli_option *option_named(const grammar *known, int code, const char *word)
{
    const bool is_long = word[1] == '-';
    for (size_t i = 0; known->options[i]; i++)
        if (known->longs[i].val == code &&
            (!is_long || strcspn(word + 2, "=") == strlen(known->longs[i].name)))
            return known->options[i];
    return NULL;
}

static bool fail_unknown(const cli_command *command, const grammar *known, const char *word,
                         gs_error *error)
{
    const char *name = word + strspn(word, "-");
    char typed[64];
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(name, "="), name);
    gs_suggestion suggestion = {.typed = typed};
    for (size_t i = 0; known->options[i]; i++)
        gs_suggestion_offer(&suggestion, known->options[i]->name);
    if (suggestion.best)
        return gs_fail(error, GS_NOWHERE, "unknown option '%s'; did you mean '--%s'?", word,
                       suggestion.best);
    return gs_fail(error, GS_NOWHERE, "unknown option '%s'; see 'gravsim %s --help'", word,
                   command->name);
}

/* Takes what getopt_long made of `word`, and for a list the numbers that follow. */
static bool take_option(cli_args *args, const grammar *known, int code, const char *word,
                        char **words, gs_error *error)
{
    const bool faulty = code == '?' || code == ':';
    const cli_option *option = option_named(known, faulty ? optopt : code, word);
    if (!option)
        return fail_unknown(args->command, known, word, error);
    if (option->value && (faulty || !optarg[0]))
        return gs_fail(error, GS_NOWHERE, "--%s needs a value: %s", option->name, option->value);
    if (faulty)
        return gs_fail(error, GS_NOWHERE, "--%s takes no value", option->name);
    const bool is_list = option->value && strstr(option->value, "...");
    bool room = GS_PUSH(args->given, (cli_given){option, option->value ? optarg : NULL});
    while (room && is_list && words[optind] && is_numeric(words[optind]))
        room = GS_PUSH(args->given, (cli_given){option, words[optind++]});
    return room || gs_fail_memory(error);
}

static bool read_words(cli_args *args, int count, char **words, gs_error *error)
{
    grammar known;
    describe_options(args->command, &known);
    for (;;) {
        const char *word = words[optind];
        const int code = getopt_long(count, words, known.letters, known.longs, NULL);
        if (code == -1)
            break;
        if (code == OPERAND ? !(GS_PUSH(args->operands, word) || gs_fail_memory(error))
                            : !take_option(args, &known, code, word, words, error))
            return false;
    }
    for (; optind < count; optind++) /* after "--" */
        if (!GS_PUSH(args->operands, words[optind]))
            return gs_fail_memory(error);
    return true;
}

static bool read_common_options(cli_args *args, gs_error *error)
{
    size_t cursor = 0;
    for (const char *set; (set = cli_next(args, "set", &cursor));)
        if (!GS_PUSH(args->sets, set))
            return gs_fail_memory(error);
    args->threads = (int)gs_clamp((double)sysconf(_SC_NPROCESSORS_ONLN), 1, GS_MAX_THREADS);
    args->format = (gs_format_options){.decimals = 6, .json = cli_has(args, "json")};
    return cli_integer(args, "threads", (gs_span){1, GS_MAX_THREADS}, &args->threads, error) &&
           cli_integer(args, "precision", (gs_span){0, GS_MOST_DECIMALS}, &args->format.decimals,
                       error);
}

bool cli_parse(const cli_command *command, int count, char **words, cli_args *args, gs_error *error)
{
    *args = (cli_args){.command = command};
    if (!read_words(args, count, words, error))
        return false;
    if (args->operands.count > command->most_operands)
        return gs_fail(error, GS_NOWHERE, "unexpected '%s'; usage: gravsim %s %s",
                       args->operands.items[command->most_operands], command->name, command->usage);
    if (args->operands.count < command->fewest_operands)
        return gs_fail(error, GS_NOWHERE, "usage: gravsim %s %s", command->name, command->usage);
    return read_common_options(args, error);
}

void cli_args_free(cli_args *args)
{
    free(args->sets.items);
    free(args->given.items);
    free(args->operands.items);
}

const char *cli_next(const cli_args *args, const char *option, size_t *cursor)
{
    while (*cursor < args->given.count) {
        const cli_given *given = &args->given.items[(*cursor)++];
        if (strcmp(given->option->name, option) == 0)
            return given->value ? given->value : "";
    }
    return NULL;
}

const char *cli_text(const cli_args *args, const char *option)
{
    const char *last = NULL;
    size_t cursor = 0;
    for (const char *value; (value = cli_next(args, option, &cursor));)
        last = value;
    return last;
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

bool cli_check_outputs(const cli_args *args, gs_error *error)
{
    const cli_option *options = args->command->options;
    for (const cli_option *option = options; option && option->name; option++) {
        const char *path = option->writes ? cli_text(args, option->name) : NULL;
        if (!path)
            continue;
        if (!gs_may_write(option->writes, path, error))
            return false;
        for (const cli_option *other = options; other < option; other++)
            if (other->writes && cli_has(args, other->name) &&
                gs_outputs_collide(cli_text(args, other->name), path))
                return gs_fail(error, GS_NOWHERE, "--%s and --%s cannot both write '%s'",
                               other->name, option->name, path);
    }
    return true;
}

gs_scenario *cli_load(const cli_args *args, const char *path, gs_error *error)
{
    gs_scenario *scenario =
        gs_scenario_load(path, (gs_overrides){args->sets.items, args->sets.count}, error);
    if (!scenario || (gs_checks_verify(&scenario->def.checks, scenario->world, error) &&
                      cli_check_outputs(args, error)))
        return scenario;
    gs_scenario_free(scenario);
    return NULL;
}

uint32_t cli_kind(const cli_args *args, const gs_world *world)
{
    const char *name = cli_text(args, "kind");
    const uint32_t kind = name ? gs_world_find(world, GS_KIND, name) : GS_NONE;
    if (name && kind == GS_NONE)
        fprintf(stderr, "note: no body or factor has the kind '%s', so default factors apply\n",
                name);
    return kind;
}
