#include "progress.h"

#include "base/clock.h"

#include <stdio.h>
#include <unistd.h>

cli_progress cli_progress_start(void)
{
    const double now = gs_seconds();
    return (cli_progress){.on_terminal = isatty(STDERR_FILENO), .started = now, .drawn = now + 0.4};
}

bool cli_progress_due(cli_progress *progress)
{
    const double now = progress->on_terminal ? gs_seconds() : 0;
    if (now < progress->drawn + 0.1)
        return false;
    progress->drawn = now;
    progress->shown = true;
    return true;
}

void cli_progress_show(cli_progress *progress, double fraction)
{
    static const char bar[] = "##############################";
    enum { WIDTH = sizeof bar - 1 };
    if (fraction > 0 && cli_progress_due(progress))
        fprintf(stderr, "\r[%-*.*s] %3.0f%%, %.0f s left\033[K", WIDTH, (int)(fraction * WIDTH),
                bar, 100 * fraction,
                (progress->drawn - progress->started) * (1 - fraction) / fraction);
}

void cli_progress_end(cli_progress *progress)
{
    if (progress->shown)
        fputs("\r\033[K", stderr);
    progress->shown = false;
}
