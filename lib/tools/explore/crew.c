#include "tools/explore/crew.h"

#include <stdlib.h>
#include <string.h>

static bool save(const gs_sim *trial, gs_state_words *words)
{
    const size_t size = gs_trial_save(trial, NULL, 0);
    words->count = size / sizeof *words->items;
    return GS_RESERVE(*words, words->count) && gs_trial_save(trial, words->items, size);
}

bool gs_crew_open(gs_crew *crew, const gs_venue *venue, int threads, gs_error *error)
{
    *crew = (gs_crew){gs_pool_new(threads), aligned_alloc(_Alignof(gs_crew_hand),
                                                          (size_t)threads * sizeof(gs_crew_hand))};
    if (!crew->pool || !crew->hands)
        return gs_fail_memory(error);
    while (crew->count < threads) {
        gs_sim *trial = gs_venue_trial(venue, false, error);
        if (!trial)
            return false;
        crew->hands[crew->count++] = (gs_crew_hand){{venue, trial, GS_NONE}, &crew->start};
    }
    return save(crew->hands->pilot.sim, &crew->start) || gs_fail_memory(error);
}

void gs_crew_close(gs_crew *crew)
{
    for (int i = 0; i < crew->count; i++) {
        gs_sim_free(crew->hands[i].pilot.sim);
        free(crew->hands[i].unpacked.items);
        free(crew->hands[i].ids.items);
    }
    gs_pool_free(crew->pool);
    free(crew->hands);
    free(crew->start.items);
}

bool gs_crew_check(const gs_crew *crew, gs_error *error)
{
    for (int i = 0; i < crew->count; i++)
        if (gs_pilot_failed(&crew->hands[i].pilot)) {
            *error = crew->hands[i].pilot.error;
            return false;
        }
    return true;
}

/* A packed state is its number of words; then for each 64 of them, a bit for each that differs from
 * the start's, and those that do. */
bool gs_hand_pack(gs_crew_hand *hand, gs_state_words *packed)
{
    const gs_state_words *start = hand->start;
    gs_state_words *now = &hand->unpacked;
    if (!save(hand->pilot.sim, now) ||
        !GS_RESERVE(*packed, packed->count + now->count + now->count / 64 + 2))
        return gs_fail_memory(&hand->pilot.error);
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

bool gs_hand_unpack(gs_crew_hand *hand, const uint64_t *packed)
{
    const gs_state_words *start = hand->start;
    const size_t count = *packed++;
    if (!GS_RESERVE(hand->unpacked, count))
        return gs_fail_memory(&hand->pilot.error);
    uint64_t *words = hand->unpacked.items;
    memcpy(words, start->items, (count < start->count ? count : start->count) * sizeof *words);
    for (size_t first = 0; first < count; first += 64)
        for (uint64_t differing = *packed++; differing; differing &= differing - 1)
            words[first + (size_t)__builtin_ctzll(differing)] = *packed++;
    return gs_trial_restore(hand->pilot.sim, words, count * sizeof *words, &hand->pilot.error);
}

bool gs_hand_restart(gs_crew_hand *hand)
{
    return gs_trial_restore(hand->pilot.sim, hand->start->items,
                            hand->start->count * sizeof(uint64_t), &hand->pilot.error);
}
