/* The shortest vector that lies in several half-spaces at once: the least push that takes a sphere
 * out of some surfaces, or the least change of velocity that keeps it out. */
#ifndef GS_CORE_GEOMETRY_HALFSPACES_H
#define GS_CORE_GEOMETRY_HALFSPACES_H

#include "base/vec.h"

enum { GS_MOST_HALFSPACES = 6 };

/* The vectors that go at least `least` along the unit vector `normal`. */
typedef struct {
    gs_vec3 normal;
    double least;
    double push; /* set by the solver: the answer is the sum of each normal times this */
} gs_halfspace;

/* False if they have no vector in common. */
bool gs_halfspaces_solve(gs_halfspace *spaces, int count, gs_vec3 *shortest);

/* One try of that: sets the pushes that just reach the planes of the spaces whose bits are in
 * `chosen`, three at most. False if one would have to pull. */
bool gs_halfspaces_reach(gs_halfspace *spaces, int count, unsigned chosen);

#endif
