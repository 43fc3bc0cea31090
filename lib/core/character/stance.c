#include "core/character/stance.h"

/* Two reflections make the turn. */
gs_vec3 gs_transport(gs_vec3 v, gs_vec3 from, gs_vec3 to)
{
    if (gs_equal(from, to))
        return v;
    const gs_vec3 middle = gs_add(from, to);
    const double size = gs_length_squared(middle);
    const gs_vec3 turned = gs_add_scaled(v, from, -2 * gs_dot(v, from));
    return size < 1e-12 ? turned
                        : gs_add_scaled(turned, middle, -2 * gs_dot(turned, middle) / size);
}

gs_stance gs_stance_toward(gs_vec3 up, gs_vec3 forward)
{
    const gs_vec3 level = gs_flatten(forward, up);
    const bool along_up = gs_length_squared(level) <= 1e-14 * gs_length_squared(forward);
    return (gs_stance){up, along_up ? gs_perpendicular(up) : gs_unit_or(level, GS_UP)};
}

gs_stance gs_character_stance(gs_actor actor)
{
    const gs_body *body = actor.state;
    const gs_character *character = actor.character;
    const gs_vec3 against = gs_negate(body->gravity.acceleration);
    if (!actor.model->walks)
        return gs_stance_toward(gs_unit_or(against, body->gravity.up),
                                character ? character->heading : GS_USUAL_FACING);
    gs_vec3 up = gs_unit_or(against, character->up);

    /* It has walked round an edge or into a crease, and its gravity has yet to follow. */
    const double slope = gs_dot(up, body->footing.normal);
    if (character->walking && body->footing.ground != GS_NONE &&
        slope < character->gait.slope_cosine && body->footing.ground == body->gravity.sum.nearest &&
        slope > -0.9)
        up = body->footing.normal;
    return gs_stance_carry((gs_stance){character->up, character->heading}, up);
}
