# Midway between two equal planets their pulls cancel, and a body floats.
# The balance is unstable: a body 10 cm to one side falls to that side.
duration: 6

attractors:
  - {name: west, shape: sphere, radius: 5, position: [-15, 0, 0]}
  - {name: east, shape: sphere, radius: 5, position: [15, 0, 0]}

bodies:
  - {name: balanced}
  - {name: nudged, position: [0.1, 0, 0]}
  # Off the line between them, the sideways pulls still cancel, so this one swings through it.
  - {name: swinger, position: [0, 6, 0]}

trace: {every: 10}

expect:
  - {body: balanced, column: gravity, max: 0}
  - {body: balanced, from: 0, near: [0, 0, 0], within: 0}
  - {name: weightless is not out of gravity, body: balanced, column: out_of_gravity, max: 0}
  - {name: it keeps its up, body: balanced, column: upy, equals: 1}
  # 9.81 * (1 - (9.9 / 10.1)^2)
  - {body: nudged, time: 0, column: gx, equals: 0.3847, within: 0.0001}
  - {body: nudged, resting_on: east}
  - {body: swinger, column: x, equals: 0}
  - {body: swinger, column: y, max: -5.9, sometime: true}
