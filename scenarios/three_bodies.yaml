# Three planets pull on one probe, from 1, 2 and 3 m away and at right angles.
# The nearest pulls with g, and each other with g times (nearest / its distance) squared:
# g, g/4 and g/9. To see the steps:
#
#   gravsim probe scenarios/three_bodies.yaml --at 0,0,0 --explain
duration: 3

attractors:
  - {name: near, shape: sphere, radius: 3, position: [4, 0, 0]}
  - {name: middle, shape: sphere, radius: 3, position: [0, 5, 0]}
  - {name: far, shape: sphere, radius: 3, position: [0, 0, 6]}

bodies:
  - {name: probe, radius: 0.1}
  # Whichever planet is nearest wins in the end, however near the others are.
  - {name: second, radius: 0.1, position: [-1, 1, -1]}
  - {name: third, radius: 0.1, position: [-1, -1, 2]}

trace: {every: 10}

expect:
  - {body: probe, time: 0, column: gx, equals: 9.81}
  - {body: probe, time: 0, column: gy, equals: 2.4525}
  - {body: probe, time: 0, column: gz, equals: 1.09}
  - {body: probe, resting_on: near}
  - {body: second, resting_on: middle}
  - {body: third, resting_on: far}

lint:
  accept:
    - {kind: weightless, reason: the planets stand close so that all three pull on the probe}
