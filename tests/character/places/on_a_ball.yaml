# One character drops onto a ball. Another holds a ball on a slope, until it is taken away.
# The first pair comes to rest, once. The second ball slides off when it is let go.
duration: 5
obstacles:
  - {name: floor, shape: cube, size: [4, 1, 4], position: [0, -0.5, 0]}
  - {name: slope, shape: cube, size: [40, 2, 4], position: [0, 0, 20], rotation: [0, 0, 10]}
bodies:
  - {name: stool, radius: 1, position: [0, 1, 0], collide: true}
  - {name: rider, position: [0, 2.6, 0], walk: {}, collide: true}
  - {name: held, position: [0.8329, 1.67, 20], friction: 0, mass: 0.01, collide: true}
  - {name: holder, position: [-0.2605, 1.4773, 20], walk: {}, collide: true}
events: [{time: 3, body: holder, teleport: [1.5, 0.5, 1.5]}]
expect:
  - {event: rest, body: rider, count: 1}
  - {event: rest, body: stool, from: 0.1, count: 1}
  - {body: rider, near: [0, 2.5, 0], within: 0.001, time: end}
  - {body: held, column: x, max: -2, time: end}
