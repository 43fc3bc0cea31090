/* The one rule for every file that a command writes or removes: it is no input of that command, and
 * it is recognisably gravsim's own output of the same kind. */
#ifndef GS_TOOLS_OUTPUT_GUARD_H
#define GS_TOOLS_OUTPUT_GUARD_H

#include "base/error.h"

/* How gravsim's own files of one kind are told from all others. What any release wrote must pass.
 */
typedef struct gs_output_kind gs_output_kind;
struct gs_output_kind {
    const char *noun; /* with its article, as in "a JUnit report" */

    /* A file is ours if its start matches one of these, as fnmatch has it... */
    const char *patterns[3];

    /* ...or if this says so. The start is up to 16 kB, without a BOM or carriage returns. */
    bool (*recognises)(const gs_output_kind *kind, const char *path, const char *start);
    const void *detail; /* for that function */

    const char *advice; /* what to do about a file that is refused, if not to move it; or NULL */
};

/* From now on each file that passes through gs_note_input is an input, under any of its names. */
void gs_guard_inputs(void);

/* Call it before long work; gs_output does so too. A path passes if it names nothing yet, an empty
 * file, a pipe, a terminal or an open descriptor. */
bool gs_may_write(const gs_output_kind *kind, const char *path, gs_error *error);

/* Whether one of two outputs would take the other's place. */
bool gs_outputs_collide(const char *first, const char *second);

/* Whether a file is there that may be removed. */
bool gs_is_own_output(const gs_output_kind *kind, const char *path);

/* Any other file of that name is left alone, and is no error. */
bool gs_remove_own_output(const gs_output_kind *kind, const char *path, gs_error *error);

/* Whether a path such as /dev/stdout stands for what the caller has opened for us. */
bool gs_names_descriptor(const char *path);

#endif
