# The lift goes once, and its switch is nearer than the coins that the star at the top needs.
obstacles:
  - {name: floor, shape: plane}
  - {name: lift, shape: cube, size: [3, 0.2, 3], position: [6, 0.1, 0], motion: {waiting: true, keys: [{time: 0, position: [6, 0.1, 0]}, {time: 2, position: [6, 0.1, 0]}, {time: 6, position: [6, 10, 0]}]}}
  - {name: upper, shape: cube, size: [4, 1, 4], position: [10, 9.5, 0]}
zones:
  - {name: switch, shape: cube, size: [1, 2, 1], position: [2, 1, 0], on_enter: {start: lift}}
  - {name: coin, count: 8, shape: sphere, radius: 0.5, position: {random: [[-18, 0.5, -5], [-8, 0.5, 5]]}, on_enter: {collect: coins}}
  - {name: altar, shape: cube, size: 1, position: [9, 10.5, 0], needs: {coins: 8}, on_enter: {enable: star}}
goals: [{name: star, shape: sphere, radius: 0.6, position: [11, 10.5, 0], enabled: false}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
