#include "core/character/air.h"

#include "base/maths.h"

gs_vec3 gs_planet_velocity(const gs_move *move)
{
    const gs_scene *scene = move->worker->scene;
    const uint32_t planet = move->actor.state->gravity.sum.nearest;
    return planet == GS_NONE
               ? GS_ZERO
               : gs_surface_velocity(move->worker, planet, gs_scene_shape(scene, planet)->position);
}

/* A tick's velocity is its mean, so the first tick of a decay takes off about half as much as the
 * later ones. That way a character covers the same ground at any tick rate. */
static double share_kept(double decay, bool first)
{
    const double at_end = gs_exp(-decay);
    return first && decay > 1e-6 ? (1 - at_end) / decay : at_end;
}

gs_vec3 gs_drag_in_air(const gs_move *move, gs_vec3 own, gs_vec3 wished)
{
    const gs_character *character = move->actor.character;
    const gs_vec3 level = gs_is_zero(move->acceleration) ? own : gs_flatten(own, character->up);
    const gs_vec3 way = gs_unit_or(wished, GS_ZERO);
    const gs_vec3 unwished =
        gs_add_scaled(level, way, -gs_clamp(gs_dot(level, way), 0, gs_length(wished)));
    const double kept =
        share_kept(character->gait.air_drag * move->worker->dt, !character->was_airborne);
    return gs_add_scaled(own, unwished, kept - 1);
}

gs_vec3 gs_limit_fall(const gs_move *move, gs_vec3 own)
{
    const gs_character *character = move->actor.character;
    const gs_vec3 down = gs_unit_or(move->acceleration, GS_ZERO);
    const gs_vec3 over_planet =
        gs_sub(gs_add(own, character->flight.drift), gs_planet_velocity(move));
    const double excess = gs_dot(over_planet, down) - character->gait.max_fall_speed;
    return excess > 0 ? gs_add_scaled(own, down, -excess) : own;
}
