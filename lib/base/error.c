#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void compose(gs_error *error, gs_place place, const char *cause)
{
    int length = 0;
    if (place.file && place.line > 0)
        length = snprintf(error->message, sizeof error->message, "%.500s:%d:%d: ", place.file,
                          place.line, place.column);
    else if (place.file)
        length = snprintf(error->message, sizeof error->message, "%.500s: ", place.file);
    error->cause = (size_t)length;
    snprintf(error->message + length, sizeof error->message - error->cause, "%s", cause);
}

void gs_error_set(gs_error *error, gs_status status, gs_place place, const char *key,
                  const char *format, ...)
{
    if (!error)
        return;
    char cause[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    gs_vformat(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error->status = status;
    error->key = key;
    compose(error, place, cause);
}

void gs_error_move(gs_error *error, gs_place place)
{
    char cause[sizeof error->message];
    snprintf(cause, sizeof cause, "%s", error->message + error->cause);
    compose(error, place, cause);
}
