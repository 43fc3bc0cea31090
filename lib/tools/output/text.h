/* Writing text that came from a user, which may hold any bytes, as JSON or YAML. */
#ifndef GS_TOOLS_OUTPUT_TEXT_H
#define GS_TOOLS_OUTPUT_TEXT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    uint32_t code;
    int length; /* in bytes */
    bool valid;
    bool printable; /* no control character or line break, and allowed in XML and YAML */
} gs_utf8_char;

/* The UTF-8 character that a text starts with. A byte that starts none is an invalid one. */
gs_utf8_char gs_utf8_first(const char *text);

/* False for NULL. */
bool gs_is_utf8(const char *text);

/* A new string, with U+FFFD for each byte that is not UTF-8. NULL for NULL. */
json_t *gs_json_text(const char *text);

/* The ending of a noun after that count. */
static inline const char *gs_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* Writes a value indented, with a line end, and releases it. */
void gs_print_json(json_t *value, FILE *file);

/* Writes UTF-8 text as a double-quoted YAML scalar on one line. */
void gs_print_yaml_string(const char *text, FILE *file);

#endif
