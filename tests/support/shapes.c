#include "support/shapes.h"

const char *const sample_shapes[GS_SHAPE_KINDS] = {
    "shape: sphere, radius: 2",
    "shape: half_sphere, radius: 2",
    "shape: cube, size: [4, 2, 3]",
    "shape: capsule, radius: 1, length: 2",
    "shape: half_capsule, radius: 1, length: 2",
    "shape: cylinder, radius: 2, height: 2",
    "shape: cone, radius: 2, height: 2, top_radius: 0.5, dome: 1",
    "shape: disc, radius: 2, inner_radius: 1",
    "shape: donut, radius: 2, tube: 0.75",
    "shape: quad, size: [4, 2]",
    "shape: plane",
    "shape: triangle, points: [[0,0,0], [3,0,0], [0,2,1]]",
    "shape: line, points: [[-2,0,0], [0,1,0], [1,0,2]]",
    "shape: spline, points: [[2,0,0], [0,1,2], [-1,0,0], [0,-1,-3]], closed: true",
    ("shape: convex_mesh, vertices: [[2,0,0], [-2,0,0], [0,2,0], [0,-2,0], [0,0,2], [0,0,-2], "
     "[0,0.5,0]]"),
    /* A pyramid whose base is pushed in. */
    ("shape: concave_mesh, vertices: [[2,0,0], [0,0,2], [-2,0,0], [0,0,-2], [0,3,0], [0,1,0]], "
     "triangles: [[0,4,1], [1,4,2], [2,4,3], [3,4,0], [0,1,5], [1,2,5], [2,3,5], [3,0,5]]"),
};
