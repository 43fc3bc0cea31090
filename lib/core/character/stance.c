#include "core/character/stance.h"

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
