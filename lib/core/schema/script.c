/* The keys of a script's steps. */
#include "core/schema/records.h"

static const gs_field wait_fields[] = {
    {GS_KEY(gs_wait_def, event, GS_FIELD_CHOICE), .flags = GS_REQUIRED, .words = gs_event_names,
     .help = "The event to wait for. One during the step before counts."},
    {GS_KEY(gs_wait_def, with, GS_FIELD_NAME), .help = "Its other party, or a group that has it."},
    {GS_KEY(gs_wait_def, body, GS_FIELD_NAME), .help = "Whose event it is, if not this body's."},
};
static const gs_record wait_record = GS_RECORD(NULL, gs_wait_def, wait_fields, NULL);

#define STEP(member, type) GS_KEY(gs_step_def, member, GS_FIELD_##type)

static const gs_field step_fields[] = {
    {STEP(go_to, NAME),
     .help =
         "The zone or goal to enter, the solid to stand on, or the teleporter or body to reach."},
    {"go_to", GS_FIELD_VECTOR, GS_OPTIONAL | GS_POINT, offsetof(gs_step_def, point), GS_XYZ,
     .help = "The point to stand under."},
    {STEP(jump, FLAG), .help = "Jumps as soon as it can."},
    {STEP(use, FLAG), .help = "Takes the teleporter at hand."},
    {STEP(wait, NUMBER), GS_NOT_NEGATIVE, .flags = GS_OPTIONAL,
     .help = "Stands still for this many seconds."},
    {STEP(wait_for, RECORD), .flags = GS_OPTIONAL, .record = &wait_record,
     .help = "Stands still until an event."},
};

static bool check_step(const void *def, gs_error *error)
{
    const gs_step_def *step = def;
    const int given = (step->go_to.text != NULL) + gs_given(step->point.x) + step->jump +
                      step->use + gs_given(step->wait) + step->wait_for.given;
    return given == 1 ||
           gs_fail(error, step->place,
                   "a step is one of go_to, 'jump: true', 'use: true', wait and wait_for%s",
                   given > 1 ? "; start another with '- '" : "");
}

const gs_record gs_step_record = GS_RECORD("step", gs_step_def, step_fields, check_step);

gs_step_def gs_default_step(void)
{
    gs_step_def def;
    gs_record_reset(&gs_step_record, &def);
    return def;
}
