#include "core/physics/launch.h"

#include "core/geometry/spline.h"
#include "core/physics/move.h"
#include "core/schema/rules.h"

enum {
    CHORDS = 32,      /* by which a span is measured */
    LEGS_A_SPAN = 64, /* straight ones, however long the ticks are */
    MOST_HITS = 16    /* in one leg */
};

static double *lengths_of(const gs_launch_state *launch)
{
    return (double *)(launch->knots + launch->count);
}

/* Goes along a span by at most `*distance`, takes that from it, and returns the point there. */
static gs_vec3 walk_span(const gs_launch_state *launch, size_t span, double *distance)
{
    const gs_cubic cubic = gs_cubic_between(launch->knots, launch->count, span, false);
    gs_vec3 from = launch->knots[span];
    for (int i = 0; i < CHORDS; i++) {
        const gs_vec3 to = gs_cubic_point(&cubic, (i + 1.0) / CHORDS);
        const double chord = gs_distance(from, to);
        if (*distance < chord)
            return gs_cubic_point(&cubic, (i + *distance / chord) / CHORDS);
        *distance -= chord;
        from = to;
    }
    return from;
}

static double span_length(const gs_launch_state *launch, size_t span)
{
    /* No span is nearly this long. */
    const double ample = 8 * gs_distance(launch->knots[span], launch->knots[span + 1]);
    double left = ample;
    walk_span(launch, span, &left);
    return ample - left;
}

static void add_knot(gs_launch_state *launch, gs_vec3 point)
{
    launch->count -=
        launch->count > 0 && gs_distance(launch->knots[launch->count - 1], point) < GS_MIN_LENGTH;
    launch->knots[launch->count++] = point;
}

void gs_launch_plan(gs_launch_state *launch, const gs_launch_def *def, gs_vec3 from, double late)
{
    launch->elapsed = 0;
    launch->duration = gs_max(def->duration - late, GS_MIN_LENGTH);
    launch->count = 0;
    add_knot(launch, from);
    for (size_t i = 0; i < def->via.count; i++)
        add_knot(launch, def->via.items[i]);
    add_knot(launch, def->to);
    double *lengths = lengths_of(launch);
    lengths[0] = 0;
    for (size_t span = 0; span + 1 < launch->count; span++)
        lengths[span + 1] = lengths[span] + span_length(launch, span);
}

static gs_vec3 point_at(const gs_launch_state *launch, double share)
{
    const size_t last = launch->count - 1;
    if (share >= 1 || last == 0)
        return launch->knots[last];
    const double *lengths = lengths_of(launch);
    double distance = share * lengths[last];
    size_t span = 0;
    while (span + 1 < last && lengths[span + 1] <= distance)
        span++;
    distance -= lengths[span];
    return walk_span(launch, span, &distance);
}

gs_vec3 gs_launch_point(const gs_launch_def *launch, gs_vec3 from, double share)
{
    union {
        gs_launch_state launch;
        double room[3 + 4 * (GS_MAX_VIA + 2)];
    } plan;
    if (!gs_record_check(&gs_launch_record, launch, NULL))
        return gs_splat(GS_UNSET);
    gs_launch_plan(&plan.launch, launch, from, 0);
    return point_at(&plan.launch, gs_max(share, 0));
}

static void slide_along(gs_move *move, const gs_hit *hit, gs_vec3 wanted)
{
    gs_body *body = move->actor.state;
    const gs_vec3 before = body->velocity;
    const bool fresh = !gs_footing_holds(&body->footing, hit->normal) &&
                       !gs_footing_holds(&move->footing, hit->normal);
    gs_footing_hold(&move->footing, hit->normal);
    gs_contacts_add(&move->contacts,
                    (gs_contact){hit->normal,
                                 gs_surface_velocity(move->worker, hit->id, move->start), hit->id});
    body->velocity = gs_contacts_solve(&move->contacts, wanted);
    const double push = gs_dot(gs_sub(body->velocity, before), hit->normal);
    if (fresh && push > 0)
        gs_log_contact(move->worker, move->actor, gs_item_party(move->worker->scene, hit->id),
                       move->spent, hit->normal, push);
}

/* Collides and slides toward `target`, which it is to reach at the fraction `end` of the tick. */
static void fly_leg(gs_move *move, gs_vec3 target, double end)
{
    gs_body *body = move->actor.state;
    const double dt = move->worker->dt;
    const gs_vec3 wanted = gs_scale(gs_sub(target, body->position), 1 / ((end - move->spent) * dt));
    body->velocity = wanted;
    move->contacts.count = 0;
    for (int i = 0; i < MOST_HITS && move->spent < end; i++) {
        const gs_hit hit = gs_move_sweep_until(move, end);
        const double share = hit.fraction * (end - move->spent);
        gs_move_go(move, gs_scale(body->velocity, share * dt), share);
        if (hit.id == GS_NONE)
            break;
        if (gs_move_enters_goal(move, &hit))
            return;
        slide_along(move, &hit, wanted);
    }
    move->spent = end;
}

/* Flies the legs of one tick. False once the launch is over. */
static bool fly(gs_move *move, gs_launch_state *launch)
{
    const double dt = move->worker->dt;
    const double begun = launch->elapsed;
    /* A sliver of a tick is not left over for the next. */
    const bool ends = launch->duration - begun <= dt * (1 + 1e-6);
    const double seconds = ends ? launch->duration - begun : dt;
    const int legs = (int)ceil(seconds / launch->duration * LEGS_A_SPAN * (double)launch->count);
    for (int leg = 1; leg <= legs; leg++) {
        const double part = (double)leg / legs;
        launch->elapsed = ends && leg == legs ? launch->duration : begun + part * seconds;
        const gs_vec3 target = point_at(launch, launch->elapsed / launch->duration);
        fly_leg(move, target, part * gs_min(seconds / dt, 1));
        if (move->footing.holed ||
            gs_distance(move->actor.state->position, target) > 2 * move->actor.model->radius)
            return false;
    }
    return !ends;
}

void gs_launch_move(gs_worker *worker, gs_actor actor, gs_launch_state *launch)
{
    gs_move move;
    gs_move_open(&move, worker, actor);
    const bool goes_on = fly(&move, launch);
    if (!goes_on && actor.spin)
        actor.spin->rate = GS_ZERO;
    if (move.footing.holed) {
        gs_move_stay_in_goal(&move);
        return;
    }
    if (!goes_on) {
        actor.state->velocity = GS_ZERO;
        gs_move_go(&move, GS_ZERO, 1 - move.spent);
    }
    gs_move_depenetrate(&move, true);
    move.footing.going = goes_on ? GS_ON_COURSE : GS_LAUNCHED;
    gs_move_close(&move, false);
}
