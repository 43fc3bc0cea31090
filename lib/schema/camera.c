#include "schema/records.h"

const gs_record gs_camera_record = {NULL, sizeof(gs_camera_def), NULL, 0, NULL}; /* TO FILL */
