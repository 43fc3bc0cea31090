# Gravity is reversed in a beam, which lifts the character to a ceiling; the star is a drop from there.
attractors: [{name: down, shape: plane}]
obstacles:
  - {name: lid, shape: cube, size: [6, 1, 6], position: [8, 15, 0]}
  - {name: shelf, shape: cube, size: [3, 1, 3], position: [15, 9, 0]}
zones:
  - {name: beam, shape: cube, size: [4, 14, 4], position: [8, 8.5, 0], invert: true}
goals: [{name: star, shape: sphere, radius: 0.6, position: [15, 10, 0]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
