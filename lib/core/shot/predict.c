#include "core/shot/predict.h"

#include "core/schema/shot.h"

bool gs_launch_of(const gs_sim *sim, const gs_shot_def *shot, gs_launch *launch, gs_error *error)
{
    if (!gs_record_check(&gs_shot_record, shot, error))
        return false;
    const double time_left = gs_max(sim->world->def.duration - gs_sim_time(sim), 0);
    *launch = (gs_launch){
        .def = shot,
        .dry = {.velocity = gs_shot_velocity(shot), .alone = !gs_given(shot->time)},
        .duration = gs_given(shot->duration) ? shot->duration : time_left,
    };
    return gs_shot_resolve(sim->world, shot, &launch->dry.body, &launch->dry.followed, error);
}

gs_shot_point gs_start_point(const gs_sim *sim, uint32_t body)
{
    gs_shot_point point = gs_plain_point(body, gs_sim_time(sim), sim->bodies[body].position);
    point.kind = GS_POINT_START;
    return point;
}

static bool predict_line(const gs_sim *sim, const gs_launch *launch, gs_shot_sink sink,
                         gs_error *error)
{
    const gs_shot_def *shot = launch->def;
    const gs_vec3 aim = gs_shot_aim_vector(shot);
    gs_shot_point start = gs_start_point(sim, launch->dry.body);
    start.heading = gs_unit_or(aim, GS_ZERO);
    gs_shot_point end =
        gs_plain_point(start.body, start.time + (shot->drag.given ? 1 / shot->drag.power : 1),
                       gs_add(start.position, aim));
    end.kind = GS_POINT_END;
    gs_shot_pen pen;
    if (gs_pen_start(&pen, shot, sink, &start))
        gs_pen_draw(&pen, &end);
    return gs_pen_finish(&pen, error);
}

bool gs_predict(gs_sim *sim, const gs_shot_def *shot, gs_shot_sink sink, gs_error *error)
{
    gs_launch launch;
    if (!gs_launch_of(sim, shot, &launch, error))
        return false;
    if (shot->method == GS_METHOD_LINE)
        return predict_line(sim, &launch, sink, error);
    if (shot->method != GS_METHOD_SIMULATE)
        return gs_predict_straight(sim, &launch, sink, error);
    gs_sim *spare = gs_sim_spare(sim, error);
    return spare && gs_predict_by_dry_run(spare, sim, &launch, sink, error);
}
