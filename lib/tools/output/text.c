#include "tools/output/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool is_printable(uint32_t code)
{
    const bool control = code < ' ' || (code >= 0x7f && code < 0xa0);
    const bool line_break = code == 0x2028 || code == 0x2029;
    return !control && !line_break && code != 0xfeff && code != 0xfffe && code != 0xffff;
}

gs_utf8_char gs_utf8_first(const char *text)
{
    static const uint32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    const gs_utf8_char invalid = {*bytes, 1};
    if (*bytes < 0x80)
        return (gs_utf8_char){*bytes, 1, true, is_printable(*bytes)};
    if (*bytes < 0xc0 || *bytes >= 0xf8)
        return invalid;
    const int length = *bytes >= 0xf0 ? 4 : *bytes >= 0xe0 ? 3 : 2;
    uint32_t code = *bytes & (0x7fU >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return invalid;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    const bool surrogate = code >= 0xd800 && code < 0xe000;
    if (code < least_of_length[length] || code > 0x10ffff || surrogate)
        return invalid;
    return (gs_utf8_char){code, length, true, is_printable(code)};
}

bool gs_is_utf8(const char *text)
{
    json_t *string = json_string(text);
    const bool valid = string != NULL;
    json_decref(string);
    return valid;
}

json_t *gs_json_text(const char *text)
{
    static const char replacement[] = "\xEF\xBF\xBD";
    char *valid = text ? malloc(strlen(text) * strlen(replacement) + 1) : NULL;
    if (!valid)
        return NULL;
    char *end = valid;
    while (*text) {
        const gs_utf8_char next = gs_utf8_first(text);
        end = next.valid ? stpncpy(end, text, (size_t)next.length) : stpcpy(end, replacement);
        text += next.length;
    }
    json_t *string = json_stringn(valid, (size_t)(end - valid));
    free(valid);
    return string;
}

void gs_print_json(json_t *value, FILE *file)
{
    json_dumpf(value, file, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    fputc('\n', file);
    json_decref(value);
}

void gs_print_yaml_string(const char *text, FILE *file)
{
    fputc('"', file);
    while (*text) {
        const gs_utf8_char next = gs_utf8_first(text);
        if (next.printable)
            fprintf(file, "%s%.*s", strchr("\"\\", *text) ? "\\" : "", next.length, text);
        else
            fprintf(file, next.code > 0xff ? "\\u%04" PRIx32 : "\\x%02" PRIx32, next.code);
        text += next.length;
    }
    fputc('"', file);
}
