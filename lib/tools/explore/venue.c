#include "tools/explore/venue.h"

#include <stdlib.h>

/* A mover that takes longer is waited for only so many seconds. */
#define LONGEST_CYCLE 120.0

static bool is_playable(const gs_sim *sim, uint32_t body)
{
    const gs_body_def def = gs_sim_body_def(sim, body);
    return def.character.walk.given && !def.seek.given;
}

static bool is_played(const gs_sim *sim, uint32_t body)
{
    return gs_sim_body_def(sim, body).character.inputs.count > 0;
}

static bool choose_body(gs_venue *venue, gs_name name, gs_error *error)
{
    const gs_world *world = venue->world;
    if (name.text) {
        gs_target named;
        if (!gs_world_resolve(world, GS_ROLE(GS_BODY), name, &named, error))
            return false;
        venue->body = named.index;
        return is_playable(venue->origin, named.index) ||
               gs_fail(error, name.place,
                       "'%s' is not a character to play: it needs 'walk', and no 'seek'",
                       name.text);
    }
    venue->body = gs_sim_camera(venue->origin).body;
    if (venue->body != GS_NONE && is_playable(venue->origin, venue->body))
        return true;
    venue->body = GS_NONE;
    for (uint32_t body = 0; body < gs_world_count(world, GS_BODY); body++)
        if (is_playable(venue->origin, body) &&
            (venue->body == GS_NONE ||
             (is_played(venue->origin, body) && !is_played(venue->origin, venue->body))))
            venue->body = body;
    return venue->body != GS_NONE ||
           gs_fail(error, gs_world_settings(world)->place,
                   "explore needs a character to play: give a body 'walk: {}', and no 'seek'");
}

static bool add_stand_in(gs_venue *venue, gs_name replaced, const gs_body_def *def, gs_error *error)
{
    const uint32_t body = gs_world_find(venue->world, GS_BODY, replaced.text);
    return (body == GS_NONE || gs_sim_remove_body(venue->origin, body, error)) &&
           (venue->body = gs_sim_add_body(venue->origin, def, error)) != GS_NONE;
}

static double air_jump_height(const gs_venue *venue)
{
    return gs_given(venue->walk.air_jump_height) ? venue->walk.air_jump_height
                                                 : venue->walk.jump_height;
}

double gs_highest_jump(const gs_venue *venue)
{
    return venue->walk.jump_height + venue->walk.air_jumps * air_jump_height(venue);
}

double gs_air_time(const gs_venue *venue, double height, double gravity)
{
    const gs_walk_def *walk = &venue->walk;
    const double per_metre = 2 / gs_max(gravity, 1e-3);
    const double drop = gs_max(walk->jump_height - height, 0);
    const double fall = sqrt(per_metre * drop);
    return walk->coyote_time + sqrt(per_metre * walk->jump_height) +
           2 * walk->air_jumps * sqrt(per_metre * air_jump_height(venue)) +
           (gs_given(walk->max_fall_speed) ? gs_max(fall, drop / walk->max_fall_speed) : fall);
}

static void size_up_character(gs_venue *venue)
{
    const gs_body_def def = gs_sim_body_def(venue->origin, venue->body);
    const gs_world_def *settings = gs_world_settings(venue->world);
    venue->kind = def.kind ? gs_world_find(venue->world, GS_KIND, def.kind) : GS_NONE;
    venue->radius = def.radius;
    venue->walk = def.character.walk;
    venue->dt = 1 / settings->rate;
    venue->stride = gs_max(3 * def.radius, venue->walk.speed * gs_max(0.2, 2 * venue->dt));
    venue->reach = gs_clamp(venue->walk.speed * gs_air_time(venue, 0, settings->gravity.g),
                            3 * venue->stride, 30 * venue->stride);
    venue->bounds = gs_box_around(gs_sim_body(venue->origin, venue->body).position, GS_ZERO);
}

static bool note_item(gs_venue *venue, uint32_t item)
{
    const gs_item_info info = gs_world_item(venue->world, item);
    gs_moving_item moving = {item};
    moving.sweep = gs_world_item_sweep(venue->world, item, &moving.cycle);
    moving.cycle = gs_min(moving.cycle, LONGEST_CYCLE);
    venue->notes[item] = (gs_item_notes){GS_NONE, GS_NONE, .goal = info.role == GS_GOAL,
                                         .pulls = info.role == GS_ATTRACTOR};
    if (info.role == GS_CAMERA_ZONE)
        return true;
    const bool has_range = info.role == GS_ATTRACTOR && info.range.max < GS_PLANE_REACH;
    if (info.shape->kind != GS_PLANE)
        venue->bounds =
            gs_box_union(venue->bounds, gs_box_grow(moving.sweep, has_range ? info.range.max : 0));
    if (moving.cycle > 0) {
        venue->notes[item].mover = (uint32_t)venue->movers.count;
        if (!GS_PUSH(venue->movers, moving))
            return false;
    }
    if (info.role != GS_ZONE && info.role != GS_GOAL)
        return true;
    const gs_site middle = gs_site_at(venue->origin, gs_frame_of(venue, item),
                                      gs_sim_item(venue->origin, item).shape->position);
    return GS_PUSH(venue->marks, (gs_want){middle, GS_ZERO, item, GS_WANT_VOLUME});
}

static bool add_gate(gs_venue *venue, gs_vec3 end, uint32_t number)
{
    const gs_touch ground = gs_sim_nearest(venue->origin, end, 0, GS_FOREVER, GS_AMONG_SOLIDS);
    const gs_vec3 centre =
        ground.found ? gs_add_scaled(ground.point, ground.normal, venue->radius) : end;
    const gs_site site = gs_site_at(venue->origin, gs_frame_of(venue, ground.item), centre);
    venue->bounds = gs_box_include(venue->bounds, centre);
    return GS_PUSH(venue->marks, (gs_want){site, GS_ZERO, number, GS_WANT_GATE});
}

static bool add_gates(gs_venue *venue, gs_error *error)
{
    if (gs_world_settings(venue->world)->navigation.teleporters.count == 0)
        return true;
    gs_galaxy_view galaxy;
    if (!gs_sim_galaxy(venue->origin, &galaxy, error))
        return false;
    for (uint32_t i = 0; i < galaxy.teleporters.count; i++) {
        const gs_teleporter *teleporter = &galaxy.teleporters.items[i];
        venue->bounds = gs_box_include(venue->bounds, teleporter->to);
        if (!add_gate(venue, teleporter->from, 2 * i) ||
            (teleporter->both_ways && !add_gate(venue, teleporter->to, 2 * i + 1)))
            return gs_fail_memory(error);
    }
    return true;
}

bool gs_venue_open(gs_venue *venue, const gs_world *world, const gs_explore_def *def,
                   const gs_body_def *stand_in, gs_error *error)
{
    const size_t items = gs_world_item_count(world);
    *venue = (gs_venue){.world = world, .origin = gs_sim_new(world, 1, error)};
    if (!venue->origin || !(stand_in ? add_stand_in(venue, def->body, stand_in, error)
                                     : choose_body(venue, def->body, error)))
        return false;
    size_up_character(venue);
    venue->notes = calloc(items + 1, sizeof *venue->notes);
    bool room = venue->notes != NULL;
    for (uint32_t item = 0; room && item < items; item++)
        room = note_item(venue, item);
    venue->timed = venue->movers.count > 0 || gs_world_event(world, 0);
    return (room || gs_fail_memory(error)) && add_gates(venue, error);
}

void gs_venue_close(gs_venue *venue)
{
    gs_sim_free(venue->origin);
    free(venue->notes);
    free(venue->targets.items);
    free(venue->acting.items);
    free(venue->movers.items);
    free(venue->marks.items);
    free(venue->facts.items);
}

gs_sim *gs_venue_trial(const gs_venue *venue, bool with_camera, gs_error *error)
{
    gs_rollout_def def = gs_default_rollout();
    def.body = venue->body;
    def.duration = 0;
    def.without_inputs = true;
    def.without_camera = !with_camera;
    gs_sim *trial = gs_sim_clone(venue->origin, 1, error);
    if (!trial || gs_rollout(trial, venue->origin, &def, error))
        return trial;
    gs_sim_free(trial);
    return NULL;
}

double gs_cycle_near(const gs_venue *venue, gs_box box, double margin, uint32_t ignored)
{
    const gs_box near = gs_box_grow(box, margin);
    double longest = 0;
    for (size_t i = 0; i < venue->movers.count; i++) {
        const gs_moving_item *mover = &venue->movers.items[i];
        if (mover->item != ignored && gs_boxes_meet(near, mover->sweep))
            longest = gs_max(longest, mover->cycle);
    }
    return longest;
}
