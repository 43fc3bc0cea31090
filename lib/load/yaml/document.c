/* libyaml's events to a tree. Its own document loader has no merge keys, keeps duplicate keys and
 * accepts cycles. */
#include "load/yaml/document.h"

#include "base/array.h"
#include "base/caps.h"
#include "base/memory.h"
#include "base/table.h"
#include "base/text.h"

#include <string.h>
#include <yaml.h>

/* A node with the size and depth that it would have if its aliases were written out. */
typedef struct {
    gs_node node;
    size_t values;
    int depth;
} measured;

typedef struct {
    yaml_parser_t parser;
    const char *name, *text;
    size_t size;
    gs_arena *arena;
    GS_ARRAY(gs_node) open;     /* the children so far of every open list and map */
    GS_ARRAY(measured) anchors; /* `values` is 0 while an anchor's node is still open */
    gs_table anchor_names;
    GS_ARRAY(char) packed;
    bool in_section; /* of the top level, and one that no alias can name */
    gs_error *error;
} reader;

const gs_node *gs_node_get(const gs_node *node, const char *key)
{
    for (size_t i = 0; node->type == GS_NODE_MAP && i < node->count; i++)
        if (gs_same_word(gs_node_key(node, i)->text, key))
            return gs_node_value(node, i);
    return NULL;
}

const char *gs_node_name(const gs_node *item)
{
    if (item->type == GS_NODE_PACKED)
        return item->text[0] ? item->text : NULL;
    const gs_node *name = gs_node_get(item, "name");
    return name && name->type == GS_NODE_SCALAR ? name->text : NULL;
}

bool gs_node_is_null(const gs_node *node)
{
    return node->type == GS_NODE_SCALAR && !node->quoted &&
           (!node->text[0] || gs_same_word(node->text, "~") || gs_same_word(node->text, "null"));
}

bool gs_node_is_draw(const gs_node *node)
{
    static const char *const draws[] = {"random", "choose", "random_radius", NULL};
    if (node->type != GS_NODE_MAP || node->count != 1)
        return false;
    return gs_find_word(gs_node_key(node, 0)->text, draws) >= 0;
}

static gs_place place_of(const reader *read, yaml_mark_t mark)
{
    return (gs_place){read->name, (int)mark.line + 1, (int)mark.column + 1};
}

static gs_place place_of_byte(const reader *read, size_t offset)
{
    gs_place place = {read->name, 1, 1};
    for (size_t i = 0; i < offset && i < read->size; i++)
        place = read->text[i] == '\n' ? (gs_place){read->name, place.line + 1, 1}
                                      : (gs_place){read->name, place.line, place.column + 1};
    return place;
}

/* The cause of a syntax error that libyaml does not name, from the look of its line and of the one
 * before; or NULL. */
static const char *likely_cause(const reader *read, size_t line)
{
    const char *const end = read->text + read->size;
    const char *before = read->text;
    const char *start = read->text;
    for (const char *next; line > 0 && (next = memchr(start, '\n', (size_t)(end - start)));
         line--) {
        before = start;
        start = next + 1;
    }
    for (const char *at = before; at + 1 < end && (at < start || *at != '\n'); at++)
        if (memcmp(at, GS_NO_BREAK_SPACE, 2) == 0)
            return "this line or the one before has a no-break space; type a plain space";
    while (start < end && (*start == ' ' || *start == '-'))
        start++;
    if (end - start >= 3 && memcmp(start, "```", 3) == 0)
        return "this is a Markdown fence, not YAML; delete the line";
    return start < end && *start == '\t' ? "YAML cannot be indented with a tab; use spaces" : NULL;
}

static bool fail_syntax(const reader *read)
{
    const yaml_parser_t *parser = &read->parser;
    const gs_place place = place_of(read, parser->problem_mark);
    if (parser->error == YAML_MEMORY_ERROR)
        return gs_fail_memory(read->error);
    if (parser->error == YAML_READER_ERROR)
        return gs_fail(read->error, place_of_byte(read, parser->problem_offset),
                       "%s; save the file as UTF-8 text", parser->problem);
    const char *cause = likely_cause(read, parser->problem_mark.line);
    if (cause)
        return gs_fail(read->error, place, "%s", cause);
    if (strstr(parser->problem, "cannot start any token"))
        return gs_fail(read->error, place, "%s; quote text that starts with `, @ or %%",
                       parser->problem);
    if (!parser->context)
        return gs_fail(read->error, place,
                       "%s; check the indentation, and quote text that has ': ' in it",
                       parser->problem);
    return gs_fail(read->error, place, "%s (%s that starts at %zu:%zu)", parser->problem,
                   parser->context, parser->context_mark.line + 1, parser->context_mark.column + 1);
}

static bool next_event(reader *read, yaml_event_t *event)
{
    return yaml_parser_parse(&read->parser, event) || fail_syntax(read);
}

static gs_node map_so_far(const reader *read, size_t first)
{
    return (gs_node){.children = read->open.items + first,
                     .count = (uint32_t)((read->open.count - first) / 2),
                     .type = GS_NODE_MAP};
}

static bool push_pair(reader *read, size_t first, gs_node key, gs_node value)
{
    if (map_so_far(read, first).count == GS_MAX_KEYS)
        return gs_fail(read->error, key.place, "a map may have at most %d keys", GS_MAX_KEYS);
    return (GS_PUSH(read->open, key) && GS_PUSH(read->open, value)) || gs_fail_memory(read->error);
}

static bool add_pair(reader *read, size_t first, gs_node key, gs_node value)
{
    if (key.type != GS_NODE_SCALAR)
        return gs_fail(read->error, key.place, "a key must be a word, not a list or a map");
    /* {radius: 0,5} is two keys to YAML, and its 0 would be judged before its 5 was seen. */
    double number = 0;
    if (value.type == GS_NODE_SCALAR && !value.text[0] && gs_parse_number(key.text, &number))
        return gs_fail(
            read->error, key.place,
            "a stray '%s': write a decimal point, not a comma, and put a vector in brackets",
            key.text);
    const gs_node map = map_so_far(read, first);
    const gs_node *earlier = gs_node_get(&map, key.text);
    if (earlier)
        return gs_fail(read->error, key.place,
                       "duplicate key '%s': it is given twice, first on line %d", key.text,
                       earlier[-1].place.line);
    return push_pair(read, first, key, value);
}

/* A map's own keys win over merged ones, and earlier merged maps over later. */
static bool merge(reader *read, size_t first, const gs_node *from)
{
    const bool several = from->type == GS_NODE_LIST;
    for (size_t i = 0; i < (several ? from->count : 1); i++) {
        const gs_node *source = several ? &from->children[i] : from;
        if (source->type != GS_NODE_MAP)
            return gs_fail(read->error, source->place,
                           "'<<' takes a map or a list of maps, as in <<: *name");
        /* The keys of one source differ from each other already. */
        const uint32_t earlier = map_so_far(read, first).count;
        for (size_t pair = 0; pair < source->count; pair++) {
            gs_node map = map_so_far(read, first);
            map.count = earlier;
            if (!gs_node_get(&map, gs_node_key(source, pair)->text) &&
                !push_pair(read, first, *gs_node_key(source, pair), *gs_node_value(source, pair)))
                return false;
        }
    }
    return true;
}

static bool resolve_merge(reader *read, size_t first)
{
    const gs_node map = map_so_far(read, first);
    const gs_node *found = gs_node_get(&map, "<<");
    if (!found)
        return true;
    const gs_node from = *found;
    const size_t after = (size_t)(found - read->open.items) + 1;
    memmove(read->open.items + after - 2, found + 1, (read->open.count - after) * sizeof *found);
    read->open.count -= 2;
    return merge(read, first, &from);
}

static bool read_node(reader *read, const yaml_event_t *event, int depth, measured *result);

/* Reads the next node, or sets `values` to 0 at the end of the list, map or stream. */
static bool read_child(reader *read, int depth, measured *child)
{
    yaml_event_t event;
    *child = (measured){0};
    if (!next_event(read, &event))
        return false;
    const bool ended =
        event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT;
    const bool read_well = ended || read_node(read, &event, depth, child);
    yaml_event_delete(&event);
    return read_well;
}

static bool check_size(const reader *read, const measured *result, int depth, gs_place place)
{
    if (depth + result->depth > GS_MAX_NESTING)
        return gs_fail(read->error, place, "lists and maps are nested deeper than the limit of %d",
                       GS_MAX_NESTING);
    if (result->values > GS_MAX_VALUES)
        return gs_fail(read->error, place,
                       "with its aliases written out, this is past the limit of %d values",
                       GS_MAX_VALUES);
    return true;
}

/* Gives back the room of an item's nodes, unless an anchor or a new block of the arena is among
 * them. */
static bool read_packed_item(reader *read, int depth, measured *item)
{
    const gs_arena before = *read->arena;
    const size_t anchors = read->anchors.count;
    if (!read_child(read, depth, item))
        return false;
    if (read->anchors.count != anchors || read->arena->newest != before.newest)
        return true;
    const size_t room = read->arena->used - before.used;
    if (!GS_RESERVE(read->packed, room))
        return gs_fail_memory(read->error);
    const size_t size = gs_node_pack(&item->node, read->packed.items, room);
    if (size == 0)
        return true;
    *read->arena = before;
    item->node =
        (gs_node){item->node.place, .text = gs_arena_copy(read->arena, read->packed.items, size),
                  .type = GS_NODE_PACKED};
    return item->node.text || gs_fail_memory(read->error);
}

/* `key` is that of the value in a map; `index` is that of an item in a list. */
static bool read_value(reader *read, int depth, const gs_node *key, size_t index, measured *value)
{
    enum { SHORT_LIST = 1000 };
    static const char *const sections[] = {"attractors", "obstacles", "zones", "bodies", NULL};
    if (depth == 1)
        read->in_section =
            key && key->type == GS_NODE_SCALAR && gs_find_word(key->text, sections) >= 0;
    return !key && depth == 2 && read->in_section && index >= SHORT_LIST
               ? read_packed_item(read, depth, value)
               : read_child(read, depth, value);
}

static bool read_children(reader *read, int depth, measured *result)
{
    gs_node *node = &result->node;
    const size_t first = read->open.count;
    const bool is_map = node->type == GS_NODE_MAP;
    result->depth = 1;
    for (;;) {
        measured key = {0};
        measured child;
        if (!check_size(read, result, depth, node->place) ||
            (is_map && !read_child(read, depth + 1, &key)))
            return false;
        if (is_map && key.values == 0)
            break;
        if (!read_value(read, depth + 1, is_map ? &key.node : NULL, read->open.count - first,
                        &child))
            return false;
        if (child.values == 0)
            break;
        result->values += key.values + child.values;
        result->depth = child.depth < result->depth ? result->depth : child.depth + 1;
        node->varies |= child.node.varies;
        if (is_map ? !add_pair(read, first, key.node, child.node)
                   : !(GS_PUSH(read->open, child.node) || gs_fail_memory(read->error)))
            return false;
    }
    if (is_map && !resolve_merge(read, first))
        return false;
    const size_t count = read->open.count - first;
    read->open.count = first;
    node->count = (uint32_t)(is_map ? count / 2 : count);
    node->children = gs_arena_copy(read->arena, read->open.items + first, count * sizeof *node);
    if (!node->children)
        return gs_fail_memory(read->error);
    node->varies |= gs_node_is_draw(node);
    return true;
}

static bool read_scalar(reader *read, const yaml_event_t *event, gs_node *node)
{
    const char *text = (const char *)event->data.scalar.value;
    const char *tag = (const char *)event->data.scalar.tag;
    if (strlen(text) != event->data.scalar.length)
        return gs_fail(read->error, node->place, "text cannot hold a NUL character");
    if (tag && tag[0] == '!' && tag[1])
        return gs_fail(read->error, node->place, "the tag '%s' is not supported", tag);
    node->quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    node->varies = strpbrk(text, "#@") != NULL;
    node->text = gs_arena_copy(read->arena, text, event->data.scalar.length + 1);
    return node->text || gs_fail_memory(read->error);
}

static bool read_alias(reader *read, const char *name, gs_place place, measured *result)
{
    const uint32_t index = gs_table_get(&read->anchor_names, name);
    if (index == GS_NONE)
        return gs_fail(read->error, place, "the alias *%s has no anchor &%s before it", name, name);
    *result = read->anchors.items[index];
    result->node.place = place;
    return result->values > 0 ||
           gs_fail(read->error, place, "the alias *%s is inside its own anchor, which is a cycle",
                   name);
}

static bool read_node(reader *read, const yaml_event_t *event, int depth, measured *result)
{
    const gs_place place = place_of(read, event->start_mark);
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(read, (const char *)event->data.alias.anchor, place, result);

    const bool is_scalar = event->type == YAML_SCALAR_EVENT;
    const bool is_map = event->type == YAML_MAPPING_START_EVENT;
    const yaml_char_t *anchor = is_scalar ? event->data.scalar.anchor
                                : is_map  ? event->data.mapping_start.anchor
                                          : event->data.sequence_start.anchor;
    const size_t slot = read->anchors.count;
    if (anchor) {
        read->in_section = read->in_section && depth > 1;
        const char *name = gs_arena_text(read->arena, (const char *)anchor);
        if (!name || !GS_PUSH(read->anchors, (measured){0}) ||
            !gs_table_put(&read->anchor_names, name, (uint32_t)slot))
            return gs_fail_memory(read->error);
    }
    *result = (measured){.node.place = place, .values = 1};
    result->node.type = is_scalar ? GS_NODE_SCALAR : is_map ? GS_NODE_MAP : GS_NODE_LIST;
    if (!(is_scalar ? read_scalar(read, event, &result->node) : read_children(read, depth, result)))
        return false;
    if (is_scalar)
        result->values += event->data.scalar.length / GS_TEXT_PER_VALUE;
    result->node.anchored = anchor != NULL;
    if (anchor)
        read->anchors.items[slot] = *result;
    return true;
}

/* Empty documents, such as a closing "---" makes, are passed over. */
static bool read_stream(reader *read, gs_node *root)
{
    *root = (gs_node){.place = {read->name, 1, 1}, .text = ""};
    for (yaml_event_t event; next_event(read, &event);) {
        const yaml_event_type_t type = event.type;
        const gs_place place = place_of(read, event.start_mark);
        yaml_event_delete(&event);
        if (type == YAML_STREAM_END_EVENT)
            return true;
        measured document = {0};
        if (type == YAML_DOCUMENT_START_EVENT && !read_child(read, 0, &document))
            return false;
        if (document.values == 0 || gs_node_is_null(&document.node))
            continue;
        if (!gs_node_is_null(root))
            return gs_fail(read->error, place,
                           "a second document starts here; a file holds one scenario");
        *root = document.node;
    }
    return false;
}

bool gs_document_parse(const char *name, const char *text, size_t size, gs_arena *arena,
                       gs_node *root, gs_error *error)
{
    if (size > GS_MAX_SCENARIO_BYTES)
        return gs_fail(error, (gs_place){.file = name},
                       "the text is larger than the limit of %d MB", GS_MAX_SCENARIO_BYTES >> 20);
    reader read = {.name = name, .text = text, .size = size, .arena = arena, .error = error};
    if (!yaml_parser_initialize(&read.parser))
        return gs_fail_memory(error);
    yaml_parser_set_input_string(&read.parser, (const unsigned char *)text, size);
    const bool parsed =
        GS_RESERVE(read.open, 64) ? read_stream(&read, root) : gs_fail_memory(error);
    yaml_parser_delete(&read.parser);
    gs_table_free(&read.anchor_names);
    gs_free(read.packed.items);
    gs_free(read.anchors.items);
    gs_free(read.open.items);
    return parsed;
}
