# A small level on a large floor, with a hole far off.
obstacles:
  - {name: west, shape: cube, size: [250, 1, 300], position: [-25, -0.5, 0]}
  - {name: east, shape: cube, size: [48.5, 1, 300], position: [125.75, -0.5, 0]}
  - {name: north, shape: cube, size: [1.5, 1, 200], position: [100.75, -0.5, -50]}
  - {name: south, shape: cube, size: [1.5, 1, 98.5], position: [100.75, -0.5, 100.75]}
  - {name: w1, shape: cube, size: [1, 8, 300], position: [150, 3, 0]}
  - {name: w2, shape: cube, size: [1, 8, 300], position: [-150, 3, 0]}
  - {name: w3, shape: cube, size: [300, 8, 1], position: [0, 3, 150]}
  - {name: w4, shape: cube, size: [300, 8, 1], position: [0, 3, -150]}
goals: [{name: star, shape: sphere, radius: 0.6, position: [-100, 2.5, 80]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
