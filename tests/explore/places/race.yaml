# The button opens the door, and sets off a slab that shuts the way again after 5 s.
obstacles:
  - {name: floor, shape: cube, size: [40, 1, 6], position: [12, -0.5, 0]}
  - {name: door, shape: cube, size: [0.3, 20, 40], position: [20, 0, 0]}
  - {name: slab, shape: cube, size: [0.3, 20, 40], position: [22, 30, 0], motion: {waiting: true, keys: [{time: 0, position: [22, 30, 0]}, {time: 5, position: [22, 30, 0]}, {time: 5.2, position: [22, 0, 0]}]}}
zones:
  - {name: lava, shape: cube, size: [300, 2, 300], position: [0, -9, 0], on_enter: {respawn: true}}
  - {name: button, shape: cube, size: 1, position: [-1.5, 0.5, 2], on_enter: [{disable: door}, {start: slab}]}
goals: [{name: star, shape: sphere, radius: 0.6, position: [28, 0.5, 0]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
