#include "tools/explore/steps.h"

#include <stdlib.h>

/* In seconds: a fall or a wait that is shorter is part of a walk. */
#define BRIEF 0.3

typedef struct {
    const gs_environment *env;
    gs_playthrough *play;
    GS_ARRAY(gs_step) steps;
    gs_step step; /* under way */
    size_t row;   /* the next */
    gs_vec2 stick;
    bool proved, room;
} step_reader;

static void close_step(step_reader *watch)
{
    gs_step step = watch->step;
    if (step.last == step.first)
        return;
    const bool brief = (double)(step.last - step.first) * watch->env->dt < BRIEF;
    if (brief && (step.kind == GS_STEP_FALL || step.kind == GS_STEP_WAIT))
        step.kind = GS_STEP_WALK;
    gs_step *before = watch->steps.count > 0 ? &watch->steps.items[watch->steps.count - 1] : NULL;
    if (before && before->kind == GS_STEP_WALK && step.kind == GS_STEP_WALK) {
        before->last = step.last;
        before->to = step.to;
        before->to_ground = step.to_ground;
    } else {
        watch->room = watch->room && GS_PUSH(watch->steps, step);
    }
}

/* What the character did in the last tick. */
static gs_step_kind doing(step_reader *watch, const gs_sim *trial, const gs_body_state *body)
{
    const gs_playthrough *play = watch->play;
    const bool stood = watch->step.to_ground != GS_NONE;
    gs_step_kind kind = GS_STEP_FALL;
    for (; watch->row < play->rows.count && play->rows.items[watch->row].tick < gs_sim_tick(trial);
         watch->row++)
        watch->stick = play->rows.items[watch->row].move;
    if (!stood && watch->step.kind == GS_STEP_JUMP)
        kind = GS_STEP_JUMP;
    else if (stood && body->ground != GS_NONE)
        kind = watch->stick.x != 0 || watch->stick.y != 0 ? GS_STEP_WALK : GS_STEP_WAIT;
    size_t count = 0;
    const gs_event *events = gs_sim_events(trial, &count);
    for (const gs_event *event = events; count > 0; event++, count--)
        if (event->body == watch->env->body && event->kind == GS_EVENT_JUMP)
            kind = GS_STEP_JUMP;
        else if (event->body == watch->env->body && event->other_role == GS_TELEPORTER)
            kind = GS_STEP_USE;
    return kind;
}

static void look_for_proof(step_reader *watch, const gs_sim *sim)
{
    const gs_proof proof = watch->play->proof;
    size_t count = 0;
    const gs_event *events = gs_sim_events(sim, &count);
    for (size_t i = 0; !watch->proved && i < count; i++) {
        watch->proved = events[i].body == watch->env->body && events[i].kind == proof.kind &&
                        events[i].other == proof.other;
        watch->play->time = watch->proved ? events[i].time : watch->play->time;
    }
}

static bool watch_tick(void *context, gs_sim *trial)
{
    step_reader *watch = context;
    gs_step *step = &watch->step;
    const gs_body_state body = gs_sim_body(trial, watch->env->body);
    const gs_step_kind kind = doing(watch, trial, &body);
    if (kind != step->kind || (kind == GS_STEP_JUMP && step->to_ground != GS_NONE)) {
        close_step(watch);
        *step = (gs_step){kind, step->last, .from = step->to, .from_ground = step->to_ground};
    }
    step->last = gs_sim_tick(trial);
    step->to = body.position;
    step->to_ground = body.ground;
    look_for_proof(watch, trial);
    return true;
}

bool gs_prove_playthrough(const gs_environment *env, gs_sim *trial, gs_playthrough *play,
                          gs_arena *arena, bool *proved, gs_error *error)
{
    const gs_body_state start = gs_sim_body(env->origin, env->body);
    step_reader watch = {
        env, play, .room = true,
        .step = {GS_STEP_WAIT, 0, 0, start.position, start.position, start.ground, start.ground}};
    play->time = (double)play->ticks * env->dt;
    look_for_proof(&watch, env->origin);
    const bool played =
        gs_replay_inputs(trial, env->origin, env->body, play, watch_tick, &watch, error);
    close_step(&watch);
    *proved =
        watch.proved || (play->proof.kind == GS_EVENT_KINDS && gs_equal(watch.step.to, play->end));
    play->steps.count = watch.steps.count;
    if (watch.steps.count > 0)
        play->steps.items =
            gs_arena_copy(arena, watch.steps.items, watch.steps.count * sizeof(gs_step));
    free(watch.steps.items);
    return played &&
           ((watch.room && (play->steps.items || play->steps.count == 0)) || gs_fail_memory(error));
}
