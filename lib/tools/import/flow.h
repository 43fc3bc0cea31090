/* Between JSON values and YAML on one line, as in {name: home, position: [0, 1, 0]}. */
#ifndef GS_TOOLS_IMPORT_FLOW_H
#define GS_TOOLS_IMPORT_FLOW_H

#include <jansson.h>
#include <stdio.h>

void gs_flow_write(FILE *file, json_t *value);
void gs_flow_write_text(FILE *file, const char *text);

/* A new value, or NULL if the text is not YAML. */
json_t *gs_flow_read(const char *text);

#endif
