/* What each finding says, and what it advises. */
#include "tools/lint/survey.h"

typedef struct {
    const gs_symptom *seen;
    const gs_item_info *item;          /* the symptom's ground */
    const char *ground, *other, *zone; /* names, or "" */
    gs_finding *finding;
    gs_arena *arena;
} wording;

#define SAY(...) (words->finding->message = gs_arena_format(words->arena, __VA_ARGS__))
#define ADVISE(...) (words->finding->remedy = gs_arena_format(words->arena, __VA_ARGS__))

/* Why an attractor does not pull; the name of the one that beats it may follow. */
static const char *const reasons[GS_VERDICTS] = {
    [GS_KEPT] = "there is no room for a body",
    [GS_SWITCHED_OFF] = "it is switched off",
    [GS_WEIGHTLESS] = "the place is in a weightless zone",
    [GS_STOPPED] = "a zone with 'stop' shuts it out",
    [GS_REPLACED] = "a zone with 'replace' shuts it out",
    [GS_NOT_IN_ITS_ZONES] = "the place is outside the zones that list it",
    [GS_EXCLUDED] = "an exclusive zone shuts it out",
    [GS_SUBTRACTED] = "a zone subtracts it",
    [GS_FEATURE_DISABLED] = "its nearest part is disabled",
    [GS_OUT_OF_RANGE] = "the place is outside its range",
    [GS_OUT_OF_SECTOR] = "the place is outside its sector",
    [GS_ZERO_FACTOR] = "its factor is 0",
    [GS_NONE_INSIDE] = "it does not pull inside itself",
    [GS_LOWER_PRIORITY] = "its priority is the lower",
    [GS_FARTHER_IN_GROUP] = "another of its group is nearer",
    [GS_PAST_CUTOFF] = "it is past the cutoff",
    [GS_MERGED] = "it merges with a nearer pull",
};

/* The ground and the other, in the order of the file. */
static const char *both(const wording *words)
{
    const bool in_order = words->seen->ground < words->seen->other;
    const char *text =
        gs_arena_format(words->arena, "'%s' and '%s'", in_order ? words->ground : words->other,
                        in_order ? words->other : words->ground);
    return text ? text : "two attractors";
}

/* How to make the ground pull again. */
static void advise_on_cause(const wording *words)
{
    const char *name = words->ground;
    switch (words->seen->cause) {
    case GS_NOT_IN_ITS_ZONES:
        ADVISE(
            "enlarge or move the zones that list '%s', so that they hold it and the air above it",
            name);
        break;
    case GS_WEIGHTLESS:
        ADVISE("shrink the weightless zone round '%s'", name);
        break;
    case GS_STOPPED:
    case GS_REPLACED:
        ADVISE("list '%s' in the zone that shuts it out, or change that zone's 'priority'", name);
        break;
    case GS_EXCLUDED:
        ADVISE("list '%s' in the exclusive zone round it, or shrink that zone", name);
        break;
    case GS_SUBTRACTED:
        ADVISE("shrink the zone that subtracts '%s', or take it off that zone's list", name);
        break;
    case GS_FEATURE_DISABLED:
        ADVISE("shorten the 'disable' list of '%s', or add an attractor that takes over there",
               name);
        break;
    case GS_OUT_OF_RANGE:
        ADVISE("widen the 'range' of '%s', which is measured from its surface to a body's centre",
               name);
        break;
    case GS_OUT_OF_SECTOR:
        ADVISE("widen the 'sector' of '%s', or add an attractor that takes over there", name);
        break;
    case GS_ZERO_FACTOR:
        ADVISE("give '%s' a 'factor' above 0, or make it an obstacle", name);
        break;
    case GS_LOWER_PRIORITY:
        ADVISE("give '%s' the same 'priority' as '%s', or confine '%s' with a 'range' or a zone",
               name, words->other, words->other);
        break;
    case GS_SWITCHED_OFF:
        ADVISE("take out 'enabled: false', or add an event that switches '%s' on", name);
        break;
    default:
        ADVISE("move '%s' into the open, or take it out", name);
    }
}

static void word_inside_solid(const wording *words)
{
    const gs_symptom *seen = words->seen;
    SAY("the body '%s' starts %.3g m deep inside '%s'", seen->subject.text, seen->severity,
        words->ground);
    ADVISE("start it at [%.6g, %.6g, %.6g], where a run moves it", seen->figures[0],
           seen->figures[1], seen->figures[2]);
}

static void word_never_counts(const wording *words)
{
    const gs_verdict cause = words->seen->cause;
    advise_on_cause(words);
    if (cause == GS_KEPT && words->seen->other == words->seen->ground) {
        SAY("'%s' can never count: its range is shorter than the radius of any body",
            words->ground);
        ADVISE("set its 'range' to a max above %.3g", words->seen->figures[0]);
    } else if (cause == GS_KEPT) {
        SAY("'%s' can never count: all of its range is buried in '%s'", words->ground,
            words->other);
    } else if (words->seen->other != GS_NONE) {
        SAY("'%s' can never count: '%s' beats it everywhere, as %s", words->ground, words->other,
            reasons[cause]);
    } else if (words->item->listed && (cause == GS_NOT_IN_ITS_ZONES || cause == GS_OUT_OF_RANGE)) {
        SAY("'%s' can never count: it reaches no free place in '%s' or any other zone that lists "
            "it",
            words->ground, words->zone);
        ADVISE("move '%s' over '%s', or widen the attractor's 'range'", words->zone, words->ground);
    } else {
        SAY("'%s' can never count: wherever a body is, %s", words->ground, reasons[cause]);
    }
}

static void word_seam(const wording *words)
{
    SAY("%s touch but are not grouped: gravity at their seam is %.2f g, not %.2f g", both(words),
        words->seen->figures[0], words->seen->figures[1]);
    ADVISE("give %s the same 'group'", words->finding->items.count > 2 ? "all that touch" : "both");
}

static void word_out_pulled(const wording *words)
{
    const gs_symptom *seen = words->seen;
    if (seen->cause != GS_KEPT) {
        SAY("'%s' out-pulls the ground: '%s' does not hold a character here, as %s", words->other,
            words->ground, reasons[seen->cause]);
        advise_on_cause(words);
        return;
    }
    SAY("'%s' out-pulls the ground: a character on '%s' is pulled away at %.2f g and held at %.2f "
        "g",
        words->other, words->ground, seen->figures[0], seen->figures[1]);
    ADVISE(
        "move '%s' farther off, lower its 'factor', or keep it off '%s' with a 'range' or a zone",
        words->other, words->ground);
}

static void word_gravity_jump(const wording *words)
{
    const gs_symptom *seen = words->seen;
    const char *where = "where the pulls change";
    if (seen->zone != GS_NONE) {
        where = gs_arena_format(words->arena, "at the edge of the zone '%s'", words->zone);
        ADVISE("keep the edge of '%s' off the ground, or make gravity agree on both sides",
               words->zone);
    } else if (seen->cause == GS_OUT_OF_RANGE) {
        where = gs_arena_format(words->arena, "where the range of '%s' ends", words->other);
        ADVISE("give '%s' a 'fade' and no higher 'priority', or a 'range' that ends off the ground",
               words->other);
    } else if (seen->cause == GS_MERGED) {
        where = gs_arena_format(words->arena, "where '%s' stops merging with a nearer pull",
                                words->other);
        ADVISE("put '%s' in one 'group' with the attractor beside it", words->other);
    } else if (seen->other != GS_NONE) {
        where = gs_arena_format(words->arena, "where '%s' starts to count", words->other);
        ADVISE("make '%s' pull as its neighbour does, with the same 'factor' and direction",
               words->other);
    } else {
        ADVISE("make the attractors on the two sides pull alike");
    }
    const char *turn = seen->figures[2] < 1
                           ? ""
                           : gs_arena_format(words->arena, " by %.0f degrees", seen->figures[2]);
    const char *change = fabs(seen->figures[0] - seen->figures[1]) < 0.01
                             ? ""
                             : gs_arena_format(words->arena, " from %.2f g to %.2f g",
                                               seen->figures[0], seen->figures[1]);
    if (where && turn && change)
        SAY("on '%s', gravity jumps%s%s %s", words->ground, turn, change, where);
}

static void word_weightless(const wording *words)
{
    SAY("pulls cancel between %s, at a point that a jump of %.3g m reaches", both(words),
        words->seen->figures[0]);
    ADVISE("move them apart, give them one 'group', or give one a higher 'priority' and a 'range'");
}

static void word_no_pull(const wording *words)
{
    const gs_symptom *seen = words->seen;
    if (words->item->role == GS_OBSTACLE) {
        SAY("nothing pulls anywhere on the obstacle '%s'", words->ground);
        ADVISE("make it an attractor, or bring it within the 'range' and zones of one");
        return;
    }
    advise_on_cause(words);
    if (seen->cause == GS_FEATURE_DISABLED)
        SAY("nothing pulls on '%s' where its '%s' is disabled", words->ground,
            gs_feature_name(words->item->shape->kind, (int)seen->figures[2]));
    else
        SAY("nothing pulls a character on '%s', as %s", words->ground,
            seen->cause == GS_KEPT ? "its pull has faded out" : reasons[seen->cause]);
}

static void word_no_landing(const wording *words)
{
    const gs_symptom *seen = words->seen;
    const char *jump = seen->figures[1] > 0 ? "running" : "standing";
    if (seen->subject.text) {
        SAY("the character '%s' never lands from where it starts, near '%s'", seen->subject.text,
            words->ground);
        ADVISE("start it where gravity draws it onto a surface that is level enough to stand on");
    } else if (seen->other != GS_NONE) {
        SAY("a %s jump of %.3g m from '%s' never lands: '%s' keeps it in the air", jump,
            seen->figures[0], words->ground, words->other);
        ADVISE("keep '%s' above the top of a jump with a 'range' or a zone, or make it solid",
               words->other);
    } else if (seen->cause != GS_KEPT) {
        SAY("a %s jump of %.3g m from '%s' leaves every pull and never lands", jump,
            seen->figures[0], words->ground);
        ADVISE("extend the %s more than a jump above the ground",
               seen->cause == GS_OUT_OF_RANGE ? "attractor's 'range'" : "pull, with its zones,");
    } else {
        SAY("a %s jump of %.3g m from '%s' never lands: after %.0f s it is still in the air", jump,
            seen->figures[0], words->ground, seen->figures[2]);
        ADVISE("see that gravity above '%s' leads back to it: look at 'tilt', 'swirl' and zones "
               "that invert",
               words->ground);
    }
}

static void word_unreachable_planet(const wording *words)
{
    SAY("the planet '%s' is unreachable: no walk, jump or teleporter leads there from the start",
        words->ground);
    ADVISE("add a teleporter to it, or leave it out of 'navigation.planets' if it is scenery");
}

static void word_unreachable_teleporter(const wording *words)
{
    const char *name = words->seen->subject.text;
    if (words->seen->other == GS_NONE)
        SAY("the teleporter '%s' is unreachable: no walk on '%s' leads to it", name, words->ground);
    else
        SAY("the teleporter '%s' is unreachable: no walk on '%s' leads to it, so '%s' is cut off",
            name, words->ground, words->other);
    ADVISE("keep both of its ends clear, and open a way to it as wide as twice 'agent_radius'");
}

static void word_unreachable_target(const wording *words)
{
    SAY("the %s '%s' is unreachable: exploring found no way to it, and the likeliest misses by "
        "%.2f m",
        words->item->role == GS_GOAL ? "goal" : "pickup", words->ground, words->seen->figures[0]);
    ADVISE("'gravsim explore' shows where the way breaks off");
}

static const char *name_of(const gs_inventory *level, uint32_t item)
{
    return item == GS_NONE ? "" : level->items[item].name;
}

/* The line that a remedy most likely changes. */
static gs_place place_of(const gs_inventory *level, const gs_symptom *seen)
{
    if (seen->subject.text)
        return seen->subject.place;
    uint32_t item = seen->ground;
    if (seen->kind == GS_LINT_OUT_PULLED || seen->kind == GS_LINT_GRAVITY_JUMP)
        item = seen->zone != GS_NONE ? seen->zone : seen->other != GS_NONE ? seen->other : item;
    if ((seen->kind == GS_LINT_SEAM || seen->kind == GS_LINT_WEIGHTLESS) &&
        seen->other != GS_NONE && seen->other > item)
        item = seen->other;
    return level->items[item].place;
}

bool gs_word_finding(const gs_inventory *level, const gs_symptom *worst, gs_finding *finding,
                     gs_arena *arena)
{
    static void (*const word[GS_LINT_KINDS])(const wording *) = {
        [GS_LINT_INSIDE_SOLID] = word_inside_solid,
        [GS_LINT_NEVER_COUNTS] = word_never_counts,
        [GS_LINT_SEAM] = word_seam,
        [GS_LINT_OUT_PULLED] = word_out_pulled,
        [GS_LINT_GRAVITY_JUMP] = word_gravity_jump,
        [GS_LINT_WEIGHTLESS] = word_weightless,
        [GS_LINT_NO_PULL] = word_no_pull,
        [GS_LINT_NO_LANDING] = word_no_landing,
        [GS_LINT_UNREACHABLE_PLANET] = word_unreachable_planet,
        [GS_LINT_UNREACHABLE_TELEPORTER] = word_unreachable_teleporter,
        [GS_LINT_UNREACHABLE_TARGET] = word_unreachable_target,
    };
    finding->place = place_of(level, worst);
    word[worst->kind](&(wording){worst, &level->items[worst->ground], name_of(level, worst->ground),
                                 name_of(level, worst->other), name_of(level, worst->zone), finding,
                                 arena});
    return finding->message && finding->remedy;
}
