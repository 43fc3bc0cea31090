# The pad throws straight up; the ledge is off to one side.
camera: {}
obstacles:
  - {name: home, shape: cube, size: [6, 1, 6], position: [0, -0.5, 0]}
  - {name: ledge, shape: cube, size: [4, 1, 4], position: [2, 7.5, -9]}
zones:
  - {name: lava, shape: cube, size: [300, 2, 300], position: [0, -9, 0], on_enter: {respawn: true}}
  - {name: pad, shape: cube, size: [1, 1, 1], position: [2, 0.5, 0], on_enter: {velocity: [0, 15, 0]}}
goals: [{name: star, shape: sphere, radius: 0.6, position: [2, 8.5, -9]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
