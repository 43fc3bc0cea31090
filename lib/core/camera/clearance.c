/* Where the camera ends up, whatever the forecast has missed: in sight of the player, outside the
 * player, and as clear of solids as `radius` asks and the frame allows.
 *
 * The first two can always be had, since the player's own sphere is free of solids. */
#include "core/camera/layers.h"
#include "core/level/solids.h"

enum { MOST_PLANES = 8, MOST_PROJECTIONS = 64, SIGHT_SAMPLES = 32 };

/* A trace's rounded numbers, too, show the camera outside the player. */
#define SKIN 1e-4

/* The places from which the player is in the frame. */
typedef struct {
    gs_vec3 apex, axis;
    gs_angle half_angle;
    double nearest;
} cone;

/* The points whose dot product with the normal is at least `level`. */
typedef struct {
    gs_vec3 normal;
    double level;
} half_space;

static gs_vec3 into_cone(const cone *frame, gs_vec3 point)
{
    const gs_vec3 out = gs_sub(point, frame->apex);
    const gs_vec3 way =
        gs_turn_toward(frame->axis, gs_unit_or(out, frame->axis), frame->half_angle);
    return gs_add_scaled(frame->apex, way, gs_max(gs_dot(out, way), frame->nearest));
}

/* Averaged projections (Cimmino's method). Where the half-spaces leave no room, as in a corridor
 * narrower than the camera, it settles midway between them. */
static gs_vec3 least_overlap(const half_space *spaces, int count, const cone *frame, gs_vec3 point)
{
    for (int i = 0; i < MOST_PROJECTIONS; i++) {
        gs_vec3 push = GS_ZERO;
        for (const half_space *space = spaces; space < spaces + count; space++)
            push = gs_add_scaled(push, space->normal,
                                 gs_max(space->level - gs_dot(space->normal, point), 0));
        const gs_vec3 last = point;
        point = into_cone(frame, gs_add_scaled(point, push, 1.0 / count));
        if (gs_largest(gs_sub(point, last)) < 1e-9)
            break;
    }
    return point;
}

/* A surface that faces as one already met takes its place. Returns the new count. */
static int note_surface(half_space *spaces, int count, gs_hit overlap, gs_vec3 point)
{
    int slot = 0;
    while (slot < count && gs_dot(spaces[slot].normal, overlap.normal) < 0.999)
        slot++;
    spaces[slot] = (half_space){overlap.normal, gs_dot(overlap.normal, point) - overlap.gap};
    return count + (slot == count);
}

static gs_hit overlap_at(const gs_camera_context *context, gs_vec3 point)
{
    return gs_nearest_solid(context->worker->scene, point, context->rig->def->radius,
                            -1e-7 - gs_slop(gs_largest(point)), context->worker->ids);
}

static bool is_hidden(const gs_camera_context *context, gs_vec3 player, gs_vec3 point)
{
    return gs_scene_cast(context->worker->scene, GS_LAYER_SOLIDS, player, gs_sub(point, player), 0)
               .id != GS_NONE;
}

/* Pushes the camera out of the solids that its sphere overlaps. No push is longer than the way to
 * the nearest of them, or than `stride`, so that it goes through none. It stays within twice its
 * first overlap, which is enough for a corner, and does not wander off along a wedge. */
static gs_camera_place make_room(const gs_camera_context *context, const cone *frame, gs_vec3 start,
                                 double stride)
{
    half_space spaces[MOST_PLANES];
    gs_vec3 point = start;
    gs_hit overlap = overlap_at(context, point);
    const double farthest = -2 * overlap.gap;
    for (int i = 0, count = 0; i < MOST_PLANES && overlap.id != GS_NONE; i++) {
        count = note_surface(spaces, count, overlap, point);
        const gs_vec3 push = gs_sub(
            gs_add(start, gs_clamp_length(gs_sub(least_overlap(spaces, count, frame, point), start),
                                          farthest)),
            point);
        if (gs_largest(push) < 1e-7)
            break;
        const double most = gs_max(overlap.gap + context->rig->def->radius, stride);
        point = into_cone(frame, gs_add(point, gs_clamp_length(push, most)));
        overlap = overlap_at(context, point);
    }
    if (!gs_equal(point, start) && is_hidden(context, frame->apex, point))
        return (gs_camera_place){start, .hidden = is_hidden(context, frame->apex, start),
                                 .cramped = true};
    return (gs_camera_place){point, .cramped = overlap.id != GS_NONE && overlap.gap < -1e-3};
}

/* A view that has another aim, or lags at a fixed position, may not frame the player as it is. */
static cone frame_of(const gs_camera *camera, const gs_rig *rig, gs_vec3 arm, double nearest)
{
    const gs_vec3 back = gs_negate(camera->frame.view.forward);
    const bool framed = gs_dot(back, arm) >= rig->framing.cos - 1e-9;
    return (cone){camera->player, framed ? back : arm, rig->framing, nearest};
}

static double free_length(const gs_camera_context *context, gs_vec3 from, gs_vec3 arm,
                          double length, double probe)
{
    return length * gs_scene_cast(context->worker->scene, GS_LAYER_SOLIDS, from,
                                  gs_scale(arm, length), probe)
                        .fraction;
}

gs_camera_place gs_find_camera_place(gs_camera *camera, const gs_camera_context *context,
                                     gs_vec3 arm)
{
    const gs_vec3 player = camera->player;
    const double full = camera->frame.length;
    const double radius = context->rig->def->radius;
    const double body = context->player.model->radius;
    const double nearest = gs_min(body * (1 + SKIN), full);
    double length = gs_max(camera->boom.reach * full, nearest);
    const gs_vec3 wanted = gs_add_scaled(player, arm, length);
    if (!camera->settings.in_force.occlusion)
        return (gs_camera_place){wanted, .hidden = is_hidden(context, player, wanted)};
    if (radius <= body && free_length(context, player, arm, length, radius) == length)
        return (gs_camera_place){wanted};

    const double probe = gs_sight_radius(context);
    const double room = free_length(context, player, arm, length, probe);
    if (room < length) {
        length = room >= nearest ? room
                                 : gs_max(free_length(context, player, arm, nearest, probe * SKIN),
                                          nearest * (1 - 2 * SKIN));
        camera->boom.reach = length / full;
    }
    const cone frame = frame_of(camera, context->rig, arm, nearest);
    return make_room(context, &frame, gs_add_scaled(player, arm, length), probe);
}

/* The last line of sight was clear, so the camera goes in along that, to the first place that has
 * the player in sight and in the frame. If the view has turned too far for any, those come first.
 */
gs_camera_place gs_move_to_camera_place(gs_camera *camera, const gs_camera_context *context,
                                        gs_camera_place place, gs_vec3 last_player)
{
    const gs_vec3 last = camera->last.position;
    const gs_vec3 player = camera->player;
    const double clear = place.cramped ? 0 : context->rig->def->radius;
    if (!camera->settings.in_force.occlusion || camera->last.hidden ||
        gs_length_squared(gs_sub(place.position, last)) < clear * clear ||
        !is_hidden(context, last, place.position))
        return place;
    const double nearest = context->player.model->radius * (1 + SKIN);
    const cone frame = frame_of(camera, context->rig, gs_frame_arm(camera), nearest);
    for (int i = 0; i < SIGHT_SAMPLES; i++) {
        const double share = (double)i / SIGHT_SAMPLES;
        const gs_vec3 point = into_cone(&frame, gs_lerp(last, last_player, share));
        if (!is_hidden(context, player, point) && !is_hidden(context, last, point)) {
            camera->boom.reach =
                gs_min(camera->boom.reach, gs_distance(point, player) / camera->frame.length);
            return (gs_camera_place){point, .cramped = overlap_at(context, point).id != GS_NONE};
        }
    }
    return place;
}
