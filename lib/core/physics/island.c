/* The rows of an island, and its velocities. */
#include "core/physics/island.h"

#include "core/physics/ball_pair.h"
#include "core/physics/surfaces.h"

/* The iteration budget: sweeps of any island, and more sweeps of single rows that go far in a small
 * one. */
enum { SWEEPS = 5, SMALL_WORK = 2048 };

/* A heap of perfectly smooth or round balls would creep for minutes, as no real one does. So a ball
 * that is confined and nearly still is locked: it stops turning, and grips others that are. */
#define LOCKED_FRICTION 0.5

static gs_vec3 pull_on(const gs_island_step *job, uint32_t member)
{
    return gs_collider_of(job, member)->steps ? GS_ZERO
                                              : gs_ball_of(job, member)->move.acceleration;
}

/* The row's `a` is the one that remembers it. The link is the next, and has its key. */
GS_KERNEL void add_row(const gs_island_step *job, gs_row row, double friction, double rolling)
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
static void add_pair(const gs_island_step *job, const gs_pair *pair)
{
    const gs_member *first = &job->members[pair->a];
    const gs_member *second = &job->members[pair->b];
    const bool swap = first->radius != second->radius
                          ? first->radius > second->radius
                          : (first->id < second->id) == ((first->id ^ second->id) & 1);
    const gs_row row = gs_row_of(job->bodies, swap ? pair->b : pair->a, swap ? pair->a : pair->b,
                                 gs_scale(pair->normal, swap ? -1 : 1), 0);
    double friction = gs_min(first->friction, second->friction);
    if (first->locked && second->locked)
        friction = gs_max(friction, LOCKED_FRICTION);
    /* A pair that will not touch in this step needs no friction. */
    if (pair->gap >
        gs_row_excess(job->bodies, &row) * job->seconds + GS_WATCHED_GAP / 4 * first->radius)
        friction = 0;
    job->all->links.items[job->all->rows.count] =
        (gs_link){pair->gap, .restitution = gs_min(first->restitution, second->restitution),
                  .key = swap ? first->id : second->id, .solid = GS_NONE};
    add_row(job, row, friction, 0);
}

static gs_contact_query query_of(const gs_island_step *job, uint32_t member, double moment)
{
    gs_contact_query from = gs_ball_query(gs_ball_of(job, member), 0);
    from.centre = job->members[member].position;
    from.moment = gs_move_moment(&gs_ball_of(job, member)->move, moment);
    return from;
}

static void add_solids(const gs_island_step *job, uint32_t index)
{
    gs_member *member = &job->members[index];
    const gs_collider *one = gs_collider_of(job, index);
    gs_ball *ball = gs_ball_of(job, index);
    const gs_contact_query from = query_of(job, index, job->begin);
    const double speed = gs_length(one->velocity) + gs_length(pull_on(job, index)) * job->seconds;
    gs_manifold manifold;
    gs_find_manifold(&manifold, &from, GS_WATCHED_GAP * member->radius + speed * job->seconds);
    member->clearance = manifold.clearance;
    member->first_solid = (uint32_t)job->all->rows.count;
    member->solids = (uint32_t)manifold.count;
    for (const gs_contact_point *point = manifold.points; point < manifold.points + manifold.count;
         point++) {
        const gs_material material = one->steps ? (gs_material){0} : gs_material_at(&from, point);
        const gs_vec3 surface =
            ball->move.pinned ? GS_ZERO : gs_scale(point->shift, 1 / from.worker->dt);
        const bool spins = job->bodies[index].inverse_rim_mass > 0;
        job->island->surfaces =
            gs_box_include(job->island->surfaces, gs_scale(point->shift, 1 / from.worker->dt));
        job->all->links.items[job->all->rows.count] =
            (gs_link){point->gap, .restitution = material.restitution, .surface = surface,
                      .key = ~(point->solid + (point->piece << 16)), .solid = point->solid};
        add_row(job, gs_row_of(job->bodies, index, 0, point->normal, 0),
                material.friction + (spins ? 0 : material.rolling), spins ? material.rolling : 0);
    }
}

static bool set_up(gs_island_step *job)
{
    gs_colliders *all = job->all;
    const gs_island *island = job->island;
    const size_t most =
        island->end_pair - island->first_pair + GS_MOST_HALFSPACES * (island->end - island->first);
    if (!gs_colliders_reserve_rows(all, most))
        return false;
    all->rows.count = all->frictions.count = 0;
    job->bodies[0] = (gs_solver_body){0};
    job->members[0] = (gs_member){0};
    double heaviest = 0;
    for (uint32_t i = island->first; i < island->end; i++) {
        const gs_collider *one = gs_collider_of(job, i);
        job->members[i].locked = one->pile->confined && !one->steps &&
                                 one->relative_speed * one->relative_speed <=
                                     GS_OUTLIER_RATIO * GS_OUTLIER_RATIO * gs_slow_squared(one);
        const bool turns = one->actor.spin && !job->members[i].locked;
        job->bodies[i] = gs_solver_body_of(
            (gs_velocities){one->velocity, turns ? gs_ball_of(job, i)->rim : GS_ZERO},
            one->actor.model->mass, turns ? gs_inertia(one->actor) : 0);
        job->radius = gs_min(job->radius, job->members[i].radius);
        heaviest = gs_max(heaviest, gs_length_squared(gs_ball_of(job, i)->move.acceleration));
        add_solids(job, i);
    }
    job->gentle = gs_bounce_threshold(sqrt(heaviest));
    /* Pairs that follow each other share a ball, and the processor would wait for each in turn. */
    enum { STRANDS = 4 };
    const uint32_t strand = (island->end_pair - island->first_pair + STRANDS - 1) / STRANDS;
    for (uint32_t first = island->first_pair; first < island->first_pair + strand; first++)
        for (uint32_t i = first; i < island->end_pair; i += strand)
            add_pair(job, &all->pairs.items[i]);
    return true;
}

void gs_island_solve(const gs_island_step *job, gs_row *rows, size_t count, size_t frictions,
                     double tolerance)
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

/* The speed that moving solids may squeeze a ball up to: see GS_FASTEST_SQUEEZE. */
static double speed_limit(const gs_island_step *job)
{
    const gs_box surfaces = job->island->surfaces;
    const double surface_speed = gs_max(gs_largest(surfaces.min), gs_largest(surfaces.max));
    if (surface_speed == 0 || surface_speed == GS_FOREVER)
        return GS_FOREVER;
    double fastest = GS_FASTEST_SQUEEZE * surface_speed;
    for (uint32_t i = job->island->first; i < job->island->end; i++)
        fastest = gs_max(fastest, gs_length(gs_add_scaled(job->bodies[i].motion.linear,
                                                          pull_on(job, i), job->seconds)));
    return fastest;
}

/* `wedged_limit` is the speed limit from before the rebounds, for balls between solids. */
static void solve_velocities(const gs_island_step *job, double wedged_limit)
{
    gs_colliders *all = job->all;
    const double limit = speed_limit(job);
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
    gs_island_solve(job, all->rows.items, all->rows.count, all->frictions.count, 1e-10);
    for (uint32_t i = job->island->first; i < job->island->end && limit < GS_FOREVER; i++)
        job->bodies[i].motion.linear = gs_clamp_length(
            job->bodies[i].motion.linear, job->members[i].solids > 1 ? wedged_limit : limit);
}

static void log_impact(const gs_island_step *job, const gs_row *row, const gs_link *link)
{
    gs_worker *worker = job->all->worker;
    const gs_actor actor = gs_collider_of(job, row->a)->actor;
    const double time =
        link->struck > 0 ? link->moment : gs_clamp(link->gap / link->closing, 0, job->seconds);
    const double moment = job->begin + time / worker->dt;
    const double impulse = link->struck > 0 ? link->struck : row->push;
    const size_t first = worker->events.count;
    if (row->b == 0)
        gs_log_contact(worker, actor, gs_item_party(worker->scene, link->solid), moment,
                       row->normal, impulse / actor.model->mass);
    else
        gs_log_ball_contact(worker, actor, gs_collider_of(job, row->b)->actor, moment, row->normal,
                            impulse);
    for (size_t i = first; i < worker->events.count; i++) {
        const gs_collider *one = gs_collider_of(job, i == first ? row->a : row->b);
        worker->events.items[i].position = gs_add_scaled(one->course.position, one->velocity, time);
    }
}

static void remember(const gs_island_step *job, const gs_row *row, const gs_link *link)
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
static void store_loads(const gs_island_step *job)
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
static const gs_vec3 *find_footing(const gs_island_step *job, uint32_t index)
{
    const gs_member *member = &job->members[index];
    gs_move *move = &gs_ball_of(job, index)->move;
    const gs_row *rows = job->all->rows.items;
    gs_vec3 support = GS_ZERO;
    uint32_t main_support = GS_NONE;
    double most = 0;
    for (uint32_t i = member->first_solid; i < member->first_solid + member->solids; i++) {
        if (rows[i].push == 0)
            continue;
        const double borne = -rows[i].push * gs_dot(rows[i].normal, move->acceleration);
        support = gs_add_scaled(support, rows[i].normal, rows[i].push);
        gs_footing_hold(&move->footing, rows[i].normal);
        main_support = borne > most ? i : main_support;
        most = gs_max(most, borne);
    }
    if (main_support == GS_NONE)
        return NULL;
    const gs_link *link = &job->all->links.items[main_support];
    gs_move_find_ground(move, link->solid, rows[main_support].normal, support, link->surface,
                        false);
    return &link->surface;
}

/* From here on a member's `shift` is its whole way through the step. */
static void take_velocities(const gs_island_step *job)
{
    const gs_vec3 *carry = NULL;
    for (uint32_t i = job->island->first; i < job->island->end; i++) {
        gs_collider *one = gs_collider_of(job, i);
        gs_member *member = &job->members[i];
        one->velocity = job->bodies[i].motion.linear;
        member->shift = gs_add_scaled(member->shift, one->velocity, job->seconds);
        const gs_vec3 *ground = one->steps || member->solids == 0 ? NULL : find_footing(job, i);
        carry = carry ? carry : ground;
        if (one->actor.spin) {
            gs_ball *ball = gs_ball_of(job, i);
            ball->rim = job->bodies[i].motion.rim;
            ball->turned = gs_add_scaled(ball->turned, ball->rim, job->seconds);
        }
        job->bodies[i].motion = (gs_velocities){GS_ZERO, GS_ZERO};
    }
    job->island->carry = carry ? *carry : GS_ZERO;
}

void gs_step_island(gs_colliders *all, gs_island *island, double begin, double end)
{
    gs_island_step job = {all,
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
    const double wedged_limit = speed_limit(&job);
    gs_island_rebound(&job);
    solve_velocities(&job, wedged_limit);
    store_loads(&job);
    take_velocities(&job);
    gs_island_solve_overlaps(&job);
    gs_island_move(&job);
}
