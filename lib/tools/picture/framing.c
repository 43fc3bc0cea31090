#include "tools/picture/framing.h"

#include "tools/picture/rules.h"
#include "tools/picture/view.h"

const char *const gs_view_names[] = {"auto", "top", "front", "side", "3d", NULL};

/* Motion is flat when its thinnest extent is under this share of its widest. */
#define FLAT 0.08

static bool is_empty(gs_box box)
{
    return box.min.x > box.max.x;
}

static double size_of(gs_box box)
{
    return is_empty(box) ? 0 : 2 * gs_largest(gs_box_half(box));
}

static bool is_finite(gs_vec3 point)
{
    return isfinite(point.x + point.y + point.z);
}

static gs_box track_box(const gs_track *track, gs_box limit)
{
    gs_box box = gs_box_empty();
    for (size_t i = 0; !track->backdrop && i < track->points.count; i++)
        if (is_finite(track->points.items[i]) &&
            gs_box_distance(limit, track->points.items[i]) == 0)
            box = gs_box_include(box, track->points.items[i]);
    return box;
}

static size_t item_count(const gs_picture *picture)
{
    return picture->scene ? picture->scene->count : 0;
}

static bool is_crowd(const gs_picture *picture)
{
    return picture->scene && picture->scene->scenery > GS_CROWD;
}

static bool is_volume(const gs_item_info *item)
{
    return item->role == GS_ZONE || item->role == GS_CAMERA_ZONE;
}

/* A plane has no bounds; what counts of it is the part nearest `near`. */
static gs_box item_box(const gs_inventory *scene, uint32_t id, gs_vec3 near)
{
    const gs_shape *shape = gs_shape_of(scene, id);
    if (shape->kind != GS_PLANE)
        return gs_shape_bounds(shape);
    const gs_vec3 point = gs_shape_closest(shape, near, NULL).point;
    return (gs_box){point, point};
}

/* A body that is far from the level and still leaving at its top speed. */
static bool runs_away(const gs_track *track, gs_box level)
{
    const gs_vec3 *points = track->points.items;
    const size_t count = track->points.count;
    if (track->style != GS_TRACK_PATH || track->radius == 0 || count < 4)
        return false;
    const double away = gs_box_distance(level, points[count - 2]);
    const double pace = gs_distance(points[count - 3], points[count - 2]);
    for (size_t i = 1; i + 2 < count; i++)
        if (gs_box_distance(level, points[i]) > away ||
            gs_distance(points[i - 1], points[i]) > 2 * pace)
            return false;
    return away > 2 * size_of(level);
}

/* Where tracks count for the frame. A body that falls for ever would shrink the level to a dot. */
static gs_box region_of_interest(const gs_picture *picture)
{
    const gs_box everywhere = {gs_splat(-GS_FOREVER), gs_splat(GS_FOREVER)};
    gs_box level = gs_box_empty();
    for (uint32_t id = 0; id < item_count(picture); id++)
        level = gs_box_union(level, gs_shape_bounds(gs_shape_of(picture->scene, id)));
    if (is_empty(level))
        return everywhere;
    const gs_track *tracks = picture->tracks.items;
    for (size_t i = 0; i < picture->tracks.count; i++)
        if (tracks[i].style == GS_TRACK_PATH && tracks[i].points.count > 0 &&
            is_finite(tracks[i].points.items[0]))
            level = gs_box_include(level, tracks[i].points.items[0]);
    gs_box region = gs_box_grow(level, size_of(level));
    bool any = false;
    for (size_t i = 0; i < picture->tracks.count; i++) {
        if (runs_away(&tracks[i], level))
            any = true;
        else if (tracks[i].style == GS_TRACK_PATH)
            region = gs_box_union(region, track_box(&tracks[i], everywhere));
    }
    return any ? region : everywhere;
}

/* The tracks with all the solids, unless that would dwarf them: then with those nearby. */
static gs_box frame_solids(const gs_picture *picture, gs_box tracks)
{
    const double size = size_of(tracks);
    const double most = size * (is_crowd(picture) ? 2 : 14);
    gs_box all = tracks;
    gs_box near = tracks;
    for (uint32_t id = 0; id < item_count(picture); id++) {
        const gs_vec3 centre =
            is_empty(tracks) ? gs_shape_of(picture->scene, id)->position : gs_box_centre(tracks);
        const gs_box box = item_box(picture->scene, id, centre);
        if (is_volume(gs_item_of(picture->scene, id)))
            continue;
        all = gs_box_union(all, box);
        if (gs_box_distance(box, centre) <= size && size_of(box) <= most)
            near = gs_box_union(near, box);
    }
    return size < 1e-3 || size_of(all) <= gs_min(most, 6 * size_of(near)) ? all : near;
}

/* A zone comes with where it sends a body. A hazard is often far wider than the level, so what
 * counts of it is where it begins. */
static gs_box volume_box(const gs_inventory *scene, uint32_t id, gs_box solids)
{
    const gs_item_info *item = gs_item_of(scene, id);
    if (gs_purpose_of(scene, id) == GS_HAZARD && !is_empty(solids)) {
        const gs_vec3 point = gs_shape_closest(item->shape, gs_box_centre(solids), NULL).point;
        return gs_box_around(point, gs_splat(size_of(solids) / 50));
    }
    const double range = item->role == GS_ATTRACTOR ? item->range.max : 0;
    return gs_box_union(gs_box_grow(gs_shape_bounds(item->shape), range),
                        gs_destinations_of(scene, id));
}

/* Zones and ranges are taken in too where that costs little. */
static gs_box frame_volumes(const gs_picture *picture, gs_box solids, bool has_tracks)
{
    gs_box frame = solids;
    for (uint32_t id = 0; id < item_count(picture); id++) {
        const gs_item_info *item = gs_item_of(picture->scene, id);
        const unsigned hider = item->role == GS_ZONE          ? GS_HIDE_ZONES
                               : item->role == GS_CAMERA_ZONE ? GS_HIDE_CAMERA_ZONES
                                                              : GS_HIDE_RANGES;
        const gs_box box = volume_box(picture->scene, id, solids);
        const double size = size_of(gs_box_union(solids, box));
        if (!(picture->hidden & hider) && size < GS_PLANE_REACH &&
            (is_empty(solids) || size <= (has_tracks ? 1.6 : 4) * size_of(solids)))
            frame = gs_box_union(frame, box);
    }
    return frame;
}

static bool is_line(const gs_track *track)
{
    return track->style <= GS_TRACK_THIN;
}

/* How much of the tracks a point stands for: the step to it along a line, or else `mark`. */
static double weight(const gs_track *track, size_t i, double mark)
{
    const gs_vec3 *points = track->points.items;
    if (track->backdrop || !is_finite(points[i]))
        return 0;
    if (!is_line(track))
        return mark;
    return i > 0 && is_finite(points[i - 1]) ? gs_distance(points[i - 1], points[i]) : 0;
}

static double total_weight(const gs_picture *picture, double mark)
{
    double total = 0;
    for (size_t k = 0; k < picture->tracks.count; k++)
        for (size_t i = 0; i < picture->tracks.items[k].points.count; i++)
            total += weight(&picture->tracks.items[k], i, mark);
    return total;
}

void gs_sample_tracks(const gs_picture *picture, gs_track_samples *samples)
{
    const double mark = total_weight(picture, 0) > 0 ? 0 : 1;
    const double step = total_weight(picture, mark) / GS_TRACK_SAMPLES;
    double ahead = step / 2;
    samples->count = 0;
    for (size_t k = 0; step > 0 && k < picture->tracks.count; k++) {
        const gs_track *track = &picture->tracks.items[k];
        for (size_t i = 0; i < track->points.count; i++) {
            const double length = weight(track, i, mark);
            const gs_vec3 to = track->points.items[i];
            const gs_vec3 from = is_line(track) && i > 0 ? track->points.items[i - 1] : to;
            for (; ahead < length && samples->count < GS_TRACK_SAMPLES; samples->count++) {
                samples->points[samples->count] = gs_lerp(from, to, ahead / length);
                samples->ways[samples->count] = gs_unit_or(gs_sub(to, from), GS_ZERO);
                ahead += step;
            }
            ahead -= length;
        }
    }
}

uint64_t gs_hidden_samples(const gs_track_samples *samples, const gs_inventory *scene, uint32_t id,
                           gs_vec3 toward)
{
    const gs_item_info *item = gs_item_of(scene, id);
    const gs_shape *shape = gs_shape_of(scene, id);
    if (!gs_blocks(item) || item->inside == GS_INSIDE_INVERT)
        return 0;
    const double reach = shape->kind == GS_PLANE ? 0 : gs_shape_reach(shape);
    uint64_t hidden = 0;
    for (int i = 0; i < samples->count; i++) {
        const double far = 4 * gs_distance(samples->points[i], shape->position) + reach;
        const gs_vec3 from = gs_add_scaled(samples->points[i], toward, far);
        const gs_ray ray = {from, gs_scale(toward, -far * 0.999), 0};
        hidden |= (uint64_t)gs_shape_cast(shape, &ray, false).found << i;
    }
    return hidden;
}

static gs_axes axes_from(gs_vec2 angles)
{
    const gs_angle round = gs_sincos(angles.x);
    const gs_angle above = gs_sincos(angles.y);
    const gs_vec3 right = {round.cos, 0, -round.sin};
    const gs_vec3 toward = {round.sin * above.cos, above.sin, round.cos * above.cos};
    return (gs_axes){right, gs_cross(toward, right), toward};
}

/* How much of the tracks shows from a direction, neither hidden nor end on. A path is best seen
 * against the ground that it crosses. */
static double visibility_score(const gs_picture *picture, const gs_track_samples *samples,
                               gs_vec3 toward)
{
    uint64_t hidden = 0;
    uint64_t backed = 0;
    for (uint32_t id = 0; !is_crowd(picture) && id < item_count(picture); id++) {
        hidden |= gs_hidden_samples(samples, picture->scene, id, toward);
        backed |= gs_hidden_samples(samples, picture->scene, id, gs_negate(toward));
    }
    double sum = 0;
    for (int i = 0; i < samples->count; i++) {
        const double end_on = gs_dot(samples->ways[i], toward);
        sum += (hidden >> i & 1 ? 0.2 : backed >> i & 1 ? 1.3 : 1) * (1 - end_on * end_on);
    }
    return sum;
}

/* The first of these, unless a later one is clearly better. */
static gs_vec2 best_angles(const gs_picture *picture)
{
    static const gs_vec2 choices[] = {{28, 26},  {-28, 26},  {62, 26},  {-62, 26}, {28, 48},
                                      {118, 26}, {-118, 26}, {152, 26}, {-152, 26}};
    gs_track_samples samples;
    gs_sample_tracks(picture, &samples);
    gs_vec2 best = choices[0];
    double most = 0;
    for (size_t i = 0; i < GS_COUNT_OF(choices); i++) {
        const double found = visibility_score(picture, &samples, axes_from(choices[i]).z);
        best = found > 1.12 * most ? choices[i] : best;
        most = found > 1.12 * most ? found : most;
    }
    return best;
}

/* Along an axis on which nothing much moves; of two, the one on which the level is thinner. */
static gs_view_kind best_kind(gs_box motion, gs_box frame)
{
    static const gs_view_kind along[] = {GS_VIEW_SIDE, GS_VIEW_TOP, GS_VIEW_FRONT};
    gs_view_kind best = GS_VIEW_3D;
    double thinnest = GS_FOREVER;
    for (int i = 0; i < 3 && size_of(motion) > 1e-3; i++) {
        const int axis = (i + 2) % 3;
        const double depth = gs_component(gs_box_half(frame), axis);
        if (2 * gs_component(gs_box_half(motion), axis) <= FLAT * size_of(motion) &&
            depth < 0.7 * thinnest) {
            best = along[axis];
            thinnest = depth;
        }
    }
    return best;
}

/* Round the tracks and the solids, as far as they are in the frame. */
static gs_box seen_closely(const gs_picture *picture, const gs_view *view, gs_box frame)
{
    gs_box seen = gs_box_empty();
    for (uint32_t id = 0; id < item_count(picture); id++) {
        const gs_item_info *item = gs_item_of(picture->scene, id);
        const gs_box whole = gs_shape_bounds(item->shape);
        const gs_box part = {gs_max_each(whole.min, frame.min), gs_min_each(whole.max, frame.max)};
        const gs_box ball = gs_box_around(gs_view_seen(view, item->shape->position),
                                          gs_splat(gs_shape_reach(item->shape)));
        const gs_box box = gs_view_seen_box(view, part);
        if ((item->solid || item->role == GS_GOAL) && gs_boxes_meet(whole, frame))
            seen = gs_box_union(
                seen, (gs_box){gs_max_each(box.min, ball.min), gs_min_each(box.max, ball.max)});
    }
    for (size_t k = 0; k < picture->tracks.count; k++)
        for (size_t i = 0; i < picture->tracks.items[k].points.count; i++) {
            const gs_vec3 point = picture->tracks.items[k].points.items[i];
            if (is_finite(point) && gs_box_distance(frame, point) == 0)
                seen = gs_box_include(seen, gs_view_seen(view, point));
        }
    return is_empty(seen) ? gs_view_seen_box(view, frame)
                          : gs_box_grow(seen, size_of(frame) * 0.04);
}

gs_framing gs_choose_framing(const gs_picture *picture)
{
    static const gs_vec2 angles[] = {
        [GS_VIEW_TOP] = {0, 90}, [GS_VIEW_FRONT] = {0, 0}, [GS_VIEW_SIDE] = {90, 0}};
    const gs_box region = region_of_interest(picture);
    gs_box motion = gs_box_empty();
    gs_box tracks = gs_box_empty();
    for (size_t i = 0; i < picture->tracks.count; i++) {
        const gs_box box = track_box(&picture->tracks.items[i], region);
        motion = gs_box_union(motion, box);
        tracks = gs_box_union(tracks, gs_box_grow(box, picture->tracks.items[i].radius));
    }
    const gs_box solids = frame_solids(picture, size_of(motion) < 1e-3 ? motion : tracks);
    gs_framing framing = {picture->angles ? GS_VIEW_3D : picture->view};
    framing.frame = picture->frame
                        ? *picture->frame
                        : frame_volumes(picture, gs_box_union(solids, tracks), !is_empty(tracks));
    if (is_empty(framing.frame))
        framing.frame = (gs_box){GS_ZERO, GS_ZERO};
    if (size_of(framing.frame) <= 1e-9 * (1 + gs_largest(framing.frame.max)))
        framing.frame = gs_box_grow(framing.frame, 1 + 1e-6 * gs_largest(framing.frame.max));
    if (framing.kind == GS_VIEW_AUTO)
        framing.kind = best_kind(motion, is_empty(solids) ? framing.frame : solids);
    framing.axes = axes_from(framing.kind != GS_VIEW_3D ? angles[framing.kind]
                             : picture->angles          ? *picture->angles
                                                        : best_angles(picture));
    if (!picture->frame)
        framing.frame = gs_box_grow(framing.frame, size_of(framing.frame) * 0.03);
    const gs_view view = {gs_box_centre(framing.frame), framing.axes};
    framing.bare = framing.kind == GS_VIEW_3D && picture->hidden & GS_HIDE_BOX;
    framing.seen = framing.bare ? seen_closely(picture, &view, framing.frame)
                                : gs_view_seen_box(&view, framing.frame);
    return framing;
}
