#include "core/shot/predict.h"

#include "core/schema/shot.h"

/* A shot without a time stands in for its body's timed ones. Those at time 0 have been fired
 * already, and must not lend it their spin. */
static gs_vec3 spin_at_launch(const gs_sim *sim, const gs_shot_def *shot, uint32_t body)
{
    const gs_body_model *model = &gs_sim_row(sim, body)->model;
    if (!model->spins || gs_given(shot->spin.x) || gs_given(shot->time) || gs_sim_tick(sim) > 0)
        return shot->spin;
    for (size_t i = 0; i < sim->events.count; i++) {
        const gs_event *event = &sim->events.items[i];
        if (event->kind == GS_EVENT_SHOT && event->body == model->id &&
            gs_given(sim->world->shots.items[event->other].def.spin.x)) {
            const gs_vec3 own = gs_body_source_def(gs_sim_source(sim, body)).spin;
            return gs_given(own.x) ? own : GS_ZERO;
        }
    }
    return shot->spin;
}

bool gs_resolve_shot(const gs_sim *sim, const gs_shot_def *shot, gs_resolved_shot *launch,
                     gs_error *error)
{
    if (!gs_record_check(&gs_shot_record, shot, error))
        return false;
    /* A shot with a time belongs to the world's own run, and ends with it. A preview has as long
     * whenever it is asked for. */
    const double whole = sim->world->def.duration;
    const double left = gs_sim_tick(sim) > gs_world_ticks(sim->world) || !gs_given(shot->time)
                            ? whole
                            : gs_max(whole - gs_sim_time(sim), 0);
    *launch = (gs_resolved_shot){.def = shot,
                                 .velocity = gs_shot_velocity(shot),
                                 .duration = gs_given(shot->duration) ? shot->duration : left};
    if (!gs_shot_resolve(sim, shot, &launch->body, &launch->followed, error))
        return false;
    launch->spin = spin_at_launch(sim, shot, launch->body);
    return true;
}

bool gs_shoot_with_spin(gs_sim *sim, uint32_t body, gs_vec3 velocity, gs_vec3 spin, gs_error *error)
{
    return gs_sim_shoot(sim, body, velocity, error) &&
           (!gs_given(spin.x) || gs_sim_spin(sim, body, spin, error));
}

gs_shot_point gs_start_point(const gs_sim *sim, uint32_t body)
{
    const gs_body_row *row = gs_sim_row(sim, body);
    gs_shot_point point = gs_plain_point(row->model.id, gs_sim_time(sim), row->state.position);
    point.kind = GS_POINT_START;
    return point;
}

static bool predict_line(const gs_sim *sim, const gs_resolved_shot *launch, gs_shot_sink sink,
                         gs_error *error)
{
    const gs_shot_def *shot = launch->def;
    const gs_vec3 aim = gs_shot_aim_vector(shot);
    gs_shot_point start = gs_start_point(sim, launch->body);
    start.heading = gs_unit_or(aim, GS_ZERO);
    gs_shot_point end =
        gs_plain_point(start.body, start.time + (shot->drag.given ? 1 / shot->drag.power : 1),
                       gs_add(start.position, aim));
    end.kind = GS_POINT_END;
    gs_path_writer writer;
    if (gs_path_writer_start(&writer, shot, sink, &start))
        gs_path_writer_add(&writer, &end);
    return gs_path_writer_finish(&writer, error);
}

bool gs_predict(gs_sim *sim, const gs_shot_def *shot, gs_shot_sink sink, gs_error *error)
{
    gs_resolved_shot launch;
    if (!gs_resolve_shot(sim, shot, &launch, error))
        return false;
    if (shot->method == GS_METHOD_LINE)
        return predict_line(sim, &launch, sink, error);
    if (shot->method != GS_METHOD_SIMULATE)
        return gs_predict_straight(sim, &launch, sink, error);
    if (!sim->spare)
        sim->spare = gs_sim_blank(sim->world, sim->threads, error);
    return sim->spare && gs_predict_by_dry_run(sim->spare, sim, &launch, sink, error);
}
