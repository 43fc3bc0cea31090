# A guard crosses the galaxy by two teleporters, and runs down a thief who strolls round a capsule.
# There is a long way with one teleporter too; `route: hops` would take that instead.
duration: 12
attractors:
  - {name: home, shape: sphere, radius: 15, range: {max: 10}}
  - {name: box, shape: cube, size: 6, position: [35, 0, 0], range: {max: 6}, motion: {spin: [0, 15, 0]}}
  - {name: pill, shape: capsule, radius: 4, length: 10, position: [60, 0, 0], range: {max: 8}}
navigation:
  route: shortest
  teleporters:
    - {name: pipe, from: [9, 12, 0], to: [32, 0, 0], both_ways: true}
    - {name: star, from: [35, 3, 0], to: [60, 9, 0]}
    - {name: back_door, from: [0, -15, 0], to: [60, -9, 0]}
bodies:
  - {name: guard, position: [0, 15.5, 0], walk: {speed: 5}, seek: {target: thief, within: 1}}
  - {name: thief, position: [64.5, 0, 0], walk: {speed: 2}, inputs: [{move: [0, 1]}]}
trace: {every: 30}
expect:
  - {event: teleport, body: guard, with: pipe, count: 1}
  - {event: teleport, body: guard, with: star, count: 1}
  - {never: teleport, with: back_door}
  - {event: arrive, body: guard, with: thief, count: 1}
  - {name: it keeps up, body: guard, near: thief, within: 1.3, from: 9}
