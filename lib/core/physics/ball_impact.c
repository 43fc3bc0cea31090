/* What solids do to a ball at the moment that it meets them. */
#include "core/physics/ball.h"

#include "core/physics/surfaces.h"

/* A perfect bounce into a corner of 3 degrees takes this many. */
enum { MOST_BOUNCES = 64 };

/* In a notch so narrow that one bounce off both sides would be this many times that off one, they
 * are taken in turn. */
#define LARGEST_TWIN_REBOUND 20

static double approach(const gs_ball *ball, int point)
{
    return gs_dot(gs_sub(ball->supports[point].surface, ball->move.actor.state->velocity),
                  ball->manifold.points[point].normal);
}

static bool is_held(const gs_move *move, gs_vec3 normal)
{
    return gs_footing_holds(&move->footing, normal) ||
           gs_footing_holds(&move->actor.state->footing, normal);
}

/* Takes it out of what it has sunk a little into, and returns how far that moved it. */
static gs_vec3 update_manifold(gs_ball *ball)
{
    const gs_move *move = &ball->move;
    gs_body *body = move->actor.state;
    gs_manifold *manifold = &ball->manifold;
    const double radius = move->actor.model->radius;
    const double seconds = (1 - move->spent) * move->worker->dt;
    const double fastest = 2 * gs_largest(body->velocity) + gs_largest(ball->rim) +
                           2 * gs_largest(move->acceleration) * seconds;
    const gs_contact_query from = gs_ball_query(ball, fastest * seconds);
    const double skin = gs_skin(from.centre, radius);
    gs_find_manifold(manifold, &from, skin);
    const gs_vec3 lift =
        gs_manifold_way_out(manifold, gs_slop(gs_largest(from.centre)), radius / 32);
    if (!gs_is_zero(lift)) {
        body->position = gs_add(body->position, lift);
        ball->may_overlap = true;
        manifold->clearance -= 2 * gs_largest(lift);
    }
    int count = 0;
    for (int i = 0; i < manifold->count; i++) {
        gs_contact_point point = manifold->points[i];
        const gs_material material = gs_material_at(&from, &point);
        point.gap += gs_dot(lift, point.normal);
        point.shift = move->pinned ? GS_ZERO : point.shift;
        if (point.gap > skin) {
            manifold->clearance = 0;
            continue;
        }
        ball->supports[count] = (gs_support){gs_scale(point.shift, 1 / move->worker->dt), material};
        manifold->points[count++] = point;
    }
    manifold->count = count;
    return lift;
}

/* The friction of a push at each point. It is found for each from the same velocity, as if that
 * point took all the pushes, and weighted by its share. So their order is immaterial, and no energy
 * is added. */
static void apply_friction(gs_ball *ball, const gs_halfspace *planes)
{
    double total = 0;
    for (int i = 0; i < ball->manifold.count; i++)
        total += planes[i].push;
    if (total == 0)
        return;
    gs_velocities mean = {GS_ZERO, GS_ZERO};
    for (int i = 0; i < ball->manifold.count; i++) {
        const gs_support *support = &ball->supports[i];
        const double share = planes[i].push / total;
        if (share == 0)
            continue;
        gs_velocities own = gs_ball_over(ball, support->surface);
        gs_apply_friction(&own, planes[i].normal, gs_inertia(ball->move.actor),
                          support->material.friction * total);
        mean.linear = gs_add_scaled(mean.linear, gs_add(own.linear, support->surface), share);
        mean.rim = gs_add_scaled(mean.rim, own.rim, share);
    }
    ball->move.actor.state->velocity = mean.linear;
    ball->rim = mean.rim;
}

static void log_contact(const gs_ball *ball, int point, double push)
{
    const gs_move *move = &ball->move;
    const gs_contact_point *at = &ball->manifold.points[point];
    gs_log_contact(move->worker, move->actor, gs_item_party(move->worker->scene, at->solid),
                   move->spent, at->normal, push);
}

/* The point that it goes into fastest, of those that it would bounce off; or -1. A surface that it
 * was on already is only curving, and bounces it only at a restitution of 1. */
static int next_bounce(const gs_ball *ball)
{
    int chosen = -1;
    double fastest = 0;
    for (int i = 0; i < ball->manifold.count; i++) {
        const gs_vec3 normal = ball->manifold.points[i].normal;
        const double restitution = ball->supports[i].material.restitution;
        const double speed = approach(ball, i);
        if (speed > fastest &&
            restitution * speed > gs_bounce_threshold(-gs_dot(ball->move.acceleration, normal)) &&
            (restitution == 1 || !is_held(&ball->move, normal))) {
            fastest = speed;
            chosen = i;
        }
    }
    return chosen;
}

static void drop_holds(gs_footing *footing, gs_vec3 velocity)
{
    int count = 0;
    for (int i = 0; i < footing->held_count; i++)
        if (gs_dot(velocity, footing->held[i]) <= 1e-6)
            footing->held[count++] = footing->held[i];
    footing->held_count = count;
}

/* After a sudden change of velocity, forgets the surfaces that it now leaves. */
static void release_contacts(gs_move *move)
{
    gs_body *body = move->actor.state;
    const gs_vec3 own = gs_sub(body->velocity, move->footing.carry);
    drop_holds(&body->footing, own);
    drop_holds(&move->footing, own);
    if (gs_dot(own, move->footing.normal) > 1e-6)
        move->footing = GS_AIRBORNE;
}

void gs_ball_push(gs_move *move, gs_vec3 change, bool sharp)
{
    gs_body *body = move->actor.state;
    body->velocity = gs_add(body->velocity, change);
    release_contacts(move);
    if (sharp) {
        move->footing.held_count = body->footing.held_count = 0;
        body->footing.resting = false;
    }
}

/* Whether it meets two points alike, as it does the sides of a notch that it hits dead centre. */
static bool is_twin(const gs_ball *ball, int point, int other)
{
    return ball->supports[point].material.restitution ==
               ball->supports[other].material.restitution &&
           fabs(approach(ball, other) - approach(ball, point)) <= 1e-6 * approach(ball, point);
}

/* Sets the pushes of a bounce off a point and its twins at once, and returns their sum. */
static gs_vec3 find_rebound(const gs_ball *ball, int point, gs_halfspace *planes)
{
    const double gain = 1 + ball->supports[point].material.restitution;
    gs_halfspace twins[GS_MOST_HALFSPACES];
    int count = 0;
    for (int i = 0; i < ball->manifold.count; i++) {
        planes[i] = (gs_halfspace){ball->manifold.points[i].normal, gain * approach(ball, i), 0};
        if (is_twin(ball, point, i))
            twins[count++] = planes[i];
    }
    gs_vec3 change;
    if (count == 1 || !gs_halfspaces_solve(twins, count, &change) ||
        gs_length(change) > LARGEST_TWIN_REBOUND * planes[point].least) {
        planes[point].push = planes[point].least;
        return gs_scale(planes[point].normal, planes[point].push);
    }
    for (int i = 0, twin = 0; i < ball->manifold.count; i++)
        planes[i].push = is_twin(ball, point, i) ? twins[twin++].push : 0;
    return change;
}

static void bounce(gs_ball *ball, int point)
{
    gs_move *move = &ball->move;
    gs_body *body = move->actor.state;
    gs_halfspace planes[GS_MOST_HALFSPACES];
    body->velocity = gs_add(body->velocity, find_rebound(ball, point, planes));
    apply_friction(ball, planes);
    for (int i = 0; i < ball->manifold.count; i++)
        if (planes[i].push > 0 && !is_held(move, planes[i].normal))
            log_contact(ball, i, planes[i].push);
    release_contacts(move);
}

static double fastest_surface(const gs_ball *ball)
{
    double fastest = 0;
    for (int i = 0; i < ball->manifold.count; i++)
        fastest = gs_max(fastest, gs_length_squared(ball->supports[i].surface));
    return sqrt(fastest);
}

/* Sets the pushes that just keep it out of every point. False if it is squeezed. */
static bool keep_out(gs_ball *ball, gs_halfspace *planes)
{
    gs_body *body = ball->move.actor.state;
    for (int i = 0; i < ball->manifold.count; i++)
        planes[i] = (gs_halfspace){ball->manifold.points[i].normal, approach(ball, i), 0};
    gs_vec3 change;
    if (!gs_halfspaces_solve(planes, ball->manifold.count, &change) ||
        gs_length(change) >
            2 * gs_length(body->velocity) + GS_FASTEST_SQUEEZE * fastest_surface(ball))
        return false;
    body->velocity = gs_add(body->velocity, change);
    return true;
}

/* A ball that is on something, and only settles against more, makes no contact. */
static bool only_settles(const gs_move *move, const gs_contact_point *point, double speed)
{
    const gs_footing *before = &move->actor.state->footing;
    const bool leaning =
        move->footing.held_count > 0 || before->held_count > 0 || before->ground == point->solid;
    return is_held(move, point->normal) ||
           speed <=
               (leaning ? gs_bounce_threshold(-gs_dot(move->acceleration, point->normal)) : 1e-6);
}

void gs_ball_restore_energy(gs_ball *ball, int point, double push)
{
    const gs_support *support = &ball->supports[point];
    gs_velocities own = gs_ball_over(ball, support->surface);
    if (support->material.restitution < 1 || gs_length_squared(own.linear) < push * push)
        return;
    gs_do_work(&own, GS_UP, 0, false, push * push / 2);
    gs_ball_set_over(ball, support->surface, &own);
}

/* Takes away all of its speed into the solids. False if it is squeezed. */
static bool absorb(gs_ball *ball)
{
    gs_move *move = &ball->move;
    gs_halfspace planes[GS_MOST_HALFSPACES];
    if (!keep_out(ball, planes))
        return false;
    for (int i = 0; i < ball->manifold.count; i++)
        if (planes[i].push > 0)
            gs_ball_restore_energy(ball, i, sqrt(planes[i].push * gs_max(planes[i].least, 0)));
    apply_friction(ball, planes);
    for (int i = 0; i < ball->manifold.count; i++) {
        const gs_support *support = &ball->supports[i];
        if (planes[i].push == 0)
            continue;
        if (!only_settles(move, &ball->manifold.points[i], planes[i].least)) {
            log_contact(ball, i, planes[i].push);
        } else if (planes[i].least <=
                   gs_bounce_threshold(-gs_dot(move->acceleration, planes[i].normal))) {
            /* The rolling resistance that a short hop escaped. */
            gs_velocities own = gs_ball_over(ball, support->surface);
            gs_apply_rolling(&own, planes[i].normal, gs_inertia(move->actor),
                             support->material.rolling * planes[i].push);
            gs_ball_set_over(ball, support->surface, &own);
        }
        gs_footing_hold(&move->footing, planes[i].normal);
    }
    return ball->manifold.count == 1 || keep_out(ball, planes);
}

static bool is_going_in(const gs_ball *ball)
{
    for (int i = 0; i < ball->manifold.count; i++)
        if (approach(ball, i) > GS_STILL)
            return true;
    return false;
}

/* Whether several solids have together made it faster than a bounce off one could, and than a
 * squeeze may. */
static bool is_squeezed_out(const gs_ball *ball, const gs_velocities *before)
{
    const double surface = ball->manifold.count > 1 ? fastest_surface(ball) : 0;
    const double bounced = gs_length(before->linear) + gs_length(before->rim) + 2 * surface;
    return surface > 0 && gs_length(ball->move.actor.state->velocity) >
                              gs_max(bounced, GS_FASTEST_SQUEEZE * surface);
}

static void collide(gs_ball *ball)
{
    gs_move *move = &ball->move;
    ball->has_moved = true;
    gs_ball_cross_facets(ball);
    const gs_velocities before = gs_ball_over(ball, GS_ZERO);
    int point = 0;
    for (int i = 0; i < MOST_BOUNCES && (point = next_bounce(ball)) >= 0; i++)
        bounce(ball, point);
    const bool clear = !is_going_in(ball) || absorb(ball);
    if (is_squeezed_out(ball, &before))
        gs_ball_set_over(ball, GS_ZERO, &before);
    else if (clear)
        return;
    move->pinned = ball->may_overlap = true;
    update_manifold(ball);
    if (!absorb(ball))
        move->actor.state->velocity = GS_ZERO;
}

static bool all_stand_still(const gs_ball *ball)
{
    for (int i = 0; i < ball->manifold.count; i++)
        if (!gs_is_zero(ball->supports[i].surface))
            return false;
    return true;
}

void gs_ball_resolve_contacts(gs_ball *ball)
{
    const double inertia = gs_inertia(ball->move.actor);
    const gs_velocities before = gs_ball_over(ball, GS_ZERO);
    const gs_vec3 lift = update_manifold(ball);
    if (is_going_in(ball))
        collide(ball);
    if (gs_is_zero(lift) || !all_stand_still(ball))
        return;

    /* Being put down out of a ceiling is a fall, whose energy a perfect ball keeps. */
    const double fall = gs_dot(ball->move.acceleration, lift);
    if (fall > 0 && ball->manifold.count > 0)
        gs_ball_restore_energy(ball, 0, sqrt(2 * fall));

    /* Being lifted takes energy, which must come from its speed unless the impact took as much. */
    gs_velocities after = gs_ball_over(ball, GS_ZERO);
    const double spare =
        gs_kinetic_energy(&before, inertia) + fall - gs_kinetic_energy(&after, inertia);
    gs_do_work(&after, GS_UP, inertia, false, gs_min(spare, 0));
    gs_ball_set_over(ball, GS_ZERO, &after);
}
