/* How a command ends early: by an error, or by a signal. */
#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int caught;

int cli_fail(const gs_error *error)
{
    fprintf(stderr, "%s%s\n", error->cause > 0 ? "" : "gravsim: ", error->message);
    return CLI_BAD_INPUT;
}

static void note_signal(int number)
{
    atomic_store(&caught, number);
}

/* The reader of the pipe has gone, as `head` does, so messages are discarded during the clean-up.
 */
static void note_closed_pipe(int number)
{
    const int cause = errno;
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
    note_signal(number);
    errno = cause;
}

void cli_catch_signals(void)
{
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = note_closed_pipe}, NULL);
    /* A second signal ends the program at once, in case the command is not polling. */
    const struct sigaction action = {.sa_handler = note_signal,
                                     .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < GS_COUNT_OF(signals); i++) {
        struct sigaction before;
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
}

bool cli_keep_going(gs_error *error)
{
    return !atomic_load(&caught) ||
           gs_fail_system(error, "interrupted; earlier output is left as it was");
}

void cli_pass_on_signal(void)
{
    const int number = atomic_load(&caught);
    if (number) {
        signal(number, SIG_DFL);
        raise(number);
    }
}
