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

/* For a line of the caller's own: whether to draw it now. */
bool cli_progress_due(cli_progress *progress);
void cli_progress_end(cli_progress *progress);

#endif
