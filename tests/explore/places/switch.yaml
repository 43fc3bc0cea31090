# The lift goes up once, when it is stepped on. Whoever falls back down is stuck.
obstacles:
  - {name: floor, shape: plane}
  - {name: lift, shape: cube, size: [3, 0.2, 3], position: [6, 0.1, 0], motion: {waiting: true, keys: [{time: 0, position: [6, 0.1, 0]}, {time: 4, position: [6, 10, 0]}]}}
  - {name: upper, shape: cube, size: [4, 1, 4], position: [11, 9.5, 0]}
zones:
  - {name: switch, shape: cube, size: [1, 2, 1], position: [6, 1, 0], on_enter: {start: lift}}
goals: [{name: star, shape: sphere, radius: 0.6, position: [11, 10.5, 0]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
