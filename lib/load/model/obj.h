/* OBJ files, as many programs and people write them, in the one plain form that assimp reads right.
 * It passes over an indented line, or a vertex such as "v .5 0 0", without a word, which shifts
 * every later face; and it fails over normals and material files, which a level does not need. */
#ifndef GS_LOAD_MODEL_OBJ_H
#define GS_LOAD_MODEL_OBJ_H

#include "load/model/model_bytes.h"

/* Replaces the text. Errors are worded as in reader.h. */
bool gs_obj_normalize(gs_model_bytes *bytes, gs_error *error);

/* An object's name in the file, from its name in the new text. */
const char *gs_obj_own_name(const char *name);

#endif
