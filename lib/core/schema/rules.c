/* The keys of actions, of a zone's rules, and of timed events. */
#include "core/schema/rules.h"

#include "core/schema/records.h"

#define LAUNCH(member, type) GS_KEY(gs_launch_def, member, GS_FIELD_##type)

static const gs_field launch_fields[] = {
    {LAUNCH(to, VECTOR), GS_XYZ, .flags = GS_REQUIRED | GS_POINT,
     .help = "Where the body is let go, at rest."},
    {LAUNCH(via, LIST), .flags = GS_OR_ONE, .element = &gs_point_element, .most = GS_MAX_VIA,
     .help = "Points that the flight passes through."},
    {LAUNCH(duration, NUMBER), GS_POSITIVE, .flags = GS_REQUIRED, .help = "Seconds that it takes."},
};
const gs_record gs_launch_record = GS_RECORD(NULL, gs_launch_def, launch_fields, NULL);

#define ACTION(member, type) GS_KEY(gs_action_def, member, GS_FIELD_##type)

/* The rows that a gs_event_def has members of its own for. */
#define VECTOR_ROWS(KEY)                                                                           \
    {KEY(teleport, VECTOR), GS_XYZ, .flags = GS_OPTIONAL | GS_POINT,                               \
     .help = "Puts the body here."},                                                               \
        {KEY(velocity, VECTOR), GS_XYZ, .flags = GS_OPTIONAL,                                      \
         .help = "Gives the body this velocity."},                                                 \
        {KEY(impulse, VECTOR), GS_XYZ, .flags = GS_OPTIONAL,                                       \
         .help = "Adds this, divided by its mass, to the body's velocity."},                       \
    {                                                                                              \
        KEY(spin, VECTOR), GS_XYZ,                                                                 \
            .flags = GS_OPTIONAL,                                                                  \
            .help = "Gives the body this spin: a rotation vector in degrees a second."             \
    }

enum { VECTORS = 4 };

static const gs_field action_fields[] = {
    VECTOR_ROWS(ACTION),
    {ACTION(launch, RECORD), .flags = GS_OPTIONAL, .record = &gs_launch_record,
     .help = "Flies the body along a spline, heedless of gravity."},
    {ACTION(collect, NAME), .help = "Adds one to this counter, and uses the zone up."},
    {ACTION(checkpoint, FLAG), .help = "Remembers where the body is."},
    {ACTION(respawn, FLAG), .help = "Puts the body back at its checkpoint or its start, at rest."},
    {ACTION(enable, NAME), .help = "Switches on this attractor, group, obstacle, zone or goal."},
    {ACTION(disable, NAME), .help = "Switches off this attractor, group, obstacle, zone or goal."},
    {ACTION(start, NAME), .help = "Sets off this shape, whose motion is waiting."},
};

static bool needs_body(const gs_action_def *action)
{
    return gs_given(action->teleport.x) || gs_given(action->velocity.x) ||
           gs_given(action->impulse.x) || gs_given(action->spin.x) || action->launch.given ||
           action->checkpoint || action->respawn;
}

bool gs_action_is_shared(const gs_action_def *action)
{
    return action->collect.text || action->enable.text || action->disable.text ||
           action->start.text;
}

static bool does_something(const gs_action_def *action)
{
    return needs_body(action) || gs_action_is_shared(action);
}

#define ACTION_KEYS                                                                                \
    "teleport, velocity, impulse, spin, launch, collect, checkpoint, respawn, enable, disable, "   \
    "start"

static bool check_action(const void *def, gs_error *error)
{
    return does_something(def) || gs_fail_key(error, NULL, "an action needs one of: " ACTION_KEYS);
}

static const gs_record action_record =
    GS_RECORD("action", gs_action_def, action_fields, check_action);
static const gs_field action_element = {.type = GS_FIELD_RECORD, .record = &action_record};

gs_action_def gs_default_action(void)
{
    gs_action_def def;
    gs_record_reset(&action_record, &def);
    return def;
}

static bool check_rules(const void *def, gs_error *error)
{
    const gs_rules_def *rules = def;
    const char *key = rules->bodies.count > 0  ? "for"
                      : rules->needs.count > 0 ? "needs"
                      : rules->once            ? "once"
                                               : NULL;
    return !key || gs_rules_given(rules) ||
           gs_fail_key(error, key, "'%s' goes with 'on_enter' or 'on_leave'", key);
}

#define RULES(member, type) GS_KEY(gs_rules_def, member, GS_FIELD_##type)

static const gs_field rules_fields[] = {
    {RULES(on_enter, LIST), .element = &action_element,
     .help = "What is done when a body enters it."},
    {RULES(on_leave, LIST), .element = &action_element,
     .help = "What is done when a body leaves it."},
    {"for", GS_FIELD_LIST, .offset = offsetof(gs_rules_def, bodies), .element = &gs_name_element,
     .help = "The bodies and kinds that set it off; by default, all that do not seek."},
    {RULES(needs, NUMBERS), GS_NOT_NEGATIVE,
     .help = "It acts only once each of these counters has reached its number."},
    {RULES(once, FLAG), .help = "Each of 'on_enter' and 'on_leave' is done only the first time."},
};
const gs_record gs_rules_record = GS_RECORD(NULL, gs_rules_def, rules_fields, check_rules);

gs_action_def gs_event_own_action(const gs_event_def *event)
{
    const gs_name none = {0};
    return (gs_action_def){event->place,
                           event->teleport,
                           event->velocity,
                           event->impulse,
                           event->spin,
                           .enable = event->enabled == 1 ? event->attractor : none,
                           .disable = event->enabled == 0 ? event->attractor : none};
}

static bool check_event_with(const gs_event_def *event, const gs_action_def *written,
                             gs_error *error)
{
    const gs_action_def own = gs_event_own_action(event);
    bool of_body = needs_body(&own) || needs_body(written);
    bool collects = written->collect.text;
    for (size_t i = 0; i < event->actions.count; i++) {
        of_body |= needs_body(&event->actions.items[i]);
        collects |= event->actions.items[i].collect.text != NULL;
    }
    const bool switches = event->attractor.text || event->enabled >= 0;
    if (event->body.text && (switches || !(of_body || collects)))
        return gs_fail_key(error, "body",
                           "an event for a body takes 'teleport', 'velocity', 'impulse', 'spin', "
                           "'launch', 'collect', 'checkpoint' or 'respawn', and neither "
                           "'attractor' nor 'enabled'");
    const bool acts = event->actions.count > 0 || does_something(written);
    if (!event->body.text && (of_body || (switches ? !does_something(&own) : !acts)))
        return gs_fail_key(
            error, "attractor",
            "an event needs 'body' with an action on it, such as 'teleport'; or 'attractor' "
            "with 'enabled'; or one of 'enable', 'disable', 'start' and 'collect'");
    return true;
}

static bool check_event(const void *def, gs_error *error)
{
    const gs_action_def none = gs_default_action();
    return check_event_with(def, &none, error);
}

#define EVENT(member, type) GS_KEY(gs_event_def, member, GS_FIELD_##type)

static const gs_field event_fields[] = {
    {EVENT(time, NUMBER), GS_NOT_NEGATIVE, .flags = GS_REQUIRED,
     .help = "It happens at the first tick at or after this time."},
    {EVENT(body, NAME), .help = "The body that it acts on."},
    VECTOR_ROWS(EVENT),
    {EVENT(attractor, NAME), .help = "The attractor or group that it switches."},
    {EVENT(enabled, SWITCH), .help = "Whether the attractor pulls from now on."},
    {EVENT(actions, LIST), .element = &action_element, .help = "Further actions, done in order."},
};
const gs_record gs_event_record = GS_RECORD("event", gs_event_def, event_fields, check_event);

gs_event_def gs_default_event(void)
{
    gs_event_def def;
    gs_record_reset(&gs_event_record, &def);
    return def;
}

/* An event as a scenario has it. The action's vectors are not read, since the event has those. */
typedef struct {
    gs_event_def event;
    gs_action_def action;
} written_event;

static gs_action_def action_of(const written_event *written)
{
    gs_action_def action = written->action;
    action.place = written->event.place;
    action.teleport = action.velocity = action.impulse = action.spin = gs_splat(GS_UNSET);
    return action;
}

static bool check_written_event(const void *def, gs_error *error)
{
    const written_event *written = def;
    const gs_action_def action = action_of(written);
    if (does_something(&action) && written->event.actions.count > 0)
        return gs_fail_key(error, "actions",
                           "with 'actions', put the event's other actions in that list too");
    return check_event_with(&written->event, &action, error);
}

static const gs_record event_keys = GS_RECORD(NULL, gs_event_def, event_fields, NULL);
static const gs_record further_keys = {NULL, sizeof(gs_action_def), action_fields + VECTORS,
                                       GS_COUNT_OF(action_fields) - VECTORS};

static const gs_field written_event_fields[] = {
    {NULL, GS_FIELD_EMBED, .offset = offsetof(written_event, event), .record = &event_keys},
    {NULL, GS_FIELD_EMBED, .offset = offsetof(written_event, action), .record = &further_keys},
};
const gs_record gs_written_event_record =
    GS_RECORD("event", written_event, written_event_fields, check_written_event);

gs_event_def gs_event_as_written(const void *written, gs_action_def *action)
{
    gs_event_def event = ((const written_event *)written)->event;
    *action = action_of(written);
    if (does_something(action)) {
        event.actions.items = action;
        event.actions.count = 1;
    }
    return event;
}

gs_entry_effect gs_entry_effect_of(const gs_rules_def *rules)
{
    gs_entry_effect worst = GS_STAYS;
    for (size_t i = 0; rules && i < rules->on_enter.count; i++) {
        const gs_action_def *action = &rules->on_enter.items[i];
        const gs_entry_effect own =
            action->respawn                                               ? GS_RESPAWNED
            : gs_given(action->velocity.x) || gs_given(action->impulse.x) ? GS_THROWN
            : action->launch.given || gs_given(action->teleport.x)        ? GS_CARRIED
                                                                          : GS_STAYS;
        worst = own > worst ? own : worst;
    }
    return worst;
}
