#include "analysis/lint_settings.h"

const gs_record gs_lint_record = {NULL, sizeof(gs_lint_def), NULL, 0, NULL}; /* TO FILL */
