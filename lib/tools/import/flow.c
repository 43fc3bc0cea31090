#include "tools/import/flow.h"

#include "base/text.h"
#include "load/yaml/document.h"
#include "tools/output/text.h"

#include <math.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

enum { MOST_VALUES = 100000 };

/* Text is quoted unless every YAML reader would take it for text as it stands. */
void gs_flow_write_text(FILE *file, const char *text)
{
    static const char *const special[] = {"true", "false", "yes", "no", "on", "off", "null", NULL};
    const char *start = text + (strchr(text, '/') ? strspn(text, "./") : 0);
    if (strspn(start, LETTERS) > 0 && !text[strspn(text, LETTERS "0123456789./-")] &&
        gs_find_word(text, special) < 0)
        fputs(text, file);
    else
        gs_print_yaml_string(text, file);
}

/* An editor's 0.3 arrives as the float 0.300000012, and is written as 0.3 again. */
static void write_number(FILE *file, double value)
{
    char text[32];
    const bool was_float = fabs(value) < 1e7 && (double)(float)value == value;
    gs_format(text, sizeof text, "%.*g", was_float ? 7 : 15, value + 0.0);
    fputs(text, file);
}

void gs_flow_write(FILE *file, json_t *value)
{
    const char *key = NULL;
    const char *comma = "";
    json_t *child = NULL;
    if (json_is_object(value)) {
        fputc('{', file);
        json_object_foreach(value, key, child)
        {
            fputs(comma, file);
            gs_flow_write_text(file, key);
            fputs(": ", file);
            gs_flow_write(file, child);
            comma = ", ";
        }
        fputc('}', file);
    } else if (json_is_array(value)) {
        fputc('[', file);
        for (size_t i = 0; i < json_array_size(value); i++) {
            fputs(i > 0 ? ", " : "", file);
            gs_flow_write(file, json_array_get(value, i));
        }
        fputc(']', file);
    } else if (json_is_string(value)) {
        gs_flow_write_text(file, json_string_value(value));
    } else if (json_is_number(value)) {
        write_number(file, json_number_value(value));
    } else {
        json_dumpf(value, file, JSON_ENCODE_ANY);
    }
}

static json_t *json_of_scalar(const gs_node *node)
{
    double number = 0;
    if (!node->quoted && gs_parse_number(node->text, &number))
        return json_real(number);
    if (!node->quoted && (gs_same_word(node->text, "true") || gs_same_word(node->text, "false")))
        return json_boolean(gs_same_word(node->text, "true"));
    return json_string(node->text);
}

/* `budget` counts down the values, which aliases can multiply. */
static json_t *json_of_node(const gs_node *node, size_t *budget)
{
    if (*budget == 0)
        return NULL;
    --*budget;
    if (node->type == GS_NODE_SCALAR)
        return json_of_scalar(node);
    const bool is_map = node->type == GS_NODE_MAP;
    json_t *value = is_map ? json_object() : json_array();
    for (size_t i = 0; i < node->count; i++) {
        json_t *child = json_of_node(is_map ? gs_node_value(node, i) : &node->children[i], budget);
        if ((is_map ? json_object_set_new(value, gs_node_key(node, i)->text, child)
                    : json_array_append_new(value, child)) != 0) {
            json_decref(value);
            return NULL;
        }
    }
    return value;
}

json_t *gs_flow_read(const char *text)
{
    gs_arena tree = {0};
    gs_node root;
    gs_error unused;
    size_t budget = MOST_VALUES;
    json_t *value = gs_document_parse("", text, strlen(text), &tree, &root, &unused)
                        ? json_of_node(&root, &budget)
                        : NULL;
    gs_arena_free(&tree);
    return value;
}
