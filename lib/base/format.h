/* Numbers to and from text in any locale. */
#ifndef GS_BASE_FORMAT_H
#define GS_BASE_FORMAT_H

#include "gravsim.h"

#include <stdarg.h>

/* To MinGW, plain `printf` means Microsoft's, which lacks %zu. */
#ifdef __MINGW32__
#define GS_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define GS_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif

/* snprintf with a decimal point whatever the host's locale. */
int gs_vformat(char *buffer, size_t size, const char *format, va_list arguments) GS_PRINTF(3, 0);
int gs_format(char *buffer, size_t size, const char *format, ...) GS_PRINTF(3, 4);

/* Reads a text that is one finite decimal number and nothing else. */
bool gs_parse_number(const char *text, double *value);

#endif
