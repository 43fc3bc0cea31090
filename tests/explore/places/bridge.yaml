# The bridge is there only from 6 s on.
obstacles:
  - {name: home, shape: cube, size: [6, 1, 6], position: [0, -0.5, 0]}
  - {name: bridge, shape: cube, size: [14, 1, 2], position: [10, -0.5, 0], enabled: false}
  - {name: end, shape: cube, size: [6, 1, 6], position: [20, -0.5, 0]}
zones:
  - {name: lava, shape: cube, size: [300, 2, 300], position: [0, -9, 0], on_enter: {respawn: true}}
events: [{time: 6, enable: bridge}]
goals: [{name: star, shape: sphere, radius: 0.6, position: [20, 0.5, 0]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
