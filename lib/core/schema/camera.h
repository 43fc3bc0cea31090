/* What the camera needs of its own table. */
#ifndef GS_CORE_SCHEMA_CAMERA_H
#define GS_CORE_SCHEMA_CAMERA_H

#include "core/schema/field.h"

/* Replaces the settings of `view` with those that `over` gives. */
void gs_view_overlay(gs_view_def *view, const gs_view_def *over);

#endif
