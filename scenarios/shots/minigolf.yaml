# A dog-leg minigolf hole. The way round the corner is off an angled bank, and a windmill's
# sails sweep the lane before it. The timed putt came from:
#   gravsim aim scenarios/shots/minigolf.yaml --angle -60,60 --power 1,6
duration: 4
templates:
  - &rail {shape: cube, restitution: 0.8, friction: 0}
obstacles:
  - {name: green, shape: plane, restitution: 0.2}
  - {<<: *rail, name: back, size: [1.2, 0.2, 0.1], position: [0, 0.1, 0.55]}
  - {<<: *rail, name: left, size: [0.1, 0.2, 5.2], position: [-0.55, 0.1, -2]}
  - {<<: *rail, name: right, size: [0.1, 0.2, 4], position: [0.55, 0.1, -1.5]}
  - {<<: *rail, name: far, size: [3.7, 0.2, 0.1], position: [1.25, 0.1, -4.55]}
  - {<<: *rail, name: near, size: [2.5, 0.2, 0.1], position: [1.85, 0.1, -3.45]}
  - {<<: *rail, name: end, size: [0.1, 0.2, 1], position: [3.05, 0.1, -4]}
  - {<<: *rail, name: bank, size: [1.3, 0.2, 0.1], position: [-0.1, 0.1, -4.1], rotation: [0, 45, 0]}
  - {<<: *rail, name: sails_1, size: [1.56, 0.25, 0.04], position: [0, 0.8, -2], motion: {spin: [0, 0, 60]}}
  - {<<: *rail, name: sails_2, size: [0.25, 1.56, 0.04], position: [0, 0.8, -2], motion: {spin: [0, 0, 60]}}
bodies:
  - {name: ball, position: [0, 0.021, 0], radius: 0.021, friction: 0, rolling: 0.06}
goals:
  - {name: cup, shape: cylinder, radius: 0.054, height: 0.1, position: [2.4, 0, -4]}
shots:
  - {name: putt, body: ball, time: 0, velocity: [-0.284953, 0, -4.441372], spacing: 0.25}
expect:
  - {event: contact, body: ball, with: bank, count: 1}
  - {never: contact, with: sails_1}
  - {never: contact, with: sails_2}
  - {event: goal, body: ball, with: cup, from: 1.7, to: 1.8}
  - {shot: putt, event: goal, with: cup}
trace: {every: 20}
