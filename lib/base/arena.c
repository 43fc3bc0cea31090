#include "base/arena.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

enum { FIRST_BLOCK = 32, LARGEST_USUAL_BLOCK = 4 << 20 };

typedef struct gs_arena_block {
    struct gs_arena_block *older;
    size_t size;
    char data[];
} block;

static void *take(gs_arena *arena, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (!arena->newest || size > arena->newest->size - arena->used) {
        size_t room = arena->newest ? 2 * arena->newest->size : FIRST_BLOCK;
        room = room < LARGEST_USUAL_BLOCK ? room : LARGEST_USUAL_BLOCK;
        room = room > size ? room : size;
        block *fresh = gs_malloc(sizeof *fresh + room);
        if (!fresh)
            return NULL;
        *fresh = (block){.older = arena->newest, .size = room};
        *arena = (gs_arena){.newest = fresh};
    }
    arena->used += size;
    return arena->newest->data + arena->used - size;
}

bool gs_arena_reserve(gs_arena *arena, size_t size)
{
    const char *piece = take(arena, size);
    if (piece)
        arena->used = (size_t)(piece - arena->newest->data);
    return piece != NULL;
}

void *gs_arena_alloc(gs_arena *arena, size_t size)
{
    void *piece = take(arena, size);
    return piece ? memset(piece, 0, size) : NULL;
}

void *gs_arena_copy(gs_arena *arena, const void *data, size_t size)
{
    void *piece = take(arena, size);
    return piece && size > 0 ? memcpy(piece, data, size) : piece;
}

char *gs_arena_text(gs_arena *arena, const char *text)
{
    return gs_arena_copy(arena, text, strlen(text) + 1);
}

char *gs_arena_format(gs_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)gs_vformat(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = take(arena, size);
    if (text) {
        va_start(arguments, format);
        gs_vformat(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

static void free_blocks(block *newest)
{
    while (newest) {
        block *older = newest->older;
        gs_free(newest);
        newest = older;
    }
}

void gs_arena_take_over(gs_arena *arena, gs_arena *other)
{
    if (!arena->newest)
        arena->used = other->used;
    block **end = &arena->newest;
    while (*end)
        end = &(*end)->older;
    *end = other->newest;
    *other = (gs_arena){0};
}

void gs_arena_reset(gs_arena *arena)
{
    if (arena->newest) {
        free_blocks(arena->newest->older);
        arena->newest->older = NULL;
    }
    arena->used = 0;
}

void gs_arena_free(gs_arena *arena)
{
    free_blocks(arena->newest);
    *arena = (gs_arena){0};
}
