/* What the subcommands share: their options, and how they end. */
#ifndef GS_CLI_CLI_H
#define GS_CLI_CLI_H

#include "load/scenario/scenario.h"
#include "tools/output/kinds.h"
#include "tools/output/rows.h"

enum { CLI_FINE = 0, CLI_FINDING = 1, CLI_BAD_INPUT = 2 };

typedef struct {
    const char *name;  /* without its dashes */
    char letter;       /* of the short form, or 0 */
    const char *value; /* what the help calls its value; NULL for a flag. With "..." at its end, any
                          numbers that follow the value are further values. */
    const char *help;
    const gs_output_kind *writes; /* if its value names a file to write */
} cli_option;

/* The common options that a command takes. */
enum { CLI_SET = 1, CLI_THREADS = 2, CLI_PRECISION = 4, CLI_JSON = 8, CLI_ALL_COMMON = 15 };

typedef struct cli_args cli_args;

typedef struct {
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    size_t fewest_operands, most_operands;
    unsigned common;
    const cli_option *options; /* ends with {0}; may be NULL */
    int (*run)(const cli_args *args);
} cli_command;

enum { CLI_MOST_OPTIONS = 64 };

struct cli_args {
    const cli_command *command;
    GS_ARRAY(const char *) operands;
    const cli_option *options[CLI_MOST_OPTIONS];     /* as cli_list_options gives them */
    GS_ARRAY(const char *) values[CLI_MOST_OPTIONS]; /* of each of those, in order; "" for a flag */
    gs_overrides sets;
    int threads;
    gs_format_options format;
};

/* Every command, then NULL. */
extern const cli_command *const cli_commands[];

/* Lists the command's own options, then the common ones that it takes, then NULL. */
void cli_list_options(const cli_command *command, const cli_option **options);

/* Parses the command's name and what follows it in argv, once in a process. Free the result either
 * way. */
bool cli_parse(const cli_command *command, int count, char **words, cli_args *args,
               gs_error *error);
void cli_args_free(cli_args *args);
void cli_print_help(const cli_command *command, FILE *file);

/* The values of options; see values.c. */

bool cli_has(const cli_args *args, const char *option);

/* The last value of an option, or NULL. */
const char *cli_text(const cli_args *args, const char *option);

/* All the values of an option that may be repeated, in order. */
gs_words cli_values(const cli_args *args, const char *option);

/* The same, with each value split at its commas. Spaces before a word and empty words are dropped.
 */
bool cli_split_values(const cli_args *args, const char *option, gs_arena *arena, gs_words *words,
                      gs_error *error);

/* These leave `value` as it is when the option was not given. */
bool cli_number(const cli_args *args, const char *option, gs_span range, double *value,
                gs_error *error);
bool cli_integer(const cli_args *args, const char *option, gs_span range, int *value,
                 gs_error *error);
bool cli_choice(const cli_args *args, const char *option, const char *const *words, int *value,
                gs_error *error);
bool cli_point(const cli_args *args, const char *option, gs_vec3 *value, gs_error *error);
bool cli_box(const cli_args *args, const char *option, gs_box *value, gs_error *error);

/* One more than the text has commas. */
int cli_count_parts(const char *text);

/* Reads `count` numbers with commas between them. `option` is for the message. */
bool cli_parse_numbers(const char *option, const char *text, double *values, int count,
                       gs_error *error);

/* The files and names that options give; see inputs.c. */

/* Fails if an option names a file that may not be written, given the inputs so far. */
bool cli_check_outputs(const cli_args *args, gs_error *error);

/* Loads a scenario with the --set changes, and checks the outputs against the files that it names.
 */
gs_scenario *cli_load(const cli_args *args, const char *path, gs_error *error);

/* The kind of body that --kind names, or GS_NONE; an unknown one gets a note. */
uint32_t cli_kind(const cli_args *args, const gs_world *world);

/* Errors and signals; see exit.c. */

/* Prints an error, and returns the exit status for it. */
int cli_fail(const gs_error *error);

/* A command that leaves temporary files calls this first. Ctrl-C then no longer ends the program at
 * once: the command polls cli_keep_going, which fails, and cleans up. */
void cli_catch_signals(void);
bool cli_keep_going(gs_error *error);

/* Ends the program by the signal that was caught, if there was one. */
void cli_pass_on_signal(void);

#endif
