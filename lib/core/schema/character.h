/* What the readers of inputs share. */
#ifndef GS_CORE_SCHEMA_CHARACTER_H
#define GS_CORE_SCHEMA_CHARACTER_H

#include "base/field.h"

enum { GS_MAX_INPUTS = 2000000 }; /* of one body */

extern const gs_record gs_input_record;

#endif
