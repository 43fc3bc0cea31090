/* Values and errors that the whole interface shares. Include gravsim.h, not this file. */
#ifndef GRAVSIM_BASE_H
#define GRAVSIM_BASE_H

/* An optional number that was not given. An optional vector is unset when its x is. */
#define GS_UNSET ((double)NAN)

/* The index of nothing. */
#define GS_NONE UINT32_MAX

/* A run of values in a definition. */
#define GS_LIST(type)                                                                              \
    struct {                                                                                       \
        const type *items;                                                                         \
        size_t count;                                                                              \
    }

/* Room for the members of later releases, so that a structure's size and offsets never change. */
#define GS_ROOM(words) uint64_t reserved[words]

typedef struct gs_world gs_world;
typedef struct gs_sim gs_sim;

typedef struct {
    double x, y;
} gs_vec2;

typedef struct {
    double x, y, z;
} gs_vec3;

typedef struct {
    double x, y, z, w;
} gs_quat;

typedef struct {
    double min, max;
} gs_span;

/* Where a definition was written, for messages. All zero for one made in code. `file` is not
 * copied, so it must outlive the world. */
typedef struct {
    const char *file;
    int line, column;
} gs_place;

/* A word that refers to something else, with its place in case nothing has that name. */
typedef struct {
    const char *text;
    gs_place place;
} gs_name;

typedef struct {
    gs_name name;
    double value;
} gs_named_number;

typedef enum {
    GS_OK,
    GS_BAD_INPUT,
    GS_NO_MEMORY,
    GS_SYSTEM_FAULT, /* a file, a thread or another program failed */
} gs_status;

typedef struct {
    gs_status status;
    const char *key;    /* the key of the definition that is at fault, or NULL */
    size_t cause;       /* where in `message` the text after the place starts */
    char message[1024]; /* "file:line:column: what is wrong" */
} gs_error;

/* As malloc, realloc and free, with their alignment. They are never given a size of 0 or a null
 * block, may return NULL, and are called from every thread that steps a run. */
typedef struct {
    void *(*allocate)(void *context, size_t size);
    void *(*resize)(void *context, void *block, size_t size);
    void (*release)(void *context, void *block);
    void *context;
} gs_allocator;

/* For the whole process, and only while no world exists. NULL goes back to the C library's. */
void gs_set_allocator(const gs_allocator *allocator);

#endif
