#include "base/format.h"

#include "base/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int gs_vformat(char *buffer, size_t size, const char *format, va_list arguments)
{
    void *host = gs_enter_c_locale();
    const int length = vsnprintf(buffer, size, format, arguments);
    gs_leave_c_locale(host);
    return length;
}

int gs_format(char *buffer, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = gs_vformat(buffer, size, format, arguments);
    va_end(arguments);
    return length;
}

/* Up to 15 digits with no exponent: both the digits and the power of ten are exact doubles, so
 * one division rounds as strtod would, in a fraction of its time. */
static bool parse_short_decimal(const char *text, double *value)
{
    static const double tens[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const char *at = text + (*text == '-');
    uint64_t digits = 0;
    int count = 0;
    int point = -1;
    for (; *at; at++) {
        if (*at >= '0' && *at <= '9' && count++ < 15)
            digits = digits * 10 + (uint64_t)(*at - '0');
        else if (*at == '.' && point < 0)
            point = count;
        else
            return false;
    }
    const double size = (double)digits / tens[point < 0 ? 0 : count - point];
    *value = *text == '-' ? -size : size;
    return count > 0;
}

bool gs_parse_number(const char *text, double *value)
{
    if (parse_short_decimal(text, value))
        return true;
    if (text[strspn(text, "0123456789+-.eE")] != '\0')
        return false;
    char *end = NULL;
    void *host = gs_enter_c_locale();
    *value = strtod(text, &end);
    gs_leave_c_locale(host);
    return end != text && *end == '\0' && isfinite(*value);
}
