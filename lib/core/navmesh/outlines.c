/* What stands in the way on a face, as convex outlines in its plane.
 *
 * Whatever is low enough to step or roll onto only covers the ground under it. Anything higher
 * keeps the agent's sphere off: each of its points rules out a disc, as wide as the sphere is at
 * that height, and the outline is the hull of those discs. */
#include "core/navmesh/builder.h"

/* In the agent's radii. */
#define WALL_MARGIN 0.01

enum { MOST_REFINEMENTS = 16 };

typedef struct {
    gs_navmesh_builder *builder;
    const gs_face *face;
    gs_face_plane plane;
    gs_vec2 corners[GS_MOST_CORNERS];
    double radius;
    double lift;  /* of the sphere and of `plane` over the face */
    double climb; /* the height below which things only cover the face */
    gs_vec3 up;   /* against gravity; zero where that turns with the ground */
} outliner;

/* A face of what is in the way, seen from the face that is being carved. */
typedef struct {
    gs_vec2 corners[GS_MOST_CORNERS];
    double heights[GS_MOST_CORNERS];
    uint32_t count;
} blocker;

/* A line that touches the discs from outside, from `point` anticlockwise to `last`. */
typedef struct {
    gs_vec2 way, point, last;
} tangent;

static tangent tangent_toward(const outliner *job, gs_vec2 way)
{
    const gs_disc *discs = job->builder->discs.items;
    const gs_disc *end = discs + job->builder->discs.count;
    double farthest = -GS_FOREVER;
    for (const gs_disc *disc = discs; disc < end; disc++)
        farthest = gs_max(gs_dot2(disc->centre, way) + disc->radius, farthest);
    gs_span touch = {GS_FOREVER, -GS_FOREVER};
    for (const gs_disc *disc = discs; disc < end; disc++) {
        if (gs_dot2(disc->centre, way) + disc->radius >= farthest - job->builder->mesh->tolerance) {
            const double along = gs_cross2(way, disc->centre);
            touch = (gs_span){gs_min(touch.min, along), gs_max(touch.max, along)};
        }
    }
    const gs_vec2 foot = gs_scale2(way, farthest);
    return (tangent){way, gs_add_scaled2(foot, gs_right_of(way), -touch.min),
                     gs_add_scaled2(foot, gs_right_of(way), -touch.max)};
}

static gs_vec2 meeting_of(tangent a, tangent b)
{
    const gs_vec2 along = gs_scale2(gs_right_of(a.way), -1);
    const double slant = gs_dot2(along, b.way);
    return slant > 1e-9
               ? gs_add_scaled2(a.point, along, gs_dot2(gs_sub2(b.point, a.point), b.way) / slant)
               : a.point;
}

static gs_vec3 in_space(const outliner *job, gs_vec2 way)
{
    return gs_add_scaled(gs_scale(job->plane.x, way.x), job->plane.y, way.y);
}

static void add_side(const outliner *job, tangent side, double length)
{
    const gs_vec3 normal = in_space(job, side.way);
    const gs_cut cut = {normal, gs_dot(normal, job->plane.origin) + gs_dot2(side.way, side.point)};
    job->builder->out_of_memory |= !GS_PUSH(job->builder->sides, (gs_outline_side){cut, length});
}

/* Whether any of the face lies beyond a chord that starts at `a`. `way` is across the chord. */
static bool face_reaches(const outliner *job, tangent a, gs_vec2 way)
{
    for (uint32_t i = 0; i < job->face->count; i++)
        if (gs_dot2(gs_sub2(job->corners[i], a.last), way) > 0)
            return true;
    return false;
}

/* The sandwich method: cuts off the corner between two tangents, parallel to the chord between
 * them, for as long as that gains enough. It finds straight sides exactly. */
static void refine(const outliner *job, tangent a, tangent b, int depth)
{
    const gs_vec2 chord = gs_sub2(b.point, a.last);
    const double sag = GS_OUTLINE_SAG * job->radius;
    if (depth == MOST_REFINEMENTS || gs_length2(chord) < sag)
        return;
    const gs_vec2 way = gs_unit2_or(gs_right_of(chord), a.way);
    const gs_vec2 corner = meeting_of(a, b);
    if (gs_dot2(gs_sub2(corner, a.last), way) <= sag / 8 || !face_reaches(job, a, way))
        return;
    const tangent middle = tangent_toward(job, way);
    /* Round a straight side, even a small corner is a notch in a wall that agents slide along. */
    const bool is_round = gs_dot2(gs_sub2(middle.point, a.last), way) > sag / 8;
    if (is_round && gs_dot2(gs_sub2(corner, middle.point), way) <= sag)
        return;
    add_side(job, middle, 0);
    refine(job, a, middle, depth + 1);
    refine(job, middle, b, depth + 1);
}

static const gs_disc *farthest_from(const outliner *job, const gs_disc *from)
{
    const gs_disc *discs = job->builder->discs.items;
    const gs_disc *best = from;
    double farthest = 0;
    for (const gs_disc *disc = discs; disc < discs + job->builder->discs.count; disc++) {
        const gs_vec2 apart = gs_sub2(disc->centre, from->centre);
        best = gs_dot2(apart, apart) > farthest ? disc : best;
        farthest = gs_max(gs_dot2(apart, apart), farthest);
    }
    return best;
}

/* The way of the discs' longest straight side, which is found from their longest diagonal. */
static gs_vec2 main_way(const outliner *job)
{
    const gs_disc *first = farthest_from(job, job->builder->discs.items);
    const gs_disc *second = farthest_from(job, first);
    const gs_vec2 diagonal = gs_sub2(second->centre, first->centre);
    const gs_vec2 along = gs_unit2_or(diagonal, (gs_vec2){1, 0});
    const tangent aside = tangent_toward(job, gs_right_of(along));
    const gs_disc *discs = job->builder->discs.items;
    gs_vec2 third = first->centre;
    for (const gs_disc *disc = discs; disc < discs + job->builder->discs.count; disc++)
        if (gs_dot2(gs_sub2(disc->centre, third), aside.way) > job->builder->mesh->tolerance)
            third = disc->centre;
    const gs_vec2 sides[2] = {gs_sub2(third, first->centre), gs_sub2(second->centre, third)};
    return gs_unit2_or(sides[gs_length2(sides[1]) > gs_length2(sides[0])], along);
}

static bool face_lies_beyond(const outliner *job, tangent side)
{
    const double limit = gs_dot2(side.point, side.way) - job->builder->mesh->tolerance;
    for (uint32_t i = 0; i < job->face->count; i++)
        if (gs_dot2(job->corners[i], side.way) < limit)
            return false;
    return true;
}

/* Whether they all lie beyond one edge of the face. */
static bool discs_miss(const outliner *job)
{
    const gs_disc *end = job->builder->discs.items + job->builder->discs.count;
    for (uint32_t i = 0; i < job->face->count; i++) {
        const gs_vec2 edge =
            gs_sub2(job->corners[gs_next_corner(i, job->face->count)], job->corners[i]);
        const double length = gs_length2(edge);
        const gs_disc *disc = job->builder->discs.items;
        while (disc < end && gs_cross2(gs_sub2(disc->centre, job->corners[i]), edge) >
                                 (disc->radius + GS_OUTLINE_SAG * job->radius) * length)
            disc++;
        if (disc == end)
            return true;
    }
    return false;
}

/* Turns the discs so far into an outline. */
static void add_outline(const outliner *job)
{
    gs_navmesh_builder *builder = job->builder;
    if (builder->discs.count == 0 || discs_miss(job)) {
        builder->discs.count = 0;
        return;
    }
    tangent box[4];
    gs_vec2 way = main_way(job);
    bool misses = false;
    for (int i = 0; i < 4; i++, way = gs_scale2(gs_right_of(way), -1)) {
        box[i] = tangent_toward(job, way);
        misses |= face_lies_beyond(job, box[i]);
    }
    gs_outline outline = {(uint32_t)builder->sides.count, 0, gs_box_empty()};
    for (int i = 0; i < 4 && !misses; i++) {
        const gs_vec2 corner = meeting_of(box[i], box[(i + 1) % 4]);
        outline.box = gs_box_include(outline.box, gs_add(job->plane.origin, in_space(job, corner)));
        add_side(job, box[i], gs_distance2(meeting_of(box[(i + 3) % 4], box[i]), corner));
    }
    for (int i = 0; i < 4 && !misses; i++)
        refine(job, box[i], box[(i + 1) % 4], 0);
    outline.count = (uint32_t)builder->sides.count - outline.first;
    outline.box = gs_box_grow(outline.box, GS_FLUSH * job->radius + job->lift);
    builder->out_of_memory |= !misses && !GS_PUSH(builder->outlines, outline);
    builder->discs.count = 0;
}

static void add_disc(const outliner *job, gs_vec2 centre, double radius)
{
    job->builder->out_of_memory |= !GS_PUSH(job->builder->discs, (gs_disc){centre, radius});
}

/* `margin` is negative for a shadow, whose discs are points. */
static double disc_radius(const outliner *job, double height, double margin)
{
    return margin < 0 ? 0 : sqrt(gs_max(height * (2 * job->radius - height), 0)) + margin;
}

/* The discs of a blocker's corners and edges between the first of some heights and the last. */
static void add_discs(const outliner *job, const blocker *block, const double *levels, int count,
                      double margin)
{
    for (uint32_t i = 0; i < block->count; i++) {
        const uint32_t next = gs_next_corner(i, block->count);
        const double here = block->heights[i];
        const double there = block->heights[next];
        const bool is_upright =
            gs_distance2(block->corners[i], block->corners[next]) <= job->builder->mesh->tolerance;
        const double low = gs_max(gs_min(here, there), levels[0]);
        const double high = gs_min(gs_max(here, there), levels[count - 1]);
        if (is_upright && low <= high)
            add_disc(job, block->corners[i],
                     disc_radius(job, gs_clamp(job->radius, low, high), margin));
        if (is_upright || low > high)
            continue;
        if (here >= low && here <= high)
            add_disc(job, block->corners[i], disc_radius(job, here, margin));
        for (int k = 0; k < count; k++)
            if (levels[k] >= low && (here < levels[k]) != (there < levels[k]))
                add_disc(job,
                         gs_lerp2(block->corners[i], block->corners[next],
                                  (levels[k] - here) / (there - here)),
                         disc_radius(job, levels[k], margin));
    }
}

/* False if none of it is between the face and the top of the agent. */
static bool project(const outliner *job, const gs_face *other, blocker *block)
{
    const gs_vec3 *corners = gs_face_corners(&job->builder->faces, other);
    double lowest = GS_FOREVER;
    double highest = -GS_FOREVER;
    for (uint32_t i = 0; i < other->count; i++) {
        block->heights[i] = gs_dot(gs_sub(corners[i], job->plane.origin), job->face->normal);
        lowest = gs_min(lowest, block->heights[i]);
        highest = gs_max(highest, block->heights[i]);
    }
    if (highest <= GS_FLUSH * job->radius || lowest >= 2 * job->radius)
        return false;
    block->count = other->count;
    for (uint32_t i = 0; i < other->count; i++)
        block->corners[i] = gs_onto_plane(&job->plane, corners[i]);
    return true;
}

/* Whether one polygon lies wholly beyond an edge of another, by `clearance` or more. */
static bool is_beside(const gs_vec2 *corners, uint32_t count, const gs_vec2 *others,
                      uint32_t other_count, double clearance)
{
    for (uint32_t i = 0; i < count; i++) {
        const gs_vec2 edge = gs_sub2(corners[gs_next_corner(i, count)], corners[i]);
        const double limit = clearance * gs_length2(edge);
        uint32_t beyond = 0;
        while (beyond < other_count && gs_cross2(gs_sub2(others[beyond], corners[i]), edge) > limit)
            beyond++;
        if (beyond == other_count)
            return true;
    }
    return false;
}

static void add_shadow(const outliner *job, const gs_face *other)
{
    blocker block;
    const double likeness = gs_dot(other->normal, job->face->normal);
    const double top = likeness > GS_SAME_SLOPE_COSINE ? (2 - GS_FLUSH) * job->radius : job->climb;
    const double levels[] = {GS_FLUSH * job->radius, top};
    const double graze = -GS_FLUSH * job->radius;
    if (likeness > 0.01 && project(job, other, &block) &&
        !is_beside(job->corners, job->face->count, block.corners, block.count, graze) &&
        !is_beside(block.corners, block.count, job->corners, job->face->count, graze))
        add_discs(job, &block, levels, 2, -1);
}

/* What the agent's centre is always behind, it can only meet at an edge, which is another's too. */
static bool faces_away(const outliner *job, const gs_face *other)
{
    const gs_faces *faces = &job->builder->faces;
    const gs_vec3 origin = gs_add_scaled(gs_face_corners(faces, other)[0], job->face->normal,
                                         -job->radius - job->lift);
    for (uint32_t i = 0; i < job->face->count; i++)
        if (gs_dot(gs_sub(gs_face_corners(faces, job->face)[i], origin), other->normal) >
            -GS_FLUSH * job->radius)
            return false;
    return true;
}

static bool is_too_steep(const outliner *job, const gs_face *other)
{
    return !gs_is_zero(job->up) &&
           gs_dot(other->normal, job->up) < job->builder->mesh->walker.slope_cosine;
}

static bool is_ball(const gs_navmesh_solid *solid)
{
    return solid->convex && solid->shape.kind == GS_SPHERE;
}

static bool is_same_slope(const outliner *job, const gs_face *other)
{
    return gs_dot(other->normal, job->face->normal) > GS_SAME_SLOPE_COSINE;
}

/* What is too steep to stand on keeps the sphere off right from its foot, unless it is the riser of
 * a step. */
static bool blocks_from_foot(const outliner *job, const gs_face *other, const blocker *block)
{
    bool is_riser = !is_same_slope(job, other);
    for (uint32_t i = 0; i < block->count; i++)
        is_riser &= block->heights[i] <= job->climb;
    return !is_riser && is_too_steep(job, other);
}

static void add_section(const outliner *job, const gs_face *other)
{
    /* The sphere's profile, from its foot to its top. */
    static const double profile[] = {0.0192, 0.0761, 0.1685, 0.2929, 0.4444,      0.6173,
                                     1,      1.3827, 1.7071, 1.9239, 2 - GS_FLUSH};
    blocker block;
    const gs_navmesh_solid *solid = &job->builder->mesh->solids.items[other->solid];
    const double margin = WALL_MARGIN * job->radius + (solid->convex ? solid->sag : 0);
    const bool runs_on = is_same_slope(job, other) && !is_too_steep(job, other);
    if (is_ball(solid) || (!solid->convex && (runs_on || faces_away(job, other))) ||
        !project(job, other, &block) ||
        is_beside(job->corners, job->face->count, block.corners, block.count, job->radius + margin))
        return;
    /* A smooth ceiling can only meet the sphere's upper part. The back of a sheet that rises from
     * the face is one. */
    const bool is_ceiling =
        other->is_smooth && gs_dot(other->normal, job->face->normal) < -GS_SAME_SLOPE_COSINE;
    double levels[GS_COUNT_OF(profile) + 1] = {is_ceiling ? (1 + GS_SAME_SLOPE_COSINE) * job->radius
                                                          : job->climb};
    if (!is_ceiling && blocks_from_foot(job, other, &block))
        levels[0] = GS_FLUSH * job->radius;
    int count = 1;
    for (size_t i = 0; i < GS_COUNT_OF(profile); i++)
        if (profile[i] * job->radius > levels[0])
            levels[count++] = profile[i] * job->radius;
    add_discs(job, &block, levels, count, margin);
}

/* A ball rules out one disc, which is widest at the height where the agent's sphere touches it.
 * True if that disc covers its shadow too. */
static bool add_ball_section(const outliner *job, const gs_shape *ball)
{
    const double radius = ball->rounding;
    const double middle = gs_dot(gs_sub(ball->position, job->plane.origin), job->face->normal);
    const double touch = gs_clamp(job->radius * (middle + radius) / (job->radius + radius),
                                  job->climb, (2 - GS_FLUSH) * job->radius);
    const double squared = radius * radius - (touch - middle) * (touch - middle);
    if (squared <= 0)
        return false;
    /* The true ground may lie above the face, and nearer to the ball. */
    const double margin = (WALL_MARGIN + GS_FACE_SAG / 2) * job->radius;
    const double reach = sqrt(squared) + disc_radius(job, touch, margin);
    const double sunk = gs_max(-middle, 0);
    add_disc(job, gs_onto_plane(&job->plane, ball->position), reach);
    add_outline(job);
    return reach * reach >= radius * radius - sunk * sunk;
}

/* Drops from the blockers the faces of each ball that needs no shadow. */
static void add_ball_sections(const outliner *job)
{
    gs_navmesh_builder *builder = job->builder;
    uint32_t last = GS_NONE;
    bool covered = false;
    size_t kept = 0;
    for (size_t i = 0; i < builder->near.count; i++) {
        const uint32_t id = builder->faces.list.items[builder->near.items[i]].solid;
        const gs_navmesh_solid *solid = &builder->mesh->solids.items[id];
        if (id != last)
            covered = is_ball(solid) && add_ball_section(job, &solid->shape);
        last = id;
        if (!covered)
            builder->near.items[kept++] = builder->near.items[i];
    }
    builder->near.count = kept;
}

/* All the faces of a convex solid make one outline. */
static void add_outlines(const outliner *job, void (*add)(const outliner *, const gs_face *))
{
    const gs_navmesh_builder *builder = job->builder;
    const gs_face *faces = builder->faces.list.items;
    for (size_t i = 0; i < builder->near.count; i++) {
        const gs_face *other = &faces[builder->near.items[i]];
        add(job, other);
        if (!builder->mesh->solids.items[other->solid].convex || i + 1 == builder->near.count ||
            faces[builder->near.items[i + 1]].solid != other->solid)
            add_outline(job);
    }
}

/* A step is measured along gravity, so less of one is allowed square to a slope. */
static void find_climb(outliner *job)
{
    gs_navmesh_builder *builder = job->builder;
    const gs_navmesh *mesh = builder->mesh;
    const gs_walker_build *walker = &mesh->walker;
    const gs_face *face = job->face;
    const uint32_t item = mesh->solids.items[face->solid].item;
    double level = 1;
    if (!gs_turns_gravity(gs_scene_item(builder->field->scene, item))) {
        const gs_vec3 middle = gs_middle_of(gs_face_corners(&builder->faces, face), face->count);
        job->up = gs_up_over(builder, &(gs_spot){middle, face->normal});
        level = gs_max(gs_dot(job->up, face->normal), walker->slope_cosine);
    }
    const double rolled_over = walker->radius * gs_max(1 - walker->slope_cosine, 2 * GS_FLUSH);
    job->climb =
        gs_min(level * gs_max(walker->step_height, rolled_over) + mesh->tolerance, walker->radius);
}

void gs_find_outlines(gs_navmesh_builder *builder, const gs_face *face, double lift)
{
    const gs_navmesh *mesh = builder->mesh;
    builder->outlines.count = builder->sides.count = 0;
    if (mesh->solids.count == 1 && mesh->solids.items[0].convex)
        return;
    gs_gather_blockers(builder, face, lift);
    if (builder->near.count == 0)
        return;
    outliner job = {.builder = builder,
                    .face = face,
                    .plane = gs_plane_of(&builder->faces, face),
                    .radius = mesh->walker.radius};
    find_climb(&job);
    for (uint32_t i = 0; i < face->count; i++)
        job.corners[i] = gs_onto_plane(&job.plane, gs_face_corners(&builder->faces, face)[i]);
    gs_ids_sort(builder->near.items, builder->near.count);
    outliner lifted = job;
    lifted.lift = lift;
    lifted.plane.origin = gs_add_scaled(job.plane.origin, face->normal, lift);
    add_ball_sections(&lifted);
    add_outlines(&lifted, add_section);
    add_outlines(&job, add_shadow);
}
