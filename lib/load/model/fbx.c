/* What an FBX file's settings and properties mean. */
#include "load/model/reader.h"

#include "base/text.h"

#include <string.h>

/* assimp cuts text to this many bytes. */
enum { LONGEST_TEXT = 1023 };

/* One of the file's axes, or zero. */
static gs_vec3 axis_of(const json_t *settings, const char *key, const char *sign_key)
{
    const json_t *number = json_object_get(settings, key);
    const json_int_t axis = json_is_integer(number) ? json_integer_value(number) : -1;
    const double sign = json_number_value(json_object_get(settings, sign_key)) < 0 ? -1 : 1;
    return (gs_vec3){axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
}

/* The file names its axes that point right, up and to the front, which are our x, y and z. Where
 * those are not three different axes, up is believed. */
static gs_axes declared_axes(const json_t *settings)
{
    const gs_vec3 up = gs_unit_or(axis_of(settings, "UpAxis", "UpAxisSign"), GS_UP);
    gs_affine ours = {{axis_of(settings, "CoordAxis", "CoordAxisSign"), up,
                       axis_of(settings, "FrontAxis", "FrontAxisSign")}};
    if (gs_affine_determinant(&ours) == 0) {
        ours.axes.x = up.x == 0 ? (gs_vec3){1, 0, 0} : (gs_vec3){0, -up.x, 0};
        ours.axes.z = gs_cross(ours.axes.x, up);
    }
    return gs_affine_inverse(&ours).axes;
}

gs_declared gs_fbx_declared(const json_t *settings)
{
    const char *writer = json_string_value(json_object_get(settings, "SourceAsset_Generator"));
    const double centimetres = json_number_value(json_object_get(settings, "UnitScaleFactor"));
    /* assimp's own exporter declares centimetres whatever it was given. */
    const bool believed = centimetres > 0 && !(writer && strstr(writer, "Assimp"));
    return (gs_declared){declared_axes(settings), believed ? centimetres / 100 : 1};
}

/* FBX keeps its own settings among a node's properties, and starts their names with capitals.
 * Those of mental ray, which 3ds Max gives every node, start with "mr". */
static bool is_built_in(const char *key)
{
    static const char *const others[] = {"currentUVSet", "lockInfluenceWeights", "filmboxTypeID",
                                         NULL};
    if (gs_same_word(key, "role") || gs_same_word(key, "shape"))
        return false;
    return (key[0] >= 'A' && key[0] <= 'Z') || strncmp(key, "mr ", 3) == 0 ||
           gs_find_word(key, others) >= 0;
}

static bool set_text(json_t *properties, char *key, char *value)
{
    gs_sanitize_name(key);
    gs_sanitize_name(value);
    return json_object_set_new(properties, key, json_string(value)) == 0;
}

/* The text form of FBX writes these as entities. */
static void copy_unescaped(char *to, const char *from)
{
    static const char *const entities[] = {"&cr;", "&lf;", "&quot;"};
    static const char meanings[] = "\r\n\"";
    while (*from) {
        size_t i = 0;
        while (i < GS_COUNT_OF(entities) && strncmp(from, entities[i], strlen(entities[i])) != 0)
            i++;
        const bool escaped = i < GS_COUNT_OF(entities);
        *to++ = *(escaped ? &meanings[i] : from);
        from += escaped ? strlen(entities[i]) : 1;
    }
    *to = '\0';
}

/* Without the spaces, or the pair of quotes, round it. */
static char *trimmed(char *text)
{
    text += strspn(text, " \t");
    char *end = text + strlen(text);
    while (end > text && strchr(" \t", end[-1]))
        end--;
    const bool quoted = end - text >= 2 && text[0] == '"' && end[-1] == '"';
    end[-quoted] = '\0';
    return text + quoted;
}

/* 3ds Max keeps all of an object's user properties in one text, with a line for each. */
static bool add_max_lines(json_t *properties, char *text)
{
    char *rest = NULL;
    for (char *line = strtok_r(text, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        char *value = line + strcspn(line, strchr(line, '=') ? "=" : ":");
        if (*value)
            *value++ = '\0';
        char *key = trimmed(line);
        if (*key && !set_text(properties, key, trimmed(value)))
            return false;
    }
    return true;
}

static bool add_property(json_t *properties, const char *key, json_t *value)
{
    const bool from_max = strcmp(key, "UserProperties") == 0;
    if (!from_max && is_built_in(key))
        return true;
    if (!json_is_string(value))
        return json_object_set(properties, key, value) == 0;
    char name[LONGEST_TEXT + 1];
    char text[LONGEST_TEXT + 1];
    gs_format(name, sizeof name, "%s", key);
    gs_format(text, sizeof text, "%s", json_string_value(value));
    copy_unescaped(text, text);
    return from_max ? add_max_lines(properties, text) : set_text(properties, name, text);
}

bool gs_fbx_add_properties(gs_model_node *node, json_t *metadata, gs_error *error)
{
    const char *key = NULL;
    json_t *value = NULL;
    node->properties = json_object();
    if (!node->properties)
        return gs_fail_memory(error);
    json_object_foreach(metadata, key, value)
    {
        if (!add_property(node->properties, key, value))
            return gs_fail_memory(error);
        node->properties_cut |= json_string_length(value) >= LONGEST_TEXT;
    }
    return true;
}
