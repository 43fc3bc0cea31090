/* Testing one scenario against its goldens and its expectations. */
#ifndef GS_TOOLS_SUITE_GOLDEN_H
#define GS_TOOLS_SUITE_GOLDEN_H

#include "tools/suite/test.h"

/* Several may run at once. */
void gs_test_run(gs_test *test, const gs_suite_entry *entry, const gs_test_options *options);

/* Removes the folders that the test left empty. No other test may be running. */
void gs_test_tidy(const gs_test *test, const gs_test_options *options);
void gs_test_free(gs_test *test);

void gs_write_junit(const gs_test *tests, size_t count, FILE *file);

#endif
