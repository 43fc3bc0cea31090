/* The JSON Schema (draft 7) of a scenario, made from the tables that the loader reads by. */
#ifndef GS_TOOLS_SCHEMA_JSON_SCHEMA_H
#define GS_TOOLS_SCHEMA_JSON_SCHEMA_H

#include <jansson.h>

/* A new object; NULL when memory runs out. */
json_t *gs_json_schema(void);

#endif
