/* The terms of a shot: its target and its conditions, with their names looked up. */
#ifndef GS_CORE_SHOT_TERMS_H
#define GS_CORE_SHOT_TERMS_H

#include "core/shot/predict.h"

/* A place for a ball: any of some items, or else near a point. */
typedef struct {
    gs_ids items;  /* slots, all goals, all zones or all solids */
    gs_vec3 point; /* optional */
    double within;
} gs_region;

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
} gs_terms;

/* Fills in the defaults of `def` that concern these. Free the terms either way. */
bool gs_terms_init(gs_terms *terms, const gs_sim *sim, const gs_launch *launch, gs_aim_def *def,
                   gs_error *error);
void gs_terms_free(gs_terms *terms);

static inline bool gs_region_given(const gs_region *region)
{
    return region->items.count > 0 || gs_given(region->point.x);
}

static inline bool gs_ids_hold(const gs_ids *ids, uint32_t id)
{
    for (size_t i = 0; i < ids->count; i++)
        if (ids->items[i] == id)
            return true;
    return false;
}

/* Of the nearest of its items. */
gs_vec3 gs_region_centre(const gs_region *region, const gs_scene *scene, gs_vec3 seen_from);

/* How near to the region a ball comes on a straight path; at most 0 where it is there. */
double gs_region_miss(const gs_region *region, const gs_scene *scene, gs_vec3 from, gs_vec3 to,
                      double radius);

/* Whether a ball is in one of these zones, or stands on one of these solids or zones. */
bool gs_ball_is_at(const gs_ids *items, const gs_scene *scene, const gs_body_row *ball);

/* Whether a centre is outside the course that was asked for, if one was. */
bool gs_off_course(const gs_terms *terms, const gs_scene *scene, gs_vec3 centre);

/* Whether a ball is beyond the whole level, and nothing will turn it back. */
bool gs_left_for_good(const gs_terms *terms, const gs_body_row *ball);

#endif
