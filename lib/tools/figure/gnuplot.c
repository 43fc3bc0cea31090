#include "tools/figure/gnuplot.h"

#include "tools/output/output.h"
#include "tools/output/text.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { MOST_CHARACTERS = 120 };

/* Returns an errno value. -d keeps the user's own start-up files out of the picture. */
static int start(pid_t *child, int input, int output, int messages)
{
    char *const words[] = {(char[]){"gnuplot"}, (char[]){"-d"}, NULL};
    posix_spawn_file_actions_t actions;
    int fault = posix_spawn_file_actions_init(&actions);
    if (fault)
        return fault;
    const int sources[] = {input, output, messages};
    for (int stream = 0; stream < 3 && !fault; stream++)
        fault = posix_spawn_file_actions_adddup2(&actions, sources[stream], stream);
    if (!fault)
        fault = posix_spawnp(child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return fault;
}

static gs_plot_result fail_starting(int fault, gs_error *error)
{
    if (fault != ENOENT) {
        (void)gs_fail_system(error, "cannot run gnuplot: %s", strerror(fault));
        return GS_PLOT_FAILED;
    }
    (void)gs_fail_system(error, "pictures need gnuplot, which is not on the PATH; install it, on "
                                "Debian or Ubuntu with 'sudo apt install gnuplot-nox'");
    return GS_PLOT_NO_GNUPLOT;
}

/* The last line of gnuplot's messages is the cause; before them it echoes the line. */
static bool fail_with_last_message(FILE *messages, int status, gs_error *error)
{
    char line[400];
    char last[sizeof line] = "it drew nothing";
    rewind(messages);
    while (fgets(line, sizeof line, messages)) {
        const char *words = line + strspn(line, " \t\n");
        if (*words)
            snprintf(last, sizeof last, "%.*s", (int)strcspn(words, "\n"), words);
    }
    if (WIFSIGNALED(status))
        return gs_fail_system(error, "gnuplot was ended by signal %d", WTERMSIG(status));
    return gs_fail_system(error, "gnuplot failed: %s", last);
}

/* The picture comes through a pipe because gnuplot takes no notice of a full disk. */
static gs_plot_result run_with(FILE *script, FILE *picture, FILE *messages, gs_error *error)
{
    int ends[2];
    if (pipe(ends) != 0)
        return fail_starting(errno, error);
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    pid_t child = 0;
    const int fault = start(&child, fileno(script), ends[1], fileno(messages));
    close(ends[1]);
    FILE *drawn = fdopen(ends[0], "rb");
    const size_t size = drawn ? gs_mark_picture(drawn, picture) : 0;
    if (drawn) {
        gs_copy_stream(drawn, picture);
        fclose(drawn);
    } else {
        close(ends[0]);
    }
    if (fault)
        return fail_starting(fault, error);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    /* POSIX lets a failed start show only as this status, and under an emulator it does. */
    if (WIFEXITED(status) && WEXITSTATUS(status) == 127 &&
        lseek(fileno(messages), 0, SEEK_CUR) == 0)
        return fail_starting(ENOENT, error);
    return (status == 0 && size > 0) || fail_with_last_message(messages, status, error)
               ? GS_PLOT_DRAWN
               : GS_PLOT_FAILED;
}

gs_plot_result gs_gnuplot_run(FILE *script, FILE *picture, gs_error *error)
{
    FILE *messages = tmpfile();
    if (!messages) {
        (void)gs_fail_system(error, "cannot make a temporary file: %s", strerror(errno));
        return GS_PLOT_FAILED;
    }
    lseek(fileno(script), 0, SEEK_SET);
    const gs_plot_result result = run_with(script, picture, messages, error);
    fclose(messages);
    return result;
}

/* Backticks run, and backslashes and quotes are read, even inside a string; octal never is. */
static char *write_bytes(char *to, const char *bytes, int count)
{
    for (int i = 0; i < count; i++) {
        const unsigned char byte = (unsigned char)bytes[i];
        const bool letter = (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
        /* gnuplot reads a fourth digit into an escape that starts with 0. */
        const bool digit = byte >= '0' && byte <= '9' && (to[-4] != '\\' || to[-3] != '0');
        if (letter || digit || strchr(" _-+.,:()/=", byte))
            *to++ = (char)byte;
        else
            to += snprintf(to, 5, "\\%03o", byte);
    }
    return to;
}

/* Whether gnuplot would take what starts here for markup, or pass it into the SVG as such. */
static bool starts_markup(const char *text)
{
    return strncmp(text, "&#", 2) == 0 || strncmp(text, "]]>", 3) == 0 ||
           strncmp(text, "\\U+", 3) == 0;
}

const char *gs_gnuplot_quote(gs_arena *arena, const char *text)
{
    char quoted[4 + (MOST_CHARACTERS + 2) * 16] = "   \"";
    char *to = quoted + 4;
    for (int count = 0; *text && count < MOST_CHARACTERS; count++) {
        const gs_utf8_char next = gs_utf8_first(text);
        to = next.printable ? write_bytes(to, text, next.length)
                            : write_bytes(to, *text & 0x80 ? "?" : " ", 1);
        if (starts_markup(text))
            to = write_bytes(to, "\xe2\x80\x8b", 3); /* a space of no width */
        text += next.length;
    }
    memcpy(to, *text ? "...\"" : "\"\0\0\0", 5);
    return gs_arena_text(arena, quoted + 3);
}
