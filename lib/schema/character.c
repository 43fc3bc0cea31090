#include "schema/records.h"

const gs_record gs_character_record = {NULL, sizeof(gs_character_def), NULL, 0, NULL}; /* TO FILL */
