# Three tall walls, each with a gap a tenth wider than the character, which cannot jump.
camera: {}
obstacles:
  - {name: floor, shape: plane}
  - {name: left0, shape: cube, size: [0.2, 3, 16.75], position: [3, 1.5, -1.625]}
  - {name: right0, shape: cube, size: [0.2, 3, 2.15], position: [3, 1.5, 8.925]}
  - {name: left1, shape: cube, size: [0.2, 3, 3.35], position: [6, 1.5, -8.325]}
  - {name: right1, shape: cube, size: [0.2, 3, 15.55], position: [6, 1.5, 2.225]}
  - {name: left2, shape: cube, size: [0.2, 3, 11.65], position: [9, 1.5, -4.175]}
  - {name: right2, shape: cube, size: [0.2, 3, 7.25], position: [9, 1.5, 6.375]}
  - {name: north, shape: cube, size: [16, 3, 0.2], position: [5, 1.5, -10]}
  - {name: south, shape: cube, size: [16, 3, 0.2], position: [5, 1.5, 10]}
  - {name: west, shape: cube, size: [0.2, 3, 20], position: [-3, 1.5, 0]}
  - {name: east, shape: cube, size: [0.2, 3, 20], position: [13, 1.5, 0]}
goals: [{name: star, shape: sphere, radius: 0.6, position: [11, 0.5, -8]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {jump_height: 0}}]
