/* The settings in force: the base ones, overlaid by the zones that hold the player in their order
 * of entry. Nothing is saved or restored, so the order of leaving cannot matter. */
#include "core/camera/layers.h"
#include "core/schema/camera.h"

#include <string.h>

static const gs_camera_zone *zone_of(const gs_cue *cue, uint32_t item)
{
    return gs_scene_item(cue->worker->scene, item)->detail;
}

static void overlay_all(gs_camera *camera, const gs_cue *cue)
{
    camera->settings.in_force = camera->settings.base;
    for (size_t i = 0; i < camera->visits.count; i++) {
        const gs_zone_visit *visit = &camera->visits.items[i];
        gs_view_def view = zone_of(cue, visit->item)->def->view;
        view.dolly = visit->dolly;
        view.zoom = visit->zoom;
        gs_view_overlay(&camera->settings.in_force, &view);
    }
}

void gs_settings_start(gs_camera *camera, const gs_cue *cue)
{
    const gs_camera_def *def = cue->rig->def;
    gs_view_def view = def->view;
    view.zoom = gs_clamp(view.zoom, def->zoom_range.min, def->zoom_range.max);
    camera->settings = (gs_settings){view, view, cue->rig->targets};
    camera->orbit.since_look = camera->orbit.since_move = GS_FOREVER;
}

static void log_crossing(const gs_cue *cue, gs_event_kind kind, uint32_t item)
{
    gs_log_event(cue->worker, cue->player, kind, gs_scene_item(cue->worker->scene, item)->name, 1);
}

static bool enter(gs_camera *camera, const gs_cue *cue, uint32_t item)
{
    const gs_camera_zone *zone = zone_of(cue, item);
    const gs_view_def *view = &zone->def->view;
    if (!zone->def->restore) {
        gs_view_overlay(&camera->settings.base, view);
        if (zone->targets.count > 0)
            camera->settings.base_targets = zone->targets;
    }
    if (zone->def->reset_lock)
        camera->orbit.since_look = camera->orbit.since_move = GS_FOREVER;
    log_crossing(cue, GS_EVENT_ENTER, item);
    return GS_PUSH(camera->visits, (gs_zone_visit){item, view->dolly, view->zoom});
}

static bool holds(const gs_camera *camera, const gs_cue *cue, uint32_t item)
{
    const bool collider = zone_of(cue, item)->def->trigger == GS_TRIGGER_COLLIDER;
    const gs_shape *shape = gs_scene_shape(cue->worker->scene, item);
    return gs_shape_nearest(shape, camera->player, NULL).distance <=
           (collider ? cue->player.model->radius : 0);
}

bool gs_settings_follow(gs_camera *camera, const gs_cue *cue, gs_id_view near)
{
    gs_ids *found = &camera->found;
    found->count = 0;
    for (size_t i = 0; i < near.count; i++)
        if (holds(camera, cue, near.ids[i]) && !GS_PUSH(*found, near.ids[i]))
            return false;
    if (found->count == camera->held.count &&
        (found->count == 0 ||
         memcmp(found->items, camera->held.items, found->count * sizeof *found->items) == 0))
        return true;

    size_t kept = 0;
    for (size_t i = 0; i < camera->visits.count; i++) {
        const gs_zone_visit visit = camera->visits.items[i];
        if (gs_sorted_ids_have(found->items, found->count, visit.item))
            camera->visits.items[kept++] = visit;
        else
            log_crossing(cue, GS_EVENT_LEAVE, visit.item);
    }
    camera->visits.count = kept;

    /* Of zones entered at one moment the first in the file wins, so it is laid on last. */
    for (size_t i = found->count; i-- > 0;)
        if (!gs_sorted_ids_have(camera->held.items, camera->held.count, found->items[i]) &&
            !enter(camera, cue, found->items[i]))
            return false;
    overlay_all(camera, cue);
    return gs_ids_assign(&camera->held, found->items, found->count);
}

void gs_settings_adjust(gs_camera *camera, const gs_cue *cue, double dolly, double zoom)
{
    gs_settings *settings = &camera->settings;
    bool dolly_left = dolly != settings->in_force.dolly;
    bool zoom_left = zoom != settings->in_force.zoom;
    settings->in_force.dolly = dolly;
    settings->in_force.zoom = zoom;
    for (size_t i = camera->visits.count; i-- > 0 && (dolly_left || zoom_left);) {
        gs_zone_visit *visit = &camera->visits.items[i];
        const bool lasts = !zone_of(cue, visit->item)->def->restore;
        if (dolly_left && gs_given(visit->dolly)) {
            visit->dolly = dolly;
            dolly_left = lasts;
        }
        if (zoom_left && gs_given(visit->zoom)) {
            visit->zoom = zoom;
            zoom_left = lasts;
        }
    }
    if (dolly_left)
        settings->base.dolly = dolly;
    if (zoom_left)
        settings->base.zoom = zoom;
}

static gs_vec3 centre_of(const gs_cue *cue, gs_target target)
{
    if (target.role == GS_BODY)
        return cue->bodies[target.index].position;
    const gs_shape *shape = gs_scene_shape(cue->worker->scene, target.index);
    return shape->family == GS_FAMILY_MESH
               ? gs_shape_to_world(shape, gs_box_centre(gs_shape_core_box(shape)))
               : shape->position;
}

static gs_vec3 mean_of(const gs_cue *cue, gs_targets targets)
{
    gs_vec3 sum = GS_ZERO;
    for (size_t i = 0; i < targets.count; i++)
        sum = gs_add(sum, centre_of(cue, targets.items[i]));
    return gs_scale(sum, 1 / (double)targets.count);
}

gs_vec3 gs_settings_target(const gs_camera *camera, const gs_cue *cue)
{
    gs_vec3 sum = GS_ZERO;
    double count = 0;
    for (size_t i = 0; i < camera->held.count; i++) {
        const gs_targets targets = zone_of(cue, camera->held.items[i])->targets;
        if (targets.count > 0) {
            sum = gs_add(sum, mean_of(cue, targets));
            count++;
        }
    }
    return count > 0 ? gs_scale(sum, 1 / count) : mean_of(cue, camera->settings.base_targets);
}
