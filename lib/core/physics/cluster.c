/* An impact among balls that touch, by generalised reflections (Smith, Kaufman, Vouga, Tamstorf and
 * Grinspun, 2012): all the pairs that approach rebound at once, again and again until none does. So
 * a blow runs along a row, and comes out of a rack as symmetric as it went in. What is left below
 * the threshold of restitution is absorbed by all the pairs together. */
#include "core/physics/colliders.h"

#include "core/physics/ball_pair.h"

/* The iteration budget. Each impact costs every ball in it the size of the cluster, or less if it
 * loses nothing, since such impacts end by themselves. Past the budget a ball waits for a pile. */
enum { MOST_COST = 16384, LOSSY_COST = 16 };

/* Past this, balls are being driven into solids, so those too hold while the impact is absorbed. */
enum { JAMMED_COST = 16 * LOSSY_COST };

enum { SPARE_ROUNDS = 64, SPARE_SWEEPS = 256 };

static gs_collider *collider_of(const gs_colliders *all, uint32_t member)
{
    return &all->items[all->members.items[member].collider];
}

static gs_ball *ball_of(const gs_colliders *all, uint32_t member)
{
    return &all->moves[all->members.items[member].collider];
}

static uint32_t add_member(gs_colliders *all, uint32_t collider)
{
    gs_collider *one = &all->items[collider];
    if (one->member == GS_NONE) {
        one->member = (uint32_t)all->members.count;
        all->members.items[all->members.count++] = (gs_member){.collider = collider};
    }
    return one->member;
}

static void add_neighbours(gs_colliders *all, uint32_t member, double moment)
{
    const gs_course *course = &collider_of(all, member)->course;
    const gs_vec3 centre = gs_course_at(course, moment);
    const gs_box box = gs_box_around(centre, gs_splat(course->radius * (1 + 1e-3)));
    const size_t count = gs_ball_index_near(&all->index, box, all->ids);
    gs_ids_sort(all->ids, count);
    for (size_t i = 0; i < count; i++) {
        const gs_collider *other = &all->items[all->ids[i]];
        const double size = course->radius + other->course.radius;
        const double gap = gs_distance(centre, gs_course_at(&other->course, moment)) - size;
        const bool first_pair = member == 1 && other->member == 2;
        if (other->member <= member || other->status > GS_COLLIDER_RESTING ||
            (!first_pair && (gap > GS_BALLS_TOUCH * size || gap < -GS_BALLS_OVERLAP * size)))
            continue;
        const gs_pair pair = {member, add_member(all, all->ids[i])};
        all->worker->out_of_memory |= !GS_PUSH(all->pairs, pair);
    }
}

/* False if that is past the budget of any. */
static bool charge(gs_colliders *all)
{
    const uint32_t count = (uint32_t)all->members.count;
    bool lossy = false;
    for (uint32_t i = 1; i < count; i++)
        lossy |= collider_of(all, i)->actor.model->restitution < 1;
    bool afforded = true;
    for (uint32_t i = 1; i < count; i++) {
        gs_collider *one = collider_of(all, i);
        one->cost += (count - 1) * (lossy ? LOSSY_COST : 1);
        afforded &= one->cost <= MOST_COST;
    }
    return afforded;
}

static gs_vec3 acceleration_of(const gs_colliders *all, uint32_t member)
{
    const gs_ball *ball = ball_of(all, member);
    return !collider_of(all, member)->steps && ball->flying ? ball->move.acceleration
                                                            : ball->leg.acceleration;
}

/* Here a link's `closing` is the gentle speed of its pair. */
static bool add_rows(gs_colliders *all)
{
    all->rows.count = all->links.count = all->pairs.count;
    const size_t most = all->pairs.count + GS_MOST_HALFSPACES * all->members.count;
    if (!gs_colliders_reserve_rows(all, most))
        return false;
    for (size_t i = 0; i < all->pairs.count; i++) {
        const gs_pair *pair = &all->pairs.items[i];
        const gs_actor a = collider_of(all, pair->a)->actor;
        const gs_actor b = collider_of(all, pair->b)->actor;
        const gs_vec3 offset = gs_sub(a.state->position, b.state->position);
        const gs_vec3 normal = gs_unit_or(offset, GS_UP);
        const double pressing =
            gs_dot(gs_sub(acceleration_of(all, pair->b), acceleration_of(all, pair->a)), normal);
        all->rows.items[i] = gs_row_of(all->bodies, pair->a, pair->b, normal, 0);
        all->links.items[i] =
            (gs_link){gs_length(offset) - a.model->radius - b.model->radius,
                      gs_bounce_threshold(pressing), gs_ball_restitution(a.model, b.model)};
    }
    return true;
}

static void solve(gs_colliders *all, gs_row *rows, size_t count)
{
    const gs_problem problem = {all->bodies, all->earlier, 1,     (uint32_t)all->members.count,
                                rows,        NULL,         count, 0};
    double fastest = 0;
    for (size_t i = 0; i < count; i++)
        fastest = gs_max(fastest, gs_row_excess(all->bodies, &rows[i]));
    gs_solve(&problem, 1e-13 * fastest, count == 1 ? 1 : SPARE_SWEEPS + 4 * (int)count);
}

/* Each pair's friction is found before any is applied, so that their order is immaterial. A ball's
 * share of each is cut by how many there are, or together they could more than stop its slip. */
static void apply_friction(gs_colliders *all)
{
    for (uint32_t i = 1; i < all->members.count; i++)
        all->members.items[i].pushes = 0;
    for (const gs_row *row = all->rows.items; row < all->rows.items + all->pairs.count; row++) {
        all->members.items[row->a].pushes += row->push > 0;
        all->members.items[row->b].pushes += row->push > 0;
    }
    for (size_t i = 0; i < all->pairs.count; i++) {
        const gs_row *row = &all->rows.items[i];
        const double friction =
            gs_ball_friction(collider_of(all, row->a)->pile, collider_of(all, row->b)->pile);
        const double sharing =
            gs_max(all->members.items[row->a].pushes, all->members.items[row->b].pushes);
        all->frictions.items[i].grip =
            row->push * friction == 0
                ? GS_ZERO
                : gs_clamp_length(gs_scale(gs_row_grip(all->bodies, row, GS_ZERO), 1 / sharing),
                                  friction * row->push);
    }
    for (size_t i = 0; i < all->pairs.count; i++) {
        gs_row_apply_grip(all->bodies, &all->rows.items[i], all->frictions.items[i].grip);
        all->links.items[i].struck += all->rows.items[i].push;
        all->rows.items[i].push = 0;
    }
}

/* False if no pair would rebound. They all take the least of their restitutions, since unequal ones
 * could add energy. */
static bool reflect(gs_colliders *all)
{
    size_t count = 0;
    double restitution = 1;
    for (size_t i = 0; i < all->pairs.count; i++) {
        gs_link *link = &all->links.items[i];
        link->known =
            link->restitution * gs_row_excess(all->bodies, &all->rows.items[i]) > link->closing;
        if (link->known) {
            all->chosen_rows.items[count++] = all->rows.items[i];
            restitution = gs_min(restitution, link->restitution);
        }
    }
    if (count == 0)
        return false;
    solve(all, all->chosen_rows.items, count);
    for (size_t i = 0, chosen = 0; i < all->pairs.count; i++) {
        if (!all->links.items[i].known)
            continue;
        const double push = all->chosen_rows.items[chosen++].push;
        gs_row_apply(all->bodies, &all->rows.items[i], restitution * push);
        all->rows.items[i].push = (1 + restitution) * push;
    }
    apply_friction(all);
    return true;
}

static void add_solids(gs_colliders *all, uint32_t member)
{
    const gs_contact_query from = gs_ball_query(ball_of(all, member), 0);
    gs_manifold manifold;
    gs_find_manifold(&manifold, &from, gs_skin(from.centre, from.actor.model->radius));
    for (const gs_contact_point *point = manifold.points; point < manifold.points + manifold.count;
         point++)
        if (gs_is_zero(point->shift))
            all->rows.items[all->rows.count++] =
                gs_row_of(all->bodies, member, 0, point->normal, 0);
}

static void absorb(gs_colliders *all)
{
    bool approaching = false;
    for (size_t i = 0; i < all->pairs.count; i++)
        approaching |= gs_row_excess(all->bodies, &all->rows.items[i]) > 0;
    if (!approaching)
        return;
    for (uint32_t i = 1; i < all->members.count; i++)
        if (collider_of(all, i)->cost > JAMMED_COST * (all->members.count - 1))
            add_solids(all, i);
    solve(all, all->rows.items, all->rows.count);
    apply_friction(all);
}

/* A character takes a whole tick's acceleration at once, so its pressing would look like a blow on
 * every tick. Whatever it meets therefore joins it in a pile, as a contact that is known already.
 */
static void press_on(gs_collider *one, const gs_collider *other)
{
    gs_pile_state *pile = one->pile;
    if (!pile->pressed)
        pile->load_count = 0;
    if (pile->load_count < GS_MOST_LOADS)
        pile->loads[pile->load_count++] = (gs_load){other->actor.model->id};
    pile->pressed = true;
}

/* Logs the contacts that were not gentle. A pair that only sank together is pressed together. */
static void report(gs_colliders *all, double moment)
{
    for (size_t i = 0; i < all->pairs.count; i++) {
        const gs_row *row = &all->rows.items[i];
        const gs_link *link = &all->links.items[i];
        gs_collider *a = collider_of(all, row->a);
        gs_collider *b = collider_of(all, row->b);
        const bool driven = (a->steps || b->steps) && link->struck > 0;
        if (driven && gs_pile_load(a->pile, b->actor.model->id) && a->pile->pressed)
            continue;
        if (driven) {
            press_on(a, b);
            press_on(b, a);
        }
        const bool sharp = link->struck > link->closing * row->mass;
        all->members.items[row->a].impacted |= sharp;
        all->members.items[row->b].impacted |= sharp;
        if (sharp)
            gs_log_ball_contact(all->worker, a->actor, b->actor, moment, row->normal, link->struck);
        if (!sharp && link->struck > 0 &&
            link->gap < -GS_BALLS_TOUCH * (a->course.radius + b->course.radius))
            a->pile->pressed = b->pile->pressed = true;
    }
}

static void resolve(gs_colliders *all, double moment)
{
    const uint32_t count = (uint32_t)all->members.count;
    all->bodies[0] = (gs_solver_body){0};
    bool all_fly = true;
    for (uint32_t i = 1; i < count; i++)
        all_fly &= collider_of(all, i)->steps || ball_of(all, i)->flying;
    for (uint32_t i = 1; i < count; i++)
        all->bodies[i] =
            gs_solver_body_of((gs_velocities){0}, collider_of(all, i)->actor.model->mass,
                              gs_inertia(collider_of(all, i)->actor));
    if (!add_rows(all)) {
        all->worker->out_of_memory = true;
        return;
    }
    for (uint32_t i = 1; i < count; i++) {
        const gs_collider *one = collider_of(all, i);
        if (!all_fly && !one->steps)
            gs_ball_end_flight(ball_of(all, i));
        all->bodies[i].motion = (gs_velocities){one->actor.state->velocity,
                                                one->steps ? GS_ZERO : ball_of(all, i)->rim};
    }
    for (uint32_t round = 0; round < SPARE_ROUNDS + 2 * count && reflect(all); round++)
        continue;
    absorb(all);
    report(all, moment);
    for (uint32_t i = 1; i < count; i++) {
        const gs_collider *one = collider_of(all, i);
        gs_ball *ball = ball_of(all, i);
        const gs_vec3 change = gs_sub(all->bodies[i].motion.linear, one->actor.state->velocity);
        if (gs_is_zero(change))
            continue;
        (one->steps ? one->steps->push : gs_ball_push)(&ball->move, change,
                                                       all->members.items[i].impacted);
        ball->rim = all->bodies[i].motion.rim;
        ball->has_moved = true;
        ball->legs_here = 0;
    }
}

void gs_collide_cluster(gs_colliders *all, uint32_t a, uint32_t b, double moment)
{
    all->members.count = 1;
    all->pairs.count = 0;
    add_member(all, a);
    add_member(all, b);
    for (uint32_t member = 1; member < all->members.count; member++)
        add_neighbours(all, member, moment);
    const bool afforded = charge(all);
    for (uint32_t i = 1; i < all->members.count; i++) {
        gs_collider *one = collider_of(all, i);
        gs_collider_advance(all, all->members.items[i].collider, moment);
        one->member = GS_NONE;
        if (!afforded) {
            one->status = GS_COLLIDER_WAITING;
            one->pile->pressed = true;
        }
    }
    if (afforded)
        resolve(all, moment);
}
