/* The keys of characters and their inputs. */
#include "core/schema/character.h"

#include "core/schema/records.h"

#define WALK(member) GS_KEY(gs_walk_def, member, GS_FIELD_NUMBER)

static const gs_field walk_fields[] = {
    {WALK(speed), GS_NOT_NEGATIVE, .initial = {5}, .help = "Of its centre, at full stick."},
    {WALK(acceleration), GS_POSITIVE, .initial = {60},
     .help = "How quickly it starts, turns and stops on the ground."},
    {WALK(jump_height), GS_NOT_NEGATIVE, .initial = {2},
     .help = "How high a jump takes it, whatever the strength of gravity."},
    {WALK(air_control), GS_ZERO_TO_ONE, .initial = {0.2},
     .help = "The share of 'acceleration' that it has in the air."},
    {WALK(max_slope), .range = {0, 89}, .initial = {50},
     .help = "The steepest ground, in degrees; it slides off anything steeper."},
    {WALK(snap), GS_NOT_NEGATIVE, .initial = {0.2},
     .help = "How far it steps down, beyond one tick's walk, to keep to the ground."},
    {WALK(step_height), GS_NOT_NEGATIVE, .flags = GS_OPTIONAL,
     .help = "The highest stair or kerb that it walks up; by default 0.6 times its radius."},
    {WALK(min_jump_height), GS_NOT_NEGATIVE, .flags = GS_OPTIONAL,
     .help = "How much more a jump rises once the button is let go: the height of a tap."},
    {GS_KEY(gs_walk_def, air_jumps, GS_FIELD_INTEGER), .range = {0, 1000000},
     .help = "How many more jumps it can make before it lands; 1 is a double jump."},
    {WALK(air_jump_height), GS_POSITIVE, .flags = GS_OPTIONAL,
     .help = "How high each of those takes it; by default 'jump_height'."},
    {WALK(coyote_time), GS_NOT_NEGATIVE,
     .help = "For how many seconds it can still jump after it has walked off an edge."},
    {WALK(jump_buffer), GS_NOT_NEGATIVE,
     .help = "How many seconds before it lands a press still makes it jump."},
    {WALK(max_fall_speed), GS_POSITIVE, .flags = GS_OPTIONAL, .help = "Its top falling speed."},
    {WALK(air_drag), GS_NOT_NEGATIVE,
     .help =
         "The rate, each second, at which it loses level speed that its stick does not ask for."},
};

static bool check_walk(const void *def, gs_error *error)
{
    const gs_walk_def *walk = def;
    return !gs_given(walk->min_jump_height) || walk->min_jump_height <= walk->jump_height ||
           gs_fail_key(error, "min_jump_height",
                       "'min_jump_height' must be at most 'jump_height', which is %g, not %g",
                       walk->jump_height, walk->min_jump_height);
}

static const gs_record walk_record = GS_RECORD(NULL, gs_walk_def, walk_fields, check_walk);

static const char *const move_words[] = {"right", "forward", NULL};
static const char *const look_words[] = {"yaw", "dolly", NULL};

#define INPUT(member, type) GS_KEY(gs_input_def, member, GS_FIELD_##type)
#define STICK .range = {-1, 1}, .flags = GS_OPTIONAL

static const gs_field input_fields[] = {
    {INPUT(time, NUMBER), GS_NOT_NEGATIVE, .help = "It acts from the first tick that starts then."},
    {INPUT(move, VECTOR), STICK, .length = 2, .words = move_words,
     .help = "Where to walk: [right, forward], relative to its camera or else to 'facing'."},
    {INPUT(look, VECTOR), STICK, .length = 2, .words = look_words,
     .help = "Turns its camera to the right, and raises it along the dolly: [yaw, dolly]."},
    {INPUT(zoom, NUMBER), STICK, .help = "Raises the zoom of its camera, which moves it away."},
    {INPUT(jump, FLAG), .help = "One press of the jump button."},
    {INPUT(hold, NUMBER), GS_NOT_NEGATIVE, .flags = GS_OPTIONAL,
     .help = "For how many seconds that press is held; by default until 'release'."},
    {INPUT(release, FLAG), .help = "Lets go of the jump button."},
    {INPUT(use, FLAG), .help = "One press, which takes a teleporter at hand."},
};

static bool check_input(const void *def, gs_error *error)
{
    const gs_input_def *input = def;
    return input->jump || !(input->hold > 0) ||
           gs_fail_key(error, "hold", "'hold' is how long a press lasts, so it needs 'jump: true'");
}

const gs_record gs_input_record = GS_RECORD("input", gs_input_def, input_fields, check_input);

static const gs_field input_element = {.type = GS_FIELD_RECORD, .record = &gs_input_record};

static const gs_field step_element = {.type = GS_FIELD_RECORD, .record = &gs_step_record};

#define CHARACTER(member, type) GS_KEY(gs_character_def, member, GS_FIELD_##type)

static const gs_field character_fields[] = {
    {CHARACTER(walk, RECORD), .flags = GS_OPTIONAL, .record = &walk_record,
     .help = "Makes it a character, which walks and jumps."},
    {CHARACTER(facing, VECTOR), GS_XYZ, .flags = GS_NONZERO, .initial = {0, 0, -1},
     .help = "Where it faces at the start."},
    {CHARACTER(inputs, LIST), .element = &input_element, .most = GS_MAX_INPUTS,
     .help = "What its player does, and when."},
    {"inputs", GS_FIELD_FILE, .offset = offsetof(gs_character_def, inputs_file),
     .help = "A CSV file of recorded inputs."},
    {CHARACTER(script, LIST), .element = &step_element, .most = GS_MAX_INPUTS,
     .help = "Where its player goes and what it waits for, in order, in place of 'inputs'."},
};
const gs_record gs_character_record = GS_RECORD(NULL, gs_character_def, character_fields, NULL);

gs_input_def gs_default_input(void)
{
    gs_input_def def;
    gs_record_reset(&gs_input_record, &def);
    return def;
}
