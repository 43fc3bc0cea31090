# A pachinko board in the x-y plane: a ball is flicked in at the top and rattles down through rows
# of pegs into one of three bins. The timed flick came from:
#   gravsim aim scenarios/shots/pachinko.yaml --shot flick --axis 0,0,1 --power 0,3
duration: 4
templates:
  - &peg {shape: capsule, radius: 0.03, length: 0.2, rotation: [90, 0, 0]}
  - &bin {shape: cube, size: [1.05, 0.2, 0.2]}
obstacles:
  - {name: left, shape: cube, size: [0.1, 3.6, 0.2], position: [-1.25, 1.7, 0]}
  - {name: right, shape: cube, size: [0.1, 3.6, 0.2], position: [1.25, 1.7, 0]}
  - {<<: *peg, position: [-0.9, 2.5, 0]}
  - {<<: *peg, position: [-0.45, 2.5, 0]}
  - {<<: *peg, position: [0, 2.5, 0]}
  - {<<: *peg, position: [0.45, 2.5, 0]}
  - {<<: *peg, position: [0.9, 2.5, 0]}
  - {<<: *peg, position: [-0.675, 2.12, 0]}
  - {<<: *peg, position: [-0.225, 2.12, 0]}
  - {<<: *peg, position: [0.225, 2.12, 0]}
  - {<<: *peg, position: [0.675, 2.12, 0]}
  - {<<: *peg, position: [-0.9, 1.74, 0]}
  - {<<: *peg, position: [-0.45, 1.74, 0]}
  - {<<: *peg, position: [0, 1.74, 0]}
  - {<<: *peg, position: [0.45, 1.74, 0]}
  - {<<: *peg, position: [0.9, 1.74, 0]}
  - {<<: *peg, position: [-0.675, 1.36, 0]}
  - {<<: *peg, position: [-0.225, 1.36, 0]}
  - {<<: *peg, position: [0.225, 1.36, 0]}
  - {<<: *peg, position: [0.675, 1.36, 0]}
  - {<<: *peg, position: [-0.9, 0.98, 0]}
  - {<<: *peg, position: [-0.45, 0.98, 0]}
  - {<<: *peg, position: [0, 0.98, 0]}
  - {<<: *peg, position: [0.45, 0.98, 0]}
  - {<<: *peg, position: [0.9, 0.98, 0]}
  - {<<: *peg, position: [-0.675, 0.6, 0]}
  - {<<: *peg, position: [-0.225, 0.6, 0]}
  - {<<: *peg, position: [0.225, 0.6, 0]}
  - {<<: *peg, position: [0.675, 0.6, 0]}
goals:
  - {<<: *bin, name: left_bin, position: [-0.675, 0, 0]}
  - {<<: *bin, name: jackpot, size: [0.3, 0.2, 0.2]}
  - {<<: *bin, name: right_bin, position: [0.675, 0, 0]}
bodies:
  - {name: ball, position: [0.1, 3, 0], radius: 0.11, restitution: 0.55, friction: 0}
shots:
  # Games such as this show the path only as far as the second peg.
  - {name: preview, body: ball, velocity: &flick [-1.093642, -0.682188, 0], bounces: 1, spacing: 0.1}
  - {name: flick, body: ball, goal: jackpot, time: 0, velocity: *flick, spacing: 0.25}
expect:
  - {shot: preview, event: contact, count: 2}
  - {event: goal, body: ball, with: jackpot}
  - {name: it stays in the plane of the board, body: ball, column: z, equals: 0}
trace: {every: 20}
