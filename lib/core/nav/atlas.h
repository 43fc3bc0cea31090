/* The charts of a galaxy's planets, each made when it is first needed.
 *
 * An atlas only saves work: a chart depends on the scene that it is asked for, never on what was
 * asked before. A planet keeps the chart that it had at time 0, wherever it goes, for as long as
 * nothing on it or near it has changed as seen from the planet. */
#ifndef GS_CORE_NAV_ATLAS_H
#define GS_CORE_NAV_ATLAS_H

#include "core/nav/leg.h"

/* Who asks, and about which moment. */
typedef struct {
    const gs_scene *scene;
    uint64_t stamp; /* gs_scene_stamp */
    uint32_t kind;
    bool hasty; /* see gs_find_leg */
} gs_outlook;

/* Differs between scenes whose items are placed or switched differently; 0 if none can be. */
uint64_t gs_scene_stamp(const gs_scene *scene);

typedef struct {
    bool placed, usable;
    gs_stand stand;
    double *walks; /* to the planet's gates by rank, each GS_UNSET until needed; or NULL */
} gs_gate_notes;

typedef struct {
    gs_chart chart;
    bool restless; /* the planet is not as it was at time 0 */
    gs_gate_notes *gates;
    size_t gate_count;
} gs_page;

typedef struct {
    gs_scene start;
    gs_galaxy galaxy;
    gs_gravity_field field;
    bool kinds_differ;          /* in how they are pulled */
    struct gs_binder **binders; /* a list for each planet */
    gs_leg_finder finder;
    bool out_of_memory;
} gs_atlas;

/* Free the atlas whether or not this fails. */
bool gs_atlas_init(gs_atlas *atlas, const gs_scene *now, const gs_gravity_rules *rules,
                   const gs_navigation_def *def, gs_error *error);
void gs_atlas_free(gs_atlas *atlas);

/* Drops the charts that may point at an added mesh. */
void gs_atlas_forget_changes(gs_atlas *atlas);

/* Valid until the planet is asked for with another stamp. NULL when memory runs out. */
gs_page *gs_atlas_page(gs_atlas *atlas, const gs_outlook *outlook, uint32_t planet);

/* Where to stand for a gate of the page's planet; NULL if it is blocked. */
const gs_stand *gs_atlas_gate(const gs_atlas *atlas, gs_page *page, uint32_t gate);

/* The length of the walk between two usable gates of the page's planet, or GS_FOREVER. */
double gs_atlas_gate_walk(gs_atlas *atlas, gs_page *page, uint32_t from, uint32_t to);

static inline bool gs_atlas_is_sound(const gs_atlas *atlas)
{
    return !atlas->out_of_memory && !atlas->finder.out_of_memory;
}

#endif
