/* Where a moving shape is at a given time. */
#ifndef GS_CORE_GEOMETRY_MOTION_H
#define GS_CORE_GEOMETRY_MOTION_H

#include "core/geometry/shape.h"

bool gs_motion_moves(const gs_motion_def *motion);
bool gs_motion_turns(const gs_motion_def *motion);

/* Whether it stays in one place, or among its keys, at one scale; and then a box of its positions.
 */
bool gs_motion_is_bounded(const gs_motion_def *motion);
gs_box gs_motion_path(const gs_motion_def *motion, const gs_pose *start);

/* Readies keys for the two functions below. Where a key leaves out its position, rotation or scale,
 * that vector's unused y and z get the indices of the keys on either side that give it. */
void gs_motion_link_keys(gs_motion_key *keys, size_t count);

/* `start` is gs_shape_def_pose of the shape. */
gs_pose gs_motion_pose(const gs_motion_def *motion, const gs_pose *start, double time);

/* Whether a loop that does not end where it begins starts over between two times. */
bool gs_motion_jumps(const gs_motion_def *motion, const gs_pose *start, double from, double to);

#endif
