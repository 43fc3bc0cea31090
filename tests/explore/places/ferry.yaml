# The ferry leaves once, three seconds after the switch. That is time enough to get on, or to miss it.
obstacles:
  - {name: quay, shape: cube, size: [8, 1, 8], position: [0, -0.5, 0]}
  - {name: ferry, shape: cube, size: [3, 1, 3], position: [5.5, -0.5, 0], motion: {waiting: true, keys: [{time: 0, position: [5.5, -0.5, 0]}, {time: 3, position: [5.5, -0.5, 0]}, {time: 9, position: [24.5, -0.5, 0]}]}}
  - {name: far, shape: cube, size: [8, 1, 8], position: [30, -0.5, 0]}
zones:
  - {name: switch, shape: cube, size: [1, 2, 1], position: [2, 1, 2], on_enter: {start: ferry}}
  - {name: lava, shape: cube, size: [300, 2, 300], position: [0, -9, 0], on_enter: {respawn: true}}
goals: [{name: star, shape: sphere, radius: 0.6, position: [31, 0.5, 0]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
