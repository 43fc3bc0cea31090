#include "base/platform.h"

#ifdef _WIN32

/* MinGW's C runtime has no locale for one thread, and the process's is the host's own business.
 * The core reads no numbers, so this can only put a decimal comma in a message. */
void *gs_enter_c_locale(void)
{
    return NULL;
}

void gs_leave_c_locale(void *host)
{
    (void)host;
}

FILE *gs_open_sink(void *room, size_t size)
{
    (void)room, (void)size;
    return fopen("NUL", "w");
}

void gs_ask_for_huge_pages(void *memory, size_t size)
{
    (void)memory, (void)size;
}

#else

#include <locale.h>
#include <sys/mman.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

void *gs_enter_c_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

void gs_leave_c_locale(void *host)
{
    freelocale(uselocale(host));
}

FILE *gs_open_sink(void *room, size_t size)
{
    return fmemopen(room, size, "w");
}

void gs_ask_for_huge_pages(void *memory, size_t size)
{
    (void)memory, (void)size;
#ifdef MADV_HUGEPAGE
    madvise(memory, size, MADV_HUGEPAGE);
#endif
}

#endif
