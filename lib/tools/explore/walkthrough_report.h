/* A walkthrough in words, and as JSON. */
#ifndef GS_TOOLS_EXPLORE_WALKTHROUGH_REPORT_H
#define GS_TOOLS_EXPLORE_WALKTHROUGH_REPORT_H

#include "base/arena.h"
#include "tools/explore/walkthrough.h"

#include <stdio.h>

/* The steps, a line each, if they are wanted; and then the tightest jump. */
void gs_write_walkthrough(FILE *file, const gs_walkthrough *walkthrough, bool with_steps);

/* The steps on one line; of many, the last. NULL when memory runs out. */
const char *gs_walkthrough_in_brief(const gs_walkthrough *walkthrough, gs_arena *arena);

/* The members `steps`, `tightest` and `narrowest`. The walkthrough may be NULL. */
struct json_t *gs_walkthrough_json(const gs_walkthrough *walkthrough, int decimals);

#endif
