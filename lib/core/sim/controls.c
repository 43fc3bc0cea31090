/* Inputs, from a scenario or a host program, and the wishes that they give characters. */
#include "core/sim/controls.h"

#include "core/camera/camera.h"
#include "core/schema/character.h"
#include "core/sim/parts.h"
#include "core/sim/sim.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const gs_input_def *def;
    uint32_t body;
    size_t order; /* in the file */
} timed_input;

/* Every body's inputs, in order of time. */
struct gs_controls {
    size_t count;
    timed_input inputs[];
};

typedef struct {
    uint32_t body;
    gs_sticks sticks;
} gamepad;

struct gs_controls_state {
    size_t next_input;
    GS_ARRAY(gamepad) pads; /* of the bodies that have had an input, sorted by body */
};

static int compare_inputs(const void *left, const void *right)
{
    const timed_input *a = left;
    const timed_input *b = right;
    if (a->def->time != b->def->time)
        return a->def->time < b->def->time ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static bool check_input(const gs_body_model *body, const gs_input_def *input, gs_error *error)
{
    const bool moves = gs_given(input->move.x) && (input->move.x != 0 || input->move.y != 0);
    if (moves && body->def->seek.given)
        return gs_fail(error, input->place, "'%s' finds its own way, so it takes no 'move'",
                       body->def->name);
    return body->walks || !(moves || input->jump) ||
           gs_fail(error, input->place, "'%s' cannot move or jump without 'walk'; add 'walk: {}'",
                   body->def->name);
}

static bool prepare_controls(gs_world *world, gs_error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < world->bodies.count; i++)
        count += world->bodies.items[i].def->character.inputs.count;
    struct gs_controls *controls = calloc(1, sizeof *controls + count * sizeof(timed_input));
    if (!controls)
        return gs_fail_memory(error);
    world->controls = controls;
    for (uint32_t id = 0; count > 0 && id < world->bodies.count; id++) {
        const gs_body_model *body = &world->bodies.items[id];
        for (size_t i = 0; i < body->def->character.inputs.count; i++, controls->count++) {
            const gs_input_def *input = &body->def->character.inputs.items[i];
            if (!check_input(body, input, error))
                return false;
            controls->inputs[controls->count] = (timed_input){input, id, controls->count};
        }
    }
    qsort(controls->inputs, count, sizeof(timed_input), compare_inputs);
    return true;
}

static void release_controls(gs_world *world)
{
    free(world->controls);
}

static bool start_controls(gs_sim *sim, gs_error *error)
{
    sim->controls = calloc(1, sizeof *sim->controls);
    return sim->controls || gs_fail_memory(error);
}

static bool copy_controls(gs_sim *to, const gs_sim *from)
{
    const size_t count = from->controls->pads.count;
    if (!GS_RESERVE(to->controls->pads, count))
        return false;
    to->controls->next_input = from->controls->next_input;
    to->controls->pads.count = count;
    for (size_t i = 0; i < count; i++)
        to->controls->pads.items[i] = from->controls->pads.items[i];
    return true;
}

static void free_controls(gs_sim *sim)
{
    if (sim->controls)
        free(sim->controls->pads.items);
    free(sim->controls);
}

const gs_part gs_controls_part = {.prepare = prepare_controls,
                                  .release = release_controls,
                                  .start = start_controls,
                                  .copy = copy_controls,
                                  .free = free_controls};

/* Where a body's pad is, or belongs. */
static size_t slot_of(const struct gs_controls_state *state, uint32_t body)
{
    size_t low = 0;
    for (size_t high = state->pads.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (state->pads.items[middle].body < body)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_pad(const struct gs_controls_state *state, size_t slot, uint32_t body)
{
    return slot < state->pads.count && state->pads.items[slot].body == body;
}

static void move_sticks(gs_sticks *sticks, const gs_input_def *input)
{
    if (gs_given(input->move.x))
        sticks->move = input->move;
    if (gs_given(input->look.x))
        sticks->look = input->look;
    if (gs_given(input->zoom))
        sticks->zoom = input->zoom;
}

void gs_sticks_through_tick(const gs_sim *sim, uint32_t body, int steps, gs_sticks *sticks)
{
    const struct gs_controls *controls = sim->world->controls;
    const struct gs_controls_state *state = sim->controls;
    const size_t slot = slot_of(state, body);
    gs_sticks held =
        has_pad(state, slot, body) ? state->pads.items[slot].sticks : (gs_sticks){.zoom = 0};
    const timed_input *next = controls->inputs + state->next_input;
    for (int step = 0; step < steps; step++) {
        const int64_t steps_done = (sim->tick - 1) * steps + step;
        for (; next < controls->inputs + controls->count &&
               gs_world_tick_at(sim->world, next->def->time * steps) <= steps_done;
             next++)
            if (next->body == body)
                move_sticks(&held, next->def);
        sticks[step] = held;
    }
}

static bool apply_input(gs_sim *sim, uint32_t body, const gs_input_def *input, gs_error *error)
{
    struct gs_controls_state *state = sim->controls;
    const size_t slot = slot_of(state, body);
    if (!has_pad(state, slot, body)) {
        if (!GS_RESERVE(state->pads, state->pads.count + 1))
            return gs_fail_memory(error);
        gamepad *pad = &state->pads.items[slot];
        memmove(pad + 1, pad, (state->pads.count++ - slot) * sizeof *pad);
        *pad = (gamepad){.body = body};
    }
    move_sticks(&state->pads.items[slot].sticks, input);
    sim->characters[body].jump |= input->jump;
    return true;
}

bool gs_sim_input(gs_sim *sim, uint32_t body, const gs_input_def *input, gs_error *error)
{
    if (body >= sim->world->bodies.count)
        return gs_fail(error, input->place, "an input needs a body of this world");
    return gs_record_check(&gs_input_record, input, error) &&
           check_input(&sim->world->bodies.items[body], input, error) &&
           apply_input(sim, body, input, error);
}

gs_vec3 gs_sim_facing(const gs_sim *sim, uint32_t body)
{
    return body < sim->world->bodies.count ? gs_character_stance(gs_sim_actor(sim, body)).forward
                                           : gs_splat(GS_UNSET);
}

static void steer(gs_sim *sim, const gamepad *pad)
{
    const gs_actor actor = gs_sim_actor(sim, pad->body);
    if (!actor.model->walks || actor.model->def->seek.given)
        return;
    const gs_vec2 move = pad->sticks.move;
    const bool followed = sim->camera && sim->world->rig->body == pad->body;
    gs_stance frame = gs_character_stance(actor);
    if (followed)
        frame = gs_camera_steering(sim->camera, frame.up, pad->sticks, sim->workers->dt);
    actor.character->strafes = !followed && (move.x != 0 || move.y != 0);
    actor.character->wish =
        gs_add_scaled(gs_scale(gs_stance_right(frame), move.x), frame.forward, move.y);
}

/* An input at a tick's time acts on the step that starts from that tick. */
bool gs_controls_step(gs_sim *sim, gs_error *error)
{
    const struct gs_controls *controls = sim->world->controls;
    struct gs_controls_state *state = sim->controls;
    for (; state->next_input < controls->count; state->next_input++) {
        const timed_input *input = &controls->inputs[state->next_input];
        if (gs_world_tick_at(sim->world, input->def->time) >= sim->tick)
            break;
        if (!apply_input(sim, input->body, input->def, error))
            return false;
    }
    for (size_t i = 0; i < state->pads.count; i++)
        steer(sim, &state->pads.items[i]);
    return true;
}
