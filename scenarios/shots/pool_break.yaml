# A break on a nine-foot pool table: fifteen touching balls and six pockets.
duration: 12
templates:
  - &cushion {shape: cube, restitution: 0.8, friction: 0}
  - &pocket {shape: sphere, radius: 0.075}
  - &ball {radius: 0.0286, mass: 0.17, restitution: 0.95, friction: 0, rolling: 0.02, collide: true}
obstacles:
  - {name: cloth, shape: plane, restitution: 0}
  - {<<: *cushion, name: head, size: [0.1, 0.08, 1.47], position: [-1.32, 0.04, 0]}
  - {<<: *cushion, name: foot, size: [0.1, 0.08, 1.47], position: [1.32, 0.04, 0]}
  - {<<: *cushion, name: left, size: [2.54, 0.08, 0.1], position: [0, 0.04, -0.685]}
  - {<<: *cushion, name: right, size: [2.54, 0.08, 0.1], position: [0, 0.04, 0.685]}
goals:
  - {<<: *pocket, name: head_left, position: [-1.27, 0.0286, -0.635]}
  - {<<: *pocket, name: head_right, position: [-1.27, 0.0286, 0.635]}
  - {<<: *pocket, name: side_left, position: [0, 0.0286, -0.66]}
  - {<<: *pocket, name: side_right, position: [0, 0.0286, 0.66]}
  - {<<: *pocket, name: foot_left, position: [1.27, 0.0286, -0.635]}
  - {<<: *pocket, name: foot_right, position: [1.27, 0.0286, 0.635]}
bodies:
  - {<<: *ball, name: cue, position: [-0.635, 0.0286, 0.1]}
  - {<<: *ball, name: ball_1, position: [0.635, 0.0286, 0]}
  - {<<: *ball, name: ball_2, position: [0.68454, 0.0286, -0.0286]}
  - {<<: *ball, name: ball_3, position: [0.68454, 0.0286, 0.0286]}
  - {<<: *ball, name: ball_4, position: [0.73408, 0.0286, -0.0572]}
  - {<<: *ball, name: ball_5, position: [0.73408, 0.0286, 0]}
  - {<<: *ball, name: ball_6, position: [0.73408, 0.0286, 0.0572]}
  - {<<: *ball, name: ball_7, position: [0.78362, 0.0286, -0.0858]}
  - {<<: *ball, name: ball_8, position: [0.78362, 0.0286, -0.0286]}
  - {<<: *ball, name: ball_9, position: [0.78362, 0.0286, 0.0286]}
  - {<<: *ball, name: ball_10, position: [0.78362, 0.0286, 0.0858]}
  - {<<: *ball, name: ball_11, position: [0.83316, 0.0286, -0.1144]}
  - {<<: *ball, name: ball_12, position: [0.83316, 0.0286, -0.0572]}
  - {<<: *ball, name: ball_13, position: [0.83316, 0.0286, 0]}
  - {<<: *ball, name: ball_14, position: [0.83316, 0.0286, 0.0572]}
  - {<<: *ball, name: ball_15, position: [0.83316, 0.0286, 0.1144]}
shots:
  # What the player sees: the ghost ball, and where both balls will go.
  - {name: guide, body: cue, velocity: [8, 0, -0.6], method: exact}
  - {name: break, body: cue, time: 0, velocity: [8, 0, -0.6], spacing: 0.25}
expect:
  - {shot: guide, event: contact, with: ball_1}
  - {event: contact, body: cue, with: ball_1, to: 0.2, count: {min: 1}}
  - {name: no ball leaves the table, inside: {shape: cube, size: [2.49, 0.06, 1.22]}, from: 0}
  - {name: no ball is faster than the stroke, column: speed, max: 8.03}
  - {name: every ball stops, column: speed, max: 0, time: end}
trace: {every: 240}
