/* Lists whose items can stand for many: `count` copies, each with its own draws, perhaps placed
 * `around` the copies of an earlier item. */
#include "load/scenario/decode.h"

#include "base/memory.h"
#include "base/random.h"
#include "core/state/world.h"

#include <string.h>

static const gs_field scatter_fields[] = {
    {GS_KEY(gs_scatter_def, count, GS_FIELD_INTEGER), .range = {0, GS_MAX_ITEMS},
     .flags = GS_OPTIONAL,
     .help = "Makes this many copies. In text, '#' stands for the number of the copy."},
    {GS_KEY(gs_scatter_def, around, GS_FIELD_NAME),
     .help =
         "Positions are relative to the copies of this earlier item, in turn; '@' is its number."},
    {GS_KEY(gs_scatter_def, at, GS_FIELD_RECORD), .record = &gs_node_frame_record,
     .help = "Its pose, and those of its motion's keys, are relative to this node of a model."},
    {GS_KEY(gs_scatter_def, world_position, GS_FIELD_VECTOR), GS_XYZ,
     .flags = GS_OPTIONAL | GS_POINT,
     .help =
         "Where it stands in the world, wherever its node is. It keeps all else from the node."},
};
const gs_record gs_scatter_record = GS_RECORD(NULL, gs_scatter_def, scatter_fields, NULL);

/* The copies of one item have consecutive indices. */
typedef struct {
    gs_target first;
    size_t count;
} centres;

typedef struct {
    const gs_field *field;
    const gs_record *record;
    void *def;            /* the item being read */
    gs_arena once, again; /* a section's memory for an item's first copy, and for each later one */
    GS_ARRAY(char) kept;  /* a list's items */
} filling;

/* A name without "#" gets its number at the end. */
static const char *name_of_copy(gs_arena *arena, const char *name, size_t copy)
{
    const int before = (int)strcspn(name, "#");
    return name[before] ? gs_arena_format(arena, "%.*s%zu%s", before, name, copy, name + before + 1)
                        : gs_arena_format(arena, "%s_%zu", name, copy);
}

/* Halves its way to the last copy, since every item of a level may be around the same many. */
static bool count_copies(const gs_world *world, const char *name, gs_arena *arena, centres *found)
{
    for (size_t past = gs_world_count(world, found->first.role) + 1; found->count + 1 < past;) {
        const size_t copy = (found->count + past) / 2;
        const char *text = name_of_copy(arena, name, copy);
        if (!text)
            return false;
        const uint32_t index = gs_world_find(world, found->first.role, text);
        *(index == found->first.index + copy - 1 ? &found->count : &past) = copy;
    }
    return true;
}

static bool find_centres(const gs_decoder *decoder, gs_name around, centres *found)
{
    const unsigned roles =
        GS_ROLE(GS_ATTRACTOR) | GS_ROLE(GS_OBSTACLE) | GS_ROLE(GS_ZONE) | GS_ROLE(GS_BODY);
    if (decoder->run) {
        found->count = 1;
        return gs_sim_resolve(decoder->run, roles, around, &found->first, decoder->error);
    }
    const gs_level *level = &decoder->world->level;
    *found = (centres){gs_level_find(level, roles, around.text), 1};
    if (found->first.index != GS_NONE)
        return true;
    gs_arena names = {0};
    const char *first = name_of_copy(&names, around.text, 1);
    if (first)
        found->first = gs_level_find(level, roles, first);
    const bool known = found->first.index != GS_NONE;
    const bool enough_memory =
        first && (!known || count_copies(decoder->world, around.text, &names, found));
    gs_arena_free(&names);
    if (!enough_memory)
        return gs_fail_memory(decoder->error);
    return known ||
           gs_fail(decoder->error, around.place,
                   "'around' must name something earlier in the file, not '%s'", around.text);
}

static gs_vec3 centre_position(const gs_decoder *decoder, const centres *around, size_t index)
{
    if (decoder->run)
        return around->first.role == GS_BODY
                   ? gs_sim_body(decoder->run, around->first.index).position
                   : gs_sim_pose(decoder->run, around->first.index).position;
    const gs_world *world = decoder->world;
    const size_t id = around->first.index + index;
    return around->first.role == GS_BODY ? gs_body_source_def(&world->bodies.items[id]).position
                                         : world->level.items.items[id].shape.position;
}

static bool read_scatter_keys(gs_decoder decoder, const gs_node *node, gs_scatter_def *scatter)
{
    gs_record_reset(&gs_scatter_record, scatter);
    for (size_t i = 0; i < gs_scatter_record.count; i++) {
        const gs_field *field = &scatter_fields[i];
        const gs_node *value = gs_node_get(node, field->key);
        decoder.key = field->key;
        if (value && !gs_decode_field(decoder, field, value, (char *)scatter + field->offset))
            return false;
    }
    return true;
}

static bool deliver(const gs_decoder *decoder, filling *fill, const gs_node *node)
{
    if (fill->field->type == GS_FIELD_SECTION)
        return fill->field->add(decoder->world, fill->def, decoder->error) ||
               gs_fail_in_node(node, decoder->error);
    const size_t size = fill->record->size;
    if (!GS_RESERVE(fill->kept, fill->kept.count + size))
        return gs_fail_memory(decoder->error);
    memcpy(fill->kept.items + fill->kept.count, fill->def, size);
    fill->kept.count += size;
    return true;
}

/* The members that differ from copy to copy even when nothing in the item is drawn. */
typedef struct {
    const char **name; /* NULL if the record has none, or if the item numbers it itself */
    gs_vec3 *position; /* NULL if the record has none */
    centres around;
    gs_node_frame at;       /* found, if the item has that key */
    gs_vec3 world_position; /* optional */
} copy_parts;

static bool move_into_frame(const gs_decoder *decoder, const filling *fill, const copy_parts *parts)
{
    gs_shape_def *shape = gs_record_shape(fill->record, fill->def);
    if (shape)
        return gs_node_frame_place(&parts->at, shape, decoder->arena, decoder->error);
    *parts->position = gs_affine_apply(&parts->at.fit.at, *parts->position);
    return true;
}

/* The keys of its motion go with it. */
static bool move_in_world(const gs_decoder *decoder, const filling *fill, const copy_parts *parts)
{
    gs_shape_def *shape = gs_record_shape(fill->record, fill->def);
    const gs_vec3 shift = gs_sub(parts->world_position, *parts->position);
    const size_t count = shape ? shape->motion.keys.count : 0;
    *parts->position = parts->world_position;
    if (count == 0)
        return true;
    gs_motion_key *keys =
        gs_arena_copy(decoder->arena, shape->motion.keys.items, count * sizeof *keys);
    for (size_t i = 0; keys && i < count; i++)
        keys[i].position = gs_add(keys[i].position, shift);
    shape->motion.keys.items = keys;
    return keys || gs_fail_memory(decoder->error);
}

static bool check_animated(const gs_decoder *decoder, const filling *fill)
{
    const gs_shape_def *shape = gs_record_shape(fill->record, fill->def);
    return !shape || !shape->motion.animation || shape->motion.keys.count > 0 ||
           gs_fail(decoder->error, shape->place, "'animation' needs a model's 'node', or 'at'");
}

/* A few lines can stand for a million copies of a long list. */
static bool check_bulk(const gs_decoder *decoder, const filling *fill, const gs_node *node,
                       size_t copies_left)
{
    const size_t bulk = gs_record_bulk(fill->record, fill->def);
    const size_t total = *decoder->bulk + bulk * copies_left;
    *decoder->bulk += bulk;
    return total <= GS_MAX_BULK_BYTES ||
           gs_fail(decoder->error, node->place,
                   "with its copies, this takes the items' lists and text past the limit of %d MB",
                   GS_MAX_BULK_BYTES >> 20);
}

static bool deliver_copy(const gs_decoder *decoder, filling *fill, const gs_node *node,
                         const copy_parts *parts, size_t copies_left)
{
    const char *name = parts->name ? *parts->name : NULL;
    const gs_vec3 position = parts->position ? *parts->position : GS_ZERO;
    if (name && !(*parts->name = name_of_copy(decoder->arena, name, decoder->copy)))
        return gs_fail_memory(decoder->error);
    if (parts->position && parts->at.found.node && !move_into_frame(decoder, fill, parts))
        return false;
    if (parts->position && decoder->centre > 0)
        *parts->position =
            gs_add(position, centre_position(decoder, &parts->around, decoder->centre - 1));
    if (parts->position && gs_given(parts->world_position.x) &&
        !move_in_world(decoder, fill, parts))
        return false;
    const bool delivered = check_animated(decoder, fill) &&
                           check_bulk(decoder, fill, node, copies_left) &&
                           deliver(decoder, fill, node);
    if (name)
        *parts->name = name;
    if (parts->position)
        *parts->position = position;
    return delivered;
}

static bool find_copy_parts(const gs_decoder *decoder, const filling *fill, const gs_node *node,
                            const gs_scatter_def *scatter, copy_parts *parts)
{
    size_t offset = 0;
    const gs_node *name = gs_node_get(node, "name");
    if (scatter->count >= 0 && name && !(name->type == GS_NODE_SCALAR && strchr(name->text, '#')) &&
        gs_record_find(fill->record, "name", &offset))
        parts->name = (const char **)((char *)fill->def + offset);
    const bool at_node = scatter->at.node.text;
    parts->world_position = scatter->world_position;
    if (!scatter->around.text && !at_node && !gs_given(scatter->world_position.x))
        return true;
    if (scatter->around.text && at_node)
        return gs_fail(decoder->error, scatter->around.place,
                       "give either 'around' or 'at', not both");
    if (!gs_record_find(fill->record, "position", &offset))
        return gs_fail(decoder->error, node->place, "'%s' is for things that have a position",
                       at_node                ? "at"
                       : scatter->around.text ? "around"
                                              : "world_position");
    parts->position = (gs_vec3 *)((char *)fill->def + offset);
    return at_node
               ? gs_node_frame_find(decoder->models, &scatter->at, &parts->at, decoder->error)
               : !scatter->around.text || find_centres(decoder, scatter->around, &parts->around);
}

static bool read_item(gs_decoder decoder, filling *fill, const gs_node *node)
{
    gs_scatter_def scatter;
    copy_parts parts = {0};
    if (!read_scatter_keys(decoder, node, &scatter) ||
        !find_copy_parts(&decoder, fill, node, &scatter, &parts))
        return false;
    const size_t copies = scatter.count < 0 ? 1 : (size_t)scatter.count;
    const uint64_t stream = decoder.stream;
    const bool transient = fill->field->type == GS_FIELD_SECTION;
    decoder.scatters = true;
    decoder.fitted = scatter.at.fit ? &parts.at : NULL;
    /* With a count of 0 the item is still read once, so that its mistakes show. */
    for (size_t i = 0; i == 0 || i < copies; i++) {
        if (transient) {
            decoder.arena = i == 0 ? &fill->once : &fill->again;
            gs_arena_reset(decoder.arena);
        }
        decoder.stream = gs_hash(stream, i);
        decoder.copy = scatter.count < 0 ? 0 : i + 1;
        decoder.centre = parts.around.count > 0 ? i % parts.around.count + 1 : 0;
        /* A frame changes the pose that was read. */
        const bool afresh = i == 0 || parts.at.found.node || gs_given(parts.world_position.x);
        if (!(afresh ? gs_decode_record : gs_decode_again)(decoder, fill->record, node,
                                                           fill->def) ||
            (copies > 0 && !deliver_copy(&decoder, fill, node, &parts, copies - i)))
            return false;
    }
    return true;
}

/* A named item draws the same values wherever it stands in its list. */
static uint64_t stream_of_item(uint64_t stream, const gs_node *item, size_t index)
{
    const char *name = gs_node_name(item);
    return name ? gs_hash_text(stream, name) : gs_hash(stream, index);
}

static size_t count_shapes(const gs_world *world)
{
    size_t count = 0;
    for (gs_role role = GS_ATTRACTOR; world && role <= GS_GOAL; role++)
        count += gs_world_count(world, role);
    return count;
}

/* Refuses too many copies before any is made. The lists of shapes share one limit. */
static bool check_total(gs_decoder decoder, const gs_field *field, const gs_node *items,
                        size_t count)
{
    const size_t most = field->most > 0 ? field->most : GS_MAX_ITEMS;
    const uint64_t stream = decoder.stream;
    size_t total = field->most > 0 ? 0 : count_shapes(decoder.world);
    for (size_t i = 0; i < count; i++) {
        gs_scatter_def scatter;
        decoder.stream = stream_of_item(stream, &items[i], i);
        if (!read_scatter_keys(decoder, &items[i], &scatter))
            return false;
        total += scatter.count < 0 ? 1 : (size_t)scatter.count;
        if (total > most)
            return gs_fail(decoder.error, items[i].place, "'%s' is past its limit of %zu items",
                           field->key, most);
    }
    return true;
}

static bool read_items(gs_decoder decoder, filling *fill, const gs_node *node)
{
    if (gs_node_is_null(node))
        return true;
    /* What --set makes of a path into a list that the file does not have. */
    if (node->type == GS_NODE_MAP && node->count > 0 && node->place.line == 0)
        return gs_fail(decoder.error, node->place, "no item of '%s' is named '%s'", decoder.key,
                       gs_node_key(node, 0)->text);
    if (node->type != GS_NODE_LIST)
        return gs_fail(decoder.error, node->place, "'%s' must be a list; start each item with '- '",
                       decoder.key);
    fill->def = gs_malloc(fill->record->size);
    bool read = fill->def ? check_total(decoder, fill->field, node->children, node->count)
                          : gs_fail_memory(decoder.error);
    const uint64_t stream = decoder.stream;
    gs_arena unpacked = {0};
    for (size_t i = 0; read && i < node->count; i++) {
        gs_node item = node->children[i];
        gs_arena_reset(&unpacked);
        decoder.stream = stream_of_item(stream, &item, i);
        read = gs_node_is_null(&item)
                   ? gs_fail(decoder.error, item.place, "this item of '%s' is empty", decoder.key)
                   : gs_node_unpack(&item, &unpacked, decoder.error) &&
                         read_item(decoder, fill, &item);
    }
    gs_arena_free(&unpacked);
    gs_arena_free(&fill->again);
    gs_arena_free(&fill->once);
    gs_free(fill->def);
    return read;
}

bool gs_decode_section(gs_decoder decoder, const gs_field *field, const gs_node *node)
{
    return read_items(decoder, &(filling){.field = field, .record = field->record}, node);
}

bool gs_decode_scattered_list(gs_decoder decoder, const gs_field *field, const gs_node *node,
                              gs_any_list *list)
{
    filling fill = {.field = field, .record = field->element->record};
    bool read = read_items(decoder, &fill, node);
    if (read) {
        *list = (gs_any_list){gs_arena_copy(decoder.arena, fill.kept.items, fill.kept.count),
                              fill.kept.count / fill.record->size};
        read = list->items || gs_fail_memory(decoder.error);
    }
    gs_free(fill.kept.items);
    return read;
}
