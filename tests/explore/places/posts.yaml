# Posts 30 cm across, a long jump apart and not in a row.
camera: {}
obstacles:
  - {name: home, shape: cube, size: [6, 1, 6], position: [0, -0.5, 0]}
  - {shape: cylinder, radius: 0.15, height: 4, position: [8, -2, 1]}
  - {shape: cylinder, radius: 0.15, height: 4, position: [12.5, -1.5, 3.5]}
  - {shape: cylinder, radius: 0.15, height: 4, position: [16, -1, 0]}
  - {shape: cylinder, radius: 0.15, height: 4, position: [21, -2, -1]}
  - {name: end, shape: cube, size: [4, 1, 4], position: [28, -0.5, 0]}
zones:
  - {name: lava, shape: cube, size: [300, 2, 300], position: [0, -9, 0], on_enter: {respawn: true}}
goals: [{name: star, shape: sphere, radius: 0.6, position: [28, 0.5, 0]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
