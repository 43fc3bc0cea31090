#ifndef GS_ANALYSIS_LINT_SETTINGS_H
#define GS_ANALYSIS_LINT_SETTINGS_H

#include "schema/field.h"

typedef struct {
    bool to_fill;
} gs_lint_def;

extern const gs_record gs_lint_record;

#endif
