# A zigzag of planks 10 cm wide, for a character that cannot jump.
camera: {}
obstacles:
  - {name: home, shape: cube, size: [6, 1, 6], position: [0, -0.5, 0]}
  - {name: a, shape: cube, size: [10, 0.2, 0.1], position: [8, -0.1, 1.3]}
  - {name: b, shape: cube, size: [0.1, 0.2, 9], position: [13, -0.1, 5.8]}
  - {name: c, shape: cube, size: [12, 0.2, 0.1], position: [17.243, -0.1, 6.057], rotation: [0, 45, 0]}
  - {name: end, shape: cube, size: [4, 1, 4], position: [23, -0.5, 1]}
zones:
  - {name: lava, shape: cube, size: [300, 2, 300], position: [0, -9, 0], on_enter: {respawn: true}}
goals: [{name: star, shape: sphere, radius: 0.6, position: [23, 0.5, 1]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {jump_height: 0}}]
