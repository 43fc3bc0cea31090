/* Numbers, flags, words and vectors, with the usual slips named for what they are. */
#include "load/scenario/decode.h"

#include "base/random.h"
#include "base/text.h"
#include "load/file/file.h"

#include <stdio.h>
#include <string.h>

static bool need_scalar(const gs_decoder *decoder, const gs_node *node, const char *what)
{
    if (node->type != GS_NODE_SCALAR)
        return gs_fail(decoder->error, node->place, "'%s' must be %s, not a %s", decoder->key, what,
                       node->type == GS_NODE_LIST ? "list" : "map");
    return node->text[0] || gs_fail(decoder->error, node->place, "'%s' has no value; it must be %s",
                                    decoder->key, what);
}

static const char *number_hint(const char *text)
{
    const char *rest = text + strspn(text, "0123456789+-.");
    if (rest > text && rest[0] == ',')
        return strchr(rest + 1, ',') ? "; put a vector in brackets, as in [1, 2, 3]"
                                     : "; write a decimal point, not a comma";
    if (rest > text && strchr(" ;", rest[0]) && rest[0] && strpbrk(rest, "0123456789"))
        return "; separate the numbers of a list with commas";
    if (gs_same_word(rest, "nan") || gs_same_word(rest, "inf") ||
        (rest > text && gs_same_word(rest, "e")))
        return "; it must be finite";
    if ((unsigned char)rest[0] >= 0x80 && strpbrk(rest, "0123456789"))
        return "; it has a character that is not plain ASCII, such as a typographic minus or quote";
    if (rest > text && strspn(rest, "eE+-0123456789") == strlen(rest))
        return rest[0] ? "; it must be finite" : "";
    return rest > text
               ? "; leave the unit out: lengths are in metres, times in seconds, angles in degrees"
               : "";
}

static bool read_number(const gs_decoder *decoder, const gs_node *node, double *value)
{
    if (!need_scalar(decoder, node, "a number"))
        return false;
    return gs_parse_number(node->text, value) ||
           gs_fail(decoder->error, node->place, "'%s' must be a number, not '%.80s'%s",
                   decoder->key, node->text, number_hint(node->text));
}

static bool is_whole(const gs_field *field)
{
    return field->type == GS_FIELD_INTEGER || field->type == GS_FIELD_LONG ||
           field->type == GS_FIELD_TRIANGLE;
}

static bool read_in_range(const gs_decoder *decoder, const gs_field *field, const gs_node *node,
                          double *value)
{
    if (!read_number(decoder, node, value))
        return false;
    if (is_whole(field) && *value != floor(*value))
        return gs_fail(decoder->error, node->place, "'%s' must be a whole number, not %s",
                       decoder->key, node->text);
    return gs_check_number(field, decoder->key, *value, decoder->error) ||
           gs_fail_within(decoder->error, node->place);
}

/* The [low, high] of a draw. */
static bool need_bounds(const gs_decoder *decoder, const gs_node *bounds)
{
    return (bounds->type == GS_NODE_LIST && bounds->count == 2) ||
           gs_fail(decoder->error, bounds->place, "a random '%s' needs [low, high]", decoder->key);
}

static bool draw_between(const gs_decoder *decoder, const gs_field *field, const gs_node *bounds,
                         gs_span span, uint64_t stream, double *value)
{
    if (span.min > span.max)
        return gs_fail(decoder->error, bounds->place,
                       "the low end of a random '%s' (%g) is above its high end (%g)", decoder->key,
                       span.min, span.max);
    gs_random random = {stream};
    *value = is_whole(field)
                 ? gs_min(floor(gs_random_between(&random, span.min, span.max + 1)), span.max)
                 : gs_random_between(&random, span.min, span.max);
    return true;
}

const gs_node *gs_decode_choice(gs_decoder *decoder, const gs_node *node)
{
    for (const gs_node *options;
         gs_node_is_draw(node) && (options = gs_node_get(node, "choose"));) {
        if (options->type != GS_NODE_LIST || options->count == 0) {
            gs_error_set(decoder->error, GS_BAD_INPUT, options->place, NULL,
                         "'choose' needs a list to choose from");
            return NULL;
        }
        decoder->stream = gs_hash(decoder->stream, 0);
        node = &options->children[decoder->stream % options->count];
    }
    return node;
}

bool gs_decode_number(gs_decoder decoder, const gs_field *field, const gs_node *node, double *value)
{
    node = gs_decode_choice(&decoder, node);
    if (!node)
        return false;
    const gs_node *bounds = gs_node_is_draw(node) ? gs_node_get(node, "random") : NULL;
    if (!bounds)
        return read_in_range(&decoder, field, node, value);
    gs_span span = {0, 0};
    return need_bounds(&decoder, bounds) &&
           read_in_range(&decoder, field, &bounds->children[0], &span.min) &&
           read_in_range(&decoder, field, &bounds->children[1], &span.max) &&
           draw_between(&decoder, field, bounds, span, decoder.stream, value);
}

/* Where the default is "no limit", YAML's .inf says so too. */
static bool decode_component(gs_decoder decoder, const gs_field *field, const gs_node *node,
                             int index, double *values)
{
    if (isinf(field->initial[index]) && node->type == GS_NODE_SCALAR &&
        gs_same_word(node->text, ".inf")) {
        values[index] = field->initial[index];
        return true;
    }
    decoder.stream = gs_hash(decoder.stream, (uint64_t)index);
    return gs_decode_number(decoder, field, node, &values[index]);
}

bool gs_fail_unknown_key(gs_error *error, const gs_node *key, const char *what,
                         const char *const *known)
{
    if (strstr(key->text, GS_NO_BREAK_SPACE))
        return gs_fail(error, key->place, "'%s' has a no-break space; type a plain space",
                       key->text);
    if (strchr(key->text, ':'))
        return gs_fail(error, key->place, "'%s' needs a space after the colon", key->text);
    return gs_fail_word(error, (gs_name){key->text, key->place}, what, known);
}

/* A component that is left out keeps its default. */
static bool decode_named_components(gs_decoder decoder, const gs_field *field, const gs_node *node,
                                    double *values)
{
    memcpy(values, field->initial, (size_t)field->length * sizeof *values);
    if (field->flags & GS_OPTIONAL && field->flags & GS_SPLAT)
        values[0] = values[1] = values[2] = 1;
    for (size_t i = 0; i < node->count; i++) {
        const int index = gs_find_word(gs_node_key(node, i)->text, field->words);
        if (index < 0)
            return gs_fail_unknown_key(decoder.error, gs_node_key(node, i), "key", field->words);
        if (!decode_component(decoder, field, gs_node_value(node, i), index, values))
            return false;
    }
    return true;
}

static bool fail_length(const gs_decoder *decoder, const gs_field *field, const gs_node *node,
                        int length)
{
    char words[64] = "a, b, c";
    if (field->words)
        gs_join_words(words, sizeof words, field->words);
    const gs_node *only = node->type == GS_NODE_LIST && node->count == 1 ? node->children : node;
    const char *hint =
        only->type == GS_NODE_SCALAR && strpbrk(only->text, " ;,") ? number_hint(only->text) : "";
    if (node->type == GS_NODE_LIST && node->count > (uint32_t)length)
        hint = "; write decimals with a point, not a comma";
    if (node->type != GS_NODE_LIST)
        return gs_fail(decoder->error, node->place, "'%s' must be a list of %d numbers, [%s]%s",
                       decoder->key, length, words, hint);
    return gs_fail(decoder->error, node->place, "'%s' needs %d numbers, [%s], but has %u%s",
                   decoder->key, length, words, node->count, hint);
}

static bool decode_components(gs_decoder decoder, const gs_field *field, const gs_node *node,
                              int length, double *values)
{
    if (node->type != GS_NODE_LIST || node->count != (uint32_t)length)
        return fail_length(&decoder, field, node, length);
    for (int i = 0; i < length; i++)
        if (!decode_component(decoder, field, &node->children[i], i, values))
            return false;
    return true;
}

static bool decode_splat(gs_decoder decoder, const gs_field *field, const gs_node *node,
                         double *values)
{
    if (!gs_decode_number(decoder, field, node, values))
        return false;
    for (int i = 1; i < field->length; i++)
        values[i] = values[0];
    return true;
}

/* Each bound is a vector, or one number for every component. */
static bool draw_in_box(gs_decoder decoder, const gs_field *field, const gs_node *bounds,
                        double *values)
{
    double ends[2][4] = {{0}};
    for (int end = 0; end < 2; end++) {
        const gs_node *node = &bounds->children[end];
        if (!(node->type == GS_NODE_SCALAR
                  ? decode_splat(decoder, field, node, ends[end])
                  : decode_components(decoder, field, node, field->length, ends[end])))
            return false;
    }
    for (int i = 0; i < field->length; i++)
        if (!draw_between(&decoder, field, bounds, (gs_span){ends[0][i], ends[1][i]},
                          gs_hash(decoder.stream, (uint64_t)i), &values[i]))
            return false;
    return true;
}

/* Evenly through a ball, or through the shell between two radii. */
static bool draw_in_ball(gs_decoder decoder, const gs_field *field, const gs_node *radii,
                         double *values)
{
    static const gs_field span = {.type = GS_FIELD_VECTOR, GS_MIN_MAX, GS_NOT_NEGATIVE};
    double ends[2] = {0, 0};
    if (!(radii->type == GS_NODE_SCALAR ? gs_decode_number(decoder, &span, radii, &ends[1])
                                        : decode_components(decoder, &span, radii, 2, ends)))
        return false;
    if (field->length != 3 || ends[0] > ends[1])
        return gs_fail(decoder.error, radii->place,
                       "'random_radius' draws a 3D vector, from R or [low, high]");
    gs_random random = {decoder.stream};
    double radius = 0;
    do
        radius = gs_random_between(&random, ends[0], ends[1]);
    while (radius * radius < gs_random_between(&random, 0, ends[1] * ends[1]));
    const gs_vec3 point = gs_scale(gs_random_direction(&random), radius);
    memcpy(values, &point, sizeof point);
    return true;
}

static bool decode_node_place(gs_decoder decoder, const gs_node *node, double *values)
{
    gs_node_frame_def def;
    gs_node_frame node_frame;
    if (!gs_decode_record(decoder, &gs_node_point_record, node, &def) ||
        !gs_node_frame_find(decoder.models, &def, &node_frame, decoder.error))
        return false;
    memcpy(values, &node_frame.fit.at.origin, sizeof(gs_vec3));
    return true;
}

static bool decode_vector(gs_decoder decoder, const gs_field *field, const gs_node *node,
                          double *values)
{
    const bool splat = field->flags & GS_SPLAT;
    if (gs_node_get(node, "node") && field->flags & GS_POINT)
        return decode_node_place(decoder, node, values);
    if (!gs_node_is_draw(node)) {
        if (node->type == GS_NODE_MAP)
            return decode_named_components(decoder, field, node, values);
        return splat && node->type == GS_NODE_SCALAR
                   ? decode_splat(decoder, field, node, values)
                   : decode_components(decoder, field, node, field->length, values);
    }
    const gs_node *bounds = gs_node_value(node, 0);
    if (!gs_node_get(node, "random"))
        return draw_in_ball(decoder, field, bounds, values);
    if (!need_bounds(&decoder, bounds))
        return false;
    if (splat && bounds->children[0].type == GS_NODE_SCALAR &&
        bounds->children[1].type == GS_NODE_SCALAR)
        return decode_splat(decoder, field, node, values);
    return draw_in_box(decoder, field, bounds, values);
}

static bool decode_flag(const gs_decoder *decoder, const gs_node *node, bool *value)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1", NULL};
    if (!need_scalar(decoder, node, "true or false"))
        return false;
    const int index = gs_find_word(node->text, words);
    *value = index % 2 == 1;
    if (index >= 0)
        return true;
    gs_suggestion suggestion = {.typed = node->text};
    gs_suggestion_offer(&suggestion, words[0]);
    gs_suggestion_offer(&suggestion, words[1]);
    return gs_fail(decoder->error, node->place, "'%s' must be true or false, not '%.80s'%s",
                   decoder->key, node->text, gs_suggestion_text(&suggestion));
}

/* Copies the text, with the numbers of a scattered item in place of "#" and "@". */
static char *fill_in_numbers(const gs_decoder *decoder, const char *text)
{
    enum { MOST_DIGITS = 8 };
    char *filled =
        gs_arena_alloc(decoder->arena, strlen(text) * (decoder->copy ? MOST_DIGITS : 1) + 1);
    for (char *to = filled; filled && *text; text++) {
        const size_t number = *text == '#' ? decoder->copy : *text == '@' ? decoder->centre : 0;
        if (number > 0)
            to += snprintf(to, MOST_DIGITS + 1, "%zu", number);
        else
            *to++ = *text;
    }
    return filled;
}

static bool decode_text(const gs_decoder *decoder, const gs_field *field, const gs_node *node,
                        void *value)
{
    if (!need_scalar(decoder, node, "text"))
        return false;
    const char *from = node->place.line > 0 ? node->place.file : decoder->path;
    const char *text = field->type == GS_FIELD_FILE
                           ? gs_path_beside(decoder->arena, from, node->text)
                           : fill_in_numbers(decoder, node->text);
    if (field->type == GS_FIELD_TEXT)
        *(const char **)value = text;
    else
        *(gs_name *)value = (gs_name){text, node->place};
    return text || gs_fail_memory(decoder->error);
}

static bool decode_word(const gs_decoder *decoder, const gs_field *field, const gs_node *node,
                        int *value)
{
    if (!need_scalar(decoder, node, "a word"))
        return false;
    *value = gs_find_word(node->text, field->words);
    return *value >= 0 || gs_fail_word(decoder->error, (gs_name){node->text, node->place},
                                       decoder->key, field->words);
}

bool gs_decode_plain(gs_decoder decoder, const gs_field *field, const gs_node *node, void *value)
{
    double numbers[3] = {0};
    bool flag = false;
    bool decoded = false;
    switch (field->type) {
    case GS_FIELD_NUMBER:
        return decode_component(decoder, field, node, 0, value);
    case GS_FIELD_INTEGER:
        decoded = gs_decode_number(decoder, field, node, numbers);
        *(int *)value = decoded ? (int)numbers[0] : 0;
        return decoded;
    case GS_FIELD_LONG:
        decoded = gs_decode_number(decoder, field, node, numbers);
        *(int64_t *)value = decoded ? (int64_t)numbers[0] : 0;
        return decoded;
    case GS_FIELD_TRIANGLE:
        decoded = decode_components(decoder, field, node, 3, numbers);
        for (int i = 0; decoded && i < 3; i++)
            ((gs_triangle *)value)->corner[i] = (int)numbers[i];
        return decoded;
    case GS_FIELD_FLAG:
        return decode_flag(&decoder, node, value);
    case GS_FIELD_SWITCH:
        decoded = decode_flag(&decoder, node, &flag);
        *(int *)value = flag;
        return decoded;
    case GS_FIELD_CHOICE:
        return decode_word(&decoder, field, node, value);
    case GS_FIELD_VECTOR:
        return decode_vector(decoder, field, node, value);
    default:
        return decode_text(&decoder, field, node, value);
    }
}
