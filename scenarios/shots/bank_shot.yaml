# A bank shot: the cue ball drives the eight off the left cushion into the opposite side pocket.
# The timed shot came from:
#   gravsim aim scenarios/shots/bank_shot.yaml --shot bank --angle -8,8 --power 1,3
duration: 6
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
  - {<<: *ball, name: cue, position: [-0.8, 0.0286, 0.2]}
  - {<<: *ball, name: eight, position: [-0.55, 0.0286, -0.3]}
shots:
  # The first contact, in closed form and by marching: compare them with `predict --compare`.
  - {name: ghost, body: cue, velocity: &stroke [0.945849, 0, -1.803695], method: exact}
  - {name: marched, body: cue, velocity: *stroke, method: march, steps: [0.1, 0.01, 0.001]}
  - {name: bank, body: cue, follow: eight, goal: side_right, time: 0, velocity: *stroke, spacing: 0.1}
expect:
  - {name: the ghost ball touches the eight, shot: ghost, event: contact, near: [-0.55, 0.0286, -0.3], within: 0.05721}
  - {shot: marched, event: contact, with: eight}
  - {event: contact, body: eight, with: left, count: 1}
  - {event: goal, body: eight, with: side_right}
  - {name: no scratch, never: goal, body: cue}
trace: {every: 30}
