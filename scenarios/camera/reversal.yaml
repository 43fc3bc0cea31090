# A corridor whose middle has its gravity reversed. The player falls to the ceiling, walks on and
# falls back; each time the camera rolls over, so that forward stays forward.
duration: 10
obstacles:
  - {name: floor, shape: plane}
  - {name: ceiling, shape: plane, position: [0, 9, 0]}
zones:
  - {name: upside_down, shape: cube, size: [20, 20, 22], position: [0, 4.5, -16], invert: true}
bodies:
  - {name: hero, position: [0, 0.5, 0], walk: {}, inputs: [{time: 0, move: [0, 1]}]}
camera: {follow: hero}
trace: {every: 15}
expect:
  - {event: land, with: ceiling, count: 1}
  - {trace: camera, column: upy, time: 5, max: -0.95}
  - {trace: camera, column: upy, time: end, min: 0.95}
  - {name: always looks down the corridor, trace: camera, column: fz, max: -0.85}
  - {name: walks straight, body: hero, column: x, equals: 0}
  - {measure: peak_up_speed, max: 300}
lint:
  accept:
    - {kind: gravity_jump, with: [upside_down], reason: the reversal is the point of the corridor}
