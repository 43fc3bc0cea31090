/* What a body is made from, kept small: a run can have a million. */
#ifndef GS_CORE_STATE_SOURCE_H
#define GS_CORE_STATE_SOURCE_H

#include "base/pack.h"

/* Only a body with inputs or steps, or one that seeks, has this. */
typedef struct {
    GS_LIST(gs_input_def) inputs; /* in order of time */
    GS_LIST(gs_step_def) steps;
    gs_seek_def seek;
} gs_body_script;

typedef struct {
    const char *name;
    gs_place place;
    const char *recipe; /* its packed definition, without the script */
    const gs_body_script *script;
} gs_body_source;

/* Checks a definition and its inputs. */
bool gs_body_check(const gs_body_def *def, gs_error *error);

/* Fails for an input that such a body cannot take. */
bool gs_input_check(const gs_input_def *input, const char *name, bool walks, bool seeks,
                    gs_error *error);

/* From a checked definition that has a name. It leaves the recipe in `packed` too. False when
 * memory runs out. */
bool gs_body_source_make(gs_body_source *source, const gs_body_def *def, gs_arena *arena,
                         gs_bytes *packed);

/* Its text and lists last as long as the source. */
gs_body_def gs_body_source_def(const gs_body_source *source);

/* Fails at `place` for a `spin`, which is optional, that is given to a body that cannot take one.
 */
bool gs_spin_check(const gs_body_source *source, gs_vec3 spin, gs_place place, gs_error *error);

#endif
