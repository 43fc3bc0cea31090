/* Wall time, for progress and for timing reports. No result may depend on it. */
#ifndef GS_BASE_CLOCK_H
#define GS_BASE_CLOCK_H

#include <time.h>

static inline double gs_clock(clockid_t which)
{
    struct timespec now;
    clock_gettime(which, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline double gs_seconds(void)
{
    return gs_clock(CLOCK_MONOTONIC);
}

/* Time that this process has spent computing, which a busy machine disturbs less. */
static inline double gs_cpu_seconds(void)
{
    return gs_clock(CLOCK_PROCESS_CPUTIME_ID);
}

#endif
