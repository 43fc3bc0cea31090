/* Setting a character up from its definition. */
#include "core/character/character.h"

bool gs_body_walks(const gs_body_def *def)
{
    return def->character.walk.given || def->seek.given || def->character.script.count > 0;
}

static double given_or(double value, double otherwise)
{
    return gs_given(value) ? value : otherwise;
}

/* The margin lets it stand on a slope of exactly the limit. */
gs_gait gs_gait_of(const gs_walk_def *walk, double radius)
{
    return (gs_gait){.speed = walk->speed,
                     .acceleration = walk->acceleration,
                     .jump_height = walk->jump_height,
                     .air_control = walk->air_control,
                     .slope_cosine = gs_sincos(walk->max_slope).cos - 1e-9,
                     .snap = walk->snap,
                     .step_height = given_or(walk->step_height, GS_USUAL_STEP * radius),
                     .min_jump_height = given_or(walk->min_jump_height, GS_FOREVER),
                     .air_jump_height = given_or(walk->air_jump_height, walk->jump_height),
                     .coyote_time = walk->coyote_time,
                     .jump_buffer = walk->jump_buffer,
                     .max_fall_speed = given_or(walk->max_fall_speed, GS_FOREVER),
                     .air_drag = walk->air_drag,
                     .air_jumps = walk->air_jumps};
}

void gs_character_start(gs_actor actor, const gs_character_def *def)
{
    const gs_stance stance = gs_stance_toward(actor.state->gravity.up, def->facing);
    *actor.character = (gs_character){.gait = gs_gait_of(&def->walk, actor.model->radius),
                                      .up = stance.up,
                                      .heading = actor.model->walks ? stance.forward : def->facing,
                                      .flight = {.attractor = GS_NONE, .takeoff = GS_NONE},
                                      .timers = {.hold = GS_FOREVER}};
}

void gs_character_suspend(gs_actor actor)
{
    gs_character *character = actor.character;
    const gs_stance stance = gs_character_stance(actor);
    *character = (gs_character){.gait = character->gait,
                                .wish = character->wish,
                                .up = stance.up,
                                .heading = stance.forward,
                                .flight = {.attractor = GS_NONE, .takeoff = GS_NONE},
                                .timers = {.hold = character->timers.hold}};
}
