# Living on the inside of a sphere. `inside: invert` pulls toward the shell, and holds in whatever
# starts within it. A small sun in the middle has a higher priority, so near it only the sun counts.
duration: 8

attractors:
  - {name: shell, shape: sphere, radius: 20, inside: invert}
  - {name: sun, shape: sphere, radius: 2, range: {max: 4}, priority: 1}

bodies:
  - {name: riser, position: [0, 9, 0]}            # falls up, to the ceiling
  - {name: bouncer, position: [-10, 0, 0], velocity: [0, -9, 0], restitution: 0.7, friction: 0.1}
  - {name: skater, position: [0, -19.5, 0], velocity: [10, 0, 0], friction: 0}
  - {name: moth, position: [5, 0, 0], velocity: [0, 3, 0]}

trace: {every: 10}

expect:
  - {name: nothing gets out, from: 0, inside: shell}
  - {body: riser, near: [0, 19.5, 0]}
  - {body: riser, column: upy, equals: -1}
  - {body: riser, resting_on: shell}
  - {event: contact, body: bouncer, with: shell, count: {min: 3}}
  - {name: it skates over the ceiling, body: skater, column: y, min: 19, sometime: true}
  - {body: skater, from: 0, near: shell, within: 0.51}
  - {body: moth, resting_on: sun}
