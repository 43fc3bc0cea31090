#include "tools/trace/shot_rows.h"

#include "base/clock.h"
#include "base/words.h"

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
    const gs_sim *sim;
    const gs_shot_def *shot;
    gs_row_sink sink;
    uint32_t id; /* of `body`, which is slow to look up; at first GS_NONE */
    gs_body_def body;
} path_writer;

static bool write_point(void *context, const gs_shot_point *point)
{
    path_writer *writer = context;
    if (writer->id != point->body) {
        writer->id = point->body;
        writer->body = gs_sim_body_def(writer->sim, point->body);
    }
    const gs_cell row[] = {
        {.text = writer->shot->name},
        {.text = writer->body.name},
        {point->time},
        GS_CELLS(point->position),
        {.text = point_names[point->kind]},
        {.text = point->with},
        {.text = gs_shot_method_names[writer->shot->method]},
        {(double)point->steps},
        {point->length},
        {writer->body.radius},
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
                      (gs_shot_sink){write_point, &(path_writer){sim, shot, sink, GS_NONE}}, error);
}

static bool present(const gs_world *world)
{
    return gs_world_shot(world, 0, 0) != NULL;
}

static bool emit_shots(gs_sim *sim, gs_id_view bodies, gs_row_sink sink, gs_error *error)
{
    (void)bodies;
    const gs_world *world = gs_sim_world(sim);
    const int64_t tick = gs_sim_tick(sim);
    const gs_shot_def *shot = NULL;
    for (size_t i = 0;
         (shot = gs_world_shot(world, tick, i)) && gs_world_tick_at(world, shot->time) == tick; i++)
        if (!gs_emit_prediction(sim, shot, sink, error))
            return false;
    return true;
}

const gs_trace gs_shots_trace = {
    .name = "shots",
    .columns = {path_columns, GS_COUNT_OF(path_columns)},
    .present = present,
    .emit = emit_shots,
};

/* A method is timed over at least this many seconds. */
#define TIMING_SPAN 0.002

/* How one method did at finding a shot's first contact. */
typedef struct {
    gs_shot_point point; /* that contact, or else where the path ended */
    double error;        /* its distance from that of `simulate` */
    double seconds;      /* that one prediction takes */
} method_score;

static bool keep_until_contact(void *context, const gs_shot_point *point)
{
    *(gs_shot_point *)context = *point;
    return point->kind != GS_POINT_CONTACT;
}

/* The first prediction is not timed, since it may have a spare run to make. */
static bool score_method(gs_sim *sim, const gs_shot_def *shot, method_score *score, gs_error *error)
{
    const gs_shot_sink sink = {keep_until_contact, &score->point};
    if (!gs_predict(sim, shot, sink, error))
        return false;
    const double started = gs_seconds();
    for (int count = 1;; count++) {
        if (!gs_predict(sim, shot, sink, error))
            return false;
        const double spent = gs_seconds() - started;
        score->seconds = spent / count;
        if (spent >= TIMING_SPAN)
            return true;
    }
}

static bool compare_methods(gs_sim *sim, const gs_shot_def *shot, method_score *scores,
                            gs_error *error)
{
    gs_shot_def tried = *shot;
    tried.follow.text = NULL;
    tried.spacing = GS_UNSET;
    for (tried.method = 0; tried.method < GS_METHODS; tried.method++)
        if (!score_method(sim, &tried, &scores[tried.method], error))
            return false;
    for (int method = 0; method < GS_METHODS; method++)
        scores[method].error =
            gs_distance(scores[method].point.position, scores[GS_METHOD_SIMULATE].point.position);
    return true;
}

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
    method_score scores[GS_METHODS];
    if (!compare_methods(sim, shot, scores, error))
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
