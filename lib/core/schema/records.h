/* The tables of the level, the bodies and the world. */
#ifndef GS_CORE_SCHEMA_RECORDS_H
#define GS_CORE_SCHEMA_RECORDS_H

#include "base/field.h"
#include "base/words.h"

extern const gs_record gs_shape_record;
extern const gs_record gs_attractor_record, gs_obstacle_record, gs_zone_record, gs_goal_record;
extern const gs_record gs_material_record, gs_gravity_record;
extern const gs_record gs_body_record, gs_event_record;
extern const gs_record gs_character_record, gs_step_record, gs_camera_record;
extern const gs_record gs_navigation_record, gs_seek_record;
extern const gs_record gs_shots_record;
extern const gs_record gs_world_record;

/* By gs_trigger, then NULL. */
extern const char *const gs_trigger_words[];

#endif
