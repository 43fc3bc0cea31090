# All 16 shapes, each with a body dropped on it. The short ranges keep them from pulling on one
# another's bodies.
duration: 3

templates:
  exhibit: &exhibit {range: {max: 6}}
  drop: &drop {position: [1.5, 5.5, 0], radius: 0.4, restitution: 0.3}

attractors:
  - {<<: *exhibit, name: sphere, shape: sphere, position: [-32, 44, 0],
     radius: 3}
  - {<<: *exhibit, name: half_sphere, shape: half_sphere, position: [-16, 44, 0],
     radius: 3}
  - {<<: *exhibit, name: cube, shape: cube, position: [0, 44, 0],
     size: [5, 4, 4]}
  - {<<: *exhibit, name: capsule, shape: capsule, position: [16, 44, 0],
     radius: 1.5, length: 3}
  - {<<: *exhibit, name: half_capsule, shape: half_capsule, position: [32, 44, 0],
     radius: 2, length: 3}
  - {<<: *exhibit, name: cylinder, shape: cylinder, position: [-32, 28, 0],
     radius: 2.5, height: 4}
  - {<<: *exhibit, name: cone, shape: cone, position: [-16, 28, 0],
     radius: 3, height: 5}
  - {<<: *exhibit, name: disc, shape: disc, position: [0, 28, 0],
     radius: 3.5, inner_radius: 1, rotation: [25, 0, 0]}
  - {<<: *exhibit, name: donut, shape: donut, position: [16, 28, 0],
     radius: 2.5, tube: 1, rotation: [35, 0, 0]}
  - {<<: *exhibit, name: quad, shape: quad, position: [32, 28, 0],
     size: [6, 5], rotation: [25, 0, 0]}
  - {<<: *exhibit, name: triangle, shape: triangle, position: [-32, 12, 0],
     points: [[-3, 0, 2], [4, 0, 2], [1, 0, -4]], rotation: [25, 0, 0]}
  - {<<: *exhibit, name: line, shape: line, position: [-16, 12, 0],
     points: [[-3, -2, 0], [0, 1, 0], [4, 0, 0]], offset: 0.3}
  - {<<: *exhibit, name: spline, shape: spline, position: [0, 12, 0],
     points: [[-4, 0, 0], [-1, 1.5, 0], [1.5, -1, 0], [4, 0, 0]], offset: 0.3}
  - {<<: *exhibit, name: convex_mesh, shape: convex_mesh, position: [16, 12, 0],
     vertices: [[-3, -2, -2], [3, -2, -2], [0, -2, 3], [-1, 2, 0], [3, 1, 1], [3, 1, -1]]}
  - {<<: *exhibit, name: concave_mesh, shape: concave_mesh, position: [32, 12, 0],
     file: models/peanut.obj, scale: 0.4}
  - {<<: *exhibit, name: plane, shape: plane, position: [0, -2, 0]}

# `around` makes a position relative to that attractor's.
bodies:
  - {<<: *drop, name: on_sphere, around: sphere}
  - {<<: *drop, name: on_half_sphere, around: half_sphere}
  - {<<: *drop, name: on_cube, around: cube}
  - {<<: *drop, name: on_capsule, around: capsule}
  - {<<: *drop, name: on_half_capsule, around: half_capsule}
  - {<<: *drop, name: on_cylinder, around: cylinder}
  - {<<: *drop, name: on_cone, around: cone}
  - {<<: *drop, name: on_disc, around: disc}
  - {<<: *drop, name: on_donut, around: donut}
  - {<<: *drop, name: on_quad, around: quad}
  - {<<: *drop, name: on_triangle, around: triangle}
  - {<<: *drop, name: on_line, around: line}
  - {<<: *drop, name: on_spline, around: spline}
  - {<<: *drop, name: on_convex_mesh, around: convex_mesh}
  - {<<: *drop, name: on_concave_mesh, around: concave_mesh}
  - {<<: *drop, name: on_plane, around: plane}

trace: {every: 20}

expect:
  - {name: each is pulled from the start, column: out_of_gravity, max: 0}
  - {body: on_sphere, resting_on: sphere}
  - {body: on_half_sphere, resting_on: half_sphere}
  - {body: on_cube, resting_on: cube}
  - {body: on_capsule, resting_on: capsule}
  - {body: on_half_capsule, resting_on: half_capsule}
  - {body: on_cylinder, resting_on: cylinder}
  - {body: on_cone, resting_on: cone}
  - {body: on_disc, resting_on: disc}
  - {body: on_donut, resting_on: donut}
  - {body: on_quad, resting_on: quad}
  - {body: on_triangle, resting_on: triangle}
  - {body: on_line, resting_on: line}
  - {body: on_spline, resting_on: spline}
  - {body: on_convex_mesh, resting_on: convex_mesh}
  - {body: on_concave_mesh, resting_on: concave_mesh}
  - {body: on_plane, resting_on: plane}
