#include "cli.h"

#include "base/text.h"
#include "load/file/file.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

extern const cli_command cli_run, cli_check, cli_probe, cli_path, cli_predict, cli_aim, cli_diff,
    cli_test, cli_plot, cli_replay, cli_bench, cli_lint, cli_explore, cli_sweep, cli_import,
    cli_schema;

const cli_command *const cli_commands[] = {
    &cli_run,     &cli_check, &cli_probe,  &cli_path,   &cli_predict, &cli_aim,
    &cli_diff,    &cli_test,  &cli_plot,   &cli_replay, &cli_bench,   &cli_lint,
    &cli_explore, &cli_sweep, &cli_import, &cli_schema, NULL};

static void print_overview(FILE *file)
{
    fputs("Usage: gravsim COMMAND [ARGUMENTS]\n\n"
          "Simulates planetary gravity, cameras, navigation and shots from YAML scenarios.\n\n"
          "Commands:\n",
          file);
    for (const cli_command *const *command = cli_commands; *command; command++)
        fprintf(file, "  %-8s %s\n", (*command)->name, (*command)->summary);
    fputs("\n'gravsim COMMAND --help' lists a command's options; 'gravsim --version' the version.\n"
          "Exit status: 0 fine, 1 a finding, 2 bad input or a fault.\n",
          file);
}

static bool has_option(int count, char **words, const char *long_form, const char *short_form)
{
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (strcmp(words[i], long_form) == 0 || strcmp(words[i], short_form) == 0)
            return true;
    return false;
}

static const cli_command *find_command(const char *name, gs_error *error)
{
    const char *names[32] = {0};
    for (size_t i = 0; cli_commands[i]; i++) {
        names[i] = cli_commands[i]->name;
        if (strcmp(name, names[i]) == 0)
            return cli_commands[i];
    }
    gs_fail_word(error, (gs_name){.text = name}, "command", names);
    return NULL;
}

static int run_command(const cli_args *args)
{
    gs_error error;
    gs_guard_inputs();
    for (size_t i = 0; i < args->operands.count; i++)
        if (!gs_note_input(args->operands.items[i], &error))
            return cli_fail(&error);
    return cli_check_outputs(args, &error) ? args->command->run(args) : cli_fail(&error);
}

static int dispatch(int count, char **words)
{
    if (has_option(count, words, "--version", "-V")) {
        puts("gravsim " GS_VERSION);
        return CLI_FINE;
    }
    const bool help_first =
        count > 0 && (strcmp(words[0], "help") == 0 || has_option(1, words, "--help", "-h"));
    if (count == help_first) {
        print_overview(help_first ? stdout : stderr);
        return help_first ? CLI_FINE : CLI_BAD_INPUT;
    }
    gs_error error;
    const cli_command *command = find_command(words[help_first], &error);
    if (!command)
        return cli_fail(&error);
    if (help_first || has_option(count, words, "--help", "-h")) {
        cli_print_help(command, stdout);
        return CLI_FINE;
    }
    cli_args args;
    const int status =
        cli_parse(command, count, words, &args, &error) ? run_command(&args) : cli_fail(&error);
    cli_args_free(&args);
    return status;
}

int main(int argc, char **argv)
{
    /* A closed pipe ends the program quietly, whatever its parent has chosen. A file size limit
     * fails the write, which is reported like any other. */
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);
    int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "gravsim: cannot write to standard output: %s\n", strerror(errno));
        status = CLI_BAD_INPUT;
    }
    cli_pass_on_signal();
    return status;
}
