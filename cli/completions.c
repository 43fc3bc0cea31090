#include "completions.h"

#include "cli.h"

#include <string.h>

/* What the help calls a value tells what it can be. */
typedef enum { NOTHING, ANYTHING, A_FILE, A_FOLDER, A_WORD } value_kind;

static value_kind kind_of(const cli_option *option)
{
    const char *value = option->value;
    if (!value)
        return NOTHING;
    if (strchr(value, '|') && !value[strspn(value, "abcdefghijklmnopqrstuvwxyz0123456789_-|")])
        return A_WORD;
    if (strstr(value, "DIR"))
        return A_FOLDER;
    return strstr(value, "FILE") || strstr(value, "SCENARIO") ? A_FILE : ANYTHING;
}

static void print_words(const char *value)
{
    for (; *value; value++)
        putchar(*value == '|' ? ' ' : *value);
}

static void print_bash_value(const cli_command *command, const cli_option *option)
{
    const value_kind kind = kind_of(option);
    if (kind == NOTHING || kind == A_FILE)
        return;
    printf("    '%s --%s'", command->name, option->name);
    if (option->letter)
        printf(" | '%s -%c'", command->name, option->letter);
    if (kind == A_FOLDER) {
        puts(") compopt +o default -o dirnames 2>/dev/null; return ;;");
        return;
    }
    fputs(") words='", stdout);
    print_words(kind == A_WORD ? option->value : "");
    puts("' ;;");
}

void cli_print_bash_completions(void)
{
    const cli_option *options[CLI_MOST_OPTIONS];
    puts(
        "# Bash completion for gravsim, written by: gravsim schema --completions bash\n"
        "_gravsim() {\n"
        "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words\n"
        "    COMPREPLY=()\n"
        "    [ \"$previous\" = = ] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
        "    [ \"$current\" = = ] && current=\n"
        "    local command=${COMP_WORDS[1]}\n"
        "    [ \"$COMP_CWORD\" = 1 ] && command=help\n"
        "    case \"$command $previous\" in");
    fputs("    'help '*) words='", stdout);
    for (const cli_command *const *command = cli_commands; *command; command++)
        printf("%s ", (*command)->name);
    puts("--help --version' ;;");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        cli_list_options(*command, options);
        for (size_t i = 0; options[i]; i++)
            print_bash_value(*command, options[i]);
        printf("    '%s '*) [[ $current = -* ]] || return; words='", (*command)->name);
        for (size_t i = 0; options[i]; i++)
            printf("--%s ", options[i]->name);
        puts("--help' ;;");
    }
    puts("    esac\n"
         "    compopt +o default 2>/dev/null\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
         "}\n"
         "complete -o default -F _gravsim gravsim");
}

/* For use within single quotes, where _arguments gives `special` a meaning. */
static void print_zsh_text(const char *text, const char *special)
{
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", stdout);
        else
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
}

static void print_zsh_option(const cli_option *option, bool is_long)
{
    static const char *const actions[] = {
        [ANYTHING] = " ", [A_FILE] = "_files", [A_FOLDER] = "_files -/", [A_WORD] = "("};
    const value_kind kind = kind_of(option);
    if (is_long)
        printf(" \\\n        '*--%s%s[", option->name, option->value ? "=" : "");
    else
        printf(" \\\n        '*-%c%s[", option->letter, option->value ? "+" : "");
    print_zsh_text(option->help, "[]\\");
    putchar(']');
    if (kind != NOTHING) {
        putchar(':');
        print_zsh_text(option->value, ":\\");
        printf(":%s", actions[kind]);
    }
    if (kind == A_WORD) {
        print_words(option->value);
        putchar(')');
    }
    putchar('\'');
}

void cli_print_zsh_completions(void)
{
    const cli_option *options[CLI_MOST_OPTIONS];
    puts("#compdef gravsim\n"
         "# zsh completion for gravsim, written by: gravsim schema --completions zsh\n"
         "_gravsim() {\n"
         "    local -a commands=(");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        printf("        '%s:", (*command)->name);
        print_zsh_text((*command)->summary, "");
        puts("'");
    }
    puts("    )\n"
         "    if ((CURRENT == 2)) || [[ $words[2] = help ]]; then\n"
         "        _describe command commands\n"
         "        return\n"
         "    fi\n"
         "    shift words\n"
         "    ((CURRENT--))\n"
         "    case $words[1] in");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        printf("    %s) _arguments -S '--help[show this help]'%s", (*command)->name,
               (*command)->most_operands > 0 ? " '*:file:_files'" : "");
        cli_list_options(*command, options);
        for (size_t i = 0; options[i]; i++) {
            print_zsh_option(options[i], true);
            if (options[i]->letter)
                print_zsh_option(options[i], false);
        }
        puts(" ;;");
    }
    puts("    esac\n"
         "}\n"
         "if [[ $zsh_eval_context[-1] = loadautofunc ]]; then\n"
         "    _gravsim \"$@\"\n"
         "else\n"
         "    compdef _gravsim gravsim\n"
         "fi");
}
