#include "cli.h"
#include "completions.h"

#include "tools/output/text.h"
#include "tools/schema/json_schema.h"

static bool print_schema(gs_error *error)
{
    json_t *schema = gs_json_schema();
    if (!schema)
        return gs_fail_memory(error);
    gs_print_json(schema, stdout);
    return true;
}

static int run(const cli_args *args)
{
    enum { NO_SHELL = -1, BASH, ZSH };
    static const char *const shells[] = {"bash", "zsh", NULL};
    gs_error error;
    int shell = NO_SHELL;
    if (!cli_choice(args, "completions", shells, &shell, &error) ||
        (shell == NO_SHELL && !print_schema(&error)))
        return cli_fail(&error);
    if (shell == BASH)
        cli_print_bash_completions();
    if (shell == ZSH)
        cli_print_zsh_completions();
    return CLI_FINE;
}

const cli_command cli_schema = {
    .name = "schema",
    .usage = "[--completions bash|zsh]",
    .summary = "Write the JSON Schema of scenarios, or completions for a shell.",
    .common = CLI_JSON,
    .options = (const cli_option[]){{"completions", 0, "bash|zsh",
                                     "write that shell's completions in place of the schema"},
                                    {0}},
    .run = run,
};
