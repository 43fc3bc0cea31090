# A minigolf hole from one model file: a loop between two bunkers, and then a cup that is a real hole
# in the green. The sand and the rail are materials of that file. The timed putt came from:
#   gravsim aim scenarios/shots/mesh_green.yaml --shot putt --angle -3,0 --power 2.5,4.5 --top 0.4 --hand 0.5,3
duration: 3
templates:
  - &hole {shape: concave_mesh, file: ../models/green.obj, friction: 0.4, restitution: 0.3}
  - &ball {radius: 0.02135, mass: 0.046, inertia: 0.4}
obstacles:
  - <<: *hole
    name: green
    node: green
    rolling: 0.1
    materials: [{name: sand, rolling: 1.2, restitution: 0}, {name: rail, restitution: 0.7}]
  # Without `smoothing` each of the loop's 48 corners would take some of the ball's speed.
  - {<<: *hole, name: loop, node: loop, rolling: 0.02, smoothing: 0.02}
bodies:
  - {<<: *ball, name: ball, position: [0, 0.02135, 0.09]}
  - {<<: *ball, name: spare, position: [2.9, 0.02135, 0]}
goals:
  # Only the lower half of the cup, so that it is the rim that decides what drops.
  - {name: cup, shape: cylinder, radius: 0.054, height: 0.05, position: [3, -0.075, 0]}
shots:
  # Each has the spin of a ball that rolls.
  - {name: short, body: ball, velocity: [2.1, 0, 0], spin: [0, 0, -5635.7], duration: 1.1}
  - {name: wide, body: ball, velocity: [2.4, 0, 0.7], spin: [1878.6, 0, -6440.8], spacing: 0.25}
  - {name: tap, body: spare, velocity: [1.3, 0, 0], spin: [0, 0, -3488.7]}
  - {name: firm, body: spare, velocity: [2.5, 0, 0], spin: [0, 0, -6709.1], length: 0.5}
  - {name: putt, body: ball, time: 0, spacing: 0.1,
     velocity: [3.220129, 0, -0.000158], spin: [-0.422892, 0, -8641.676976]}
expect:
  # The short putt has v^2 = 2.1^2 - 2 x 0.981 x 1.3 at the loop. A rolling ball climbs 0.7 v^2 / g, which
  # is 0.133, less about 0.009 for rolling resistance; its centre starts at 0.021.
  - {name: the short putt climbs no higher, shot: short, column: y, max: 0.148}
  - {name: the short putt climbs so high, shot: short, column: y, min: 0.142, sometime: true}
  # The wide one loses 2 x 0.981 x 0.9375 of its v^2 of 6.25 on the grass, and the rest in 0.187 of sand.
  - {name: the sand stops it, shot: wide, event: rest, near: [1.0798, 0.02135, 0.405]}
  # Below 1.31 m/s a ball falls by its radius before it gets to the far wall, and cannot get out.
  - {shot: tap, event: goal, with: cup}
  - {name: the firm putt jumps the cup, shot: firm, never: goal}
  - {name: the firm putt stays in line, shot: firm, column: z, equals: 0, within: 0.0001}
  - {name: over the top of the loop, body: ball, column: y, min: 0.376, sometime: true}
  - {event: goal, body: ball, with: cup}
trace: {every: 20, bodies: [ball]}
