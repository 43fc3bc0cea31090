/* A guide in words, and as JSON. */
#ifndef GS_TOOLS_EXPLORE_GUIDE_REPORT_H
#define GS_TOOLS_EXPLORE_GUIDE_REPORT_H

#include "base/arena.h"
#include "tools/explore/guide.h"

#include <stdio.h>

/* The steps, a line each, if they are wanted; and then the tightest jump. */
void gs_write_guide(FILE *file, const gs_guide *guide, bool with_steps);

/* The steps on one line; of many, the last. NULL when memory runs out. */
const char *gs_guide_in_brief(const gs_guide *guide, gs_arena *arena);

/* The members `steps`, `tightest` and `narrowest`. The guide may be NULL. */
struct json_t *gs_guide_json(const gs_guide *guide, int decimals);

#endif
