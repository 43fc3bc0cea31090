/* The steps of a character's move through a tick. */
#include "core/character/drive.h"
#include "core/character/flying.h"
#include "core/character/touching.h"
#include "core/character/walking.h"
#include "core/physics/goal.h"

/* In place of a solid's id in a hit: the end of a leg. */
#define LEG_END (GS_NONE - 1)

enum { MOST_HITS = 512 };

static void begin(gs_move *move, gs_worker *worker, gs_actor actor)
{
    gs_move_open(move, worker, actor);
    gs_drive(move);
    actor.character->leg_end = 1;
    actor.character->pushed = false;
    actor.character->stuck &= actor.character->walking && actor.state->footing.held_count > 0;
    if (actor.character->walking)
        gs_start_leg(move);
}

static gs_hit sweep(gs_move *move)
{
    const gs_scene *scene = move->worker->scene;
    if (gs_is_zero(move->actor.state->velocity) && scene->movers.count == 0 &&
        !gs_scene_has_goals(scene))
        return GS_NO_HIT;
    const gs_hit hit = gs_move_sweep(move);
    const double leg_end = move->actor.character->leg_end;
    if (leg_end == 1 || move->spent >= 1)
        return hit;
    const double fraction = gs_max(leg_end - move->spent, 0) / (1 - move->spent);
    return fraction < hit.fraction ? (gs_hit){.fraction = fraction, .id = LEG_END} : hit;
}

static void advance(gs_move *move, double fraction)
{
    const double share = fraction * (1 - move->spent);
    gs_travel(move, gs_scale(move->actor.state->velocity, share * move->worker->dt), share);
}

static void end_leg(gs_move *move)
{
    gs_character *character = move->actor.character;
    if (character->walking) {
        gs_resume_stride(move);
        gs_keep_to_ground(move);
    }
    move->contacts.count = 0;
    character->leg_end = 1;
    if (character->walking)
        gs_start_leg(move);
}

static bool resolve_solid(gs_move *move, const gs_hit *hit)
{
    const gs_body *body = move->actor.state;
    gs_character *character = move->actor.character;
    if (gs_is_shallow(move, hit))
        gs_shift_to(move, gs_character_push_out(move, body->position, hit));
    const gs_contact contact = {hit->normal, gs_carry_of(move, hit->id), .solid = hit->id};
    const bool fresh = gs_is_new_touch(move, hit->normal);
    const double gentle = gs_settling_speed(move, hit->normal);
    const gs_vec3 before = body->velocity;
    gs_footing_hold(&move->footing, hit->normal);
    character->pushed |= !gs_clears(&contact, move->footing.carry);
    const bool going = character->walking ? gs_walk_onto(move, &contact) ||
                                                gs_walk_into_wall(move, &contact, fresh)
                                          : gs_fly_into(move, &contact, fresh);

    /* A step is no contact, for there it keeps its velocity. */
    const double push = gs_dot(gs_sub(body->velocity, before), hit->normal);
    if (fresh && push > gentle && (!character->stuck || character->pushed))
        gs_log_contact(move->worker, move->actor, gs_item_party(move->worker->scene, hit->id),
                       move->spent, hit->normal, push);
    return going;
}

static bool resolve(gs_move *move, const gs_hit *hit)
{
    if (hit->id == LEG_END) {
        end_leg(move);
        return true;
    }
    if (gs_move_enters_goal(move, hit))
        return false;
    move->hits++;
    move->hits_here++;
    return resolve_solid(move, hit) && move->hits < MOST_HITS;
}

static void take_push(gs_move *move, gs_vec3 change, bool sharp)
{
    gs_body *body = move->actor.state;
    body->velocity = gs_add(body->velocity, change);
    move->contacts.count = move->hits_here = 0;
    move->actor.character->pushed = true;
    if (sharp)
        body->footing.resting = false;
    if (!move->actor.character->walking &&
        gs_dot(gs_own_velocity(move), move->footing.normal) > 1e-6)
        gs_leave_ground(move);
}

static void finish(gs_move *move)
{
    if (move->footing.holed) {
        gs_move_stay_in_goal(move);
    } else {
        move->spent = 1;
        if (move->actor.character->walking)
            gs_keep_to_ground(move);
        move->actor.character->stuck = gs_undo_blocked_stride(move);
        gs_move_depenetrate(move, false);
        gs_keep_in_touch(move);
        gs_move_close(move, move->settled || gs_move_has_stopped(move));
    }
    gs_drive_finish(move->actor);
}

const gs_move_steps gs_character_steps = {begin, sweep, advance, resolve, take_push, finish};

void gs_character_move(gs_worker *worker, gs_actor actor)
{
    if (actor.state->footing.holed) {
        gs_ride_goal(worker, actor, 1);
        return;
    }
    gs_move move;
    begin(&move, worker, actor);
    gs_move_on(&gs_character_steps, &move);
}
