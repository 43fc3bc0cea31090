#include "core/physics/move.h"

#include "core/level/solids.h"
#include "core/physics/crossings.h"
#include "core/physics/goal.h"

#define FLATTEST_WALL_COSINE 0.5

/* Speeds below these are taken as none: rounding error, and the endless tail of damping. */
#define STILL 1e-9
#define DAMPED_STILL 1e-4

enum { MOST_MEETINGS = 10000, MOST_MEETINGS_HERE = 32, MOST_BOUNCES_HERE = 8, MOST_LIFTS = 8 };

void gs_move_open(gs_move *move, gs_worker *worker, gs_actor actor)
{
    const gs_body *body = actor.state;
    move->worker = worker;
    move->actor = actor;
    move->start = body->position;
    move->spent = 0;
    move->acceleration = body->gravity.acceleration;
    move->speed_before = gs_distance(body->velocity, body->footing.carry);
    move->among_balls = move->in_pile = move->clear_ahead = false;
    move->contacts.count = move->meetings = move->meetings_here = 0;
    move->footing = GS_AIRBORNE;
}

void gs_move_begin(gs_move *move, gs_worker *worker, gs_actor actor)
{
    gs_body *body = actor.state;
    const gs_footing *footing = &body->footing;
    gs_move_open(move, worker, actor);
    gs_vec3 own = gs_sub(body->velocity, footing->carry);
    own = gs_scale(gs_add_scaled(own, move->acceleration, worker->dt), actor.model->drag);
    if (footing->ground != GS_NONE && gs_scene_moved(worker->scene, footing->ground))
        own = gs_add(gs_scene_turn(worker->scene, footing->ground, own),
                     gs_surface_velocity(worker, footing->ground, body->position));
    else if (footing->ground == GS_NONE && !gs_is_zero(footing->carry))
        own = gs_add(own, footing->carry); /* It is on a pile of balls that rides a solid. */
    body->velocity = own;
}

/* The rest of the tick's path, as an item that may itself be moving sees it. */
static inline gs_sweep sweep_toward(const gs_move *move, uint32_t item)
{
    const gs_body *body = move->actor.state;
    const double time_left = (1 - move->spent) * move->worker->dt;
    const gs_vec3 shift = gs_scale(gs_surface_velocity(move->worker, item, move->start), time_left);
    return (gs_sweep){gs_add(body->position, shift),
                      gs_sub(gs_scale(body->velocity, time_left), shift), move->actor.model->radius,
                      false};
}

/* Most of what a body's lists hold is well clear of one tick's path, and a box shows that at a
 * fraction of the cost of a sweep. */
static inline bool passes_clear(const gs_shape *shape, const gs_sweep *sweep)
{
    const gs_vec3 local = gs_shape_to_local(shape, sweep->from);
    const gs_box core = shape->family == GS_FAMILY_BOX ? gs_box_around(GS_ZERO, shape->size)
                                                       : gs_shape_core_box(shape);
    const gs_vec3 past = gs_max_each(gs_sub(local, core.max), gs_sub(core.min, local));
    const double reach = shape->rounding + sweep->radius + 2 * gs_largest(sweep->delta);
    const double size = gs_largest(sweep->from) + gs_largest(shape->position) + reach;
    return gs_max(past.x, gs_max(past.y, past.z)) > reach + 100 * gs_slop(size);
}

/* False only if no turn within the tick could bring the body to the item. */
static inline bool may_reach(gs_move *move, uint32_t item, const gs_sweep *sweep)
{
    const bool near = !passes_clear(gs_scene_shape(move->worker->scene, item), sweep);
    move->within_reach += near || gs_scene_moved(move->worker->scene, item);
    return near;
}

static void look_for_goals(gs_move *move, const gs_lookout *lookout, gs_hit *hit)
{
    gs_worker *worker = move->worker;
    const gs_id_view near = gs_actor_near(worker, move->actor, GS_LAYER_GOALS, lookout);
    for (size_t i = 0; i < near.count; i++) {
        const uint32_t id = near.ids[i];
        const gs_sweep sweep = sweep_toward(move, id);
        if (id != move->actor.state->footing.goal && may_reach(move, id, &sweep))
            gs_goal_sweep(worker->scene, id, sweep, hit);
    }
}

gs_hit gs_move_look(gs_move *move)
{
    gs_worker *worker = move->worker;
    const gs_scene *scene = worker->scene;
    const gs_body *body = move->actor.state;
    if (move->clear_ahead)
        return GS_NO_HIT;
    move->within_reach = 0;
    const double travel = gs_length(body->velocity) * worker->dt;
    const gs_lookout lookout = {body->position, move->actor.model->radius + travel, travel};
    const gs_id_view near = gs_actor_near(worker, move->actor, GS_LAYER_SOLIDS, &lookout);
    gs_hit hit = GS_NO_HIT;
    for (size_t i = 0; i < near.count; i++) {
        const uint32_t id = near.ids[i];
        gs_sweep sweep = sweep_toward(move, id);
        if (!may_reach(move, id, &sweep))
            continue;
        sweep.within = gs_scene_within(scene, id, sweep.from);
        gs_shape_sweep(gs_scene_shape(scene, id), id, &sweep, &hit);
    }
    if (gs_scene_has_goals(scene))
        look_for_goals(move, &lookout, &hit);
    return hit;
}

void gs_move_go(gs_move *move, gs_vec3 delta, double share)
{
    gs_body *body = move->actor.state;
    gs_cross_zones(move->worker, move->actor,
                   &(gs_passage){body->position, delta, move->actor.model->radius, move->spent,
                                 move->spent + share, move->start});
    body->position = gs_add(body->position, delta);
    move->spent += share;
}

void gs_move_advance(gs_move *move, double fraction)
{
    const gs_body *body = move->actor.state;
    const double share = fraction * (1 - move->spent);
    gs_move_go(move, gs_scale(body->velocity, share * move->worker->dt), share);
    if (move->meetings > 0 && gs_largest(body->velocity) * share * move->worker->dt > 1e-7)
        move->contacts.count = move->meetings_here = 0;
}

bool gs_footing_holds(const gs_footing *footing, gs_vec3 normal)
{
    for (int i = 0; i < footing->held_count; i++)
        if (gs_same_surface(footing->held[i], normal))
            return true;
    return false;
}

void gs_footing_hold(gs_footing *footing, gs_vec3 normal)
{
    int slot = 0;
    while (slot < footing->held_count && slot < GS_MOST_HELD - 1 &&
           !gs_same_surface(footing->held[slot], normal))
        slot++;
    footing->held[slot] = normal;
    footing->held_count += slot == footing->held_count;
}

static gs_material material_against(const gs_move *move, uint32_t solid)
{
    return gs_material_between(move->actor.model, gs_scene_material(move->worker->scene, solid));
}

static double friction_against(const gs_move *move, uint32_t solid)
{
    return material_against(move, solid).friction;
}

/* After a sudden change of velocity, what it was leaning on no longer counts. */
static void leave_contacts(gs_move *move)
{
    move->contacts.count = 0;
    move->clear_ahead = false;
    if (gs_dot(gs_sub(move->actor.state->velocity, move->footing.carry), move->footing.normal) >
        1e-6)
        move->footing = GS_AIRBORNE;
}

double gs_move_rebound(const gs_move *move, uint32_t solid, gs_vec3 normal, double inward)
{
    const double restitution = material_against(move, solid).restitution;

    /* The velocity of a tick is the true one at its middle. Reflecting that of the moment itself
     * keeps a perfect bounce from gaining or losing height. */
    const double pressing = -gs_dot(move->acceleration, normal) * move->worker->dt;
    const double since_middle = pressing * (move->spent - 0.5);
    const double rebound = restitution * (inward + since_middle);
    const double push = inward + rebound + since_middle;
    return restitution == 0 || rebound <= gs_max(1.5 * pressing, 1e-6) || push <= inward ? 0 : push;
}

static bool bounce(gs_move *move, const gs_hit *hit)
{
    gs_body *body = move->actor.state;
    const gs_vec3 surface = gs_surface_velocity(move->worker, hit->id, body->position);
    const double inward = gs_dot(gs_sub(surface, body->velocity), hit->normal);
    const double push = gs_move_rebound(move, hit->id, hit->normal, inward);
    if (push == 0)
        return false;
    body->velocity = gs_slow_sliding(gs_add_scaled(body->velocity, hit->normal, push), hit->normal,
                                     surface, friction_against(move, hit->id) * push);
    leave_contacts(move);
    return true;
}

/* Ground is what bears the body: a gentle slope, or walls that wedge it. */
static void find_ground(gs_move *move, const gs_contact *bearer, gs_vec3 support)
{
    const gs_body *body = move->actor.state;
    const gs_vec3 up = gs_unit_or(gs_negate(body->gravity.acceleration), GS_ZERO);
    const bool bears_alone = gs_dot(bearer->normal, up) >= FLATTEST_WALL_COSINE;
    const gs_vec3 normal = bears_alone ? bearer->normal : gs_unit_or(support, GS_ZERO);
    const bool stopped = gs_largest(gs_sub(body->velocity, bearer->surface_velocity)) < STILL;
    if (gs_dot(normal, up) >= FLATTEST_WALL_COSINE || (stopped && gs_dot(normal, up) > 0)) {
        move->footing.ground = bearer->solid;
        move->footing.normal = normal;
        move->footing.carry = bearer->surface_velocity;
    }
}

static void lean(gs_move *move, gs_contact contact)
{
    gs_body *body = move->actor.state;
    gs_contacts *contacts = &move->contacts;
    if (contacts->count == 0)
        move->incoming = body->velocity;
    gs_contacts_add(contacts, contact);
    body->velocity = gs_contacts_solve(contacts, move->incoming);

    /* The bearer is the contact that bears most of the weight. */
    gs_contact bearer = contacts->items[0];
    gs_vec3 support = GS_ZERO;
    double loss = 0;
    for (const gs_contact *each = contacts->items; each < contacts->items + contacts->count;
         each++) {
        support = gs_add_scaled(support, each->normal, each->push);
        loss += each->friction * each->push;
        if (each->push * gs_dot(each->normal, body->gravity.acceleration) <
                bearer.push * gs_dot(bearer.normal, body->gravity.acceleration) ||
            bearer.push == 0)
            bearer = *each;
    }
    if (move->actor.model->rolling > 0) {
        const double pressing =
            gs_max(-gs_dot(move->acceleration, bearer.normal), 0) * move->worker->dt;
        const double borne = gs_min(gs_length(support), pressing);
        loss += move->actor.model->rolling * borne;
    }
    body->velocity = gs_slow_sliding(body->velocity, bearer.normal, bearer.surface_velocity, loss);
    if (contacts->count > 1) {
        gs_contacts again = *contacts;
        body->velocity = gs_contacts_solve(&again, body->velocity);
    }
    gs_footing_hold(&move->footing, contact.normal);
    if (bearer.solid != GS_NONE)
        find_ground(move, &bearer, support);
}

/* False when it has had too many. */
static bool count_meeting(gs_move *move)
{
    return ++move->meetings < MOST_MEETINGS && ++move->meetings_here < MOST_MEETINGS_HERE;
}

/* Whether it only settles against a surface, which is no contact. A pile presses every way. */
static bool only_settles(const gs_move *move, const gs_hit *hit, gs_vec3 surface)
{
    const gs_body *body = move->actor.state;
    const bool leaning = move->in_pile || move->footing.held_count > 0 ||
                         body->footing.held_count > 0 || body->footing.ground == hit->id;
    const double weight = move->in_pile ? gs_length(move->acceleration)
                                        : gs_max(-gs_dot(move->acceleration, hit->normal), 0);
    const double inward = gs_dot(gs_sub(surface, body->velocity), hit->normal);
    return leaning && inward <= 2 * weight * move->worker->dt + 1e-6;
}

/* What slides along a convex solid that stands still does not meet it again. */
static bool is_left_behind(const gs_item *solid)
{
    return solid->mover == GS_NONE && solid->shape.family != GS_FAMILY_MESH &&
           !gs_shape_curves_inward(&solid->shape, solid->inside == GS_INSIDE_INVERT);
}

bool gs_move_enters_goal(gs_move *move, const gs_hit *hit)
{
    const gs_scene *scene = move->worker->scene;
    if (gs_scene_item(scene, hit->id)->role != GS_GOAL)
        return false;
    move->footing.goal = hit->id;
    move->footing.holed = true;
    gs_log_event(move->worker, move->actor, GS_EVENT_GOAL, gs_item_party(scene, hit->id),
                 move->spent);
    return true;
}

bool gs_move_meet(gs_move *move, const gs_hit *hit)
{
    gs_body *body = move->actor.state;
    const gs_item *item = gs_scene_item(move->worker->scene, hit->id);
    const gs_party party = gs_item_party(move->worker->scene, hit->id);
    if (gs_move_enters_goal(move, hit))
        return false;
    const bool sunk = hit->gap < -gs_slop(gs_largest(body->position));
    if (sunk)
        body->position = gs_add_scaled(body->position, hit->normal, -hit->gap);

    const bool held = gs_footing_holds(&move->footing, hit->normal) ||
                      gs_footing_holds(&body->footing, hit->normal);
    const gs_vec3 surface = gs_surface_velocity(move->worker, hit->id, move->start);
    const bool fresh = !held && !(move->in_pile && only_settles(move, hit, surface));
    const gs_vec3 before = body->velocity;
    const bool bounced = fresh && move->meetings_here < MOST_BOUNCES_HERE && bounce(move, hit);
    const bool logged = bounced || (fresh && !only_settles(move, hit, surface));
    if (bounced)
        body->footing.held_count = 0;
    else
        lean(move, (gs_contact){hit->normal, surface, friction_against(move, hit->id), hit->id, 0});
    if (logged)
        gs_log_contact(move->worker, move->actor, party, move->spent, hit->normal,
                       gs_dot(gs_sub(body->velocity, before), hit->normal));
    move->clear_ahead =
        !sunk && move->within_reach == 1 && move->contacts.count == 1 && is_left_behind(item);
    return count_meeting(move);
}

void gs_move_push(gs_move *move, gs_vec3 change, bool sharp)
{
    gs_body *body = move->actor.state;
    body->velocity = gs_add(body->velocity, change);
    move->meetings_here = 0;
    leave_contacts(move);
    if (sharp) {
        gs_disturb(&move->footing);
        gs_disturb(&body->footing);
    }
}

bool gs_move_lean_on_ball(gs_move *move, gs_vec3 normal, gs_vec3 velocity)
{
    lean(move, (gs_contact){.normal = normal, .surface_velocity = velocity, .solid = GS_NONE});
    move->among_balls = true;
    move->clear_ahead = false;
    return count_meeting(move);
}

void gs_move_wedge(gs_move *move, gs_vec3 carry)
{
    move->actor.state->velocity = carry;
    move->contacts.count = 0;
    move->among_balls = true;
    move->clear_ahead = false;
}

/* Sweeps are exact but for solids that move, or that curve toward the body. */
static bool has_sunk(const gs_move *move)
{
    gs_worker *worker = move->worker;
    const gs_actor actor = move->actor;
    const gs_lookout lookout = {actor.state->position, actor.model->radius,
                                gs_length(actor.state->velocity) * worker->dt};
    const gs_id_view near = gs_actor_near(worker, actor, GS_LAYER_SOLIDS, &lookout);
    for (size_t i = 0; i < near.count; i++) {
        const gs_item *solid = gs_scene_item(worker->scene, near.ids[i]);
        if ((solid->mover != GS_NONE ||
             gs_shape_curves_inward(&solid->shape, solid->inside == GS_INSIDE_INVERT)) &&
            gs_solid_gap(worker->scene, near.ids[i], lookout.centre, lookout.radius).gap <
                -gs_slop(gs_largest(lookout.centre)))
            return true;
    }
    return false;
}

static void lift_out(const gs_move *move)
{
    gs_vec3 *position = &move->actor.state->position;
    for (int i = 0; i < MOST_LIFTS; i++) {
        const gs_hit overlap =
            gs_nearest_solid(move->worker->scene, *position, move->actor.model->radius,
                             -gs_slop(gs_largest(*position)), move->worker->ids);
        if (overlap.id == GS_NONE)
            return;
        *position = gs_add_scaled(*position, overlap.normal, -overlap.gap);
    }
    /* It is crushed between solids, and pops out. */
    *position = gs_nearest_clearing(move->worker->scene, *position, move->actor.model->radius,
                                    move->worker->ids);
}

bool gs_move_has_stopped(const gs_move *move)
{
    const gs_body *body = move->actor.state;
    const bool damped = move->actor.model->drag < 1;
    const bool can_stay = gs_is_zero(move->acceleration)
                              ? damped || move->footing.held_count > 0
                              : move->footing.ground != GS_NONE || move->among_balls;
    if (!can_stay)
        return false;
    const double speed = gs_distance(body->velocity, move->footing.carry);
    return speed < STILL ||
           (damped && speed <= move->speed_before && move->speed_before < DAMPED_STILL);
}

void gs_ride_goal(const gs_worker *worker, gs_body *body, double share)
{
    body->velocity = gs_surface_velocity(worker, body->footing.goal, body->position);
    body->position = gs_add_scaled(body->position, body->velocity, share * worker->dt);
    body->footing.carry = body->velocity;
    body->footing.resting = true;
}

void gs_move_stay_in_goal(gs_move *move)
{
    move->actor.state->footing = move->footing;
    gs_ride_goal(move->worker, move->actor.state, 1 - move->spent);
}

void gs_move_depenetrate(gs_move *move)
{
    if (has_sunk(move))
        lift_out(move);
}

void gs_move_close(gs_move *move, bool resting)
{
    gs_body *body = move->actor.state;
    gs_footing *footing = &move->footing;
    footing->resting = resting;
    if (footing->resting)
        body->velocity = footing->carry;
    const gs_party ground = gs_item_party(move->worker->scene, footing->ground);
    if (footing->ground != GS_NONE && body->footing.ground == GS_NONE)
        gs_log_event(move->worker, move->actor, GS_EVENT_LAND, ground, 1);
    if (footing->resting && !body->footing.resting)
        gs_log_event(move->worker, move->actor, GS_EVENT_REST, ground, 1);
    const uint32_t goal = body->footing.goal;
    const bool lingers = goal != GS_NONE && gs_goal_holds(move->worker->scene, goal, body->position,
                                                          move->actor.model->radius);
    footing->goal = lingers ? goal : GS_NONE;
    body->footing = *footing;
}

void gs_move_finish(gs_move *move)
{
    if (move->footing.holed) {
        gs_move_stay_in_goal(move);
        return;
    }
    gs_move_depenetrate(move);
    gs_move_close(move, gs_move_has_stopped(move));
}

const gs_move_steps gs_ball_steps = {gs_move_begin, gs_move_look, gs_move_advance,
                                     gs_move_meet,  gs_move_push, gs_move_finish};

void gs_move_body(gs_worker *worker, gs_actor actor)
{
    gs_move_by(&gs_ball_steps, worker, actor);
}

void gs_find_footing(gs_worker *worker, gs_actor actor)
{
    gs_body *body = actor.state;
    const gs_vec3 down = gs_unit_or(body->gravity.acceleration, GS_ZERO);
    const gs_hit below = gs_scene_cast(worker->scene, GS_LAYER_SOLIDS, body->position,
                                       gs_scale(down, 1e-5), actor.model->radius);
    body->footing = GS_AIRBORNE;
    if (below.id != GS_NONE && -gs_dot(below.normal, down) >= FLATTEST_WALL_COSINE &&
        gs_dot(body->velocity, below.normal) < 1e-6) {
        body->footing.ground = below.id;
        body->footing.normal = below.normal;
    }
}
