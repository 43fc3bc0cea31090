#include "load/scenario/keys.h"

#include "core/schema/records.h"
#include "core/schema/rules.h"

enum { FORMAT_VERSION = 1 };

static const gs_field trace_fields[] = {
    {GS_KEY(gs_trace_def, every, GS_FIELD_INTEGER), .range = {1, GS_MAX_TICKS}, .initial = {1},
     .help = "Write every Nth tick, and the last. Events are always written."},
    {GS_KEY(gs_trace_def, bodies, GS_FIELD_LIST), .element = &gs_name_element,
     .help = "Write only these bodies, and their events."},
};
static const gs_record trace_record = GS_RECORD(NULL, gs_trace_def, trace_fields, NULL);

static const gs_field model_fields[] = {
    {GS_KEY(gs_model_def, file, GS_FIELD_FILE), .flags = GS_REQUIRED, .help = "A model."},
    {GS_KEY(gs_model_def, up, GS_FIELD_CHOICE), .words = gs_up_axis_words, .flags = GS_OPTIONAL,
     .help = "Its axis that points up."},
    {GS_KEY(gs_model_def, unit, GS_FIELD_NUMBER), GS_POSITIVE, .flags = GS_OPTIONAL,
     .help = "Its unit in metres: 0.01 for centimetres."},
    {GS_KEY(gs_model_def, left_handed, GS_FIELD_FLAG), .help = "Whether its axes are left-handed."},
};
static const gs_record model_record = GS_RECORD(NULL, gs_model_def, model_fields, NULL);
static const gs_field model_element = {.type = GS_FIELD_RECORD, .record = &model_record};
static const gs_field file_element = {.type = GS_FIELD_FILE};

static bool add_attractor(gs_world *world, const void *def, gs_error *error)
{
    return gs_world_add_attractor(world, def, error);
}

static bool add_obstacle(gs_world *world, const void *def, gs_error *error)
{
    return gs_world_add_obstacle(world, def, error);
}

static bool add_zone(gs_world *world, const void *def, gs_error *error)
{
    return gs_world_add_zone(world, def, error);
}

static bool add_body(gs_world *world, const void *def, gs_error *error)
{
    return gs_world_add_body(world, def, error);
}

static bool add_event(gs_world *world, const void *def, gs_error *error)
{
    gs_action_def action;
    const gs_event_def event = gs_event_as_written(def, &action);
    return gs_world_add_event(world, &event, error);
}

static const gs_field scenario_fields[] = {
    {NULL, GS_FIELD_EMBED, .offset = offsetof(gs_scenario_def, world), .record = &gs_world_record},
    {GS_KEY(gs_scenario_def, version, GS_FIELD_INTEGER), .range = {0, FORMAT_VERSION},
     .initial = {FORMAT_VERSION}, .help = "The version of the scenario format."},
    {GS_KEY(gs_scenario_def, include, GS_FIELD_LIST), .element = &file_element,
     .help = "Scenarios that this one adds to. An item changes the included item of its name."},
    {GS_KEY(gs_scenario_def, models, GS_FIELD_LIST), .element = &model_element,
     .help = "The axes and units of model files that do not have ours."},
    {"attractors", GS_FIELD_SECTION, .record = &gs_attractor_record, .add = add_attractor,
     .help = "Shapes that pull."},
    {"obstacles", GS_FIELD_SECTION, .record = &gs_obstacle_record, .add = add_obstacle,
     .help = "Solid shapes that do not pull."},
    {"zones", GS_FIELD_SECTION, .record = &gs_zone_record, .add = add_zone,
     .help = "Shapes that decide which attractors count, or that invert gravity."},
    {"bodies", GS_FIELD_SECTION, .record = &gs_body_record, .add = add_body, .most = GS_MAX_BODIES,
     .help = "Spheres that move."},
    {"events", GS_FIELD_SECTION, .record = &gs_written_event_record, .add = add_event,
     .most = GS_MAX_EVENTS, .help = "Things that happen at set times."},
    {GS_KEY(gs_scenario_def, trace, GS_FIELD_RECORD), .record = &trace_record,
     .help = "What the traces hold."},
    {NULL, GS_FIELD_EMBED, .offset = offsetof(gs_scenario_def, checks),
     .record = &gs_checks_record},
    {GS_KEY(gs_scenario_def, lint, GS_FIELD_RECORD), .record = &gs_lint_record,
     .help = "How 'gravsim lint' judges the level."},
    {GS_KEY(gs_scenario_def, explore, GS_FIELD_RECORD), .record = &gs_explore_record,
     .help = "How 'gravsim explore' searches the level."},
};

static bool check_scenario(const void *def, gs_error *error)
{
    return ((const gs_scenario_def *)def)->version > 0 ||
           gs_fail_key(error, "version", "the first version of the format is 1");
}

const gs_record gs_scenario_record =
    GS_RECORD("scenario", gs_scenario_def, scenario_fields, check_scenario);
