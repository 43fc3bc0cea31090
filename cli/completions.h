/* Shell completions, written from the tables of commands and options. */
#ifndef GS_CLI_COMPLETIONS_H
#define GS_CLI_COMPLETIONS_H

void cli_print_bash_completions(void);
void cli_print_zsh_completions(void);

#endif
