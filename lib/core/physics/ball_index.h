/* Finds the first ball that another will hit, while their courses change within a tick.
 *
 * The index holds each ball in a room around its course. One whose new course leaves its room is
 * loose, and is tried against every query until there are enough of those to index afresh. */
#ifndef GS_CORE_PHYSICS_BALL_INDEX_H
#define GS_CORE_PHYSICS_BALL_INDEX_H

#include "base/index.h"

/* A straight course through the rest of the tick. */
typedef struct {
    gs_vec3 position;
    gs_vec3 stride; /* what it would cover in a whole tick */
    double since;   /* the fraction of the tick at which it is at `position` */
    double radius;  /* 0 for a ball that is out of play */
} gs_course;

typedef struct {
    gs_course *courses;
    size_t count;
    gs_box *rooms; /* empty for a loose ball */
    uint32_t *loose;
    gs_box *loose_paths;    /* round the course of each of those */
    uint32_t *loose_places; /* of each loose ball in those lists */
    size_t loose_count;
    gs_index tree;
    gs_index_entry *entries;
} gs_ball_index;

typedef struct {
    double moment;       /* the fraction of the tick, or GS_FOREVER */
    uint32_t ball;       /* that it hits then, or GS_NONE */
    uint32_t overlapped; /* the ball that it is deepest in, if it is well inside any; or GS_NONE */
    double depth;
} gs_ball_hit;

/* Each of these is false when memory runs out. */
bool gs_ball_index_init(gs_ball_index *index, size_t count);

/* Once every course has been written. */
bool gs_ball_index_build(gs_ball_index *index);

/* After one course has changed. */
bool gs_ball_index_update(gs_ball_index *index, uint32_t ball);

void gs_ball_index_free(gs_ball_index *index);

/* Depends on the courses alone. `ids` is working memory with room for every ball. */
gs_ball_hit gs_ball_index_first_hit(const gs_ball_index *index, uint32_t ball, uint32_t *ids);

#endif
