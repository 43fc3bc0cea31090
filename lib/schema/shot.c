#include "schema/records.h"

const gs_record gs_shots_record = {NULL, sizeof(gs_shots_def), NULL, 0, NULL}; /* TO FILL */
