/* A shot's target and its other conditions, with their names looked up. */
#ifndef GS_CORE_SHOT_CONDITIONS_H
#define GS_CORE_SHOT_CONDITIONS_H

#include "core/shot/predict.h"
#include "core/shot/region.h"

typedef struct {
    gs_region target; /* of the followed ball */
    gs_region stop;   /* of the shot ball */
    gs_ids avoided_items, avoided_balls;
    uint32_t first;    /* a ball, or GS_NONE */
    uint32_t course;   /* a zone, or GS_NONE */
    gs_box course_box; /* optional */
    gs_box level;      /* round all that can stop, turn or catch a ball */
    bool forbids_scratch;
    bool plays_out; /* the shot is not yet decided when it reaches its target */
} gs_shot_conditions;

/* Fills in the defaults of `def` that concern these. Free the conditions either way. */
bool gs_shot_conditions_init(gs_shot_conditions *conditions, const gs_sim *sim,
                             const gs_resolved_shot *launch, gs_aim_def *def, gs_error *error);
void gs_shot_conditions_free(gs_shot_conditions *conditions);

/* Whether a centre is outside the course that was asked for, if one was. */
bool gs_off_course(const gs_shot_conditions *conditions, const gs_scene *scene, gs_vec3 centre);

/* Whether a ball is beyond the whole level, and nothing will turn it back. */
bool gs_has_escaped(const gs_shot_conditions *conditions, const gs_body_row *ball);

#endif
