#include "tools/import/stamp.h"

#include "base/random.h"
#include "load/file/file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define OPENING                                                                                    \
    "# Made by gravsim import, which replaces this file each time. Put your own changes in a\n"    \
    "# scenario that includes it.\n"
#define STAMP "# Once edited, this file is no longer replaced. Checksum: "
#define STRUCTURE "# Checksum of the model's nodes and properties: "

/* Git and editors change line ends, and add or drop the last one, so only lines with text count. */
static uint64_t add_lines(uint64_t sum, const char *text)
{
    for (text += strspn(text, "\r\n"); *text; text += strspn(text, "\r\n")) {
        for (const char *end = text + strcspn(text, "\r\n"); text < end; text++)
            sum = gs_hash(sum, (unsigned char)*text);
        sum = gs_hash(sum, '\n');
    }
    return sum;
}

uint64_t gs_write_stamped(FILE *file, const char *body, uint64_t structure)
{
    const uint64_t sum = add_lines(add_lines(0, OPENING), body);
    fprintf(file, OPENING STAMP "%016" PRIx64 "\n" STRUCTURE "%016" PRIx64 "\n%s", sum, structure,
            body);
    return sum;
}

/* Of all but the lines of the checksums. */
static bool sum_file(const char *path, const char *stamp, uint64_t *sum)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    char *line = NULL;
    size_t capacity = 0;
    *sum = 0;
    while (getline(&line, &capacity, file) > 0) {
        line[strcspn(line, "\r\n")] = '\0';
        if (strcmp(line, stamp) != 0 && strncmp(line, STRUCTURE, strlen(STRUCTURE)) != 0)
            *sum = add_lines(*sum, gs_after_bom(line));
    }
    const bool whole = feof(file);
    free(line);
    fclose(file);
    return whole;
}

static bool is_unedited(const gs_output_kind *kind, const char *path, const char *start)
{
    if (strncmp(start, OPENING, strlen(OPENING)) != 0)
        return false;
    const char *third_line = start + strlen(OPENING);
    const bool stamped = strncmp(third_line, STAMP, strlen(STAMP)) == 0;
    if (!stamped && !kind->detail)
        return true;
    const uint64_t expected =
        stamped ? strtoull(third_line + strlen(STAMP), NULL, 16) : *(const uint64_t *)kind->detail;
    char stamp[sizeof STAMP + 16];
    snprintf(stamp, sizeof stamp, STAMP "%016" PRIx64, expected);
    uint64_t sum = 0;
    return sum_file(path, stamp, &sum) && sum == expected;
}

const gs_output_kind gs_import_output = {
    "an imported scenario",
    .recognises = is_unedited,
    .advice = "if it is an import that was edited, or that release 0.1.0 made, put any edits in a "
              "scenario that includes it, and delete it",
};

/* Only a regular file can be read a second time. */
static bool is_stale(gs_model_use use)
{
    struct stat status;
    FILE *file = stat(use.scenario, &status) == 0 && S_ISREG(status.st_mode)
                     ? fopen(use.scenario, "rbe")
                     : NULL;
    if (!file)
        return false;
    char start[512];
    start[fread(start, 1, sizeof start - 1, file)] = '\0';
    fclose(file);
    const char *line = strstr(start, STRUCTURE);
    return line && strtoull(line + strlen(STRUCTURE), NULL, 16) != use.structure;
}

void gs_note_stale_imports(const gs_scenario *scenario, FILE *file)
{
    gs_table seen = {0};
    for (size_t i = 0; i < scenario->model_uses.count; i++) {
        const gs_model_use use = scenario->model_uses.items[i];
        if (gs_table_get(&seen, use.scenario) == GS_NONE && gs_table_put(&seen, use.scenario, 0) &&
            is_stale(use))
            fprintf(file,
                    "note: %s is out of date: the nodes or properties of its model have changed; "
                    "import it again\n",
                    use.scenario);
    }
    gs_table_free(&seen);
}
