/* How a command ends early: by an error, or by a signal. */
#include "cli.h"

#include <signal.h>
#include <stdatomic.h>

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

void cli_catch_signals(void)
{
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
    if (atomic_load(&caught))
        raise(atomic_load(&caught));
}
