/* A progress bar on standard error, shown only on a terminal and only once a job has lasted a
 * while. */
#ifndef GS_CLI_PROGRESS_H
#define GS_CLI_PROGRESS_H

#include <stdbool.h>

typedef struct {
    bool on_terminal, shown;
    double started, drawn; /* in seconds */
} cli_progress;

cli_progress cli_progress_start(void);
void cli_progress_show(cli_progress *progress, double fraction);
void cli_progress_end(cli_progress *progress);

#endif
