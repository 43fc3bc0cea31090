/* Parsing a command line with getopt_long, and the help for it. */
#include "cli.h"

#include "base/text.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* In the order of their bits, then {0}. */
static const cli_option common_options[] = {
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
    for (unsigned i = 0; common_options[i].name; i++)
        if (command->common >> i & 1)
            *options++ = &common_options[i];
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
    const cli_option *const *options;
    struct option longs[CLI_MOST_OPTIONS];
    char letters[2 * CLI_MOST_OPTIONS + 1];
} grammar;

static void describe_options(const cli_args *args, grammar *known)
{
    /* Operands come in their order, and a missing value is told from an unknown option. */
    *known = (grammar){args->options, .letters = "-:"};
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

/* The option's index, or -1. getopt_long takes any abbreviation, which a later option could make
 * ambiguous, so those are refused. */
static int find_option(const grammar *known, int code, const char *word)
{
    const bool is_long = word[1] == '-';
    for (int i = 0; known->options[i]; i++)
        if (known->longs[i].val == code &&
            (!is_long || strcspn(word + 2, "=") == strlen(known->options[i]->name)))
            return i;
    return -1;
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
    const int index = find_option(known, faulty ? optopt : code, word);
    if (index < 0)
        return fail_unknown(args->command, known, word, error);
    const cli_option *option = known->options[index];
    if (option->value && (faulty || !optarg[0]))
        return gs_fail(error, GS_NOWHERE, "--%s needs a value: %s", option->name, option->value);
    if (faulty)
        return gs_fail(error, GS_NOWHERE, "--%s takes no value", option->name);
    const bool is_list = option->value && strstr(option->value, "...");
    bool room = GS_PUSH(args->values[index], option->value ? optarg : "");
    while (room && is_list && words[optind] && is_numeric(words[optind]))
        room = GS_PUSH(args->values[index], words[optind++]);
    return room || gs_fail_memory(error);
}

static bool read_words(cli_args *args, int count, char **words, gs_error *error)
{
    grammar known;
    describe_options(args, &known);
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
    args->sets = cli_values(args, "set");
    args->threads = (int)gs_clamp((double)sysconf(_SC_NPROCESSORS_ONLN), 1, GS_MAX_THREADS);
    args->format = (gs_format_options){.decimals = 6, .json = cli_has(args, "json")};
    return cli_integer(args, "threads", (gs_span){1, GS_MAX_THREADS}, &args->threads, error) &&
           cli_integer(args, "precision", (gs_span){0, GS_MOST_DECIMALS}, &args->format.decimals,
                       error);
}

bool cli_parse(const cli_command *command, int count, char **words, cli_args *args, gs_error *error)
{
    *args = (cli_args){.command = command};
    cli_list_options(command, args->options);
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
    for (size_t i = 0; args->options[i]; i++)
        free(args->values[i].items);
    free(args->operands.items);
}
