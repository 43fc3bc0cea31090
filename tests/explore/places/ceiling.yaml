# Lava overhead: only a short hop gets across.
obstacles:
  - {name: home, shape: cube, size: [6, 1, 6], position: [0, -0.5, 0]}
  - {name: far, shape: cube, size: [6, 1, 6], position: [9, -0.5, 0]}
zones:
  - {name: lava, shape: cube, size: [300, 2, 300], position: [0, -9, 0], on_enter: {respawn: true}}
  - {name: spikes, shape: cube, size: [30, 1, 30], position: [5, 2.3, 0], on_enter: {respawn: true}}
goals: [{name: star, shape: sphere, radius: 0.6, position: [10, 0.5, 0]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {jump_height: 3, min_jump_height: 0.6}}]
