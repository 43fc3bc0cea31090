/* Memory that is handed out piece by piece and freed all at once. Start an arena at {0}.
 * Each function returns NULL when memory runs out. */
#ifndef GS_BASE_ARENA_H
#define GS_BASE_ARENA_H

#include "base/error.h"

typedef struct {
    struct gs_arena_block *newest;
    size_t used; /* of the newest block */
} gs_arena;

/* Zeroed, and aligned for doubles and pointers. */
void *gs_arena_alloc(gs_arena *arena, size_t size);
void *gs_arena_copy(gs_arena *arena, const void *data, size_t size);
char *gs_arena_text(gs_arena *arena, const char *text);
char *gs_arena_format(gs_arena *arena, const char *format, ...) GS_PRINTF(2, 3);

/* Makes sure that pieces of so many bytes in all need no allocation. False when memory runs out. */
bool gs_arena_reserve(gs_arena *arena, size_t size);

/* Keeps all that `other` holds until `arena` is freed, and leaves `other` empty. */
void gs_arena_take_over(gs_arena *arena, gs_arena *other);

/* Forgets every piece but keeps a block for the next ones. */
void gs_arena_reset(gs_arena *arena);
void gs_arena_free(gs_arena *arena);

#endif
