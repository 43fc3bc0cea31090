# The key is on the upper floor, and there is no way back up.
obstacles:
  - {name: upper, shape: cube, size: [8, 6, 8], position: [0, -3, 0]}
  - {name: lower, shape: cube, size: [12, 1, 8], position: [10, -4.5, 0]}
  - {name: door, shape: cube, size: [0.3, 30, 60], position: [12, 0, 0]}
  - {name: north, shape: cube, size: [22, 20, 1], position: [6, 0, -4.5]}
  - {name: south, shape: cube, size: [22, 20, 1], position: [6, 0, 4.5]}
  - {name: west, shape: cube, size: [1, 20, 8], position: [-4.5, 0, 0]}
  - {name: east, shape: cube, size: [1, 20, 8], position: [16.5, 0, 0]}
zones:
  - {name: key, shape: sphere, radius: 0.5, position: [-3, 0.5, 3], on_enter: {collect: keys}}
  - {name: lock, shape: cube, size: [1, 2, 2], position: [11, -3, 0], needs: {keys: 1}, on_enter: {disable: door}}
goals: [{name: star, shape: sphere, radius: 0.6, position: [14, -3.5, 0]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
