/* The settings in force: the base ones, overlaid by the zones that hold the player in their order
 * of entry. Nothing is saved or restored, so the order of leaving cannot matter. */
#include "core/camera/layers.h"

static void overlay_number(double *setting, double over)
{
    if (gs_given(over))
        *setting = over;
}

static void overlay_vector(gs_vec3 *setting, gs_vec3 over)
{
    if (gs_given(over.x))
        *setting = over;
}

static void overlay_switch(uint32_t *setting, int over)
{
    if (over >= 0)
        *setting = over != 0;
}

/* Replaces the settings that `over` gives. */
static void overlay(gs_view_settings *view, const gs_view_def *over)
{
    if (over->up != GS_UP_UNSET) {
        view->up = over->up;
        view->custom_up = gs_splat(GS_UNSET);
    }
    if (over->target.count > 0 || gs_given(over->direction.x)) {
        view->has_target = over->target.count > 0;
        view->direction = view->has_target ? gs_splat(GS_UNSET) : over->direction;
    }
    if (over->auto_rotate != GS_AUTO_UNSET)
        view->auto_rotate = over->auto_rotate;
    overlay_vector(&view->custom_up, over->custom_up);
    overlay_vector(&view->position, over->position);
    overlay_vector(&view->offset, over->offset);
    overlay_number(&view->auto_speed, over->auto_speed);
    overlay_number(&view->auto_delay, over->auto_delay);
    overlay_number(&view->position_smoothing, over->position_smoothing);
    overlay_number(&view->dolly, over->dolly);
    overlay_number(&view->zoom, over->zoom);
    overlay_number(&view->fov, over->fov);
    overlay_switch(&view->manual, over->manual);
    overlay_switch(&view->follow_jumps, over->follow_jumps);
    overlay_switch(&view->occlusion, over->occlusion);
}

static void overlay_all(gs_camera *camera, const gs_rig *rig)
{
    camera->settings.in_force = camera->settings.base;
    for (size_t i = 0; i < camera->settings.held_count; i++) {
        const uint32_t zone = camera->zones[i].entered;
        gs_view_def view = rig->zones[zone].def->view;
        view.dolly = camera->zones[zone].dolly;
        view.zoom = camera->zones[zone].zoom;
        overlay(&camera->settings.in_force, &view);
    }
}

void gs_settings_start(gs_camera *camera, const gs_camera_context *context)
{
    const gs_camera_def *def = context->rig->def;
    const gs_vec3 unset = gs_splat(GS_UNSET);
    gs_view_settings view = {
        unset, unset, unset, .manual = true, .follow_jumps = true, .occlusion = true};
    overlay(&view, &def->view);
    view.zoom = gs_clamp(view.zoom, def->zoom_range.min, def->zoom_range.max);
    camera->settings = (gs_settings){view, view, .base_targets = GS_NONE};
    camera->orbit.since_look = camera->orbit.since_move = GS_FOREVER;
}

static void log_crossing(const gs_camera_context *context, gs_event_kind kind, uint32_t item)
{
    gs_log_event(context->worker, context->player, kind,
                 gs_item_party(context->worker->scene, item), 1);
}

static bool holds(const gs_camera *camera, const gs_camera_context *context,
                  const gs_camera_zone *zone)
{
    const gs_shape *shape = gs_scene_shape(context->worker->scene, zone->item);
    return gs_shape_nearest(shape, camera->player, NULL).distance <=
           (zone->def->trigger == GS_TRIGGER_COLLIDER ? context->player.model->radius : 0);
}

/* Whether it left any. */
static bool leave_zones(gs_camera *camera, const gs_camera_context *context, gs_id_view near)
{
    const uint32_t count = camera->settings.held_count;
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = camera->zones[i].entered;
        const gs_camera_zone *zone = &context->rig->zones[index];
        camera->zones[i].entered = 0;
        if (gs_sorted_ids_have(near.ids, near.count, zone->item) && holds(camera, context, zone)) {
            camera->zones[kept++].entered = index;
        } else {
            camera->zones[index] = (gs_zone_state){.entered = camera->zones[index].entered};
            log_crossing(context, GS_EVENT_LEAVE, zone->item);
        }
    }
    camera->settings.held_count = kept;
    return kept < count;
}

/* Whether it has just entered that zone. */
static bool enter_zone(gs_camera *camera, const gs_camera_context *context, uint32_t item)
{
    const gs_camera_zone *zone = gs_scene_item(context->worker->scene, item)->detail;
    const uint32_t index = (uint32_t)(zone - context->rig->zones);
    gs_zone_state *state = &camera->zones[index];
    if (state->held || !holds(camera, context, zone))
        return false;
    const gs_view_def *view = &zone->def->view;
    *state = (gs_zone_state){view->dolly, view->zoom, true, state->entered};
    camera->zones[camera->settings.held_count++].entered = index;
    if (!zone->def->restore) {
        overlay(&camera->settings.base, view);
        if (zone->targets.count > 0)
            camera->settings.base_targets = index;
    }
    if (zone->def->reset_lock)
        camera->orbit.since_look = camera->orbit.since_move = GS_FOREVER;
    log_crossing(context, GS_EVENT_ENTER, item);
    return true;
}

void gs_settings_follow(gs_camera *camera, const gs_camera_context *context, gs_id_view near)
{
    bool changed = leave_zones(camera, context, near);

    /* Of zones entered at one moment the first in the file wins, so it is laid on last. */
    for (size_t i = near.count; i-- > 0;)
        changed |= enter_zone(camera, context, near.ids[i]);
    if (changed)
        overlay_all(camera, context->rig);
}

void gs_settings_adjust(gs_camera *camera, const gs_camera_context *context, double dolly,
                        double zoom)
{
    gs_settings *settings = &camera->settings;
    bool dolly_left = dolly != settings->in_force.dolly;
    bool zoom_left = zoom != settings->in_force.zoom;
    settings->in_force.dolly = dolly;
    settings->in_force.zoom = zoom;
    for (size_t i = settings->held_count; i-- > 0 && (dolly_left || zoom_left);) {
        const uint32_t index = camera->zones[i].entered;
        gs_zone_state *zone = &camera->zones[index];
        const bool lasts = !context->rig->zones[index].def->restore;
        if (dolly_left && gs_given(zone->dolly)) {
            zone->dolly = dolly;
            dolly_left = lasts;
        }
        if (zoom_left && gs_given(zone->zoom)) {
            zone->zoom = zoom;
            zoom_left = lasts;
        }
    }
    if (dolly_left)
        settings->base.dolly = dolly;
    if (zoom_left)
        settings->base.zoom = zoom;
}

static gs_vec3 centre_of(const gs_camera_context *context, gs_target target)
{
    if (target.role == GS_BODY)
        return context->bodies[target.index].state.position;
    const gs_shape *shape = gs_scene_shape(context->worker->scene, target.index);
    return shape->family == GS_FAMILY_MESH
               ? gs_shape_to_world(shape, gs_box_centre(gs_shape_core_box(shape)))
               : shape->position;
}

static gs_vec3 mean_of(const gs_camera_context *context, gs_targets targets)
{
    gs_vec3 sum = GS_ZERO;
    for (size_t i = 0; i < targets.count; i++)
        sum = gs_add(sum, centre_of(context, targets.items[i]));
    return gs_scale(sum, 1 / (double)targets.count);
}

gs_vec3 gs_settings_target(const gs_camera *camera, const gs_camera_context *context)
{
    gs_vec3 sum = GS_ZERO;
    double count = 0;
    for (size_t i = 0; i < camera->settings.held_count; i++) {
        const gs_targets targets = context->rig->zones[camera->zones[i].entered].targets;
        if (targets.count > 0) {
            sum = gs_add(sum, mean_of(context, targets));
            count++;
        }
    }
    if (count > 0)
        return gs_scale(sum, 1 / count);
    const uint32_t base = camera->settings.base_targets;
    return mean_of(context,
                   base == GS_NONE ? context->rig->targets : context->rig->zones[base].targets);
}
