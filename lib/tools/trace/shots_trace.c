#include "tools/trace/shot_rows.h"

#include "core/schema/shot.h"
#include "core/shot/predict.h"

static const char *const point_names[GS_POINT_KINDS] = {"",     "start", "contact",
                                                        "rest", "goal",  "end"};

static const gs_column path_columns[] = {
    {"shot", GS_COLUMN_TEXT},
    {"body", GS_COLUMN_TEXT},
    {"time"},
    GS_XYZ_COLUMNS(""),
    {"event", GS_COLUMN_TEXT},
    {"with", GS_COLUMN_TEXT},
    {"method", GS_COLUMN_TEXT},
    {"steps", GS_COLUMN_WHOLE},
    {"length"},
    {"radius"},
    GS_XYZ_COLUMNS("d"),
    GS_XYZ_COLUMNS("struck_"),
    GS_XYZ_COLUMNS("struck_d"),
};

typedef struct {
    const gs_world *world;
    const gs_shot_def *shot;
    gs_row_sink sink;
} path_writer;

static bool write_point(void *context, const gs_shot_point *point)
{
    const path_writer *writer = context;
    const gs_body_def *body = writer->world->bodies.items[point->body].def;
    const gs_cell row[] = {
        {.text = writer->shot->name},
        {.text = body->name},
        {point->time},
        GS_CELLS(point->position),
        {.text = point_names[point->kind]},
        {.text = point->with},
        {.text = gs_shot_method_names[writer->shot->method]},
        {(double)point->steps},
        {point->length},
        {body->radius},
        GS_CELLS(point->heading),
        GS_CELLS(point->struck_position),
        GS_CELLS(point->struck_heading),
    };
    writer->sink.take(writer->sink.context, row);
    return true;
}

bool gs_emit_prediction(gs_sim *sim, const gs_shot_def *shot, gs_row_sink sink, gs_error *error)
{
    return gs_predict(sim, shot,
                      (gs_shot_sink){write_point, &(path_writer){sim->world, shot, sink}}, error);
}

static bool present(const gs_world *world)
{
    return gs_world_shots(world).count > 0;
}

static bool emit_shots(gs_sim *sim, gs_id_view bodies, gs_row_sink sink, gs_error *error)
{
    (void)bodies;
    const gs_shot_view due = gs_shots_due(sim->world, sim->tick);
    for (size_t i = 0; i < due.count; i++)
        if (!gs_emit_prediction(sim, &due.items[i].def, sink, error))
            return false;
    return true;
}

const gs_trace gs_shots_trace = {
    .name = "shots",
    .columns = {path_columns, GS_COUNT_OF(path_columns)},
    .present = present,
    .emit = emit_shots,
};

static const gs_column comparison_columns[] = {
    {"shot", GS_COLUMN_TEXT},
    {"method", GS_COLUMN_TEXT},
    {"event", GS_COLUMN_TEXT},
    {"with", GS_COLUMN_TEXT},
    {"time"},
    GS_XYZ_COLUMNS(""),
    {"error"},
    {"steps", GS_COLUMN_WHOLE},
    {"microseconds"},
};
const gs_columns gs_comparison_columns = {comparison_columns, GS_COUNT_OF(comparison_columns)};

bool gs_emit_comparison(gs_sim *sim, const gs_shot_def *shot, gs_row_sink sink, gs_error *error)
{
    gs_method_score scores[GS_METHODS];
    if (!gs_compare_methods(sim, shot, scores, error))
        return false;
    for (int method = 0; method < GS_METHODS; method++) {
        const gs_shot_point *point = &scores[method].point;
        const gs_cell row[] = {
            {.text = shot->name},
            {.text = gs_shot_method_names[method]},
            {.text = point_names[point->kind]},
            {.text = point->with},
            {point->time},
            GS_CELLS(point->position),
            {scores[method].error},
            {(double)point->steps},
            {scores[method].seconds * 1e6},
        };
        sink.take(sink.context, row);
    }
    return true;
}
