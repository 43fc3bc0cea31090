/* Inputs, from a scenario or a host program, and the wishes that they give characters. */
#include "core/sim/controls.h"

#include "core/schema/character.h"
#include "core/script/script.h"
#include "core/sim/body_pool.h"

/* Recordings give a tick's time to the millisecond. */
#define ROUNDED_TIME 1e-3

static void move_sticks(gs_sticks *sticks, const gs_input_def *input)
{
    if (gs_given(input->move.x))
        sticks->move = input->move;
    if (gs_given(input->look.x))
        sticks->look = input->look;
    if (gs_given(input->zoom))
        sticks->zoom = input->zoom;
}

static void apply_input(gs_controls *controls, const gs_input_def *input)
{
    controls->has_sticks = true;
    move_sticks(&controls->sticks, input);
    controls->character.jump |= input->jump;
    controls->use |= input->use;
    if (input->jump)
        controls->character.timers.hold = gs_given(input->hold) ? input->hold : GS_FOREVER;
    if (input->release)
        controls->character.timers.hold = 0;
}

/* A body's recorded input at `index`, if it acts before the end of step number `steps_done`, with
 * `steps` steps to a tick. An input at a step's own time acts on the step that starts then. */
static const gs_input_def *input_due(const gs_sim *sim, uint32_t body, size_t index,
                                     int64_t steps_done, int steps)
{
    const gs_body_script *script = gs_sim_source(sim, body)->script;
    if (!script || index >= script->inputs.count ||
        (sim->scope.without_inputs && sim->scope.subject == body))
        return NULL;
    const gs_input_def *input = &script->inputs.items[index];
    return gs_world_tick_at(sim->world, input->time * steps) <= steps_done ? input : NULL;
}

/* The seconds from a recorded press to its release, where ticks cannot tell them; else GS_UNSET. */
static double span_off_ticks(const gs_world *world, const gs_input_def *press,
                             const gs_input_def *release)
{
    if (!press->jump || press->release || gs_given(press->hold) || release->jump ||
        !release->release)
        return GS_UNSET;
    const int64_t ticks =
        gs_world_tick_at(world, release->time) - gs_world_tick_at(world, press->time);
    const double span = release->time - press->time;
    return fabs(span - (double)ticks / world->def.rate) > ROUNDED_TIME ? span : GS_UNSET;
}

/* The nearest press or release on one side of a recorded input, or else the last input that way. */
static const gs_input_def *button_beside(const gs_body_script *script, const gs_input_def *input,
                                         bool later)
{
    const gs_input_def *last = script->inputs.items + (later ? script->inputs.count - 1 : 0);
    while (input != last) {
        input += later ? 1 : -1;
        if (input->jump || input->release)
            break;
    }
    return input;
}

/* A press and a release between ticks act as one press with that `hold`. */
static void apply_recorded(const gs_sim *sim, uint32_t body, gs_controls *controls,
                           const gs_input_def *recorded)
{
    const gs_body_script *script = gs_sim_source(sim, body)->script;
    gs_input_def input = *recorded;
    if (input.jump && !gs_given(input.hold))
        input.hold = span_off_ticks(sim->world, recorded, button_beside(script, recorded, true));
    if (input.release)
        input.release =
            !gs_given(span_off_ticks(sim->world, button_beside(script, recorded, false), recorded));
    apply_input(controls, &input);
}

static int64_t ticks_done(const gs_sim *sim, const gs_controls *controls)
{
    return gs_state(sim)->tick - 1 - controls->first_tick;
}

void gs_sticks_through_tick(const gs_sim *sim, uint32_t body, int steps, gs_sticks *sticks)
{
    const gs_controls *controls = gs_sim_controls(sim, &gs_sim_row(sim, body)->model);
    gs_sticks held = controls ? controls->sticks : (gs_sticks){.zoom = 0};
    size_t next = controls ? controls->next_input : 0;
    for (int step = 0; step < steps; step++) {
        for (const gs_input_def *input;
             controls &&
             (input = input_due(sim, body, next, ticks_done(sim, controls) * steps + step, steps));
             next++)
            move_sticks(&held, input);
        sticks[step] = held;
    }
}

bool gs_sim_input(gs_sim *sim, uint32_t id, const gs_input_def *input, gs_error *error)
{
    if (!gs_sim_ready(sim, error))
        return false;
    const uint32_t body = gs_body_slot(sim, id);
    if (body == GS_NONE)
        return gs_fail(error, input->place, "an input needs a body of this run");
    const gs_body_model *model = &gs_sim_row(sim, body)->model;
    if (!gs_record_check(&gs_input_record, input, error) ||
        !gs_input_check(input, gs_sim_source(sim, body)->name, model->walks, model->seeks, error) ||
        !gs_sim_changed(sim, gs_body_pool_give_controls(sim, body), error))
        return false;
    if (gs_given(input->move.x) && gs_sim_row(sim, body)->model.scripted)
        gs_script_abandon(sim, body);
    apply_input(gs_sim_controls(sim, &gs_sim_row(sim, body)->model), input);
    return true;
}

gs_vec3 gs_sim_facing(const gs_sim *sim, uint32_t body)
{
    const uint32_t slot = gs_body_slot(sim, body);
    return slot == GS_NONE ? gs_splat(GS_UNSET)
                           : gs_character_stance(gs_sim_actor(sim, slot)).forward;
}

static bool is_followed(const gs_sim *sim, uint32_t body)
{
    return gs_camera_of(sim) && sim->world->rig->body == body;
}

gs_stance gs_stick_frame(const gs_sim *sim, uint32_t body, gs_sticks sticks)
{
    const gs_stance own = gs_character_stance(gs_sim_walker(sim, body));
    return is_followed(sim, body)
               ? gs_camera_steering(gs_camera_of(sim), own.up, sticks, sim->workers->dt)
               : own;
}

static void steer(gs_sim *sim, uint32_t body, gs_sticks sticks)
{
    const gs_body_model *model = &gs_sim_row(sim, body)->model;
    if (!model->walks || model->seeks || (model->scripted && gs_script_plays(sim, body)))
        return;
    const gs_actor actor = gs_sim_walker(sim, body);
    const gs_vec2 move = sticks.move;
    const gs_stance frame = gs_stick_frame(sim, body, sticks);
    actor.character->strafes = !is_followed(sim, body) && (move.x != 0 || move.y != 0);
    actor.character->wish =
        gs_add_scaled(gs_scale(gs_stance_right(frame), move.x), frame.forward, move.y);
}

bool gs_controls_step(gs_sim *sim, gs_error *error)
{
    (void)error;
    sim->use_pressed = false;
    for (size_t i = 0; i < sim->roster.controlled.count; i++) {
        const uint32_t body = sim->roster.controlled.items[i];
        gs_controls *controls = gs_sim_controls(sim, &gs_sim_row(sim, body)->model);
        for (const gs_input_def *input;
             (input = input_due(sim, body, controls->next_input, ticks_done(sim, controls), 1));
             controls->next_input++)
            apply_recorded(sim, body, controls, input);
        if (controls->has_sticks)
            steer(sim, body, controls->sticks);
        sim->use_pressed |= controls->use;
    }
    return true;
}
