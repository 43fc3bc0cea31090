/* Following the character through the air. It is a body like any other, added to the scout's trial
 * for one flight, so that no flight depends on the one before. */
#include "tools/lint/survey.h"

/* A jump that lasts this many times as long as one in even gravity is lost, and likewise a fall. */
enum { LONGEST_JUMP = 10, LONGEST_FALL = 30 };
enum { TICKS_A_JUMP = 40, TICKS_A_JUMP_IN_A_CROWD = 10 };

static void take_notes(gs_trajectory *path, const gs_sim *sim, uint32_t id,
                       const gs_body_state *body)
{
    size_t count = 0;
    const gs_event *events = gs_sim_events(sim, &count);
    path->landed = body->ground != GS_NONE || body->resting;
    for (size_t i = 0; i < count; i++) {
        path->landed |= events[i].kind == GS_EVENT_GOAL;
        path->touched |= events[i].kind == GS_EVENT_CONTACT;
    }
    path->nearest = body->attractor;
    path->came_back |= path->left && body->attractor != GS_NONE;
    if (body->attractor == GS_NONE && !path->left) {
        path->left = true;
        path->exit = body->position;
    }
    const double left = gs_sim_pull_agreement(sim, id);
    if (left < path->least_left) {
        path->least_left = left;
        path->lightest = body->position;
    }
}

/* A jump that went straight up and is falling straight back passes only places that it has seen. */
static bool retraces(const gs_foothold *foothold, const gs_body_state *body, gs_vec3 up)
{
    const double straight = 1 - 1e-9;
    const gs_vec3 risen = gs_sub(body->position, foothold->centre);
    return foothold->ground != GS_NONE &&
           -gs_dot(body->velocity, up) > straight * gs_length(body->velocity) &&
           -gs_dot(body->gravity, up) > straight * gs_length(body->gravity) &&
           gs_dot(risen, up) > straight * gs_length(risen);
}

/* In a crowd, a standing jump is followed only until it falls straight at the solid that pulls it.
 */
static bool is_sure_to_land(gs_scout *scout, const gs_body_state *body)
{
    const gs_survey *survey = scout->survey;
    if (!survey->crowded || body->attractor == GS_NONE ||
        gs_dot(body->velocity, body->gravity) <= 0)
        return false;
    const gs_item_info *item = gs_item_of(&survey->level, body->attractor);
    const gs_probe probe = gs_scout_probe(scout, body->position);
    const gs_pull pull =
        gs_sim_verdict(scout->sim, body->attractor, &probe, GS_BY_OWN_KEYS, &scout->meshes);
    return item->solid && item->factor > 0 &&
           gs_dot(gs_unit_or(body->velocity, GS_ZERO), pull.direction) > 0.9 &&
           gs_sim_overlaps(scout->sim, probe.position, probe.radius, GS_AMONG_ZONES, NULL, 0) == 0;
}

static bool is_homing(const gs_scout *scout, const gs_body_state *body)
{
    const gs_survey *survey = scout->survey;
    if (body->attractor == GS_NONE || !gs_survey_is_solid(survey, body->attractor))
        return false;
    const gs_vec3 out = gs_sim_gap(scout->sim, body->attractor, body->position, 0).normal;
    return gs_walk_can_stand(&survey->walker.walk, out, body->gravity);
}

/* A run fails when a body leaves the range of coordinates. */
static bool stays_in_range(const gs_body_state *body, double tick)
{
    const double speed = gs_largest(body->velocity) + gs_largest(body->gravity) * tick;
    return gs_largest(body->position) + speed * (1 + tick) < GS_MAX_TRAVEL / 100;
}

/* GS_NONE on failure. */
static uint32_t take_off(gs_scout *scout, const gs_foothold *foothold, gs_vec3 wish,
                         gs_error *error)
{
    const gs_stand_in *walker = &scout->survey->walker;
    gs_body_def def = scout->survey->stand_in;
    def.position = foothold->centre;
    def.velocity = gs_scale(wish, walker->walk.speed);
    def.character.facing = gs_unit_or(wish, def.character.facing);
    const uint32_t body = gs_sim_add_body(scout->sim, &def, error);
    gs_input_def input = gs_default_input();
    input.move = (gs_vec2){0, gs_min(gs_length(wish), 1)};
    input.jump = foothold->ground != GS_NONE;
    return body != GS_NONE && gs_sim_input(scout->sim, body, &input, error) ? body : GS_NONE;
}

static bool follow(gs_scout *scout, uint32_t id, const gs_foothold *foothold, bool standing,
                   gs_trajectory *path, gs_error *error)
{
    const gs_survey *survey = scout->survey;
    const double height = gs_max(survey->walker.walk.jump_height, survey->walker.radius);
    const double plain_time = sqrt(8 * height / gs_length(foothold->gravity));
    const double usual_tick =
        plain_time / (survey->crowded ? TICKS_A_JUMP_IN_A_CROWD : TICKS_A_JUMP);
    const double top_speed = survey->walker.walk.max_fall_speed;
    const double longest = (gs_max(plain_time, sqrt(8 * height / survey->gravity->g)) +
                            (gs_given(top_speed) ? height / top_speed : 0)) *
                           (foothold->ground == GS_NONE ? LONGEST_FALL : LONGEST_JUMP);
    gs_body_state body = gs_sim_body(scout->sim, id);
    const gs_vec3 up = body.up;
    double tick = usual_tick;
    while (path->time < longest && !path->landed && stays_in_range(&body, tick)) {
        if (!gs_sim_step_by(scout->sim, gs_clamp(tick, 1e-9, GS_MAX_COORDINATE), error))
            return false;
        body = gs_sim_body(scout->sim, id);
        take_notes(path, scout->sim, id, &body);
        path->landed =
            path->landed ||
            (standing && (retraces(foothold, &body, up) || is_sure_to_land(scout, &body)));
        path->height = gs_max(path->height, gs_dot(gs_sub(body.position, foothold->centre), up));
        path->time += tick;
        /* A long fall through nothing needs less care. */
        tick = path->nearest == GS_NONE && path->time > 2 * plain_time ? tick * 1.1 : usual_tick;
    }
    path->homing = !path->landed && is_homing(scout, &body);
    return true;
}

gs_trajectory gs_scout_fly(gs_scout *scout, const gs_foothold *foothold, gs_vec3 wish)
{
    gs_trajectory path = {.nearest = GS_NONE, .least_left = 1};
    /* No body can be put past the limit of coordinates, so no fault can show there. */
    if (scout->failed || gs_largest(foothold->centre) > GS_MAX_COORDINATE) {
        path.landed = true;
        return path;
    }
    const uint32_t body = take_off(scout, foothold, wish, &scout->error);
    scout->failed = body == GS_NONE ||
                    !follow(scout, body, foothold, gs_is_zero(wish), &path, &scout->error) ||
                    !gs_sim_remove_body(scout->sim, body, &scout->error);
    return path;
}
