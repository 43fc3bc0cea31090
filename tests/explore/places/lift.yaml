# A lift to a high floor, and from there a ferry to a ferry.
camera: {}
obstacles:
  - {name: home, shape: cube, size: [6, 1, 6], position: [0, -0.5, 0]}
  - {name: lift, shape: cube, size: [2, 0.4, 2], position: [4.5, 0, 0], motion: {loop: true, keys: [{time: 0, position: [4.5, 12, 0]}, {time: 4, position: [4.5, 0, 0]}, {time: 8, position: [4.5, 12, 0]}]}}
  - {name: upper, shape: cube, size: [4, 1, 4], position: [9, 11.5, 0]}
  - {name: first, shape: cube, size: [2, 0.4, 2], position: [0, 0, 0], motion: {loop: true, keys: [{time: 0, position: [14, 12, 0]}, {time: 3.5, position: [26, 12, 0]}, {time: 7, position: [14, 12, 0]}]}}
  - {name: second, shape: cube, size: [2, 0.4, 2], position: [0, 0, 0], motion: {loop: true, keys: [{time: 0, position: [31, 12, 0]}, {time: 5, position: [31, 12, 18]}, {time: 10, position: [31, 12, 0]}]}}
  - {name: end, shape: cube, size: [4, 1, 4], position: [31, 11.5, 23]}
zones:
  - {name: lava, shape: cube, size: [300, 2, 300], position: [0, -9, 0], on_enter: {respawn: true}}
goals: [{name: star, shape: sphere, radius: 0.6, position: [31, 12.5, 23]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
