/* Each neighbour rules out half-planes of velocities, and the agent takes the nearest to its intent
 * that is left, as in optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha).
 *
 * Equal shares jam in a doorway, so of any two agents one has the right of way. Those that block it
 * stand back, and so does the crowd behind them. An agent that is held up in the open bears right,
 * which turns a crossing into a roundabout; and bodies that stand still are gone round like a wall.
 */
#include "core/nav/crowd.h"

#include "base/memory.h"
#include "core/nav/limits.h"

/* In seconds. */
#define HORIZON 0.75
#define BRAKING 0.14         /* it closes no gap to a body or a border in less than this */
#define GAP_OPENING 0.2      /* and opens one to the body in front in this */
#define HINDRANCE_WINDOW 0.5 /* over which its hindrance is averaged */
#define LONGEST_WAIT 2.0

/* From when a body brakes until the agent behind it does. */
#define REACTION_TICKS 1.5

/* In the sum of two radii. */
#define CONTACT_ROOM 1.04
#define PASSING_ROOM 1.08
#define QUEUE_ROOM 1.1
#define BLOCKING_ROOM 1.5
#define WAITING_ROOM 2.3 /* leaves a lane between any two */

/* Shares of its speed that an agent has lost before others stand back for it. */
#define HELD_UP 0.6
#define JAMMED 0.8      /* for those of its own stream */
#define DEADLOCKED 0.95 /* and before it stands back itself */

/* Shares of the longest wait. */
#define SHORT_PAUSE 0.25
#define WAIT_LOST_IN_RELAY 0.05

/* The tangent of the angle at which one that has lost all its speed bears right, and the seconds
 * of walking from its target within which that fades. */
#define BEARING_RIGHT 14.0
#define BEARING_FADE 8.0

/* Of two streams that meet, the one bound more nearly this way has the right of way. */
#define RIGHT_OF_WAY ((gs_vec3){0.8, 0.36, 0.48})

/* In reviews. */
enum { SHORT_WAIT = 1, LONG_WAIT = 120 };

enum { MOST_BORDERS = 8, MOST_LIMITS = 3 * GS_MOST_NEIGHBOURS + MOST_BORDERS };

bool gs_crowd_index(gs_crowd_view *crowd)
{
    if (!GS_RESERVE(crowd->entries, crowd->bodies.count + 1))
        return false;
    for (uint32_t i = 0; i < crowd->bodies.count; i++) {
        const gs_neighbour *body = &crowd->bodies.items[i];
        crowd->entries.items[i] =
            gs_index_entry_of(gs_box_around(body->position, gs_splat(body->radius)), i);
    }
    return gs_index_build(&crowd->index, crowd->entries.items, crowd->bodies.count);
}

void gs_crowd_view_free(gs_crowd_view *crowd)
{
    gs_index_free(&crowd->index);
    gs_free(crowd->entries.items);
    gs_free(crowd->bodies.items);
}

double gs_crowd_sight(double radius, double speed)
{
    return 2 * radius + speed * HORIZON;
}

typedef struct {
    const gs_crowd_view *crowd;
    gs_steering *steering;
    double gaps[GS_MOST_NEIGHBOURS]; /* from its centre to their surfaces */
    double sight;
} neighbour_search;

static bool walks_through(const gs_neighbour *self, const gs_neighbour *other)
{
    if (self->collides && other->collides)
        return false;
    if (self->target == other->target && (self->is_close || other->is_close))
        return true;
    return self->stuck > (other->steers ? LONG_WAIT : SHORT_WAIT);
}

static bool does_its_share(const gs_neighbour *self, const gs_neighbour *other)
{
    return other->steers && !walks_through(other, self);
}

static bool must_avoid(const gs_steering *steering, const gs_neighbour *self,
                       const gs_neighbour *other)
{
    const gs_vec3 offset = gs_sub(other->position, self->position);
    const double reach = self->radius + other->radius;
    if (fabs(gs_dot(offset, steering->up)) >
        reach + 0.5 * gs_length(gs_flatten(offset, steering->up)))
        return false;
    /* Two that are well inside each other, as at a common start, just carry on. */
    return (self->collides && other->collides) ||
           (!walks_through(self, other) && gs_length_squared(offset) > 0.25 * reach * reach);
}

static double try_neighbour(void *context, uint32_t id)
{
    neighbour_search *look = context;
    gs_steering *steering = look->steering;
    const gs_neighbour *self = &look->crowd->bodies.items[steering->self];
    const gs_neighbour *other = &look->crowd->bodies.items[id];
    const double gap = gs_distance(other->position, self->position) - other->radius;
    if (gap <= look->sight && id != steering->self && id != steering->target_body &&
        must_avoid(steering, self, other)) {
        uint32_t place = steering->count;
        for (; place > 0 && (gap < look->gaps[place - 1] || (gap == look->gaps[place - 1] &&
                                                             id < steering->neighbours[place - 1]));
             place--) {
            if (place < GS_MOST_NEIGHBOURS) {
                look->gaps[place] = look->gaps[place - 1];
                steering->neighbours[place] = steering->neighbours[place - 1];
            }
        }
        if (place < GS_MOST_NEIGHBOURS) {
            look->gaps[place] = gap;
            steering->neighbours[place] = id;
            steering->count += steering->count < GS_MOST_NEIGHBOURS;
        }
        if (steering->count == GS_MOST_NEIGHBOURS)
            look->sight = look->gaps[GS_MOST_NEIGHBOURS - 1];
    }
    return look->sight > 0 ? look->sight * look->sight : 0;
}

void gs_find_neighbours(const gs_crowd_view *crowd, gs_steering *steering)
{
    const gs_neighbour *self = &crowd->bodies.items[steering->self];
    neighbour_search look = {crowd, steering,
                             .sight = gs_crowd_sight(self->radius, steering->speed)};
    steering->count = 0;
    gs_index_nearest(&crowd->index, self->position, gs_splat(1), look.sight * look.sight,
                     try_neighbour, &look);
}

typedef struct {
    const gs_steering *steering;
    const gs_neighbour *self;
    gs_face_plane plane;
    gs_vec2 velocity, intent;
    gs_velocity_limit limits[MOST_LIMITS];
    int count;
    bool is_confined; /* by a wall or a ledge */
} avoidance;

static gs_vec2 level(const avoidance *job, gs_vec3 v)
{
    return (gs_vec2){gs_dot(v, job->plane.x), gs_dot(v, job->plane.y)};
}

static gs_vec3 in_space(const avoidance *job, gs_vec2 v)
{
    return gs_add_scaled(gs_scale(job->plane.x, v.x), job->plane.y, v.y);
}

/* The edge of the velocity obstacle that is nearest to `closing`, the velocity at which the agent
 * closes on a body at `offset`. `*change` is how far along the normal that is. */
static gs_vec2 nearest_boundary(gs_vec2 offset, gs_vec2 closing, double reach, double dt,
                                double *change)
{
    const double squared = gs_dot2(offset, offset);
    const bool touches = squared <= reach * reach;
    const double time = touches ? gs_max(2 * dt, 0.1) : HORIZON;
    const gs_vec2 from_cap = gs_add_scaled2(closing, offset, -1 / time);
    const double toward = gs_dot2(from_cap, offset);
    if (touches || (toward < 0 && toward * toward > reach * reach * gs_dot2(from_cap, from_cap))) {
        *change = reach / time - gs_length2(from_cap);
        return gs_unit2_or(from_cap, (gs_vec2){1, 0});
    }
    /* Dead ahead, it passes on the right. */
    const double side = gs_cross2(offset, from_cap) > 0 ? 1 : -1;
    const double leg = sqrt(squared - reach * reach);
    const gs_vec2 normal = gs_scale2(
        gs_add_scaled2(gs_scale2(offset, -reach), gs_right_of(offset), -side * leg), 1 / squared);
    *change = -gs_dot2(closing, normal);
    return normal;
}

static void add_limit(avoidance *job, gs_vec2 normal, double least)
{
    if (least > -job->steering->speed)
        job->limits[job->count++] = (gs_velocity_limit){normal, least};
}

static double braking_time(const gs_steering *steering)
{
    return gs_max(gs_max(BRAKING, 2 * steering->dt), steering->speed / steering->acceleration);
}

/* Whatever else it does, it closes on no body faster than it can stop. Standing still always meets
 * these limits, unless it overlaps something already. Behind a body that moves away, it leaves room
 * for the ticks that it takes to react if that one brakes. */
static void limit_by_contact(avoidance *job, const gs_neighbour *other)
{
    const gs_vec2 offset = gs_onto_plane(&job->plane, other->position);
    const gs_vec2 away = gs_unit2_or(gs_scale2(offset, -1), (gs_vec2){1, 0});
    const double gap = gs_length2(offset) - (job->self->radius + other->radius) * CONTACT_ROOM;
    const double leaving =
        gs_min(gs_dot2(level(job, gs_sub(other->velocity, job->steering->carry)), away), 0);
    const double time = braking_time(job->steering);
    const double followed = gs_clamp(1 - REACTION_TICKS * job->steering->dt / time, 0, 0.9);
    add_limit(job, away, followed * leaving - gap / time);
}

static bool is_at_rest(const gs_neighbour *body)
{
    return body->waiting > 0 || gs_is_zero(body->bearing);
}

static bool outranks(const gs_neighbour *self, const gs_neighbour *other)
{
    if (gs_dot(self->bearing, other->bearing) <= 0)
        return gs_dot(gs_sub(self->bearing, other->bearing), RIGHT_OF_WAY) > 0;
    /* Of two in one stream, the one in front. */
    const gs_vec3 flow =
        gs_add_scaled(gs_add(gs_unit_or(self->intent, GS_ZERO), gs_unit_or(other->intent, GS_ZERO)),
                      gs_add(self->bearing, other->bearing), 0.3);
    return gs_dot(gs_sub(self->position, other->position), flow) > 0;
}

static bool has_right_of_way(const gs_neighbour *self, const gs_neighbour *other)
{
    return is_at_rest(self) != is_at_rest(other) ? is_at_rest(other) : outranks(self, other);
}

/* Where the other has the right of way, it keeps off that one's course and leaves it some room. */
static void limit_by_course(avoidance *job, const gs_neighbour *other)
{
    const gs_steering *steering = job->steering;
    const gs_neighbour *self = job->self;
    const bool cooperates = does_its_share(self, other);
    if (cooperates && has_right_of_way(self, other))
        return;
    const gs_vec2 offset = gs_onto_plane(&job->plane, other->position);
    const double reach = (self->radius + other->radius) * PASSING_ROOM;
    const bool makes_way = cooperates && !is_at_rest(other) &&
                           (is_at_rest(self) || gs_dot(self->intent, other->intent) < 0);
    const gs_vec2 theirs =
        level(job, makes_way ? other->intent : gs_sub(other->velocity, steering->carry));
    double change = 0;
    const gs_vec2 normal =
        nearest_boundary(offset, gs_sub2(job->velocity, theirs), reach, steering->dt, &change);
    add_limit(job, normal, gs_min(gs_dot2(job->velocity, normal) + change, 0.99 * steering->speed));
    const double lacking = QUEUE_ROOM * reach - gs_length2(offset);
    if (cooperates && lacking > 0 && !is_at_rest(other)) {
        const gs_vec2 away = gs_unit2_or(gs_scale2(offset, -1), (gs_vec2){1, 0});
        add_limit(job, away,
                  gs_min(gs_dot2(level(job, gs_sub(other->velocity, steering->carry)), away), 0) +
                      lacking / GAP_OPENING);
    }
}

/* How long the agent must stand back for another: because it blocks that one, or is behind one that
 * stands back. */
static double waiting_for(const avoidance *job, const gs_neighbour *other)
{
    const gs_neighbour *self = job->self;
    const double reach = self->radius + other->radius;
    const double distance = gs_distance(self->position, other->position);
    if (!does_its_share(self, other))
        return 0;
    const bool same_stream = gs_dot(self->bearing, other->bearing) > 0 ||
                             (gs_is_zero(self->bearing) && gs_is_zero(other->bearing));
    /* One that should stand back for it, and has not, is pinned and needs room to. */
    if (job->is_confined && self->hindrance > DEADLOCKED && other->waiting > 0 &&
        distance < QUEUE_ROOM * reach)
        return SHORT_PAUSE;
    if (same_stream && other->waiting > 0)
        return distance < WAITING_ROOM * reach &&
                       (other->waiting > SHORT_PAUSE || outranks(other, self))
                   ? other->waiting - WAIT_LOST_IN_RELAY
                   : 0;
    if (same_stream)
        return distance < QUEUE_ROOM * reach && other->hindrance > JAMMED && !is_at_rest(other) &&
                       outranks(other, self) &&
                       gs_dot(other->intent, gs_sub(self->position, other->position)) > 0
                   ? SHORT_PAUSE
                   : 0;
    const bool blocks = distance < BLOCKING_ROOM * reach && other->hindrance > HELD_UP &&
                        !is_at_rest(other) &&
                        gs_dot(other->intent, gs_sub(self->position, other->position)) > 0;
    return blocks && has_right_of_way(other, self) ? 1 : 0;
}

static gs_vec2 spread_out(const avoidance *job, const gs_crowd_view *crowd)
{
    const gs_steering *steering = job->steering;
    gs_vec2 push = {0, 0};
    for (uint32_t i = 0; i < steering->count; i++) {
        const gs_neighbour *other = &crowd->bodies.items[steering->neighbours[i]];
        const gs_vec2 offset = gs_onto_plane(&job->plane, other->position);
        const double lacking =
            1 - gs_length2(offset) / (WAITING_ROOM * (job->self->radius + other->radius));
        push = gs_add_scaled2(push, gs_unit2_or(offset, (gs_vec2){1, 0}), -2 * gs_max(lacking, 0));
    }
    return gs_scale2(push, steering->speed / gs_max(gs_length2(push), 1));
}

typedef struct {
    avoidance *avoidance;
    const gs_navmesh_entry *entry;
    const gs_scene *scene;
    const gs_borders *borders;
    gs_vec3 foot, up; /* on the entry */
    double margin, sight;
    uint32_t found[MOST_BORDERS];
    double distances[MOST_BORDERS];
    int count;
} border_search;

static gs_vec3 from_border(const border_search *search, const gs_border *border)
{
    const gs_vec3 *ends = border->ends;
    return gs_sub(search->foot,
                  gs_lerp(ends[0], ends[1], gs_share_of_segment(ends[0], ends[1], search->foot)));
}

static double try_border(void *context, uint32_t id)
{
    border_search *search = context;
    const gs_navmesh *mesh = &search->entry->mesh;
    const gs_border *border = &search->borders->list.items[id];
    const gs_vec3 normal = mesh->polygons.list.items[border->polygon].normal;
    const gs_vec3 away = from_border(search, border);
    const gs_vec3 inward = gs_cross(normal, gs_sub(border->ends[1], border->ends[0]));
    const double distance = gs_length(away);
    const bool is_behind = gs_dot(away, inward) < 0 && distance > mesh->walker.radius / 2;
    if (distance <= search->sight && !is_behind && gs_dot(normal, search->up) > 0.5 &&
        fabs(gs_dot(away, normal)) < mesh->walker.radius) {
        int place = search->count;
        for (; place > 0 &&
               (distance < search->distances[place - 1] ||
                (distance == search->distances[place - 1] && id < search->found[place - 1]));
             place--) {
            search->distances[place] = search->distances[place - 1];
            search->found[place] = search->found[place - 1];
        }
        search->distances[place] = distance;
        search->found[place] = id;
        search->count += search->count < MOST_BORDERS / 2;
    }
    return search->sight * search->sight;
}

static void limit_by_borders(avoidance *job, const gs_navmesh_entry *entry, const gs_scene *scene,
                             const gs_borders *borders, double margin)
{
    const gs_steering *steering = job->steering;
    const gs_vec3 foot = gs_add_scaled(job->self->position, steering->up, -job->self->radius);
    border_search search = {job,
                            entry,
                            scene,
                            borders,
                            gs_point_into_entry(entry, scene, foot),
                            gs_way_into_entry(entry, scene, steering->up),
                            margin,
                            steering->speed * braking_time(steering) + margin};
    gs_index_nearest(&borders->index, search.foot, gs_splat(1), search.sight * search.sight,
                     try_border, &search);
    /* It may brush a wall, and only the nearest turns it aside; but it must not fall. */
    for (int i = 0; i < (margin > 0 ? search.count : search.count > 0); i++) {
        const gs_border *border = &borders->list.items[search.found[i]];
        const gs_vec3 inward = gs_cross(search.up, gs_sub(border->ends[1], border->ends[0]));
        const gs_vec3 away = gs_flatten(from_border(&search, border), search.up);
        const bool is_inside = gs_dot(away, inward) > 0;
        const gs_vec2 normal =
            gs_unit2_or(level(job, gs_way_out_of_entry(entry, scene, is_inside ? away : inward)),
                        (gs_vec2){1, 0});
        const double room = is_inside ? gs_max(gs_length(away) - margin, 0) : 0;
        job->limits[job->count++] = (gs_velocity_limit){normal, -room / braking_time(steering)};
    }
}

/* The first body that stands still in the way along `heading`, within `room`. */
static const gs_neighbour *standing_ahead(const avoidance *job, const gs_crowd_view *crowd,
                                          gs_vec2 heading, double room)
{
    const gs_steering *steering = job->steering;
    for (uint32_t i = 0; i < steering->count; i++) {
        const gs_neighbour *other = &crowd->bodies.items[steering->neighbours[i]];
        if (does_its_share(job->self, other) ||
            gs_distance(other->velocity, steering->carry) > steering->speed / 4)
            continue;
        const gs_vec2 offset = gs_onto_plane(&job->plane, other->position);
        const double ahead = gs_dot2(offset, heading);
        if (ahead > 0 && ahead < room &&
            fabs(gs_cross2(heading, offset)) < job->self->radius + other->radius)
            return other;
    }
    return NULL;
}

/* Turns a heading to one side until it passes every such body. */
static gs_vec2 heading_past(const avoidance *job, const gs_crowd_view *crowd, gs_vec2 heading,
                            double side)
{
    const gs_neighbour *other = NULL;
    for (int i = 0; i < GS_MOST_NEIGHBOURS &&
                    (other = standing_ahead(job, crowd, heading, job->steering->room));
         i++) {
        const gs_vec2 offset = gs_onto_plane(&job->plane, other->position);
        const double reach = (job->self->radius + other->radius) * PASSING_ROOM;
        const double leg = sqrt(gs_max(gs_dot2(offset, offset) - reach * reach, 0));
        heading = gs_unit2_or(
            gs_add_scaled2(gs_scale2(offset, leg), gs_right_of(offset), -side * reach), heading);
    }
    return heading;
}

/* It keeps to the side that it first chose, unless a border closes that. */
static gs_vec2 skirt_standing_bodies(const avoidance *job, const gs_crowd_view *crowd,
                                     gs_crowd_memory *memory)
{
    const double speed = gs_length2(job->intent);
    const gs_vec2 heading = gs_unit2_or(job->intent, (gs_vec2){0, 0});
    if (!standing_ahead(job, crowd, heading, job->steering->room)) {
        memory->side = 0;
        return job->intent;
    }
    gs_vec2 ways[2];
    double scores[2];
    for (int i = 0; i < 2; i++) {
        const double side = i == 0 ? -1 : 1;
        ways[i] = gs_scale2(heading_past(job, crowd, heading, side), speed);
        scores[i] = gs_dot2(ways[i], heading) + (memory->side == side ? 3 * speed : 0);
        for (int k = 0; k < job->count; k++)
            if (gs_dot2(ways[i], job->limits[k].normal) < job->limits[k].least - 0.7 * speed)
                scores[i] -= 6 * speed;
    }
    const int best = scores[1] > scores[0];
    memory->side = best == 0 ? -1 : 1;
    return ways[best];
}

/* Less so near its target, which it would otherwise circle. */
static gs_vec2 bear_right(const gs_steering *steering, gs_vec2 wanted, double hindrance)
{
    const double fade = gs_min(steering->room / (steering->speed * BEARING_FADE), 1);
    const double tangent = BEARING_RIGHT * hindrance * fade;
    const gs_vec2 turned = gs_add_scaled2(wanted, gs_right_of(wanted), tangent);
    return gs_scale2(gs_unit2_or(turned, wanted), gs_length2(wanted));
}

gs_vec3 gs_avoid(const gs_crowd_view *crowd, const gs_steering *steering,
                 const gs_navmesh_entry *entry, const gs_scene *scene, gs_crowd_memory *memory)
{
    const gs_neighbour *self = &crowd->bodies.items[steering->self];
    const gs_vec3 x = gs_perpendicular(steering->up);
    avoidance job = {steering, self, {self->position, x, gs_cross(steering->up, x)}};
    job.velocity = level(&job, gs_sub(self->velocity, steering->carry));
    job.intent = level(&job, steering->intent);
    if (entry && !entry->bare) {
        limit_by_borders(&job, entry, scene, &entry->mesh.ledges, self->radius / 2);
        limit_by_borders(&job, entry, scene, &entry->mesh.walls, 0);
    }
    job.is_confined = job.count > 0;
    gs_vec2 wanted = skirt_standing_bodies(&job, crowd, memory);
    if (memory->side == 0 && !job.is_confined)
        wanted = bear_right(steering, wanted, memory->hindrance);
    memory->waiting = gs_max(memory->waiting - steering->dt / LONGEST_WAIT, 0);
    for (uint32_t i = 0; i < steering->count; i++) {
        limit_by_contact(&job, &crowd->bodies.items[steering->neighbours[i]]);
        memory->waiting = gs_max(memory->waiting,
                                 waiting_for(&job, &crowd->bodies.items[steering->neighbours[i]]));
    }
    if (memory->waiting > 0)
        wanted = spread_out(&job, crowd);
    const int strict_limits = job.count;
    for (uint32_t i = 0; i < steering->count; i++)
        limit_by_course(&job, &crowd->bodies.items[steering->neighbours[i]]);
    gs_vec2 velocity = gs_nearest_allowed(job.limits, job.count, steering->speed, wanted);
    /* Where it cannot step off the others' courses, it backs away along them. */
    if (job.is_confined && memory->waiting > 0 && gs_length2(velocity) < gs_length2(wanted) / 20)
        velocity = gs_nearest_allowed(job.limits, strict_limits, steering->speed, wanted);
    const double squared = gs_dot2(job.intent, job.intent);
    const double lost = squared > 0 && memory->waiting == 0
                            ? gs_clamp(1 - gs_dot2(velocity, wanted) / squared, 0, 1)
                            : 0;
    memory->hindrance += (lost - memory->hindrance) * gs_min(steering->dt / HINDRANCE_WINDOW, 1);
    return in_space(&job, velocity);
}
