#include "tools/explore/clusters.h"

#include "base/index.h"
#include "tools/explore/facts.h"

#include <stdlib.h>

/* In a jump's reach: escapes that set out so near to each other are one. */
#define ONE_ESCAPE 1.5

/* Added to a rank in ticks, it puts a member after all those without it. */
#define LAST_RESORT 1e12

typedef struct {
    uint32_t parent; /* in a union-find forest whose roots have the least rank; GS_NONE for none */
    double rank;
    gs_explore_spot spot;
} member;

typedef struct {
    member *members;
    uint32_t count;
} forest;

static uint32_t root_of(const forest *sets, uint32_t id)
{
    member *members = sets->members;
    for (; members[id].parent != id; id = members[id].parent)
        members[id].parent = members[members[id].parent].parent;
    return id;
}

static void join(const forest *sets, uint32_t first, uint32_t second)
{
    member *members = sets->members;
    if (members[first].parent == GS_NONE || members[second].parent == GS_NONE)
        return;
    const uint32_t a = root_of(sets, first);
    const uint32_t b = root_of(sets, second);
    const bool a_first =
        members[a].rank != members[b].rank ? members[a].rank < members[b].rank : a < b;
    members[a_first ? b : a].parent = a_first ? a : b;
}

static bool join_near(const forest *sets, double distance)
{
    gs_index index = {0};
    gs_index_entry *entries = calloc(sets->count + 1, sizeof *entries);
    uint32_t *near = calloc(sets->count + GS_INDEX_WIDTH, sizeof *near);
    size_t count = 0;
    for (uint32_t i = 0; entries && i < sets->count; i++)
        if (sets->members[i].parent != GS_NONE)
            entries[count++] =
                gs_index_entry_of(gs_box_around(sets->members[i].spot.position, GS_ZERO), i);
    const bool room = entries && near && (count == 0 || gs_index_build(&index, entries, count));
    for (size_t i = 0; room && i < count; i++) {
        const gs_vec3 position = sets->members[entries[i].id].spot.position;
        const gs_box box = gs_box_around(position, gs_splat(distance));
        for (size_t j = gs_index_overlap(&index, &box, near); j-- > 0;)
            if (gs_distance(sets->members[near[j]].spot.position, position) <= distance)
                join(sets, entries[i].id, near[j]);
    }
    gs_index_free(&index);
    free(entries);
    free(near);
    return room;
}

/* Each region's spots begin with its root's. */
static bool list_regions(const forest *sets, gs_clusters *chosen, gs_arena *arena)
{
    const member *members = sets->members;
    size_t *ends = calloc(sets->count + 1, sizeof *ends); /* by root; at first, the sizes */
    size_t total = 0;
    for (uint32_t i = 0; ends && i < sets->count; i++) {
        if (members[i].parent != GS_NONE) {
            ends[root_of(sets, i)]++;
            total++;
        }
    }
    gs_explore_spot *spots = gs_arena_alloc(arena, (total + 1) * sizeof *spots);
    bool room = ends && spots;
    for (size_t i = 0, first = 0; room && i < sets->count; i++) {
        if (members[i].parent != i)
            continue;
        const size_t size = ends[i];
        room = GS_PUSH(*chosen, (gs_cluster){(uint32_t)i, {spots + first, size}});
        spots[first] = members[i].spot;
        ends[i] = first + 1;
        first += size;
    }
    for (uint32_t i = 0; room && i < sets->count; i++)
        if (members[i].parent != GS_NONE && members[i].parent != i)
            spots[ends[root_of(sets, i)]++] = members[i].spot;
    free(ends);
    return room;
}

/* A region is what maneuvers join, and the same ground in other rule states. While a one-shot
 * mover is under way a cell may only be too late for it, so a settled one shows the region better.
 */
bool gs_choose_soft_locks(const gs_search *search, gs_clusters *chosen, gs_arena *arena)
{
    const gs_archive *archive = &search->archive;
    const forest sets = {calloc(archive->cells.count, sizeof(member)),
                         (uint32_t)archive->cells.count};
    if (!sets.members)
        return false;
    for (uint32_t i = 0; i < sets.count; i++) {
        const gs_archive_cell *cell = &archive->cells.items[i];
        const bool settled =
            gs_is_settled(archive->env, search->rule_states.items[cell->rule_state].facts);
        sets.members[i] =
            (member){gs_is_soft_locked(search, i) ? i : GS_NONE,
                     (double)cell->tick + (settled ? 0 : LAST_RESORT),
                     {gs_site_now(archive->env->origin, cell->site), cell->stride, cell->ground}};
    }
    for (uint32_t i = 0; i < sets.count; i++)
        for (uint32_t at = archive->cells.items[i].last_link; at != GS_NONE;
             at = archive->links.items[at].earlier)
            join(&sets, i, archive->links.items[at].from);
    const bool room =
        join_near(&sets, 2 * archive->env->radius) && list_regions(&sets, chosen, arena);
    free(sets.members);
    return room;
}

/* A walk shows the place better than a jump, which may set out far from it. */
bool gs_choose_failures(const gs_search *search, gs_ending ending, gs_clusters *chosen,
                        gs_arena *arena)
{
    const gs_environment *env = search->shared->env;
    const forest sets = {calloc(search->failures.count + 1, sizeof(member)),
                         (uint32_t)search->failures.count};
    gs_map movers = {0};
    bool room = sets.members != NULL;
    for (uint32_t i = 0; room && i < sets.count; i++) {
        const gs_transition *failure = &search->failures.items[i];
        const double rank = (double)failure->outcome.tick +
                            (failure->maneuver.kind == GS_DO_JUMP ? LAST_RESORT : 0);
        sets.members[i] =
            (member){failure->outcome.ending == ending ? i : GS_NONE,
                     rank,
                     {failure->outcome.left, ONE_ESCAPE * env->reach / 2, failure->outcome.item}};
        if (failure->outcome.ending != GS_END_CRUSHED)
            continue;
        const uint64_t mover = gs_hash(0, failure->outcome.item);
        if (gs_map_get(&movers, mover) == GS_NONE)
            room = gs_map_put(&movers, mover, i);
        else
            join(&sets, i, gs_map_get(&movers, mover));
    }
    room = room && (ending != GS_END_ESCAPES || join_near(&sets, ONE_ESCAPE * env->reach)) &&
           list_regions(&sets, chosen, arena);
    gs_map_free(&movers);
    free(sets.members);
    return room;
}
