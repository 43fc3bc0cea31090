# The stones are too small to stop or to gather speed on, and the gap after them is too wide.
obstacles:
  - {shape: cube, size: [13, 1, 6], position: [-3.5, -0.5, 0]}
  - {shape: cube, size: [1.5, 1, 1.5], position: [8.7, -0.5, 0]}
  - {shape: cube, size: [1.5, 1, 1.5], position: [14.4, -0.5, 0]}
  - {shape: cube, size: [1.5, 1, 1.5], position: [20.1, -0.5, 0]}
  - {shape: cube, size: [9, 1, 6], position: [30, -0.5, 0]}
  - {shape: cube, size: [9, 1, 6], position: [47, -0.5, 0]}
zones:
  - {name: lava, shape: cube, size: [200, 2, 200], position: [0, -8, 0], on_enter: {respawn: true}}
goals: [{name: star, shape: sphere, radius: 0.5, position: [49, 0.5, 0]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {acceleration: 3}}]
