#include "load/scenario/checks.h"

#include "base/text.h"
#include "core/schema/records.h"
#include "core/sim/shots.h"
#include "core/state/world.h"

#include <string.h>

/* By gs_expect_kind. */
static const char *const kind_keys[] = {"event",   "column",    "measure",     "near",
                                        "inside",  "outside",   "resting_on",  "standing_on",
                                        "counter", "reachable", "unreachable", "no_finding"};

/* The kinds that an expectation has keys for, as bits. `event` alone is the kind with none. */
static unsigned kinds_given(const gs_expectation *def)
{
    const bool given[] = {
        [GS_EXPECT_COLUMN] = def->column.text,
        [GS_EXPECT_MEASURE] = def->measure.text,
        [GS_EXPECT_NEAR] = def->near.text || gs_given(def->near_point.x),
        [GS_EXPECT_INSIDE] = def->inside.text || def->inside_region.given,
        [GS_EXPECT_OUTSIDE] = def->outside.text || def->outside_region.given,
        [GS_EXPECT_RESTING] = def->resting_on.text,
        [GS_EXPECT_STANDING] = def->standing_on.text,
        [GS_EXPECT_COUNTER] = def->counter.text,
        [GS_EXPECT_REACHABLE] = def->reachable.text,
        [GS_EXPECT_UNREACHABLE] = def->unreachable.text,
        [GS_EXPECT_NO_FINDING] = def->no_finding >= 0,
    };
    unsigned kinds = 0;
    for (unsigned kind = 0; kind < GS_COUNT_OF(given); kind++)
        kinds |= (unsigned)given[kind] << kind;
    return kinds;
}

static gs_expect_kind first_kind(unsigned kinds)
{
    return kinds ? (gs_expect_kind)__builtin_ctz(kinds) : GS_EXPECT_EVENT;
}

/* A key that would be ignored is a check that its author believes in and that is never made. */
static bool check_keys_suit(const gs_expectation *def, gs_expect_kind kind, gs_error *error)
{
    const bool counts = kind == GS_EXPECT_EVENT;
    const bool bounded = gs_expect_is_bounded(kind);
    const bool of_run = !gs_expect_is_searched(kind);
    const bool of_rows = of_run && kind != GS_EXPECT_MEASURE && kind != GS_EXPECT_COUNTER;
    const bool of_any_trace = of_rows && kind != GS_EXPECT_RESTING && kind != GS_EXPECT_STANDING;
    const struct {
        const char *key;
        bool given, suits;
    } keys[] = {
        {"never", def->never.text, counts && !def->event.text},
        {"count", def->exact_count >= 0 || gs_given(def->count.min), counts && !def->never.text},
        {"sometime", def->sometime, of_run && !counts},
        {"time", gs_given(def->time) || def->at_end == 0, of_run},
        {"from", gs_given(def->from), of_run},
        {"to", gs_given(def->to), of_run},
        {"without", def->without.text, !of_run && kind != GS_EXPECT_NO_FINDING},
        {"min", gs_given(def->min), bounded},
        {"max", gs_given(def->max), bounded},
        {"equals", gs_given(def->equals), bounded},
        {"is", def->is.text, kind == GS_EXPECT_COLUMN},
        {"body", def->body.text, of_rows},
        {"trace", def->trace.text, of_any_trace},
        {"shot", def->shot.text, of_any_trace},
        {"event", def->event.text, of_any_trace},
        {"with", def->with.text, of_any_trace},
    };
    for (size_t i = 0; i < GS_COUNT_OF(keys); i++)
        if (keys[i].given && !keys[i].suits)
            return gs_fail_key(error, keys[i].key, "'%s' does not go with '%s'", keys[i].key,
                               counts && !def->event.text ? "never" : kind_keys[kind]);
    return !gs_given(def->within) || kind == GS_EXPECT_NEAR || gs_given(def->equals) ||
           gs_fail_key(error, "within",
                       "'within' goes with 'near' or 'equals'; a span of time is 'from' and 'to'");
}

static bool check_bounds(const gs_expectation *def, gs_expect_kind kind, gs_error *error)
{
    const int ways =
        (gs_given(def->min) || gs_given(def->max)) + gs_given(def->equals) + !!def->is.text;
    if (gs_expect_is_bounded(kind) && ways != 1)
        return gs_fail_key(error, kind_keys[kind],
                           "'%s' needs either 'min' and 'max' (one or both), or 'equals'%s",
                           kind_keys[kind], kind == GS_EXPECT_COLUMN ? ", or 'is' for text" : "");
    if (def->min > def->max)
        return gs_fail_key(error, "min", "'min' (%g) is above 'max' (%g)", def->min, def->max);
    if (def->count.min > def->count.max)
        return gs_fail_key(error, "count", "the count's min (%g) is above its max (%g)",
                           def->count.min, def->count.max);
    if (def->from > def->to)
        return gs_fail_key(error, "from", "'from' (%g) is after 'to' (%g)", def->from, def->to);
    if (def->at_end == 0 && kind == GS_EXPECT_EVENT)
        return gs_fail_key(error, "time", "an event takes a time in seconds, or 'from' and 'to'");
    return !((gs_given(def->time) || def->at_end == 0) &&
             (gs_given(def->from) || gs_given(def->to) || def->sometime)) ||
           gs_fail_key(error, "time", "'time' does not go with 'from', 'to' or 'sometime'");
}

static bool check_expectation(const void *untyped, gs_error *error)
{
    const gs_expectation *def = untyped;
    const unsigned kinds = kinds_given(def);
    const gs_expect_kind kind = first_kind(kinds);
    const gs_expect_kind second = first_kind(kinds & (kinds - 1));
    if (second != GS_EXPECT_EVENT)
        return gs_fail_key(error, kind_keys[second],
                           "'%s' and '%s' need an expectation each; start another with '- '",
                           kind_keys[kind], kind_keys[second]);
    if (!kinds && !def->event.text && !def->never.text)
        return gs_fail_key(error, NULL,
                           "an expectation needs one of: event, never, near, inside, outside, "
                           "resting_on, standing_on, column, measure, counter, reachable, "
                           "unreachable, no_finding");
    return check_keys_suit(def, kind, error) && check_bounds(def, kind, error);
}

static bool check_region(const void *def, gs_error *error)
{
    const gs_motion_def *motion = &((const gs_region_def *)def)->shape.motion;
    return (gs_is_zero(motion->velocity) && gs_is_zero(motion->spin) && !motion->keys.count) ||
           gs_fail_key(error, "motion", "this shape cannot move; make it a zone, and name that");
}

static const gs_field region_fields[] = {
    {NULL, GS_FIELD_EMBED, .offset = offsetof(gs_region_def, shape), .record = &gs_shape_record},
};
static const gs_record region_record = GS_RECORD(NULL, gs_region_def, region_fields, check_region);

static const char *const end_words[] = {"end", NULL};

/* By gs_explore_kind. */
static const char *const finding_words[] = {"unreached", "soft_lock", "escape", "crush",
                                            "skip",      "any",       NULL};
_Static_assert(GS_COUNT_OF(finding_words) == GS_EXPLORE_KINDS + 2, "a word for each kind");

#define EXPECT(member, type) GS_KEY(gs_expectation, member, GS_FIELD_##type)
#define OTHER_FORM(key, member, type)                                                              \
    key, GS_FIELD_##type, GS_OPTIONAL, offsetof(gs_expectation, member)

static const gs_field expectation_fields[] = {
    {EXPECT(name, TEXT), .help = "What reports call it."},
    {EXPECT(event, NAME), .help = "This event happens. With another statement: the rows to judge."},
    {EXPECT(never, NAME), .help = "This event does not happen."},
    {OTHER_FORM("count", exact_count, INTEGER), GS_NOT_NEGATIVE,
     .help = "The event happens exactly this often."},
    {EXPECT(count, VECTOR), GS_MIN_MAX, GS_NOT_NEGATIVE, .flags = GS_OPTIONAL,
     .initial = {0, GS_FOREVER}, .help = "The event happens between this few and this many times."},
    {OTHER_FORM("near", near_point, VECTOR), GS_XYZ, .help = "The centre is near this point."},
    {EXPECT(near, NAME), .help = "The centre is near this body's centre or this shape's surface."},
    {EXPECT(inside, NAME), .help = "The centre is inside the shape of this name."},
    {OTHER_FORM("inside", inside_region, RECORD), .record = &region_record,
     .help = "The centre is inside this shape."},
    {EXPECT(outside, NAME), .help = "The centre is outside the shape of this name."},
    {OTHER_FORM("outside", outside_region, RECORD), .record = &region_record,
     .help = "The centre is outside this shape."},
    {EXPECT(resting_on, NAME), .help = "The body is at rest on this solid or group."},
    {EXPECT(standing_on, NAME), .help = "The body is on this solid or group, moving or not."},
    {EXPECT(column, NAME), .help = "This column of a trace stays within bounds."},
    {EXPECT(measure, NAME), .help = "This figure of the run's summary is within bounds."},
    {EXPECT(counter, NAME), .help = "This counter, which rules collect, is within bounds."},
    {EXPECT(reachable, NAME), .help = "Exploring finds a way to this goal or pickup."},
    {EXPECT(unreachable, NAME), .help = "A whole search finds no way to this goal or pickup."},
    {EXPECT(without, NAME), .help = "Only ways that keep out of this zone count."},
    {EXPECT(no_finding, CHOICE), .flags = GS_OPTIONAL, .words = finding_words,
     .help = "A whole search has no finding of this kind that is not accepted."},
    {EXPECT(min, NUMBER), .flags = GS_OPTIONAL, .help = "The lowest value allowed."},
    {EXPECT(max, NUMBER), .flags = GS_OPTIONAL, .help = "The highest value allowed."},
    {EXPECT(equals, NUMBER), .flags = GS_OPTIONAL, .help = "The value, give or take 'within'."},
    {EXPECT(is, NAME), .help = "The text of the column."},
    {EXPECT(within, NUMBER), GS_NOT_NEGATIVE, .flags = GS_OPTIONAL,
     .help = "How far off 'near' or 'equals' may be; 0.001 if not given."},
    {EXPECT(trace, NAME), .help = "The trace to judge, if not that of bodies or events."},
    {EXPECT(body, NAME), .help = "Only this body."},
    {EXPECT(shot, NAME), .help = "Only this shot's prediction."},
    {EXPECT(with, NAME), .help = "Only events with this other party, or one of this group."},
    {EXPECT(time, NUMBER), GS_NOT_NEGATIVE, .flags = GS_OPTIONAL,
     .help = "Only the first tick at or after this time."},
    {OTHER_FORM("time", at_end, CHOICE), .words = end_words, .help = "Only the last row."},
    {EXPECT(from, NUMBER), GS_NOT_NEGATIVE, .flags = GS_OPTIONAL, .help = "Only from this time."},
    {EXPECT(to, NUMBER), GS_NOT_NEGATIVE, .flags = GS_OPTIONAL, .help = "Only up to this time."},
    {EXPECT(sometime, FLAG), .help = "It need only hold once, not throughout."},
};
static const gs_record expectation_record =
    GS_RECORD("expectation", gs_expectation, expectation_fields, check_expectation);
static const gs_field expectation_element = {.type = GS_FIELD_RECORD,
                                             .record = &expectation_record};

static const gs_field tolerance_fields[] = {
    {"abs", GS_FIELD_NUMBER, .offset = offsetof(gs_tolerance, abs.all), GS_NOT_NEGATIVE,
     .help = "The difference allowed in every column."},
    {"abs", GS_FIELD_NUMBERS, .offset = offsetof(gs_tolerance, abs.columns), GS_NOT_NEGATIVE,
     .help = "The difference allowed in each column, with 'default' for the rest."},
    {"rel", GS_FIELD_NUMBER, .offset = offsetof(gs_tolerance, rel.all), GS_NOT_NEGATIVE,
     .help = "The difference allowed in every column, as a share of the golden's value."},
    {"rel", GS_FIELD_NUMBERS, .offset = offsetof(gs_tolerance, rel.columns), GS_NOT_NEGATIVE,
     .help = "That share for each column, with 'default' for the rest."},
};
static const gs_record tolerance_record = GS_RECORD(NULL, gs_tolerance, tolerance_fields, NULL);

static const gs_field checks_fields[] = {
    {GS_KEY(gs_checks_def, expect, GS_FIELD_LIST), .element = &expectation_element,
     .help = "Statements that must hold of a run."},
    {GS_KEY(gs_checks_def, tolerance, GS_FIELD_RECORD), .record = &tolerance_record,
     .help = "How far 'gravsim test' lets a number be from its golden."},
};
const gs_record gs_checks_record = GS_RECORD(NULL, gs_checks_def, checks_fields, NULL);

/* A prediction has two events that a run has not. */
static bool resolve_event(gs_expectation *def, gs_error *error)
{
    static const char *const of_predictions[] = {"start", "contact", "rest", "goal", "end", NULL};
    const bool predicted =
        def->shot.text || (def->trace.text && gs_same_word(def->trace.text, "shots"));
    const char *const *words = predicted ? of_predictions : gs_event_names;
    const int index = gs_find_word(def->event.text, words);
    if (index < 0)
        return gs_fail_word(error, def->event, "event", words);
    def->event.text = words[index];
    return true;
}

static bool resolve_with(gs_expectation *def, const gs_world *world, gs_error *error)
{
    gs_target party;
    const int event = def->event.text ? gs_find_word(def->event.text, gs_event_names) : -1;
    if (event == GS_EVENT_SHOT)
        return gs_world_resolve_shot(world, def->with, error) != NULL;
    def->with_group = gs_world_find(world, GS_GROUP, def->with.text);
    return gs_level_resolve(&world->level, gs_event_parties(event), def->with, &party, error);
}

static bool place_region(gs_shape_def shape, gs_level *level, gs_shape *placed, gs_error *error)
{
    if (gs_shape_family(shape.kind) == GS_FAMILY_MESH) {
        shape.mesh = gs_level_mesh_for(level, &shape, error);
        if (!shape.mesh)
            return gs_fail_within(error, shape.place);
    }
    const gs_pose pose = gs_shape_def_pose(&shape);
    *placed = gs_shape_place(&shape, &pose);
    return true;
}

static bool resolve_other(gs_expectation *def, gs_level *level, gs_error *error)
{
    const struct {
        gs_name name;
        unsigned roles;
    } others[] = {
        [GS_EXPECT_NEAR] = {def->near, GS_ITEM_ROLES | GS_ROLE(GS_BODY)},
        [GS_EXPECT_INSIDE] = {def->inside, GS_ITEM_ROLES},
        [GS_EXPECT_OUTSIDE] = {def->outside, GS_ITEM_ROLES},
        [GS_EXPECT_RESTING] = {def->resting_on, GS_SOLID_ROLES | GS_ROLE(GS_GROUP)},
        [GS_EXPECT_STANDING] = {def->standing_on, GS_SOLID_ROLES | GS_ROLE(GS_GROUP)},
        [GS_EXPECT_COUNTER] = {def->counter, GS_ROLE(GS_COUNTER)},
        [GS_EXPECT_REACHABLE] = {def->reachable, GS_ROLE(GS_GOAL) | GS_ROLE(GS_ZONE)},
        [GS_EXPECT_UNREACHABLE] = {def->unreachable, GS_ROLE(GS_GOAL) | GS_ROLE(GS_ZONE)},
        [GS_EXPECT_NO_FINDING] = {{NULL}},
    };
    def->other = others[def->kind].name;
    if (def->other.text)
        return gs_level_resolve(level, others[def->kind].roles, def->other, &def->target, error);
    const gs_region_def *region =
        def->inside_region.given ? &def->inside_region : &def->outside_region;
    return !region->given || place_region(region->shape, level, &def->region, error);
}

/* Brings the short forms to one: `never` and a single count are spans, and so is `equals`. */
static void fill_defaults(gs_expectation *def)
{
    def->kind = first_kind(kinds_given(def));
    def->with_group = GS_NONE;
    if (def->never.text) {
        def->event = def->never;
        def->exact_count = 0;
    }
    if (def->exact_count >= 0)
        def->count = (gs_span){def->exact_count, def->exact_count};
    if (!gs_given(def->count.min))
        def->count = (gs_span){1, GS_FOREVER};
    if (!gs_given(def->within))
        def->within = 0.001;
    if (gs_given(def->equals)) {
        def->min = def->equals - def->within;
        def->max = def->equals + def->within;
    }
}

static bool resolve(gs_expectation *def, gs_world *world, gs_error *error)
{
    fill_defaults(def);
    gs_target body = {GS_BODY, GS_NONE};
    if (def->body.text &&
        !gs_level_resolve(&world->level, GS_ROLE(GS_BODY), def->body, &body, error))
        return false;
    def->body_id = body.index;
    gs_target zone = {GS_ZONE, GS_NONE};
    if (def->without.text &&
        !gs_level_resolve(&world->level, GS_ROLE(GS_ZONE), def->without, &zone, error))
        return false;
    def->without_zone = zone.index;
    return (!def->event.text || resolve_event(def, error)) &&
           (!def->shot.text || gs_world_resolve_shot(world, def->shot, error)) &&
           (!def->with.text || resolve_with(def, world, error)) &&
           resolve_other(def, &world->level, error);
}

bool gs_checks_resolve(gs_checks_def *checks, gs_world *world, gs_arena *arena, gs_error *error)
{
    const size_t count = checks->expect.count;
    if (count == 0)
        return true;
    gs_expectation *resolved = gs_arena_copy(arena, checks->expect.items, count * sizeof *resolved);
    if (!resolved)
        return gs_fail_memory(error);
    checks->expect.items = resolved;
    for (size_t i = 0; i < count; i++)
        if (!resolve(&resolved[i], world, error))
            return false;
    return true;
}
