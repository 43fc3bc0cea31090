#include "core/nav/atlas.h"

#include "base/digest.h"
#include "base/random.h"

#include <stdlib.h>

/* One planet's pages for one kind of body. */
typedef struct gs_binder {
    struct gs_binder *next;
    uint32_t kind;
    uint64_t stamp;   /* that `current` is for */
    gs_page *current; /* one of the next two */
    gs_page *first;   /* NULL for a planet that has been edited */
    gs_page *changed;
} gs_binder;

uint64_t gs_scene_stamp(const gs_scene *scene)
{
    uint64_t stamp = scene->stamp;
    /* A sum, since the order of the added ones is the scene's own affair. */
    for (size_t i = 0; i < scene->movers.count; i++) {
        const gs_mover_state *state = &scene->movers.items[i];
        if (state->mover)
            stamp += gs_hash(state->mover->item, gs_digest(&state->pose, sizeof state->pose));
    }
    return stamp;
}

bool gs_atlas_init(gs_atlas *atlas, const gs_scene *now, const gs_gravity_rules *rules,
                   const gs_navigation_def *def, gs_error *error)
{
    const gs_level *level = now->level;
    *atlas = (gs_atlas){0};
    if (!gs_scene_init(&atlas->start, level, NULL) ||
        !gs_gravity_field_init(&atlas->field, &atlas->start, rules))
        return gs_fail_memory(error);
    if (!gs_galaxy_init(&atlas->galaxy, def, &atlas->start, now, error))
        return false;
    for (size_t i = 0; i < level->items.count; i++) {
        const gs_item *item = &level->items.items[i];
        atlas->kinds_differ |=
            item->role == GS_ATTRACTOR && item->extras && item->extras->factors.count > 0;
    }
    atlas->binders = calloc(atlas->galaxy.planets.count + 1, sizeof(gs_binder *));
    return atlas->binders || gs_fail_memory(error);
}

static void free_page(gs_page *page)
{
    if (!page)
        return;
    for (size_t i = 0; page->gates && i < page->gate_count; i++)
        free(page->gates[i].walks);
    free(page->gates);
    gs_graph_free(&page->chart.graph);
    gs_terrain_free(&page->chart.terrain);
    free(page);
}

void gs_atlas_free(gs_atlas *atlas)
{
    for (size_t i = 0; atlas->binders && i < atlas->galaxy.planets.count; i++) {
        for (gs_binder *binder = atlas->binders[i], *next = NULL; binder; binder = next) {
            next = binder->next;
            free_page(binder->first);
            free_page(binder->changed);
            free(binder);
        }
    }
    free((void *)atlas->binders);
    gs_leg_finder_free(&atlas->finder);
    gs_galaxy_free(&atlas->galaxy);
    gs_gravity_field_free(&atlas->field);
    gs_scene_free(&atlas->start);
}

void gs_atlas_forget_changes(gs_atlas *atlas)
{
    for (size_t i = 0; i < atlas->galaxy.planets.count; i++) {
        for (gs_binder *binder = atlas->binders[i]; binder; binder = binder->next) {
            free_page(binder->changed);
            binder->changed = binder->current = NULL;
        }
    }
}

static gs_page *new_page(gs_atlas *atlas, const gs_scene *scene, uint32_t planet, uint32_t kind)
{
    atlas->field.scene = scene;
    gs_page *page = gs_gravity_field_fit(&atlas->field) ? calloc(1, sizeof *page) : NULL;
    if (!page)
        return NULL;
    page->gate_count = atlas->galaxy.gates_on[planet].count;
    page->gates = calloc(page->gate_count + 1, sizeof *page->gates);
    if (page->gates &&
        gs_terrain_survey(&page->chart.terrain, &atlas->galaxy, planet, kind, scene, &atlas->field))
        return page;
    free_page(page);
    return NULL;
}

static gs_binder *binder_for(gs_atlas *atlas, uint32_t planet, uint32_t kind)
{
    gs_binder **place = &atlas->binders[planet];
    while (*place && (*place)->kind != kind)
        place = &(*place)->next;
    if (*place)
        return *place;
    const bool edited = atlas->galaxy.edited[planet];
    gs_page *first = edited ? NULL : new_page(atlas, &atlas->start, planet, kind);
    *place = first || edited ? malloc(sizeof **place) : NULL;
    if (*place)
        **place = (gs_binder){.kind = kind, .current = first, .first = first};
    else
        free_page(first);
    return *place;
}

static bool bring_up_to_date(gs_atlas *atlas, gs_binder *binder, const gs_outlook *outlook,
                             uint32_t planet)
{
    gs_page *fresh = new_page(atlas, outlook->scene, planet, binder->kind);
    if (!fresh)
        return false;
    const gs_terrain *now = &fresh->chart.terrain;
    binder->stamp = outlook->stamp;
    /* Things that move as one still drift apart by rounding. */
    if (binder->first &&
        gs_terrains_match(now, &binder->first->chart.terrain, 1e-4 * now->radius)) {
        binder->current = binder->first;
        free_page(fresh);
        return true;
    }
    if (binder->changed && !now->doubtful &&
        gs_terrains_match(now, &binder->changed->chart.terrain, 0)) {
        free_page(fresh);
    } else {
        free_page(binder->changed);
        binder->changed = fresh;
        fresh->restless = true;
    }
    binder->current = binder->changed;
    return true;
}

gs_page *gs_atlas_page(gs_atlas *atlas, const gs_outlook *outlook, uint32_t planet)
{
    gs_binder *binder = binder_for(
        atlas, planet,
        atlas->kinds_differ || outlook->scene->slots > outlook->scene->world_items ? outlook->kind
                                                                                   : GS_NONE);
    if (!binder || ((!binder->current || binder->stamp != outlook->stamp) &&
                    !bring_up_to_date(atlas, binder, outlook, planet))) {
        atlas->out_of_memory = true;
        return NULL;
    }
    /* The scene that it was read from was just like this one, but may have moved on. */
    if (binder->current->restless)
        binder->current->chart.terrain.scene = outlook->scene;
    return binder->current;
}

const gs_stand *gs_atlas_gate(const gs_atlas *atlas, gs_page *page, uint32_t gate)
{
    const gs_gate *end = &atlas->galaxy.gates[gate];
    gs_gate_notes *notes = &page->gates[end->rank];
    if (!notes->placed)
        notes->usable = gs_terrain_stand(&page->chart.terrain, end->local, 0, &notes->stand);
    notes->placed = true;
    return notes->usable ? &notes->stand : NULL;
}

double gs_atlas_gate_walk(gs_atlas *atlas, gs_page *page, uint32_t from, uint32_t to)
{
    gs_gate_notes *notes = &page->gates[atlas->galaxy.gates[from].rank];
    const uint32_t rank = atlas->galaxy.gates[to].rank;
    if (!notes->walks) {
        notes->walks = malloc(page->gate_count * sizeof *notes->walks);
        if (!notes->walks) {
            atlas->out_of_memory = true;
            return GS_FOREVER;
        }
        for (size_t i = 0; i < page->gate_count; i++)
            notes->walks[i] = GS_UNSET;
    }
    if (!gs_given(notes->walks[rank]))
        notes->walks[rank] = gs_find_leg(&atlas->finder, &page->chart, &notes->stand.clear,
                                         &page->gates[rank].stand.clear, false);
    return notes->walks[rank];
}
