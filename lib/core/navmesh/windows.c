#include "core/navmesh/windows.h"

bool gs_add_all_round_windows(gs_windows *windows, gs_window like)
{
    /* Askew, so as not to run along walls. */
    static const gs_vec2 rays[] = {{0.98, 0.19}, {-0.66, 0.75}, {-0.33, -0.94}, {0.98, 0.19}};
    bool room = true;
    for (size_t i = 0; room && i + 1 < GS_COUNT_OF(rays); i++) {
        like.right = rays[i];
        like.left = rays[i + 1];
        room = GS_PUSH(*windows, like);
    }
    return room;
}

/* Leaves in `next` what a window shows through a portal, in the plane of the cell beyond. */
static inline bool look_through(const gs_window *window, const gs_portal *portal, double graze,
                                gs_window *next)
{
    const gs_vec2 run = gs_sub2(portal->left, portal->right);
    const gs_vec2 offset = gs_sub2(portal->right, window->apex);
    if (gs_cross2(offset, run) <= 1e-6 * graze * portal->length)
        return false;
    const gs_vec2 way = gs_scale2(run, 1 / portal->length);
    gs_vec2 right = gs_add_scaled2(offset, way, -graze);
    gs_vec2 left = gs_add_scaled2(offset, way, portal->length + graze);
    const bool cuts_right = gs_cross2(window->right, right) > 0;
    const bool reaches_in = gs_cross2(window->right, left) > 0;
    if (!((cuts_right & (gs_cross2(right, window->left) > 0)) | (!cuts_right & reaches_in)))
        return false;
    right = cuts_right ? right : window->right;
    left = reaches_in && gs_cross2(left, window->left) > 0 ? left : window->left;
    const gs_vec2 turn = {gs_dot2(way, portal->along), gs_cross2(way, portal->along)};
    next->apex = gs_sub2(portal->entry, gs_turn2(offset, turn));
    next->right = gs_turn2(right, turn);
    next->left = gs_turn2(left, turn);
    return true;
}

bool gs_spread_windows(gs_windows *windows, size_t first, size_t most, const gs_navmesh *mesh)
{
    const double graze = GS_GRAZE * mesh->tolerance;
    const gs_face *faces = mesh->polygons.list.items;
    for (size_t i = first; i < windows->count && windows->count <= most; i++) {
        const gs_window window = windows->items[i];
        const uint32_t *exits = &mesh->first_portal.items[window.cell];
        if (!GS_RESERVE(*windows, windows->count + exits[1] - exits[0]))
            return false;
        for (uint32_t exit = exits[0]; exit < exits[1]; exit++) {
            const gs_portal *portal = &mesh->portals.items[exit];
            gs_window *next = &windows->items[windows->count];
            if (!look_through(&window, portal, graze, next))
                continue;
            next->cell = portal->to;
            next->parent = (uint32_t)i;
            next->portal = exit;
            next->source = window.source;
            next->folded = window.folded || gs_portal_bends(mesh, window.cell, portal) ||
                           faces[window.cell].solid != faces[portal->to].solid;
            windows->count++;
        }
    }
    return true;
}
