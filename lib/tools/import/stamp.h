/* The opening comment of an import, whose checksums tell whether the file or its model has changed
 * since. */
#ifndef GS_TOOLS_IMPORT_STAMP_H
#define GS_TOOLS_IMPORT_STAMP_H

#include "load/scenario/scenario.h"
#include "tools/output/guard.h"

#include <stdio.h>

/* Release 0.1.0 wrote no checksum. Its imports pass until `detail` points to the checksum of the
 * new one, and then only if the two are the same. */
extern const gs_output_kind gs_import_output;

/* Writes the opening comment and then `body`. Returns the checksum. */
uint64_t gs_write_stamped(FILE *file, const char *body, uint64_t structure);

/* Writes a line for each import in the scenario whose model has another structure by now. */
void gs_note_stale_imports(const gs_scenario *scenario, FILE *file);

#endif
