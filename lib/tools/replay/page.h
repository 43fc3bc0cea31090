/* The web page of a replay: one file, with three.js, our scripts and the glTF inside it. */
#ifndef GS_TOOLS_REPLAY_PAGE_H
#define GS_TOOLS_REPLAY_PAGE_H

#include "tools/replay/glb.h"

#include <stdio.h>

/* Fails without three.js, and says what to install. */
bool gs_find_three(gs_error *error);

/* A failed write shows in ferror(file). */
bool gs_write_page(FILE *file, const gs_glb_bytes *glb, gs_error *error);

#endif
