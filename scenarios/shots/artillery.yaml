# An artillery lob over a wall, with air drag. The player's drag is clamped to its max, and `line`
# is all that a sparing game would show of it. The timed shell came from:
#   gravsim aim scenarios/shots/artillery.yaml --angle 0 --loft 20,85 --power 10,40
duration: 8
obstacles:
  - {name: field, shape: plane}
  - {name: wall, shape: cube, size: [2, 16, 20], position: [30, 8, 0]}
bodies:
  - {name: shell, position: [0, 0.25, 0], radius: 0.25, damping: 0.1, friction: 1}
goals:
  - {name: fort, shape: cube, size: [4, 3, 4], position: [55, 1.5, 0]}
shots:
  - {name: sight, body: shell, drag: {vector: [30, 40, 0], max: 10, power: 2}, method: line}
  - {name: too_weak, body: shell, drag: {vector: [30, 40, 0], max: 10, power: 2}, spacing: 2}
  - {name: lob, body: shell, time: 0, velocity: [14.488564, 25.734911, 0], spacing: 2}
expect:
  - {name: the drag is clamped to 10, shot: sight, event: end, near: [6, 8.25, 0]}
  - {shot: too_weak, event: contact, with: wall}
  - {name: the lob clears the wall, never: contact}
  - {event: goal, body: shell, with: fort}
trace: {every: 20}
