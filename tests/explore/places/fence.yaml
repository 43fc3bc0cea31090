# The gate is meant to be the only way, but the fence is lower than a jump.
obstacles:
  - {name: floor, shape: cube, size: [20, 1, 12], position: [7, -0.5, 0]}
  - {name: left, shape: cube, size: [0.3, 1.9, 25], position: [7, 0.95, -13.5]}
  - {name: right, shape: cube, size: [0.3, 1.9, 25], position: [7, 0.95, 13.5]}
zones:
  - {name: lava, shape: cube, size: [300, 2, 300], position: [0, -9, 0], on_enter: {respawn: true}}
  - {name: gate, shape: cube, size: [1, 10, 2], position: [7, 5, 0]}
  - {name: line, shape: cube, size: [1, 40, 200], position: [11, 0, 0]}
goals: [{name: star, shape: sphere, radius: 0.6, position: [14, 0.5, 0]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
explore: {must_pass: [gate, line]}
