/* A hash table from text to an index. Start one at {0}. It keeps the keys' pointers, not copies. */
#ifndef GS_BASE_TABLE_H
#define GS_BASE_TABLE_H

#include "gravsim.h"

typedef struct {
    const char *key; /* NULL in a free slot */
    uint32_t hash, value;
} gs_table_slot;

typedef struct {
    gs_table_slot *slots;
    size_t count, capacity;
} gs_table;

/* GS_NONE when the key is absent. */
uint32_t gs_table_get(const gs_table *table, const char *key);

/* Adds or replaces. False when memory runs out. */
bool gs_table_put(gs_table *table, const char *key, uint32_t value);

/* Removes a key if it is there. */
void gs_table_remove(gs_table *table, const char *key);

/* Removes every key, and keeps the room. */
void gs_table_clear(gs_table *table);
void gs_table_free(gs_table *table);

#endif
