#include "core/physics/ball.h"

#include "core/physics/ball_pair.h"
#include "core/physics/shortcuts.h"

/* Perfect bounces end by themselves, so they are cheap; meetings in a pile are many, and dear. */
enum { MOST_EFFORT = 8192, PERFECT_EFFORT = 1, PLAIN_EFFORT = 8, PILE_EFFORT = 256 };

/* Touching balls that lose speed at each contact close up for ever. Past this effort they bounce
 * perfectly instead, which loosens the cluster. */
enum { EFFORT_TO_LOOSEN = 128 * PLAIN_EFFORT };

/* After this many calm ticks, a ball's footing too has stopped changing. */
enum { TICKS_TO_DOZE = 3 };

enum { MOST_JOSTLES = 256, MOST_SLIDES = 3 };

/* A speed that gravity gives in this many ticks is gentle: it makes no bounce and no contact. */
#define GENTLE_TICKS 2

/* A ball under another is wedged once its speed is below this share of a gentle one. */
#define SETTLED 0.005

/* A pile holds a ball that gets no farther in a tick than at this share of a gentle speed. */
#define HELD 0.001

static gs_body *state_of(const gs_ball *ball)
{
    return ball->move.actor.state;
}

static const gs_body_model *model_of(const gs_ball *ball)
{
    return ball->move.actor.model;
}

static double own_speed(const gs_ball *ball)
{
    return gs_distance(state_of(ball)->velocity, ball->carry);
}

static bool has_ground(const gs_ball *ball)
{
    return ball->move.footing.ground != GS_NONE;
}

gs_hit gs_ball_look(gs_ball *ball)
{
    return gs_ball_travels(ball) ? ball->steps->look(&ball->move) : GS_NO_HIT;
}

void gs_ball_meet_solid(gs_ball *ball, const gs_hit *hit)
{
    ball->steps->advance(&ball->move, hit->fraction);
    if (!ball->steps->meet(&ball->move, hit))
        ball->status = GS_BALL_STALLED;
    if (has_ground(ball))
        ball->carry = ball->move.footing.carry;
}

bool gs_ball_dozes(gs_ball *ball, const gs_worker *worker, gs_actor actor, bool undisturbed)
{
    const bool calm = undisturbed && gs_asleep(worker, actor) && !actor.state->footing.holed &&
                      gs_equal(actor.state->position, ball->move.start);
    ball->calm_ticks = calm ? ball->calm_ticks + (ball->calm_ticks < TICKS_TO_DOZE) : 0;
    return ball->calm_ticks == TICKS_TO_DOZE;
}

gs_hit gs_ball_begin(gs_ball *ball, gs_worker *worker, gs_actor actor)
{
    ball->status = GS_BALL_FREE;
    ball->effort = ball->jostles = 0;
    ball->borne = false;
    ball->carry = actor.state->footing.carry;
    ball->firmness = 0;
    if (actor.state->footing.holed) {
        ball->status = GS_BALL_OUT;
        ball->move.actor = actor;
        ball->move.spent = 0;
        gs_move_body(worker, actor);
        return GS_NO_HIT;
    }
    ball->steps->begin(&ball->move, worker, actor);
    for (;;) {
        const gs_hit hit = gs_ball_look(ball);
        if (hit.id == GS_NONE || hit.fraction > 0)
            return hit;
        gs_ball_meet_solid(ball, &hit);
    }
}

/* A ball that its pile has held in place for a whole tick is at rest, whatever speed the last of
 * its meetings happened to leave it with. */
static void settle_in_pile(gs_ball *ball)
{
    gs_move *move = &ball->move;
    const double dt = move->worker->dt;
    const double gentle = GENTLE_TICKS * gs_length(move->acceleration) * dt;
    const gs_vec3 in_place = gs_add_scaled(move->start, ball->carry, dt);
    if (gs_distance(state_of(ball)->position, in_place) <= HELD * gentle * dt &&
        own_speed(ball) <= gentle)
        gs_move_wedge(move, ball->carry);
    if (!has_ground(ball))
        move->footing.carry = ball->carry;
}

void gs_ball_finish(gs_ball *ball)
{
    if (ball->calm_ticks == TICKS_TO_DOZE)
        return;
    if (gs_ball_travels(ball))
        ball->steps->advance(&ball->move, 1);
    if (ball->move.in_pile)
        settle_in_pile(ball);
    if (ball->status != GS_BALL_OUT)
        ball->steps->finish(&ball->move);
}

static void advance_to(gs_ball *ball, double moment)
{
    gs_move *move = &ball->move;
    if (ball->calm_ticks == TICKS_TO_DOZE)
        gs_ball_begin(ball, move->worker, move->actor);
    ball->calm_ticks = 0;
    if (gs_ball_travels(ball) && moment > move->spent)
        ball->steps->advance(move, (moment - move->spent) / (1 - move->spent));
    move->spent = gs_max(moment, move->spent);
}

/* Notes a touch, and returns when these two last touched, or -GS_FOREVER. */
static double note_touch(gs_ball *ball, const gs_ball *other, double time)
{
    gs_touches *touches = ball->touches;
    const uint32_t key = other->move.actor.model->id + 1;
    int slot = 0;
    for (int i = 0; i < GS_RECENT_TOUCHES && touches->bodies[slot] != key; i++)
        if (touches->bodies[i] == key || touches->bodies[i] == 0 ||
            touches->times[i] < touches->times[slot])
            slot = i;
    const double last = touches->bodies[slot] == key ? touches->times[slot] : -GS_FOREVER;
    touches->bodies[slot] = key;
    touches->times[slot] = time;
    return last;
}

typedef struct {
    gs_ball *upper, *lower; /* as gravity has them; in any order when they are side by side */
    gs_vec3 normal;         /* toward the upper */
    double moment;
    double closing; /* the speed at which they approach */
    double gentle;  /* the most that gravity alone would make of that */
    bool bearing;   /* the lower is borne by something, and bears some of the upper's weight */
    bool in_pile;
    bool loosening;
} meeting;

static meeting meeting_of(gs_ball *a, gs_ball *b, double moment)
{
    const gs_vec3 normal = gs_unit_or(gs_sub(state_of(a)->position, state_of(b)->position), GS_UP);
    meeting met = gs_dot(a->move.acceleration, normal) <= 0
                      ? (meeting){a, b, normal, moment}
                      : (meeting){b, a, gs_negate(normal), moment};
    met.closing = gs_dot(gs_sub(state_of(b)->velocity, state_of(a)->velocity), normal);
    const gs_vec3 down = met.upper->move.acceleration;
    const double weight = -gs_dot(down, met.normal);
    met.bearing = (met.lower->borne || has_ground(met.lower)) && weight > 1e-3 * gs_largest(down);
    met.in_pile = a->move.in_pile || b->move.in_pile || (met.bearing && !has_ground(met.upper));
    met.loosening = !met.in_pile && gs_max(a->effort, b->effort) >= EFFORT_TO_LOOSEN;
    const double pressing = met.in_pile ? gs_length(down) : met.bearing ? weight : 0;
    met.gentle = GENTLE_TICKS * pressing * a->move.worker->dt;
    return met;
}

/* A contact is logged unless it is gentle, or the two were in touch already. */
static bool log_contact(const meeting *met, double rebound)
{
    const bool bounced = rebound > 0;
    gs_worker *worker = met->upper->move.worker;
    const double time = worker->scene->time - (1 - met->moment) * worker->dt;
    const double upper_last = note_touch(met->upper, met->lower, time);
    const double lower_last = note_touch(met->lower, met->upper, time);
    if (time - gs_max(upper_last, lower_last) <= (bounced ? 1e-9 : 2 * worker->dt) ||
        met->closing <= gs_max(met->gentle, 1e-6))
        return false;
    const gs_actor upper = met->upper->move.actor;
    const gs_actor lower = met->lower->move.actor;
    const double change = met->closing + rebound;
    gs_log_contact(worker, upper, gs_body_party(lower), met->moment, met->normal,
                   change * gs_ball_share(upper.model, lower.model));
    gs_log_contact(worker, lower, gs_body_party(upper), met->moment, gs_negate(met->normal),
                   change * gs_ball_share(lower.model, upper.model));
    return true;
}

static void trade_momentum(const meeting *met)
{
    const gs_body_model *upper = model_of(met->upper);
    const gs_body_model *lower = model_of(met->lower);
    double rebound = gs_ball_restitution(upper, lower) * met->closing;
    if (rebound <= met->gentle)
        rebound = 0;
    const bool sharp = (!met->loosening && log_contact(met, rebound)) || rebound > 0;
    if (met->loosening && met->closing > met->gentle)
        rebound = met->closing;
    const gs_vec3 change = gs_scale(met->normal, met->closing + rebound);
    met->upper->steps->push(&met->upper->move, gs_scale(change, gs_ball_share(upper, lower)),
                            sharp);
    met->lower->steps->push(&met->lower->move, gs_scale(change, -gs_ball_share(lower, upper)),
                            sharp);
}

static void wedge(gs_ball *ball, double firmness)
{
    ball->status = GS_BALL_WEDGED;
    ball->firmness = firmness;
    gs_move_wedge(&ball->move, ball->carry);
}

/* Whether the lower ball is to give way no more in this tick. Two that were at rest stay so. */
static bool has_settled(const meeting *met)
{
    const gs_body *lower = state_of(met->lower);
    if (!met->bearing || met->closing > met->gentle)
        return false;
    const double speed = own_speed(met->lower);
    if (lower->footing.resting && state_of(met->upper)->footing.resting)
        return speed <= met->gentle;
    return speed <= SETTLED * met->gentle && met->closing <= SETTLED * met->gentle;
}

/* False if `other` is not wedged firmly enough to lean on. */
static bool lean_on(gs_ball *ball, const gs_ball *other, const meeting *met, gs_vec3 normal)
{
    if (other->status != GS_BALL_WEDGED || met->closing > other->firmness)
        return false;
    log_contact(met, 0);
    ball->carry = state_of(other)->velocity;
    if (!gs_move_lean_on_ball(&ball->move, normal, ball->carry) || own_speed(ball) < 1e-9)
        wedge(ball, other->firmness);
    return true;
}

/* Counts a meeting against both balls, and stops them if either has had enough. */
static void tire(const meeting *met)
{
    gs_ball *upper = met->upper;
    gs_ball *lower = met->lower;
    const bool perfect = gs_ball_restitution(model_of(upper), model_of(lower)) == 1;
    const int effort = met->in_pile ? PILE_EFFORT : perfect ? PERFECT_EFFORT : PLAIN_EFFORT;
    upper->effort += effort;
    lower->effort += effort;
    const bool spent = upper->effort >= MOST_EFFORT || lower->effort >= MOST_EFFORT ||
                       upper->status == GS_BALL_STALLED || lower->status == GS_BALL_STALLED;
    upper->status = lower->status = GS_BALL_FREE;
    if (spent && (met->in_pile || own_speed(lower) < met->gentle))
        wedge(lower, GS_FOREVER);
    else if (spent)
        upper->status = lower->status = GS_BALL_STALLED;
}

/* Wedged balls that solids drive different ways would meet for ever, so in the end both stop. */
static bool crush(gs_ball *a, gs_ball *b)
{
    if (a->move.in_pile || a->status != GS_BALL_FREE || b->status != GS_BALL_FREE) {
        a->jostles++;
        b->jostles++;
    }
    if (a->jostles < MOST_JOSTLES && b->jostles < MOST_JOSTLES)
        return false;
    a->status = b->status = GS_BALL_STALLED;
    return true;
}

void gs_balls_meet(gs_ball *a, gs_ball *b, double moment)
{
    advance_to(a, moment);
    advance_to(b, moment);
    const meeting met = meeting_of(a, b, moment);
    const gs_vec3 down = gs_negate(met.normal);
    a->move.in_pile = b->move.in_pile = met.in_pile;
    met.upper->borne |= met.bearing;
    if (met.bearing && !has_ground(met.upper))
        met.upper->carry = met.lower->carry;
    if (crush(a, b))
        return;
    if (met.lower->status == GS_BALL_FREE && met.upper->status != GS_BALL_WEDGED &&
        has_settled(&met))
        wedge(met.lower, met.gentle);
    if (lean_on(met.upper, met.lower, &met, met.normal) ||
        lean_on(met.lower, met.upper, &met, down))
        return;
    if (met.closing > 0)
        trade_momentum(&met);
    tire(&met);
}

/* Slides along what solids it meets. Returns how far it got along `way`, a unit vector. */
static double shove(const gs_scene *scene, gs_actor actor, gs_vec3 way, double distance)
{
    gs_vec3 *position = &actor.state->position;
    const gs_vec3 from = *position;
    gs_vec3 delta = gs_scale(way, distance);
    for (int i = 0; i < MOST_SLIDES && gs_largest(delta) > 1e-9; i++) {
        const gs_hit hit =
            gs_scene_cast(scene, GS_LAYER_SOLIDS, *position, delta, actor.model->radius);
        *position = gs_add_scaled(*position, delta, hit.fraction);
        delta = gs_scale(gs_flatten(delta, hit.normal), 1 - hit.fraction);
    }
    return gs_dot(gs_sub(*position, from), way);
}

void gs_balls_separate(const gs_scene *scene, gs_actor a, gs_actor b)
{
    const gs_vec3 offset = gs_sub(a.state->position, b.state->position);
    double depth = a.model->radius + b.model->radius - gs_length(offset);
    if (depth <= 0 || a.state->footing.holed || b.state->footing.holed)
        return;
    const gs_vec3 up = a.state->gravity.up;
    const gs_vec3 way = gs_unit_or(offset, gs_perpendicular(up));
    depth -= shove(scene, a, way, depth * gs_ball_share(a.model, b.model));
    depth -= shove(scene, b, gs_negate(way), depth);

    /* With a wall behind it, a ball makes room by riding up over the other. */
    if (depth > 1e-9)
        shove(scene, gs_dot(offset, up) >= 0 ? a : b, up, depth);
}
