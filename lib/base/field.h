/* Tables that describe the definition structs. One table gives a struct its scenario keys,
 * defaults, range checks, suggestions, deep copy and JSON Schema. */
#ifndef GS_BASE_FIELD_H
#define GS_BASE_FIELD_H

#include "base/arena.h"
#include "base/array.h"
#include "base/caps.h"
#include "base/vec.h"

/* With the C type that each is stored as. */
typedef enum {
    GS_FIELD_NUMBER,   /* double */
    GS_FIELD_INTEGER,  /* int */
    GS_FIELD_LONG,     /* int64_t */
    GS_FIELD_FLAG,     /* bool */
    GS_FIELD_SWITCH,   /* int: a flag that is -1 when not given */
    GS_FIELD_CHOICE,   /* an enum: the index of one of `words`; -1 when optional and not given */
    GS_FIELD_TEXT,     /* const char *, NULL when not given */
    GS_FIELD_NAME,     /* gs_name: text that keeps its place */
    GS_FIELD_FILE,     /* gs_name: a path, which the loader makes relative to the scenario */
    GS_FIELD_VECTOR,   /* `length` doubles: a list, or a map with the keys in `words` */
    GS_FIELD_TRIANGLE, /* gs_triangle */
    GS_FIELD_RECORD,   /* a struct described by `record`, under its own key */
    GS_FIELD_EMBED,    /* a struct described by `record`, whose keys stand among ours */
    GS_FIELD_LIST,     /* GS_LIST of `element`; a lone value counts as a list of one */
    GS_FIELD_NUMBERS,  /* GS_LIST(gs_named_number): a map from any word to a number */
    GS_FIELD_SECTION,  /* nothing: a list of `record`, each handed to `add` as it is read */
} gs_field_type;

enum {
    GS_REQUIRED = 1, /* the key must be given */
    GS_OPTIONAL = 2, /* it starts unset: GS_UNSET, -1 for a choice or an integer, or for a record
                      * (one without a noun) a first member `bool given` that is false */
    GS_SPLAT = 4,    /* one number may stand for every component of the vector */
    GS_NONZERO = 8,  /* the vector is a direction */
    GS_SCATTER = 16, /* the items of the list, which are records, may have `count` */
    GS_OR_ONE = 32,  /* one bare [x, y, z] may stand for the list of points */
    GS_POINT = 64,   /* the vector is a place, which a scenario may give as a node of a model */
};

typedef struct gs_record gs_record;
typedef struct gs_field gs_field;

/* Rows that share a key are alternatives: the first that suits the shape and the value is used. */
struct gs_field {
    const char *key; /* NULL for an element of a list, and for GS_FIELD_EMBED */
    gs_field_type type;
    unsigned flags;
    size_t offset;
    gs_span range;     /* of a number or of each component; all zero means any coordinate */
    double initial[4]; /* the default, which need not be in `range` */
    int length;
    uint32_t shapes; /* the kinds of shape that take this key, as bits; 0 means all */
    const char *const *words;
    const gs_record *record;
    const gs_field *element;
    bool (*add)(gs_world *world, const void *def, gs_error *error);
    size_t most; /* of a list or section: how many items it may have; 0 means GS_MAX_VALUES */
    const char *help;
};

/* The struct of every record that has a `noun` starts with a gs_place, its own or an embedded
 * record's. */
struct gs_record {
    const char *noun; /* "attractor"; NULL for a plain group of settings */
    size_t size;
    const gs_field *fields;
    size_t count;

    /* Rules between keys, or NULL. Fails with gs_fail_key. */
    bool (*check)(const void *def, gs_error *error);
};

/* How any GS_LIST is laid out. */
typedef struct {
    const void *items;
    size_t count;
} gs_any_list;

/* Starts a row whose key is the name of its member. */
#define GS_KEY(type, member, field_type) #member, field_type, .offset = offsetof(type, member)
#define GS_RECORD(noun, type, fields, check)                                                       \
    {                                                                                              \
        noun, sizeof(type), fields, GS_COUNT_OF(fields), check                                     \
    }

/* Parts of rows. */
#define GS_XYZ .length = 3, .words = gs_xyz_words
#define GS_MIN_MAX .length = 2, .words = gs_min_max_words
#define GS_POSITIVE .range = {GS_MIN_LENGTH, GS_MAX_COORDINATE}
#define GS_NOT_NEGATIVE .range = {0, GS_MAX_COORDINATE}
#define GS_ZERO_TO_ONE .range = {0, 1}

extern const char *const gs_xyz_words[];
extern const char *const gs_min_max_words[];

/* Elements of common lists. */
extern const gs_field gs_name_element, gs_point_element;

/* How many bytes a field's value takes. */
size_t gs_field_size(const gs_field *field);

/* Of a GS_FIELD_LIST or GS_FIELD_NUMBERS: the size of an item, and what each starts with. */
size_t gs_list_item_size(const gs_field *list);
const gs_field *gs_list_item_field(const gs_field *list);

gs_span gs_field_range(const gs_field *field);

/* False only for a field of a gs_shape_def that its kind of shape does not take.
 */
bool gs_field_suits(const gs_field *field, const void *def);

/* Check one number of a field, or all of them; `key` names it in the message. */
bool gs_check_number(const gs_field *field, const char *key, double value, gs_error *error);
bool gs_check_vector(const gs_field *field, const char *key, const double *values, gs_error *error);

/* Checks the number of items in a list. */
bool gs_check_count(const gs_field *field, const char *key, size_t count, gs_error *error);

void gs_field_reset(const gs_field *field, void *value);
void gs_record_reset(const gs_record *record, void *def);

/* Checks every range and rule, through all that the definition holds. */
bool gs_record_check(const gs_record *record, const void *def, gs_error *error);

/* Copies the text and lists that a definition points to into `arena`, and points it there. */
bool gs_record_adopt(const gs_record *record, void *def, gs_arena *arena, gs_error *error);

/* How many bytes that text and those lists take. */
size_t gs_record_bulk(const gs_record *record, const void *def);

#endif
