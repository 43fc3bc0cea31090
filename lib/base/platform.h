/* All that the core asks of its system beyond C11, pthreads and a clock. */
#ifndef GS_BASE_PLATFORM_H
#define GS_BASE_PLATFORM_H

#include <stdio.h>

/* Between these two, the calling thread reads and writes numbers with a decimal point. */
void *gs_enter_c_locale(void);
void gs_leave_c_locale(void *host);

/* A stream whose text goes nowhere. `room` must last until it is closed. NULL on failure. */
FILE *gs_open_sink(void *room, size_t size);

/* A hint, which only Linux takes. */
void gs_ask_for_huge_pages(void *memory, size_t size);

#endif
