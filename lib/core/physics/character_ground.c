#include "core/physics/character_ground.h"

#include "core/gravity/pull.h"
#include "core/level/solids.h"
#include "core/physics/character.h"

/* Where a character would stand; the solid is GS_NONE if nowhere. */
typedef struct {
    gs_vec3 centre, normal;
    uint32_t solid;
} foothold;

#define NO_FOOTHOLD ((foothold){.solid = GS_NONE})

static bool is_gentle(const gs_move *move, gs_vec3 normal, gs_vec3 down)
{
    return -gs_dot(normal, gs_unit_or(down, GS_ZERO)) >= move->flattest_wall;
}

static bool is_own_planet(const gs_scene *scene, const gs_pull_sum *sum, uint32_t solid)
{
    if (sum->count == 0 || gs_scene_item(scene, solid)->role != GS_ATTRACTOR)
        return false;
    const uint32_t group = gs_scene_item(scene, sum->nearest)->group;
    return solid == sum->nearest ||
           (group != GS_NONE && group == gs_scene_item(scene, solid)->group &&
            gs_scene_enabled(scene, solid));
}

/* The body's gravity is that of where it was. Past an edge or a crease of its own planet, what
 * counts is how the planet pulls there. */
bool gs_can_stand(const gs_move *move, uint32_t solid, gs_vec3 centre, gs_vec3 normal)
{
    const gs_body_gravity *gravity = &move->actor.state->gravity;
    if (is_gentle(move, normal, gravity->acceleration))
        return true;
    const gs_scene *scene = move->worker->scene;
    const gs_vec3 away = gs_negate(gs_unit_or(gravity->sum.nearest_term, GS_ZERO));
    if (!is_own_planet(scene, &gravity->sum, solid) ||
        !is_gentle(move, away, gravity->acceleration))
        return false;
    const gs_body_model *model = move->actor.model;
    const gs_probe probe = {gs_add_scaled(centre, normal, -model->radius / 100), model->radius,
                            model->kind};
    const gs_pull pull =
        gs_pull_of(scene, solid, &probe, gs_actor_meshes(move->worker, move->actor));
    return pull.verdict == GS_KEPT && is_gentle(move, normal, pull.direction);
}

gs_vec3 gs_along_walls(const gs_move *move, const gs_footing *footing, gs_vec3 up, gs_vec3 v)
{
    gs_contacts walls = {.count = 0};
    for (int i = 0; i < footing->held_count; i++) {
        const gs_vec3 across = gs_flatten(footing->held[i], up);
        if (gs_dot(footing->held[i], up) < move->flattest_wall && gs_length(across) > 1e-6)
            gs_contacts_add(&walls, (gs_contact){.normal = gs_unit_or(across, GS_ZERO)});
    }
    return walls.count > 0 ? gs_contacts_solve(&walls, v) : v;
}

static foothold if_standable(const gs_move *move, foothold place)
{
    return place.solid != GS_NONE && gs_can_stand(move, place.solid, place.centre, place.normal)
               ? place
               : NO_FOOTHOLD;
}

static foothold cast(const gs_move *move, gs_vec3 from, gs_vec3 delta)
{
    const gs_hit hit =
        gs_scene_cast(move->worker->scene, GS_LAYER_SOLIDS, from, delta, move->actor.model->radius);
    return (foothold){gs_add_scaled(from, delta, hit.fraction), hit.normal, hit.id};
}

/* A wall that it has just walked into, if that is more of its planet. */
static foothold find_wall_to_climb(const gs_move *move, gs_vec3 old_normal)
{
    for (int i = 0; i < move->footing.held_count; i++) {
        const gs_vec3 wall = move->footing.held[i];
        if (gs_dot(wall, old_normal) >= move->flattest_wall)
            continue;
        const gs_vec3 nudge = gs_scale(wall, -move->actor.model->radius / 20);
        const foothold place = if_standable(move, cast(move, move->actor.state->position, nudge));
        if (place.solid != GS_NONE)
            return place;
    }
    return NO_FOOTHOLD;
}

/* The floor of the groove between two steep surfaces, if they bear the body between them. */
static foothold find_groove(const gs_move *move, foothold first, foothold second)
{
    const gs_vec3 along = gs_unit_or(gs_cross(first.normal, second.normal), GS_ZERO);
    const gs_vec3 weight = move->actor.state->gravity.acceleration;
    const gs_vec3 floor = gs_unit_or(gs_flatten(gs_negate(weight), along), GS_ZERO);
    const bool between = gs_dot(gs_cross(first.normal, floor), along) > 0 &&
                         gs_dot(gs_cross(floor, second.normal), along) > 0;
    return between && is_gentle(move, floor, weight)
               ? (foothold){second.centre, floor, second.solid}
               : NO_FOOTHOLD;
}

/* Goes down, sliding off what is too steep. This also takes back any climb of such a slope. */
static foothold find_below(const gs_move *move, gs_vec3 drop)
{
    const foothold first = cast(move, move->actor.state->position, drop);
    if (first.solid == GS_NONE || gs_can_stand(move, first.solid, first.centre, first.normal))
        return first;
    const gs_vec3 downhill = gs_unit_or(gs_flatten(drop, first.normal), GS_ZERO);
    const foothold second = cast(move, first.centre, gs_scale(downhill, gs_length(drop)));
    if (second.solid == GS_NONE || gs_can_stand(move, second.solid, second.centre, second.normal))
        return second;
    const gs_vec3 along = gs_unit_or(gs_cross(first.normal, second.normal), GS_ZERO);
    const foothold third =
        cast(move, second.centre, gs_scale(along, copysign(gs_length(drop), gs_dot(along, drop))));
    const foothold floor = if_standable(move, third);
    return floor.solid != GS_NONE ? floor : find_groove(move, first, second);
}

static foothold find_foothold(const gs_move *move, const gs_footing *from)
{
    const gs_body *body = move->actor.state;
    const gs_worker *worker = move->worker;
    if (move->meetings == 0 && gs_equal(body->position, move->start) &&
        !gs_scene_moved(worker->scene, from->ground))
        return (foothold){body->position, from->normal, from->ground};
    foothold place = find_wall_to_climb(move, from->normal);
    if (place.solid != GS_NONE)
        return place;

    const double reach = move->actor.character->walk.snap +
                         gs_length(move->actor.character->stride) * worker->dt + 1e-6;
    const gs_hit nearest = gs_nearest_solid(worker->scene, body->position,
                                            move->actor.model->radius, reach, worker->ids);
    if (nearest.id == GS_NONE)
        return NO_FOOTHOLD;
    const gs_vec3 centre = gs_add_scaled(body->position, nearest.normal, -nearest.gap);

    /* What it only brushes past, or is just leaving, must not take it from its ground. */
    const bool brushes =
        nearest.gap < 1e-6 && gs_dot(nearest.normal, from->normal) < move->flattest_wall;
    if (!brushes)
        place = if_standable(move, (foothold){centre, nearest.normal, nearest.id});
    return place.solid != GS_NONE ? place : find_below(move, gs_scale(from->normal, -reach));
}

/* Rolling over the lip of a ledge must not fling it downward. */
static void step_off(gs_move *move, const gs_footing *from)
{
    gs_body *body = move->actor.state;
    const gs_vec3 up = move->actor.character->up;
    const gs_vec3 own = gs_sub(body->velocity, move->actor.character->flight.drift);
    if (move->meetings == 0 && gs_dot(own, up) < 0)
        body->velocity =
            gs_add(move->actor.character->flight.drift, gs_transport(own, from->normal, up));
}

void gs_keep_to_ground(gs_move *move, const gs_footing *from)
{
    gs_body *body = move->actor.state;
    const foothold place = find_foothold(move, from);
    if (place.solid == GS_NONE) {
        step_off(move, from);
        return;
    }
    const gs_vec3 carry = gs_surface_velocity(move->worker, place.solid, move->start);
    gs_footing footing = GS_AIRBORNE;
    footing.ground = place.solid;
    footing.normal = footing.held[footing.held_count++] = place.normal;
    footing.carry = carry;
    for (int i = 0; i < move->footing.held_count && footing.held_count < GS_MOST_HELD; i++)
        if (gs_dot(move->footing.held[i], place.normal) < move->flattest_wall)
            footing.held[footing.held_count++] = move->footing.held[i];

    /* A change of slope turns its stride and takes nothing from it; a wall does. */
    gs_vec3 own = gs_sub(body->velocity, carry);
    if (footing.held_count == 1)
        own = gs_transport(move->meetings > 0 ? move->actor.character->stride : own, from->normal,
                           place.normal);
    own = gs_along_walls(move, &footing, place.normal, gs_flatten(own, place.normal));
    body->position = place.centre;
    body->velocity = gs_add(carry, own);
    move->footing = footing;
}
