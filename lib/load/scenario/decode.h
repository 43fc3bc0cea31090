/* Filling definitions from a document, as their tables in core/schema describe. */
#ifndef GS_LOAD_SCENARIO_DECODE_H
#define GS_LOAD_SCENARIO_DECODE_H

#include "base/field.h"
#include "load/scenario/node_frame.h"
#include "load/yaml/document.h"

typedef struct gs_decoder gs_decoder;

/* Small, and passed by value down the tree. */
struct gs_decoder {
    gs_world *world;   /* receives the sections' items */
    const gs_sim *run; /* in place of `world`, for an item that is spawned */
    gs_arena *arena;   /* for the text and lists of the definition being filled */
    gs_error *error;
    const char *path; /* of the scenario, which files named by --set are relative to */

    /* Called for each record once it is filled and checked, to read the files that it names. */
    bool (*read_files)(const gs_decoder *decoder, const gs_record *record, void *def);
    gs_models *models;
    size_t *bulk; /* of the items so far, toward GS_MAX_BULK_BYTES */

    const char *key; /* being read, for messages */
    uint64_t stream; /* of random numbers: a hash of the seed and of the path to this value */

    /* Within a scattered item: what "#" and "@" stand for, from 1. Otherwise 0. */
    size_t copy, centre;
    bool scatters;         /* the map being read may have the keys of gs_scatter_record */
    gs_node_frame *fitted; /* gives the map being read the sizes that it lacks; or NULL */
};

bool gs_decode_field(gs_decoder decoder, const gs_field *field, const gs_node *node, void *value);
bool gs_decode_record(gs_decoder decoder, const gs_record *record, const gs_node *node, void *def);

/* The same for an item that has already been read once into `def`: only what varies is read again.
 */
bool gs_decode_again(gs_decoder decoder, const gs_record *record, const gs_node *node, void *def);

/* The row for a key, with its offset from the start of the record. NULL if there is none. */
const gs_field *gs_record_find(const gs_record *record, const char *key, size_t *offset);

/* The record of the items of a section or list; NULL if they are not records. */
const gs_record *gs_item_record(const gs_field *field);

/* The record that every shaped thing embeds. */
const gs_record *gs_shape_keys(void);

/* The shape that a record's definition starts with, or NULL. */
gs_shape_def *gs_record_shape(const gs_record *record, void *def);

/* Gives an error about one key of a definition the place of that key in `node`. */
bool gs_fail_in_node(const gs_node *node, gs_error *error);

/* Values that hold no records; see values.c. */
bool gs_decode_number(gs_decoder decoder, const gs_field *field, const gs_node *node,
                      double *value);
bool gs_decode_plain(gs_decoder decoder, const gs_field *field, const gs_node *node, void *value);

/* The node that a {choose: [...]} stands for this time, or any other node itself. NULL on error. */
const gs_node *gs_decode_choice(gs_decoder *decoder, const gs_node *node);

/* Fails for a key that the map does not take. `known` ends with NULL. */
bool gs_fail_unknown_key(gs_error *error, const gs_node *key, const char *what,
                         const char *const *known);

/* Lists of records, whose items may be scattered; see scatter.c. */
bool gs_decode_section(gs_decoder decoder, const gs_field *field, const gs_node *node);
bool gs_decode_scattered_list(gs_decoder decoder, const gs_field *field, const gs_node *node,
                              gs_any_list *list);

/* The keys that an item of such a list has besides its record's. */
typedef struct {
    int count; /* or -1 */
    gs_name around;
    gs_node_frame_def at;
    gs_vec3 world_position; /* optional */
} gs_scatter_def;

extern const gs_record gs_scatter_record;

#endif
