/* What the libFuzzer targets share. scripts/fuzz builds and runs them. */
#ifndef GS_TESTS_FUZZ_H
#define GS_TESTS_FUZZ_H

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds, const char *what, const char *detail)
{
    if (holds)
        return;
    fprintf(stderr, "BROKEN: %s: %s\n", what, detail);
    abort();
}

/* Whatever is refused must be refused as bad input, in a file. */
static inline void require_refusal(const gs_error *error)
{
    require(error->status == GS_BAD_INPUT && error->cause > 0, "a refusal has a place",
            error->message);
}

#endif
