#include "core/character/touching.h"

#include "core/character/queries.h"

/* A wall is in touch until the gap to it is this many radii. */
#define TOUCHING_RADII 0.05

static bool is_ground(const gs_footing *footing, gs_vec3 normal)
{
    return footing->ground != GS_NONE && gs_same_surface(footing->normal, normal);
}

bool gs_is_new_touch(const gs_move *move, gs_vec3 normal)
{
    const gs_footing *before = &move->actor.state->footing;
    const gs_footing *last = move->footing.ground != GS_NONE ? &move->footing : before;
    return !gs_footing_holds(&move->footing, normal) && !gs_footing_holds(before, normal) &&
           !is_ground(last, normal);
}

double gs_settling_speed(const gs_move *move, gs_vec3 normal)
{
    const gs_footing *before = &move->actor.state->footing;
    const bool leaning = move->footing.held_count + before->held_count > 0 ||
                         move->footing.ground != GS_NONE || before->ground != GS_NONE;
    const double weight = gs_max(-gs_dot(move->acceleration, normal), 0);
    return leaning ? 2 * weight * move->worker->dt + 1e-6 : 0;
}

/* Updates the normal of a wall, if that is still in touch. The query is from just inside the
 * sphere, where no other surface is as near. */
static bool still_touches(const gs_move *move, gs_vec3 *normal)
{
    const gs_vec3 centre = move->actor.state->position;
    const double radius = move->actor.model->radius;
    const gs_vec3 inside = gs_add_scaled(centre, *normal, -0.75 * radius);
    const gs_hit wall = gs_character_nearest(move, inside, 0, radius);
    const gs_vec3 out = gs_sub(centre, gs_add_scaled(inside, wall.normal, -wall.gap));
    if (wall.id == GS_NONE || gs_length(out) > (1 + TOUCHING_RADII) * radius ||
        gs_dot(out, *normal) < radius / 2)
        return false;
    *normal = gs_unit_or(out, *normal);
    return true;
}

void gs_keep_in_touch(gs_move *move)
{
    const gs_footing *before = &move->actor.state->footing;
    const int count = move->footing.held_count;
    move->footing.held_count = 0;
    for (int i = 0; i < count; i++) {
        gs_vec3 normal = move->footing.held[i];
        if (!is_ground(&move->footing, normal)) {
            still_touches(move, &normal);
            gs_footing_hold(&move->footing, normal);
        }
    }
    for (int i = 0; i < before->held_count && move->footing.held_count < GS_MOST_HELD; i++) {
        gs_vec3 normal = before->held[i];
        if (!is_ground(&move->footing, normal) && !gs_footing_holds(&move->footing, normal) &&
            still_touches(move, &normal))
            gs_footing_hold(&move->footing, normal);
    }
}
