#include "core/camera/forecast.h"

#include "core/camera/layers.h"
#include "core/character/slopes.h"
#include "core/level/solids.h"

/* The share of a step by which a walk may come short. */
#define SHORTFALL 0.06
enum { MOST_PIECES = 3 };

static gs_vec3 velocity_of(const gs_worker *worker, uint32_t solid)
{
    const gs_scene *scene = worker->scene;
    if (!gs_scene_moved(scene, solid))
        return GS_ZERO;
    return gs_scale(gs_scene_shift(scene, solid, gs_scene_shape(scene, solid)->position),
                    1 / worker->dt);
}

/* A solid that has come to where the sphere starts would really have pushed the player, so it is
 * passed over. */
gs_hit gs_forecast_cast(const gs_forecast *forecast, double time, gs_vec3 from, gs_vec3 delta,
                        double radius)
{
    const gs_scene *scene = forecast->worker->scene;
    if (forecast->solids.count == 0)
        return gs_scene_cast(scene, GS_LAYER_SOLIDS, from, delta, radius);
    gs_hit hit = GS_NO_HIT;
    for (size_t i = 0; i < forecast->solids.count; i++) {
        const uint32_t id = forecast->solids.ids[i];
        const gs_vec3 start = gs_add_scaled(from, velocity_of(forecast->worker, id), -time);
        const gs_sweep sweep = {start, delta, radius, gs_scene_within(scene, id, start)};
        if (gs_equal(start, from) || gs_solid_gap(scene, id, start, radius).gap >= 0)
            gs_shape_sweep(gs_scene_shape(scene, id), id, &sweep, &hit);
    }
    return hit;
}

/* The solids within two arm lengths, if any of them moves. The index also reports some that are
 * farther, depending on its history, so those are filtered out to keep the result deterministic. */
static gs_id_view solids_if_any_move(const gs_camera *camera, const gs_camera_context *context)
{
    const gs_scene *scene = context->worker->scene;
    uint32_t *ids = context->worker->ids;
    if (!gs_scene_may_move(scene))
        return (gs_id_view){ids, 0};
    const double travel =
        gs_length(context->player.state->velocity) * GS_MOMENTS * GS_MOMENTS_APART;
    const double reach = 2 * camera->frame.length + travel;
    const size_t found = gs_scene_gather(scene, GS_LAYER_SOLIDS, camera->player, reach, ids);
    size_t count = 0;
    bool moves = false;
    for (size_t i = 0; i < found; i++) {
        if (gs_solid_gap(scene, ids[i], camera->player, reach).gap > 0)
            continue;
        moves |= gs_scene_moved(scene, ids[i]);
        ids[count++] = ids[i];
    }
    return (gs_id_view){ids, moves ? count : 0};
}

/* A character on the ground is given the velocity that its stick will soon have led to. */
static gs_forecast_player present(const gs_camera *camera, const gs_camera_context *context)
{
    const gs_body *body = context->player.state;
    const bool grounded = body->footing.ground != GS_NONE;
    const uint32_t carrier = grounded ? body->footing.ground : body->gravity.sum.nearest;
    const gs_vec3 drift = carrier == GS_NONE ? GS_ZERO : velocity_of(context->worker, carrier);
    gs_vec3 velocity = gs_sub(body->velocity, grounded ? body->footing.carry : drift);
    if (grounded && context->player.model->walks) {
        const gs_gait *gait = &context->player.character->gait;
        const gs_vec3 wish = gs_clamp_length(context->player.character->wish, 1);
        velocity = gs_add(velocity, gs_clamp_length(gs_sub(gs_scale(wish, gait->speed), velocity),
                                                    gait->acceleration * GS_MOMENTS_APART));
    }
    return (gs_forecast_player){camera->player, gs_character_stance(context->player).up, drift,
                                velocity, grounded};
}

/* One coarse step of the player, to `time`. */
typedef struct {
    const gs_camera_context *context;
    const gs_forecast *forecast;
    gs_mesh_cache *meshes;
    double time;
    gs_forecast_player player;
} forecast_step;

/* Goes that way as far as the first solid, and stands off from it by the player's own radius. */
static gs_hit sweep(forecast_step *step, gs_vec3 way)
{
    const double probe = gs_probe_radius(step->context);
    gs_vec3 *position = &step->player.position;
    const gs_hit hit = gs_forecast_cast(step->forecast, step->time, *position, way, probe);
    *position = gs_add_scaled(*position, way, hit.fraction);
    if (hit.id != GS_NONE)
        *position =
            gs_add_scaled(*position, hit.normal, step->context->player.model->radius - probe);
    return hit;
}

/* It slides along the first solid in its way and stops at the second. */
static void move(forecast_step *step)
{
    gs_forecast_player *player = &step->player;
    const double g = gs_length(step->context->player.state->gravity.acceleration);
    const gs_vec3 gain = gs_scale(player->up, player->grounded ? 0 : -g * GS_MOMENTS_APART);
    gs_vec3 way = gs_scale(gs_add(gs_add_scaled(player->velocity, gain, 0.5), player->drift),
                           GS_MOMENTS_APART);
    player->velocity = gs_add(player->velocity, gain);
    for (int i = 0; i < 2 && !gs_is_zero(way); i++) {
        const gs_hit hit = sweep(step, way);
        if (hit.id == GS_NONE)
            break;
        way = gs_flatten(gs_scale(way, 1 - hit.fraction), hit.normal);
        player->velocity = gs_flatten(player->velocity, hit.normal);
    }
}

/* Turns its up and its velocity with the planet's surface, and returns the nearest point of that.
 */
static gs_hit turn_with_planet(forecast_step *step, uint32_t planet)
{
    gs_forecast_player *player = &step->player;
    const gs_passage place = {.from = gs_add_scaled(player->position, player->drift, -step->time),
                              .radius = step->context->player.model->radius,
                              .begin = 1,
                              .end = 1};
    const gs_hit ground = gs_nearest_of_solids(
        step->context->worker->scene, (gs_id_view){&planet, 1}, &place, GS_FOREVER, step->meshes);
    player->velocity = gs_transport(player->velocity, player->up, ground.normal);
    player->up = ground.normal;
    return ground;
}

/* A character goes round the edges of the planet that it walks on. */
static void keep_to_planet(forecast_step *step, uint32_t planet)
{
    const gs_hit ground = turn_with_planet(step, planet);
    step->player.position = gs_add_scaled(step->player.position, ground.normal, -ground.gap);
}

/* A jump bends round its planet as a walk does, until it lands. */
static void jump_round_planet(forecast_step *step, uint32_t planet)
{
    move(step);
    const gs_hit ground = turn_with_planet(step, planet);
    step->player.grounded = ground.gap < step->context->player.model->radius / 4 &&
                            gs_dot(step->player.velocity, ground.normal) < 1e-6;
    if (step->player.grounded)
        step->player.velocity = gs_flatten(step->player.velocity, ground.normal);
}

/* It follows slopes and stairs down by as much as it has gone on, and past that it falls. */
static void keep_to_ground(forecast_step *step)
{
    const gs_vec3 from = step->player.position;
    const double drop =
        step->context->player.model->radius + gs_length(step->player.velocity) * GS_MOMENTS_APART;
    step->player.grounded = sweep(step, gs_scale(step->player.up, -drop)).id != GS_NONE;
    if (!step->player.grounded)
        step->player.position = from;
}

/* A straight step past an edge comes down well short of a walk round it. If it met no solid, the
 * rest is walked from there. */
static void walk_on_planet(forecast_step *step, uint32_t planet)
{
    gs_forecast_player *player = &step->player;
    gs_forecast_player last = *player;
    last.position = gs_add_scaled(last.position, last.drift, GS_MOMENTS_APART);
    move(step);
    const double speed = gs_equal(player->velocity, last.velocity) ? gs_length(last.velocity) : 0;
    keep_to_planet(step, planet);
    double left = GS_MOMENTS_APART;
    for (int i = 0; i < MOST_PIECES && speed > 0; i++) {
        /* An arc is longer than its chord by about a 24th of its angle squared. */
        const double bend = 1 + gs_length_squared(gs_sub(player->up, last.up)) / 24;
        left -= bend * gs_distance(player->position, last.position) / speed;
        if (left < SHORTFALL * GS_MOMENTS_APART)
            return;
        last = *player;
        player->position = gs_add_scaled(player->position, player->velocity, left);
        keep_to_planet(step, planet);
    }
}

bool gs_jumps_round_planet(const gs_camera_context *context)
{
    const gs_actor player = context->player;
    const uint32_t planet = player.state->gravity.sum.nearest;
    return player.model->walks && player.character->guided && planet != GS_NONE &&
           player.character->flight.takeoff == planet &&
           gs_pulls_to_surface(context->worker, player, planet);
}

static gs_forecast_player predict(forecast_step step)
{
    const gs_actor player = step.context->player;
    const uint32_t planet = player.state->gravity.sum.nearest;
    const bool walks_on_planet =
        player.model->walks && planet != GS_NONE && player.state->footing.ground == planet;
    if (walks_on_planet || gs_jumps_round_planet(step.context)) {
        (step.player.grounded ? walk_on_planet : jump_round_planet)(&step, planet);
        return step.player;
    }
    move(&step);
    if (step.player.grounded)
        keep_to_ground(&step);
    return step.player;
}

void gs_forecast_make(gs_forecast *forecast, const gs_camera *camera,
                      const gs_camera_context *context)
{
    gs_forecast_player *players = forecast->players;
    forecast->worker = context->worker;
    forecast->solids = solids_if_any_move(camera, context);
    players[0] = present(camera, context);
    const bool still = forecast->solids.count == 0 && players[0].grounded &&
                       gs_largest(players[0].velocity) + gs_largest(camera->orbit.spin) < 1e-6;

    /* The player's own hints are for where it is, so they are only borrowed. */
    gs_mesh_cache meshes =
        context->player.cache->meshes ? *context->player.cache->meshes : (gs_mesh_cache){0};
    forecast->count = still ? 1 : GS_MOMENTS;
    for (int i = 1; i < GS_MOMENTS; i++)
        players[i] = still ? players[0]
                           : predict((forecast_step){context, forecast, &meshes,
                                                     i * GS_MOMENTS_APART, players[i - 1]});
}
