/* Test results as JUnit XML, with the elements that GitLab and GitHub's reporters read. */
#include "tools/suite/golden.h"

#include "tools/output/text.h"

#include <string.h>

/* XML has no way to write most control characters, U+FFFE, U+FFFF or bytes that are not UTF-8. */
static void put_text(const char *text, bool in_attribute, FILE *file)
{
    while (text && *text) {
        const gs_utf8_char next = gs_utf8_first(text);
        const bool space = strchr("\n\t\r", *text);
        if (strchr("<>&\"", *text) || (space && in_attribute))
            fprintf(file, "&#%d;", *text);
        else if (next.printable || space)
            fwrite(text, 1, (size_t)next.length, file);
        else
            fputc('?', file);
        text += next.length;
    }
}

static void put_attribute(const char *name, const char *value, FILE *file)
{
    fprintf(file, " %s=\"", name);
    put_text(value, true, file);
    fputc('"', file);
}

/* GitLab shows an element's text but not its message, so the reason stands in both. */
static void put_outcome(const gs_test *test, const char *element, FILE *file)
{
    fprintf(file, "      <%s", element);
    put_attribute("message", test->reason, file);
    fputc('>', file);
    put_text(test->reason, false, file);
    fputc('\n', file);
    put_text(test->details, false, file);
    fprintf(file, "</%s>\n", element);
}

static void put_attachment(const char *path, FILE *file)
{
    if (!path)
        return;
    fputs("[[ATTACHMENT|", file);
    put_text(path, false, file);
    fputs("]]\n", file);
}

static void put_test(const gs_test *test, FILE *file)
{
    static const char *const elements[GS_TEST_STATES] = {
        [GS_TEST_SKIPPED] = "skipped", [GS_TEST_FAILED] = "failure", [GS_TEST_BROKEN] = "error"};
    fputs("    <testcase classname=\"gravsim\"", file);
    put_attribute("name", test->entry->path, file);
    put_attribute("file", test->entry->path, file);
    fprintf(file, " time=\"%.3f\">\n", test->seconds);
    if (elements[test->state])
        put_outcome(test, elements[test->state], file);
    if (test->picture || test->replay) {
        fputs("      <system-out>", file);
        put_attachment(test->picture, file);
        put_attachment(test->replay, file);
        fputs("</system-out>\n", file);
    }
    fputs("    </testcase>\n", file);
}

void gs_write_junit(const gs_test *tests, size_t count, FILE *file)
{
    size_t states[GS_TEST_STATES] = {0};
    double seconds = 0;
    for (size_t i = 0; i < count; i++) {
        states[tests[i].state]++;
        seconds += tests[i].seconds;
    }
    char totals[256];
    snprintf(totals, sizeof totals,
             "name=\"gravsim\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\"", count,
             states[GS_TEST_FAILED], states[GS_TEST_BROKEN], seconds);
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n"
            "  <testsuite %s skipped=\"%zu\">\n",
            totals, totals, states[GS_TEST_SKIPPED]);
    for (size_t i = 0; i < count; i++)
        put_test(&tests[i], file);
    fputs("  </testsuite>\n</testsuites>\n", file);
}
