# 10,000 attractors of three shapes, and 1,000 bodies that fall among them.
# `count` makes copies, each with its own draws from `seed`; `around` places one by each rock.
seed: 7
duration: 4
templates:
  planet: &planet {position: {random: [-300, 300]}, rotation: {random: [0, 360]}, range: {max: 14}}
attractors:
  - {<<: *planet, name: rock, count: 4000, shape: sphere, radius: {random: [2, 5]}}
  - {<<: *planet, name: log, count: 3000, shape: capsule, radius: 2, length: {random: [3, 9]}}
  - {<<: *planet, name: crate, count: 3000, shape: cube, size: {choose: [3, 5, [8, 2, 8]]}}
bodies:
  - {name: pebble, count: 1000, around: rock, position: {random_radius: [6, 9]}}

trace: {every: 20, bodies: [pebble_1, pebble_2, pebble_3]}

# These judge all 1,000 bodies, not only the three that are traced.
expect:
  - {name: none is ever lost in space, column: out_of_gravity, max: 0}
  - {name: nearly all come to rest, event: rest, count: {min: 950}}
  - {body: pebble_1, resting_on: rock_1}

# Nothing keeps random draws apart, so some planets touch or crowd one another.
lint:
  accept:
    - {kind: seam, reason: scattered at random}
    - {kind: out_pulled, reason: scattered at random}
    - {kind: weightless, reason: scattered at random}
    - {kind: inside_solid, with: ['pebble_*'], reason: a few are drawn inside a neighbour and moved out}
