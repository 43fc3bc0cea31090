#include "load/model/obj.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/memory.h"
#include "base/table.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t\f\v"
#define DIGITS "0123456789"

typedef struct {
    const char *at;
    size_t line; /* counted from 1 */
    GS_ARRAY(char) output;
    bool out_of_memory;
    size_t in_object, in_all; /* triangles */
    const char *group;        /* the name in the last `g` */
    uint32_t objects;
    gs_table numbers; /* of the first object of each name */
    gs_arena names;
} reader;

typedef struct {
    const char *text;
    size_t length;
} word;

static void put(reader *obj, const char *text, size_t length)
{
    obj->out_of_memory |= !GS_RESERVE(obj->output, obj->output.count + length + 1);
    if (obj->out_of_memory)
        return;
    memcpy(obj->output.items + obj->output.count, text, length);
    obj->output.count += length;
    obj->output.items[obj->output.count] = '\0';
}

static void next_line(reader *obj)
{
    obj->at += strcspn(obj->at, "\r\n");
    obj->at += strncmp(obj->at, "\r\n", 2) == 0 ? 2 : *obj->at != '\0';
    obj->line++;
}

/* Of no length at the end of a statement, which a backslash carries over to the next line. */
static word next_word(reader *obj)
{
    for (obj->at += strspn(obj->at, BLANKS); *obj->at == '\\'; obj->at += strspn(obj->at, BLANKS))
        next_line(obj);
    const word found = {obj->at, strcspn(obj->at, BLANKS "\r\n#\\")};
    obj->at += found.length;
    return found;
}

/* An OBJ has no mark at its end, so a cut shows only as a last vertex or face that is not whole. */
static bool fail_at(const reader *obj, const char *what, gs_error *error)
{
    return *obj->at ? gs_fail(error, GS_NOWHERE, "has %s at line %zu", what, obj->line)
                    : gs_fail(error, GS_NOWHERE, "is truncated: it ends in %s", what);
}

/* A decimal comma will do, and so will a comma between numbers. */
static bool put_coordinate(reader *obj, word number)
{
    number.length -= number.length > 0 && number.text[number.length - 1] == ',';
    const size_t sign = number.length > 0 && strchr("+-", number.text[0]);
    const char *digits = number.text + sign;
    const bool bare_point = digits[0] == '.' || digits[0] == ',';
    const bool is_number = strspn(digits + bare_point, DIGITS) > 0 &&
                           strspn(number.text, DIGITS "+-.,eE") >= number.length;
    if (!is_number && strncasecmp(digits, "nan", 3) != 0 && strncasecmp(digits, "inf", 3) != 0)
        return false;
    put(obj, " -", 1 + (number.text[0] == '-'));
    put(obj, "0", bare_point);
    put(obj, digits, number.length - sign);
    return true;
}

/* What follows x, y and z is a weight or a colour. */
static bool copy_vertex(reader *obj, gs_error *error)
{
    for (int axis = 0; axis < 3; axis++)
        if (!put_coordinate(obj, next_word(obj)))
            return fail_at(obj, "a vertex that is not three numbers", error);
    return true;
}

/* A few bytes of text become far more memory, so triangles are counted against the limits here. */
static bool copy_corners(reader *obj, bool is_face, gs_error *error)
{
    size_t count = 0;
    for (word corner = next_word(obj); corner.length > 0; corner = next_word(obj), count++) {
        const size_t sign = corner.text[0] == '-' || corner.text[0] == '+';
        const size_t length = sign + strspn(corner.text + sign, DIGITS);
        if (length == sign || (length < corner.length && corner.text[length] != '/') ||
            (!*obj->at && obj->at[-1] == '/'))
            return fail_at(obj, "a corner that is not the number of a vertex", error);
        put(obj, " ", 1);
        put(obj, corner.text, length);
    }
    if (is_face && count < 3 && !*obj->at)
        return fail_at(obj, "a face of fewer than three corners", error);
    const size_t triangles = is_face && count > 2 ? count - 2 : 0;
    obj->in_object += triangles;
    obj->in_all += triangles;
    return gs_model_check_size(0, obj->in_object, error) &&
           gs_model_check_total(0, obj->in_all, error);
}

/* Its name is all that a level needs of a material. */
static void copy_material(reader *obj)
{
    obj->at += strspn(obj->at, BLANKS);
    const size_t length = strcspn(obj->at, "\r\n\\");
    if (length == 0)
        return;
    put(obj, "usemtl ", strlen("usemtl "));
    put(obj, obj->at, length);
    put(obj, "\n", 1);
}

/* assimp starts an object at each change of group, and at each `o` whose first word is a new name.
 * For that it searches all the objects so far, and it leaves the faces of a known one in the last.
 * So each is given to it as a group, with the object's number. */
static void copy_object(reader *obj, bool is_group)
{
    obj->in_object = 0;
    obj->at += strspn(obj->at, " \t");
    const size_t length = strcspn(obj->at, is_group ? "\r\n" : " \t\r\n");
    const char *name = gs_arena_format(&obj->names, "%.*s", (int)length, obj->at);
    obj->out_of_memory |= !name;
    if (!name || strcmp(name, is_group ? obj->group : "") == 0)
        return;
    const uint32_t known = gs_table_get(&obj->numbers, name);
    if (known == GS_NONE)
        obj->out_of_memory |= !gs_table_put(&obj->numbers, name, obj->objects);
    if (is_group)
        obj->group = name;
    char opening[32];
    const uint32_t number = is_group || known == GS_NONE ? obj->objects++ : known;
    put(obj, opening, (size_t)snprintf(opening, sizeof opening, "g %u:", number));
    put(obj, name, strlen(name));
    put(obj, "\n", 1);
}

const char *gs_obj_own_name(const char *name)
{
    const size_t digits = strspn(name, DIGITS);
    return digits > 0 && name[digits] == ':' ? name + digits + 1 : name;
}

static bool copy_statement(reader *obj, gs_error *error)
{
    const word keyword = next_word(obj);
    if (keyword.length == strlen("usemtl") && strncmp(keyword.text, "usemtl", keyword.length) == 0)
        copy_material(obj);
    if (keyword.length == 1 && strchr("og", keyword.text[0]))
        copy_object(obj, keyword.text[0] == 'g');
    if (keyword.length != 1 || !strchr("vflp", keyword.text[0]))
        return true;
    put(obj, keyword.text, 1);
    const bool copied = keyword.text[0] == 'v' ? copy_vertex(obj, error)
                                               : copy_corners(obj, keyword.text[0] == 'f', error);
    put(obj, "\n", 1);
    return copied;
}

bool gs_obj_normalize(gs_model_bytes *bytes, gs_error *error)
{
    /* assimp refuses a file of under 16 bytes. */
    static const char opening[] = "# vertices and faces\n";
    reader obj = {bytes->data, 1, .group = ""};
    put(&obj, opening, strlen(opening));
    bool copied = true;
    for (; copied && *obj.at; next_line(&obj))
        copied = copy_statement(&obj, error);
    gs_table_free(&obj.numbers);
    gs_arena_free(&obj.names);
    gs_free(bytes->data);
    bytes->data = obj.output.items;
    bytes->size = obj.output.count;
    return copied && (!obj.out_of_memory || gs_fail_memory(error));
}
