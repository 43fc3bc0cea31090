#include "schema/records.h"

const gs_record gs_navigation_record = {NULL, sizeof(gs_navigation_def), NULL, 0,
                                        NULL};                               /* TO FILL */
const gs_record gs_seek_record = {NULL, sizeof(gs_seek_def), NULL, 0, NULL}; /* TO FILL */
