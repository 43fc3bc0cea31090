/* Trying out a future, on the very step that a run takes. Include gravsim.h, not this file.
 * Prediction, aiming and lint are all made of this. */
#ifndef GRAVSIM_ROLLOUT_H
#define GRAVSIM_ROLLOUT_H

typedef struct {
    uint32_t body;   /* whose future is wanted; GS_NONE for only those that `begin` adds */
    double duration; /* at most, in seconds */

    /* Leave out the timed shots, or the recorded inputs, of one body: `body`, unless this names
     * another. */
    uint32_t unscripted;
    bool without_shots, without_inputs;

    /* Each may be NULL, and may read and edit the trial. `begin` is called once, and fails the
     * rollout with false. `watch` is called then and after each tick, and ends it with false. */
    bool (*begin)(void *context, gs_sim *trial, gs_error *error);
    bool (*watch)(void *context, gs_sim *trial);
    void *context;

    /* Holds the level still as it is at that time, and lets no timed event happen. */
    bool frozen;
    double frozen_at;

    /* Leaves the camera where it is, for a trial that is steered by gs_trial_steer. */
    bool without_camera;
    GS_ROOM(7);
} gs_rollout_def;

gs_rollout_def gs_default_rollout(void);

/* Makes `trial`, another run of the same world, go on as `from` would, bit for bit. `from` stays as
 * it is, so many threads may roll it out at once, each into a trial of its own.
 *
 * The trial gets only the bodies that can bear on `body`, and poses only what moves near them, so
 * its cost does not grow with the rest. It cannot be saved or hashed, and only one thread may query
 * it. It can be stepped on, copied and rolled out in turn. */
bool gs_rollout(gs_sim *trial, const gs_sim *from, const gs_rollout_def *def, gs_error *error);

/* A run in the same state as `from`, to serve as a trial. It is quicker to make than a new one. */
gs_sim *gs_sim_clone(const gs_sim *from, int threads, gs_error *error);

/* gs_sim_step for a frozen trial, with a tick of any length: a search can suit it to the motion
 * that it follows. Damping, turn rates and inputs still go by the count of ticks. */
bool gs_sim_step_by(gs_sim *trial, double seconds, gs_error *error);

/* For a search that goes back to earlier moments. The first returns the size of a trial's state,
 * and writes it if it fits. The second checks nothing, so it takes only what the first has written,
 * in this process, for a trial of the same world and rollout. It leaves the trial without events.
 */
size_t gs_trial_save(const gs_sim *trial, void *buffer, size_t capacity);
bool gs_trial_restore(gs_sim *trial, const void *buffer, size_t size, gs_error *error);

/* Has a character walk along `way`, in the world's axes, until its next input. A length of 1 is
 * full speed. It does nothing to any other body. */
void gs_trial_steer(gs_sim *trial, uint32_t body, gs_vec3 way);

/* The `move` that would take a character along `way` in the coming tick; GS_UNSET for any other
 * body. */
gs_vec2 gs_sim_stick_for(const gs_sim *sim, uint32_t body, gs_vec3 way);

#endif
