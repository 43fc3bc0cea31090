/* One step of the balls that may touch one another in it.
 *
 * Fast impacts rebound first. Then the solver finds velocities with which no gap closes by more
 * than it has, starting from the last step's forces. The balls move, and what overlap is left is
 * solved for in the same way, but as a shift that gives them no speed. */
#include "core/physics/colliders.h"

#include "core/physics/ball_pair.h"
#include "core/physics/goal.h"
#include "core/physics/surfaces.h"

/* The iteration budget: sweeps of any island, and more sweeps of single rows that go far in a small
 * one. Then passes over the impacts. */
enum { SWEEPS = 5, SMALL_WORK = 2048, SMALL_ROWS = 256, MOST_PASSES = 32 };

/* Shares of a radius: the gap to a solid that is watched however slow a ball is, and the overlap in
 * a large island that is not worth a solution. */
#define MARGIN 0.06
#define ALLOWED_OVERLAP 0.004

/* A heap of perfectly smooth or round balls would creep for minutes, as no real one does. So a ball
 * that is hemmed in and all but still seizes: it stops turning, and grips others that have. */
#define SEIZED_FRICTION 0.5
enum { HEMMING_CONTACTS = 4 };

typedef struct {
    gs_colliders *all;
    gs_island *island;
    gs_member *members;
    gs_solver_body *bodies;
    double begin, end, seconds;
    double gentle;
    double radius; /* the least */
} step;

static gs_collider *collider_of(const step *job, uint32_t member)
{
    return &job->all->items[job->members[member].collider];
}

static gs_ball *ball_of(const step *job, uint32_t member)
{
    return &job->all->moves[job->members[member].collider];
}

static gs_vec3 pull_on(const step *job, uint32_t member)
{
    return collider_of(job, member)->steps ? GS_ZERO : ball_of(job, member)->move.acceleration;
}

/* The row's `a` is the one that remembers it. The link is the next, and has its key. */
GS_KERNEL void add_row(const step *job, gs_row row, double friction, double rolling)
{
    gs_colliders *all = job->all;
    gs_link *link = &all->links.items[all->rows.count];
    const gs_load *load = gs_pile_load(job->members[row.a].pile, link->key);
    link->known = load != NULL;
    link->friction = GS_NONE;
    row.push = load ? (double)load->push * job->seconds : 0;
    if (friction > 0 || rolling > 0) {
        const gs_vec3 grip = load ? gs_flatten(gs_from_floats(load->grip), row.normal) : GS_ZERO;
        link->friction = (uint32_t)all->frictions.count++;
        all->frictions.items[link->friction] = (gs_friction_row){link->surface,
                                                                 friction,
                                                                 rolling,
                                                                 gs_scale(grip, job->seconds),
                                                                 .row = (uint32_t)all->rows.count,
                                                                 .on_solid = row.b == 0};
    }
    all->rows.items[all->rows.count++] = row;
}

/* A large ball may have any number of neighbours, so the smaller remembers. Equals share it out. */
static void add_pair(const step *job, const gs_pair *pair)
{
    const gs_member *first = &job->members[pair->a];
    const gs_member *second = &job->members[pair->b];
    const bool swap = first->radius != second->radius
                          ? first->radius > second->radius
                          : (first->id < second->id) == ((first->id ^ second->id) & 1);
    const gs_row row = gs_row_of(job->bodies, swap ? pair->b : pair->a, swap ? pair->a : pair->b,
                                 gs_scale(pair->normal, swap ? -1 : 1), 0);
    double friction = gs_min(first->friction, second->friction);
    if (first->seized && second->seized)
        friction = gs_max(friction, SEIZED_FRICTION);
    /* One that is only watched can do without. */
    if (pair->gap > gs_row_excess(job->bodies, &row) * job->seconds + MARGIN / 4 * first->radius)
        friction = 0;
    job->all->links.items[job->all->rows.count] =
        (gs_link){pair->gap, .restitution = gs_min(first->restitution, second->restitution),
                  .key = swap ? first->id : second->id, .solid = GS_NONE};
    add_row(job, row, friction, 0);
}

static gs_vantage vantage_of(const step *job, uint32_t member, double moment)
{
    gs_vantage from = gs_ball_vantage(ball_of(job, member), 0);
    from.centre = job->members[member].position;
    from.moment = ball_of(job, member)->move.pinned ? 1 : moment;
    return from;
}

static void add_solids(const step *job, uint32_t index)
{
    gs_member *member = &job->members[index];
    const gs_collider *one = collider_of(job, index);
    gs_ball *ball = ball_of(job, index);
    const gs_vantage from = vantage_of(job, index, job->begin);
    const double speed = gs_length(one->velocity) + gs_length(pull_on(job, index)) * job->seconds;
    gs_manifold manifold;
    gs_find_manifold(&manifold, &from, MARGIN * member->radius + speed * job->seconds);
    member->clearance = manifold.clearance;
    member->first_solid = (uint32_t)job->all->rows.count;
    member->solids = (uint32_t)manifold.count;
    for (const gs_contact_point *point = manifold.points; point < manifold.points + manifold.count;
         point++) {
        const gs_material material = one->steps ? (gs_material){0} : gs_material_at(&from, point);
        const gs_vec3 surface =
            ball->move.pinned ? GS_ZERO : gs_scale(point->shift, 1 / from.worker->dt);
        const bool spins = job->bodies[index].rim_lightness > 0;
        job->island->moved |= !gs_is_zero(point->shift);
        job->all->links.items[job->all->rows.count] =
            (gs_link){point->gap, .restitution = material.restitution, .surface = surface,
                      .key = ~(point->solid + (point->piece << 16)), .solid = point->solid};
        add_row(job, gs_row_of(job->bodies, index, 0, point->normal, 0),
                material.friction + (spins ? 0 : material.rolling), spins ? material.rolling : 0);
    }
}

static bool set_up(step *job)
{
    gs_colliders *all = job->all;
    const gs_island *island = job->island;
    const size_t most =
        island->end_pair - island->first_pair + GS_MOST_HALFSPACES * (island->end - island->first);
    if (!GS_RESERVE(all->rows, most) || !GS_RESERVE(all->chosen_rows, most) ||
        !GS_RESERVE(all->links, most) || !GS_RESERVE(all->frictions, most))
        return false;
    all->rows.count = all->frictions.count = 0;
    job->bodies[0] = (gs_solver_body){0};
    job->members[0] = (gs_member){0};
    double heaviest = 0;
    for (uint32_t i = island->first; i < island->end; i++) {
        const gs_collider *one = collider_of(job, i);
        job->members[i].seized =
            one->pile->hemmed && !one->steps &&
            one->haste * one->haste <= GS_RATTLING * GS_RATTLING * gs_slow_squared(one);
        const bool turns = one->actor.spin && !job->members[i].seized;
        job->bodies[i] = gs_solver_body_of(
            (gs_velocities){one->velocity, turns ? ball_of(job, i)->rim : GS_ZERO},
            one->actor.model->mass, turns ? gs_inertia(one->actor) : 0);
        job->radius = gs_min(job->radius, job->members[i].radius);
        heaviest = gs_max(heaviest, gs_length_squared(ball_of(job, i)->move.acceleration));
        add_solids(job, i);
    }
    job->gentle = gs_gentle_speed(sqrt(heaviest));
    /* Pairs that follow each other share a ball, and the processor would wait for each in turn. */
    enum { STRANDS = 4 };
    const uint32_t strand = (island->end_pair - island->first_pair + STRANDS - 1) / STRANDS;
    for (uint32_t first = island->first_pair; first < island->first_pair + strand; first++)
        for (uint32_t i = first; i < island->end_pair; i += strand)
            add_pair(job, &all->pairs.items[i]);
    return true;
}

static double closing_of(const step *job, size_t index)
{
    const gs_row *row = &job->all->rows.items[index];
    return gs_row_excess(job->bodies, row) +
           gs_dot(job->all->links.items[index].surface, row->normal);
}

/* When in the step a row's two sides meet, at their present velocities; and the normal there. */
static double time_of_impact(const step *job, gs_row *row, const gs_link *link, double closing)
{
    const gs_member *a = &job->members[row->a];
    const gs_member *b = &job->members[row->b];
    const double since = gs_max(a->since, b->since);
    if (row->b == 0)
        return gs_max((link->gap + gs_dot(a->shift, row->normal)) / closing, since);
    const gs_vec3 velocity =
        gs_sub(job->bodies[row->a].motion.linear, job->bodies[row->b].motion.linear);
    const gs_vec3 offset = gs_add_scaled(
        gs_sub(gs_add(a->position, a->shift), gs_add(b->position, b->shift)), velocity, since);
    const double left = job->seconds - since;
    const double time =
        left * gs_ball_sweep(offset, gs_scale(velocity, left), a->radius + b->radius, 0);
    if (time <= left)
        row->normal = gs_unit_or(gs_add_scaled(offset, velocity, time), row->normal);
    return since + time;
}

static bool rebound(const step *job, size_t index)
{
    gs_link *link = &job->all->links.items[index];
    gs_row row = job->all->rows.items[index];
    const double time = time_of_impact(job, &row, link, closing_of(job, index));
    const double closing = gs_row_excess(job->bodies, &row) + gs_dot(link->surface, row.normal);
    if (!(time <= job->seconds) || closing <= 0)
        return false;
    const uint32_t sides[] = {row.a, row.b};
    const gs_vec3 before[] = {job->bodies[row.a].motion.linear, job->bodies[row.b].motion.linear};
    const double push = (1 + link->restitution) * closing * row.mass;
    gs_row_apply(job->bodies, &row, push);
    if (link->friction != GS_NONE)
        gs_row_apply_grip(job->bodies, &row,
                          gs_limited(gs_row_grip(job->bodies, &row, link->surface),
                                     job->all->frictions.items[link->friction].friction * push));
    for (int side = 0; side < (row.b == 0 ? 1 : 2); side++) {
        gs_member *member = &job->members[sides[side]];
        const gs_vec3 change = gs_sub(job->bodies[sides[side]].motion.linear, before[side]);
        member->shift = gs_add_scaled(member->shift, change, -time);
        member->since = time;
    }
    link->moment = link->struck == 0 ? time : link->moment;
    link->struck += push;
    return true;
}

/* Passes go to and fro, so that a blow runs along a row either way. */
static void rebound_all(const step *job)
{
    const size_t count = job->all->rows.count;
    gs_link *links = job->all->links.items;
    bool fast = false;
    for (size_t i = 0; i < count; i++) {
        links[i].closing = closing_of(job, i);
        fast |= links[i].restitution * links[i].closing > job->gentle;
    }
    for (int pass = 0; fast && pass < MOST_PASSES; pass++) {
        fast = false;
        for (size_t nth = 0; nth < count; nth++) {
            const size_t i = pass % 2 ? count - 1 - nth : nth;
            if (links[i].restitution * closing_of(job, i) > job->gentle)
                fast |= rebound(job, i);
        }
    }
}

static void solve(const step *job, gs_row *rows, size_t count, size_t frictions, double tolerance)
{
    const gs_problem problem = {job->bodies,
                                job->all->earlier,
                                job->island->first,
                                job->island->end,
                                rows,
                                job->all->frictions.items,
                                count,
                                frictions};
    gs_solve(&problem, tolerance, SWEEPS + SMALL_WORK / (int)(count + 1));
}

static void solve_velocities(const step *job)
{
    gs_colliders *all = job->all;
    for (uint32_t i = job->island->first; i < job->island->end; i++) {
        gs_vec3 *velocity = &job->bodies[i].motion.linear;
        *velocity = gs_add_scaled(*velocity, pull_on(job, i), job->seconds);
    }
    const double rate = 1 / job->seconds;
    for (size_t i = 0; i < all->rows.count; i++) {
        gs_row *row = &all->rows.items[i];
        const gs_link *link = &all->links.items[i];
        const double room =
            gs_max(link->gap, 0) +
            gs_dot(gs_sub(job->members[row->a].shift, job->members[row->b].shift), row->normal);
        row->least = gs_dot(link->surface, row->normal) - gs_max(room, 0) * rate;
    }
    solve(job, all->rows.items, all->rows.count, all->frictions.count, 1e-10);
}

static void log_impact(const step *job, const gs_row *row, const gs_link *link)
{
    gs_worker *worker = job->all->worker;
    const gs_actor actor = collider_of(job, row->a)->actor;
    const double time =
        link->struck > 0 ? link->moment : gs_clamp(link->gap / link->closing, 0, job->seconds);
    const double moment = job->begin + time / worker->dt;
    const double impulse = link->struck > 0 ? link->struck : row->push;
    const size_t first = worker->events.count;
    if (row->b == 0)
        gs_log_contact(worker, actor, gs_item_party(worker->scene, link->solid), moment,
                       row->normal, impulse / actor.model->mass);
    else
        gs_log_ball_contact(worker, actor, collider_of(job, row->b)->actor, moment, row->normal,
                            impulse);
    for (size_t i = first; i < worker->events.count; i++) {
        const gs_collider *one = collider_of(job, i == first ? row->a : row->b);
        worker->events.items[i].position = gs_add_scaled(one->course.position, one->velocity, time);
    }
}

static void remember(const step *job, const gs_row *row, const gs_link *link)
{
    gs_pile_state *pile = job->members[row->a].pile;
    if (pile->load_count == GS_MOST_LOADS)
        return;
    gs_load *load = &pile->loads[pile->load_count++];
    *load = (gs_load){link->key, (float)(row->push / job->seconds)};
    if (link->friction != GS_NONE)
        gs_to_floats(load->grip,
                     gs_scale(job->all->frictions.items[link->friction].grip, 1 / job->seconds));
}

/* Keeps the forces for the next step, and logs the impacts. */
static void take_stock(const step *job)
{
    const gs_colliders *all = job->all;
    for (uint32_t i = job->island->first; i < job->island->end; i++)
        job->members[i].pile->load_count = 0;
    for (size_t i = 0; i < all->rows.count; i++) {
        const gs_row *row = &all->rows.items[i];
        const gs_link *link = &all->links.items[i];
        gs_member *a = &job->members[row->a];
        gs_member *b = &job->members[row->b];
        const bool pushed = row->push > 0;
        if (!link->known && (link->struck > 0 || (pushed & (link->closing > job->gentle))) &&
            !(row->b == 0 && a->walks))
            log_impact(job, row, link);

        /* A character does all its pressing in the first step of a tick. */
        const bool driven = row->b != 0 && (a->walks || b->walks);
        if (pushed || (driven && link->known && job->begin > 0))
            remember(job, row, link);
        const bool loaded = (row->b != 0) & (pushed | (link->struck > 0));
        a->loaded |= loaded;
        b->loaded |= loaded;
        a->pushes += pushed;
        b->pushes += pushed;
    }
}

/* Returns the velocity of its ground, or NULL. */
static const gs_vec3 *find_footing(const step *job, uint32_t index)
{
    const gs_member *member = &job->members[index];
    gs_move *move = &ball_of(job, index)->move;
    const gs_row *rows = job->all->rows.items;
    gs_vec3 support = GS_ZERO;
    uint32_t bearer = GS_NONE;
    double most = 0;
    for (uint32_t i = member->first_solid; i < member->first_solid + member->solids; i++) {
        if (rows[i].push == 0)
            continue;
        const double borne = -rows[i].push * gs_dot(rows[i].normal, move->acceleration);
        support = gs_add_scaled(support, rows[i].normal, rows[i].push);
        gs_footing_hold(&move->footing, rows[i].normal);
        bearer = borne > most ? i : bearer;
        most = gs_max(most, borne);
    }
    if (bearer == GS_NONE)
        return NULL;
    const gs_link *link = &job->all->links.items[bearer];
    gs_move_find_ground(move, link->solid, rows[bearer].normal, support, link->surface, false);
    return &link->surface;
}

/* From here on a member's `shift` is its whole way through the step. */
static void take_velocities(const step *job)
{
    const gs_vec3 *carry = NULL;
    for (uint32_t i = job->island->first; i < job->island->end; i++) {
        gs_collider *one = collider_of(job, i);
        gs_member *member = &job->members[i];
        one->velocity = job->bodies[i].motion.linear;
        member->shift = gs_add_scaled(member->shift, one->velocity, job->seconds);
        const gs_vec3 *ground = one->steps || member->solids == 0 ? NULL : find_footing(job, i);
        carry = carry ? carry : ground;
        if (one->actor.spin) {
            gs_ball *ball = ball_of(job, i);
            ball->rim = job->bodies[i].motion.rim;
            ball->turned = gs_add_scaled(ball->turned, ball->rim, job->seconds);
        }
        job->bodies[i].motion = (gs_velocities){GS_ZERO, GS_ZERO};
    }
    job->island->carry = carry ? *carry : GS_ZERO;
}

/* The gap of a row at the end of the step, with its normal brought up to date. */
static double gap_after(const step *job, gs_row *row, const gs_link *link)
{
    const gs_member *a = &job->members[row->a];
    const gs_member *b = &job->members[row->b];
    if (row->b == 0)
        return link->gap +
               gs_dot(gs_add_scaled(a->shift, link->surface, -job->seconds), row->normal);
    const gs_vec3 offset = gs_sub(gs_add(a->position, a->shift), gs_add(b->position, b->shift));
    const double distance = gs_length(offset);
    if (distance > 0)
        row->normal = gs_scale(offset, 1 / distance);
    return distance - a->radius - b->radius;
}

/* Balls that stay well inside each other have no room in line, so one rides up over the other. */
static void mark_crowded(const step *job, gs_row *row)
{
    gs_collider *a = collider_of(job, row->a);
    gs_collider *b = collider_of(job, row->b);
    const gs_vec3 up = a->actor.state->gravity.up;
    if (a->pile->crowded && b->pile->crowded)
        row->normal =
            gs_unit_or(gs_add_scaled(row->normal, up, copysign(0.1, gs_dot(row->normal, up))), up);
    job->members[row->a].jolted = job->members[row->b].jolted = true;
}

/* The bodies' velocities stand for their shifts. */
static void solve_overlaps(const step *job)
{
    gs_colliders *all = job->all;
    size_t count = 0;
    double deepest = 0;
    for (size_t i = 0; i < all->rows.count; i++) {
        gs_row row = all->rows.items[i];
        const double gap = gap_after(job, &row, &all->links.items[i]);
        const double radius = job->members[row.a].radius;
        if (row.b != 0 && gap < -GS_BALLS_OVERLAP * radius)
            mark_crowded(job, &row);
        row.least = -gap;
        row.push = 0;
        all->chosen_rows.items[count] = row;
        count += gap < MARGIN * radius || row.b == 0;
        deepest = gs_max(deepest, -gap / radius);
    }
    if (deepest > (count < SMALL_ROWS ? 1e-10 : ALLOWED_OVERLAP))
        solve(job, all->chosen_rows.items, count, 0, 1e-11 * job->radius);
}

/* The solver only comes near to keeping a ball out of solids, so this has the last word. */
static gs_vec3 kept_out_of_solids(const step *job, uint32_t index, gs_vec3 delta)
{
    const gs_member *member = &job->members[index];
    if (member->solids == 0)
        return delta;
    gs_ball *ball = ball_of(job, index);
    gs_halfspace planes[GS_MOST_HALFSPACES];
    for (uint32_t i = 0; i < member->solids; i++) {
        const gs_vec3 normal = job->all->rows.items[member->first_solid + i].normal;
        const gs_link *link = &job->all->links.items[member->first_solid + i];
        const double gap = ball->move.pinned ? gs_max(link->gap, 0) : link->gap;
        planes[i] = (gs_halfspace){
            normal, -gap - gs_dot(gs_add_scaled(delta, link->surface, -job->seconds), normal), 0};
    }
    gs_vec3 push = GS_ZERO;
    if (gs_halfspaces_solve(planes, (int)member->solids, &push) &&
        gs_length(push) <= member->radius + gs_length(delta))
        return gs_add(delta, push);
    ball->move.pinned = ball->unsure = true;
    collider_of(job, index)->velocity = GS_ZERO;
    return GS_ZERO;
}

static void move_ball(const step *job, uint32_t index, gs_vec3 delta)
{
    const gs_member *member = &job->members[index];
    gs_collider *one = collider_of(job, index);
    gs_ball *ball = ball_of(job, index);
    gs_move *move = &ball->move;
    delta = kept_out_of_solids(job, index, delta);
    const gs_passage passage = {member->position,
                                delta,
                                member->radius,
                                move->pinned ? 1 : job->begin,
                                move->pinned ? 1 : job->end,
                                move->start,
                                true};
    gs_hit hit = GS_NO_HIT;
    const double travel = gs_length(delta);
    if (travel >= member->clearance) {
        const gs_lookout lookout = {member->position, member->radius + travel, travel};
        hit = gs_sweep_solids(move->worker->scene,
                              gs_actor_near(move->worker, one->actor, GS_LAYER_SOLIDS, &lookout),
                              &passage);
        ball->unsure = true;
    }
    if (gs_scene_has_goals(move->worker->scene))
        gs_look_for_goals(move->worker, one->actor, &passage, one->velocity, GS_ZERO, &hit);
    move->spent = job->begin;
    gs_move_go(move, gs_scale(delta, hit.fraction), hit.fraction * (job->end - job->begin));
    if (hit.id != GS_NONE && gs_move_enters_goal(move, &hit))
        one->course.radius = 0;
    one->course.position = one->actor.state->position;
}

static void move_members(const step *job)
{
    for (uint32_t i = job->island->first; i < job->island->end; i++) {
        const gs_member *member = &job->members[i];
        gs_collider *one = collider_of(job, i);
        const gs_vec3 correction = gs_limited(job->bodies[i].motion.linear, member->radius);
        const gs_vec3 delta = gs_add(member->shift, correction);
        one->pile->crowded = member->jolted;
        one->pile->hemmed =
            member->pushes >= (member->seized ? HEMMING_CONTACTS - 1 : HEMMING_CONTACTS);
        one->loaded = member->loaded || (one->loaded && one->steps);
        one->haste = gs_distance(one->velocity, job->island->carry);
        if (one->steps) {
            one->correction = gs_add(one->correction, correction);
            one->course.position = gs_add(one->course.position, delta);
        } else {
            move_ball(job, i, delta);
        }
    }
}

void gs_step_island(gs_colliders *all, gs_island *island, double begin, double end)
{
    step job = {all,
                island,
                all->members.items,
                all->bodies,
                begin,
                end,
                (end - begin) * all->worker->dt,
                .radius = GS_FOREVER};
    if (!set_up(&job)) {
        all->worker->out_of_memory = true;
        return;
    }
    rebound_all(&job);
    solve_velocities(&job);
    take_stock(&job);
    take_velocities(&job);
    solve_overlaps(&job);
    move_members(&job);
}
