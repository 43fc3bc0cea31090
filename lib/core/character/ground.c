#include "core/character/ground.h"

#include "core/level/solids.h"

/* Normals within a tenth of a degree of each other are of one face. */
#define SAME_FACE_COSINE (1 - 1.5e-6)

#define TANGENT_OF_20_DEGREES 0.364

/* In radii: how much higher than it seems to need a probe goes, when it has been stopped once. */
#define PROBE_MARGIN 0.02

/* A smaller gain in the cosine of a slope is no sign of an edge. */
#define LEAST_EASING 0.01

enum { MOST_PROBES = 3 };

bool gs_is_bowl(const gs_move *move, uint32_t solid)
{
    const gs_item *item = gs_scene_item(move->worker->scene, solid);
    return gs_shape_curves_inward(&item->shape, gs_solid_is_hollow(item));
}

static gs_vec3 level_part(const gs_move *move, gs_vec3 direction)
{
    return gs_unit_or(gs_flatten(direction, move->actor.character->up), GS_ZERO);
}

static gs_vec3 point_of(const gs_move *move, gs_sphere_touch touch)
{
    return gs_add_scaled(touch.centre, touch.normal, -move->actor.model->radius);
}

/* Just above an edge, on the side away from `outward`, the nearest surface is its tread; above a
 * face, it is that face. With no tread there within 20 degrees of level, as on a ridge or a rail,
 * an edge is level. */
static gs_vec3 tread_normal(const gs_move *move, gs_sphere_touch touch, gs_vec3 outward)
{
    const gs_vec3 up = move->actor.character->up;
    if (gs_dot(outward, up) > SAME_FACE_COSINE ||
        gs_dot(touch.normal, move->footing.normal) > 1 - 1e-12 ||
        gs_pulls_to_surface(move->worker, move->actor, touch.solid))
        return touch.normal;
    const gs_vec3 out = level_part(move, outward);
    const gs_vec3 way = gs_unit_or(gs_add_scaled(up, out, -TANGENT_OF_20_DEGREES), up);
    const double distance =
        gs_max(1e-4 * move->actor.model->radius, 1e4 * gs_slop(gs_largest(touch.centre)));
    const gs_hit tread = gs_character_nearest(
        move, gs_add_scaled(point_of(move, touch), way, distance), 0, 2 * distance);
    if (tread.id == GS_NONE || gs_dot(tread.normal, touch.normal) > SAME_FACE_COSINE)
        return touch.normal;
    if (gs_dot(tread.normal, way) > SAME_FACE_COSINE)
        return up;
    return gs_is_walkable(&move->actor.character->gait, tread.normal, gs_negate(up)) ? tread.normal
                                                                                     : touch.normal;
}

static gs_ground ground_at(const gs_move *move, gs_sphere_touch touch, gs_vec3 outward)
{
    const gs_vec3 normal = tread_normal(move, touch, outward);
    const double sunk = gs_equal(normal, touch.normal) ? 0 : 1 - gs_dot(normal, touch.normal);
    return (gs_ground){touch.centre, normal, sunk * move->actor.model->radius, touch.solid};
}

gs_ground gs_ground_touched(const gs_move *move, gs_sphere_touch touch)
{
    return gs_can_stand(move->worker, move->actor, touch.solid, touch.centre, touch.normal)
               ? ground_at(move, touch, touch.normal)
               : GS_NO_GROUND;
}

/* How far a point is above the plane of some ground, along the character's up. */
static double height_over(const gs_move *move, const gs_ground *ground, gs_vec3 point)
{
    const double off = gs_dot(gs_sub(point, ground->centre), ground->normal) +
                       move->actor.model->radius - ground->sunk;
    return off / gs_max(gs_dot(ground->normal, move->actor.character->up), 0.01);
}

/* Up and forward, to a top that is at most `rise` above the touch. It goes up just enough to meet
 * the edge of that at a slope that it can stand on, and forward enough to be over the edge. */
static gs_slide_result probe_forward(const gs_move *move, gs_sphere_touch touch, double rise)
{
    const gs_character *character = move->actor.character;
    const gs_vec3 up = character->up;
    const double radius = move->actor.model->radius;
    const gs_vec3 out = gs_flatten(touch.normal, up);
    const double sine = gs_length(out);
    const double cosine = gs_dot(touch.normal, up);
    if (sine < 1e-6)
        return (gs_slide_result){touch, GS_SLIDE_WEDGED};
    const double lift = rise + radius * (character->gait.slope_cosine - cosine);
    const double run = radius * sine + rise * gs_max(cosine, 0) / sine;
    const gs_vec3 above = gs_character_slide(move, touch.centre, up, lift, GS_ZERO).end.centre;
    return gs_character_slide(move, above, gs_scale(out, -1 / sine), run, up);
}

static bool is_on_same_face(const gs_move *move, gs_sphere_touch a, gs_sphere_touch b)
{
    return gs_dot(a.normal, b.normal) > SAME_FACE_COSINE &&
           fabs(gs_dot(gs_sub(a.centre, b.centre), a.normal)) < 1e-3 * move->actor.model->radius;
}

/* The touch is most often on the very edge of a step. One that is tilted or rounded is then met
 * higher up, and is still too steep; so the probe goes on from there while the slope eases. */
static gs_slide_result probe_edge(const gs_move *move, const gs_ground *foot, gs_sphere_touch touch,
                                  double margin)
{
    const gs_character *character = move->actor.character;
    gs_slide_result slide = probe_forward(move, touch, margin);
    for (int i = 0; i < MOST_PROBES && slide.outcome == GS_SLIDE_WEDGED; i++) {
        if (gs_dot(gs_sub(slide.end.normal, touch.normal), character->up) < LEAST_EASING ||
            height_over(move, foot, point_of(move, slide.end)) > character->gait.step_height)
            break;
        touch = slide.end;
        slide = probe_forward(move, touch, PROBE_MARGIN * move->actor.model->radius);
    }
    return slide;
}

/* Up, forward and down, to a top that is at most `rise` above the touch. */
static gs_slide_result probe_top(const gs_move *move, gs_sphere_touch touch, double rise)
{
    const gs_vec3 up = move->actor.character->up;
    const gs_slide_result slide = probe_forward(move, touch, rise);
    if (slide.outcome == GS_SLIDE_STANDS || is_on_same_face(move, slide.end, touch))
        return slide;
    const double lift = gs_dot(gs_sub(slide.end.centre, touch.centre), up);
    return gs_character_slide(move, slide.end.centre, gs_negate(up), lift, GS_ZERO);
}

static double rounding_margin(const gs_move *move, gs_vec3 centre)
{
    return 1e-6 * move->actor.model->radius + 10 * gs_slop(gs_largest(centre));
}

/* The edge comes first, since a low roof may allow no more, and then the whole of step_height. A
 * top must be nearer in height to the touch than to the foot, or the probe has only gone round the
 * solid. */
static gs_ground step_up_from(const gs_move *move, const gs_ground *foot, gs_sphere_touch touch)
{
    const double margin = rounding_margin(move, touch.centre);
    const double highest = move->actor.character->gait.step_height + margin;
    const double touched = height_over(move, foot, point_of(move, touch));
    for (int i = 0; i < 2 && touched < highest; i++) {
        const gs_slide_result slide = i == 0 ? probe_edge(move, foot, touch, margin)
                                             : probe_top(move, touch, highest - touched);
        const double top = height_over(move, foot, point_of(move, slide.end));
        if (slide.outcome == GS_SLIDE_STANDS && top > touched / 2 && top < highest + margin) {
            gs_ground tread = ground_at(move, slide.end, touch.normal);
            tread.sunk += gs_dot(gs_sub(tread.centre, touch.centre), tread.normal);
            return (gs_ground){touch.centre, tread.normal, tread.sunk, touch.solid};
        }
        if (slide.outcome != GS_SLIDE_FREE && top > highest)
            break;
    }
    return GS_NO_GROUND;
}

static gs_ground ground_after(const gs_move *move, const gs_slide_result *slide)
{
    if (slide->outcome == GS_SLIDE_STANDS)
        return ground_at(move, slide->end, slide->end.normal);
    if (slide->outcome == GS_SLIDE_FREE ||
        !gs_is_walkable(&move->actor.character->gait, slide->support,
                        move->actor.state->gravity.acceleration))
        return GS_NO_GROUND;
    return (gs_ground){slide->end.centre, slide->support, move->actor.model->radius - slide->depth,
                       slide->end.solid};
}

gs_ground gs_ground_downhill(const gs_move *move, gs_sphere_touch steep, double reach)
{
    const gs_vec3 down = gs_negate(move->actor.character->up);
    const gs_slide_result slide = gs_character_slide(move, steep.centre, down, reach, GS_ZERO);
    return ground_after(move, &slide);
}

/* The foot of a step is found by sliding down it, and not remembered. So a step is the same from
 * any place on its edge, and on the way up or down. At the side of a flight of stairs the sphere
 * slides past the edge of the step before, which is then the foot. */
static gs_ground foot_of(const gs_move *move, gs_sphere_touch touch, double reach)
{
    const gs_character *character = move->actor.character;
    const double step = character->gait.step_height;
    const gs_slide_result slide =
        gs_character_slide(move, touch.centre, gs_negate(character->up), reach + step, GS_ZERO);
    const gs_ground foot = ground_after(move, &slide);
    if (slide.outcome != GS_SLIDE_STANDS || slide.passed.solid == GS_NONE ||
        is_on_same_face(move, slide.passed, touch))
        return foot;
    const double touched = height_over(move, &foot, point_of(move, touch));
    const double passed = height_over(move, &foot, point_of(move, slide.passed));
    if (touched < step + rounding_margin(move, touch.centre) || touched - passed > step)
        return foot;
    const gs_ground lower_step = step_up_from(move, &foot, slide.passed);
    return lower_step.solid != GS_NONE ? lower_step : foot;
}

gs_ground gs_ground_of_step(const gs_move *move, gs_sphere_touch touch, double reach)
{
    /* Most walls are touched too high up for a step, even from the lip of the step before. */
    const gs_gait *gait = &move->actor.character->gait;
    const double above_lip =
        gait->slope_cosine - gs_max(gs_dot(touch.normal, move->footing.normal),
                                    gs_dot(touch.normal, move->actor.character->up));
    if (above_lip * move->actor.model->radius > gait->step_height)
        return GS_NO_GROUND;
    const gs_ground foot = foot_of(move, touch, reach);
    return foot.solid == GS_NONE ? GS_NO_GROUND : step_up_from(move, &foot, touch);
}

/* The nearest solid leads it round the edges of a planet, and is found without a sweep. */
static gs_ground ground_nearby(const gs_move *move, const gs_hit *nearest)
{
    const gs_vec3 centre = move->actor.state->position;
    const double slop = gs_slop(gs_largest(centre));
    const bool shallow = gs_is_shallow(move, nearest);

    /* What it only brushes past, or is just leaving, must not take it from its ground. Nor must
     * what is crushing it. */
    const bool aside =
        gs_dot(nearest->normal, move->footing.normal) < move->actor.character->gait.slope_cosine;
    if ((nearest->gap < 1e-6 && aside) || (nearest->gap < -slop && !shallow))
        return GS_NO_GROUND;
    const gs_vec3 place = gs_add_scaled(centre, nearest->normal, -nearest->gap);
    gs_ground ground =
        gs_ground_touched(move, (gs_sphere_touch){place, nearest->normal, nearest->id});
    if (nearest->gap <= slop)
        ground.centre = shallow ? gs_character_push_out(move, centre, nearest) : centre;

    /* Going straight to an edge would take it back on its way. */
    return nearest->gap > slop && ground.sunk > 0 ? GS_NO_GROUND : ground;
}

/* No crease marks where a bowl gets too steep, so that place is found by halving. */
static gs_ground highest_in_bowl(const gs_move *move, gs_ground foot, gs_vec3 steep)
{
    const double radius = move->actor.model->radius;
    for (int i = 0; i < 32 && gs_distance(foot.centre, steep) > gs_slop(gs_largest(steep)); i++) {
        const gs_vec3 middle = gs_lerp(foot.centre, steep, 0.5);
        const gs_hit nearest = gs_character_nearest(move, middle, radius, radius);
        const gs_vec3 place = gs_add_scaled(middle, nearest.normal, -nearest.gap);
        if (nearest.id == foot.solid &&
            gs_can_stand(move->worker, move->actor, nearest.id, place, nearest.normal))
            foot = (gs_ground){place, nearest.normal, 0, nearest.id};
        else
            steep = middle;
    }
    return foot;
}

/* What is straight below it is its ground, or else tells which way it would slide. */
static gs_ground ground_underfoot(const gs_move *move, double reach)
{
    const gs_sphere_touch under = gs_character_sweep(move, move->actor.state->position,
                                                     gs_scale(move->actor.character->up, -reach));
    if (under.solid == GS_NONE)
        return GS_NO_GROUND;
    gs_ground ground = gs_ground_touched(move, under);
    if (ground.solid == GS_NONE)
        ground.slide = level_part(move, under.normal);
    return ground;
}

/* What is too steep bears it only if it is the edge of a step, on the way up or down. */
static gs_ground ground_past(const gs_move *move, gs_sphere_touch steep, double reach)
{
    const gs_vec3 up = move->actor.character->up;
    gs_ground foot = foot_of(move, steep, reach);
    if (foot.solid == GS_NONE)
        return ground_underfoot(move, reach);
    if (gs_distance(foot.centre, steep.centre) <= gs_slop(gs_largest(steep.centre)))
        return foot;
    const gs_ground step = step_up_from(move, &foot, steep);
    if (step.solid != GS_NONE)
        return step;
    if (gs_dot(gs_sub(move->actor.state->position, foot.centre), up) > reach)
        return ground_underfoot(move, reach);
    if (foot.solid == steep.solid && gs_is_bowl(move, foot.solid))
        foot = highest_in_bowl(move, foot, steep.centre);
    foot.slide = level_part(move, steep.normal);
    return foot;
}

gs_ground gs_ground_below(const gs_move *move, double reach)
{
    const gs_vec3 centre = move->actor.state->position;
    const gs_hit nearest = gs_character_nearest(move, centre, move->actor.model->radius, reach);
    if (nearest.id == GS_NONE)
        return GS_NO_GROUND;
    gs_ground ground = ground_nearby(move, &nearest);
    if (ground.solid != GS_NONE)
        return ground;
    const gs_sphere_touch touch =
        gs_character_sweep(move, centre, gs_scale(move->footing.normal, -reach));
    if (touch.solid == GS_NONE)
        return GS_NO_GROUND;
    ground = gs_ground_touched(move, touch);
    return ground.solid != GS_NONE ? ground : ground_past(move, touch, reach);
}
