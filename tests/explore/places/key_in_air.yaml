# The key hangs over the middle of a gap, to one side.
obstacles:
  - {name: home, shape: cube, size: [6, 1, 6], position: [0, -0.5, 0]}
  - {name: far, shape: cube, size: [8, 1, 6], position: [11.5, -0.5, 0]}
  - {name: door, shape: cube, size: [0.3, 30, 40], position: [12, 0, 0]}
zones:
  - {name: lava, shape: cube, size: [300, 2, 300], position: [0, -9, 0], on_enter: {respawn: true}}
  - {name: key, shape: sphere, radius: 0.3, position: [5.5, 2.5, 2], on_enter: {collect: keys}}
  - {name: lock, shape: cube, size: [1, 2, 2], position: [11, 1, 0], needs: {keys: 1}, on_enter: {disable: door}}
goals: [{name: star, shape: sphere, radius: 0.6, position: [14, 0.5, 0]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
