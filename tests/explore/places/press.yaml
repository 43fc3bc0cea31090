# A press in a corridor that is too low to jump in: the way is to time it.
obstacles:
  - {name: floor, shape: cube, size: [20, 1, 2], position: [7, -0.5, 0]}
  - {name: roof, shape: cube, size: [20, 1, 2], position: [7, 1.8, 0]}
  - {name: left, shape: cube, size: [20, 3, 1], position: [7, 1, -1.5]}
  - {name: right, shape: cube, size: [20, 3, 1], position: [7, 1, 1.5]}
  - {name: back, shape: cube, size: [1, 3, 2], position: [-2, 1, 0]}
  - {name: front, shape: cube, size: [1, 3, 2], position: [16, 1, 0]}
  - {name: press, shape: cube, size: [3, 2, 2], position: [7, 1, 0],
     motion: {loop: true, keys: [{time: 0, position: [7, 1, 0]}, {time: 4, position: [7, 1, 0]}, {time: 4.3, position: [7, 2.4, 0]},
                                 {time: 5.5, position: [7, 2.4, 0]}, {time: 5.8, position: [7, 1, 0]}]}}
goals: [{name: star, shape: sphere, radius: 0.6, position: [14, 0.5, 0]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
