#include "base/table.h"

#include "base/memory.h"
#include "base/random.h"

#include <string.h>

static gs_table_slot *slot_for(const gs_table *table, const char *key, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        gs_table_slot *slot = &table->slots[i & (table->capacity - 1)];
        if (!slot->key || (slot->hash == hash && strcmp(slot->key, key) == 0))
            return slot;
    }
}

static bool grow(gs_table *table)
{
    gs_table larger = {.count = table->count, .capacity = table->slots ? 2 * table->capacity : 16};
    larger.slots = gs_calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots)
        return false;
    for (size_t i = 0; table->slots && i < table->capacity; i++)
        if (table->slots[i].key)
            *slot_for(&larger, table->slots[i].key, table->slots[i].hash) = table->slots[i];
    gs_free(table->slots);
    *table = larger;
    return true;
}

uint32_t gs_table_get(const gs_table *table, const char *key)
{
    if (table->count == 0)
        return GS_NONE;
    const gs_table_slot *slot = slot_for(table, key, (uint32_t)gs_hash_text(0, key));
    return slot->key ? slot->value : GS_NONE;
}

bool gs_table_put(gs_table *table, const char *key, uint32_t value)
{
    if (4 * table->count >= 3 * table->capacity && !grow(table))
        return false;
    const uint32_t hash = (uint32_t)gs_hash_text(0, key);
    gs_table_slot *slot = slot_for(table, key, hash);
    table->count += !slot->key;
    *slot = (gs_table_slot){key, hash, value};
    return true;
}

/* Later keys of the same run move back into the hole, unless that would pass their own slot. */
void gs_table_remove(gs_table *table, const char *key)
{
    if (gs_table_get(table, key) == GS_NONE)
        return;
    const size_t mask = table->capacity - 1;
    size_t hole = (size_t)(slot_for(table, key, (uint32_t)gs_hash_text(0, key)) - table->slots);
    for (size_t at = (hole + 1) & mask; table->slots[at].key; at = (at + 1) & mask) {
        if (((at - table->slots[at].hash) & mask) >= ((at - hole) & mask)) {
            table->slots[hole] = table->slots[at];
            hole = at;
        }
    }
    table->slots[hole] = (gs_table_slot){0};
    table->count--;
}

void gs_table_clear(gs_table *table)
{
    if (table->count > 0)
        memset(table->slots, 0, table->capacity * sizeof *table->slots);
    table->count = 0;
}

void gs_table_free(gs_table *table)
{
    gs_free(table->slots);
    *table = (gs_table){0};
}
