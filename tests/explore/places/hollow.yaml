# Inside a hollow cube, a ring floats within a jump of one wall.
camera: {}
attractors:
  - {name: room, shape: cube, size: 20, inside: invert}
  - {name: ring, shape: donut, radius: 3, tube: 1, position: [0, 5.2, 0]}
goals: [{name: star, shape: sphere, radius: 0.6, position: [0, 3.6, 3]}]
bodies: [{name: hero, position: [0, -9.5, 0], walk: {}}]
