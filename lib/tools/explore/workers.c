#include "tools/explore/workers.h"

#include <stdlib.h>
#include <string.h>

static bool save(const gs_sim *trial, gs_state_words *words)
{
    const size_t size = gs_trial_save(trial, NULL, 0);
    words->count = size / sizeof *words->items;
    return GS_RESERVE(*words, words->count) && gs_trial_save(trial, words->items, size);
}

bool gs_workers_open(gs_workers *workers, const gs_environment *env, int threads, gs_error *error)
{
    *workers = (gs_workers){
        gs_pool_new(threads),
        aligned_alloc(_Alignof(gs_search_worker), (size_t)threads * sizeof(gs_search_worker))};
    if (!workers->pool || !workers->items)
        return gs_fail_memory(error);
    while (workers->count < threads) {
        gs_sim *trial = gs_environment_trial(env, false, error);
        if (!trial)
            return false;
        workers->items[workers->count++] =
            (gs_search_worker){{env, trial, GS_NONE}, &workers->start};
    }
    return save(workers->items->bot.sim, &workers->start) || gs_fail_memory(error);
}

void gs_workers_close(gs_workers *workers)
{
    for (int i = 0; i < workers->count; i++) {
        gs_sim_free(workers->items[i].bot.sim);
        free(workers->items[i].unpacked.items);
        free(workers->items[i].ids.items);
    }
    gs_pool_free(workers->pool);
    free(workers->items);
    free(workers->start.items);
}

bool gs_workers_check(const gs_workers *workers, gs_error *error)
{
    for (int i = 0; i < workers->count; i++)
        if (gs_bot_failed(&workers->items[i].bot)) {
            *error = workers->items[i].bot.error;
            return false;
        }
    return true;
}

/* A packed state is its number of words; then for each 64 of them, a bit for each that differs from
 * the start's, and those that do. */
bool gs_pack_state(gs_search_worker *worker, gs_state_words *packed)
{
    const gs_state_words *start = worker->start;
    gs_state_words *now = &worker->unpacked;
    if (!save(worker->bot.sim, now) ||
        !GS_RESERVE(*packed, packed->count + now->count + now->count / 64 + 2))
        return gs_fail_memory(&worker->bot.error);
    uint64_t *to = packed->items + packed->count;
    *to++ = now->count;
    for (size_t first = 0; first < now->count; first += 64) {
        uint64_t *differing = to++;
        *differing = 0;
        for (size_t i = first; i < first + 64 && i < now->count; i++)
            if (i >= start->count || now->items[i] != start->items[i]) {
                *differing |= (uint64_t)1 << i % 64;
                *to++ = now->items[i];
            }
    }
    packed->count = (size_t)(to - packed->items);
    return true;
}

bool gs_unpack_state(gs_search_worker *worker, const uint64_t *packed)
{
    const gs_state_words *start = worker->start;
    const size_t count = *packed++;
    if (!GS_RESERVE(worker->unpacked, count))
        return gs_fail_memory(&worker->bot.error);
    uint64_t *words = worker->unpacked.items;
    memcpy(words, start->items, (count < start->count ? count : start->count) * sizeof *words);
    for (size_t first = 0; first < count; first += 64)
        for (uint64_t differing = *packed++; differing; differing &= differing - 1)
            words[first + (size_t)__builtin_ctzll(differing)] = *packed++;
    return gs_trial_restore(worker->bot.sim, words, count * sizeof *words, &worker->bot.error);
}

bool gs_restore_start(gs_search_worker *worker)
{
    return gs_trial_restore(worker->bot.sim, worker->start->items,
                            worker->start->count * sizeof(uint64_t), &worker->bot.error);
}
