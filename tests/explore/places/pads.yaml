# Each pad throws the character to the next, with no ground between them.
obstacles:
  - {shape: cube, size: [6, 1, 6], position: [0, -0.5, 0]}
  - {shape: cube, size: [6, 1, 6], position: [39, -0.5, 0]}
zones:
  - {shape: sphere, radius: 1, position: [8, 0, 0], on_enter: {velocity: [0, 10, 0]}}
  - {shape: sphere, radius: 1, position: [16, 0, 0], on_enter: {velocity: [0, 10, 0]}}
  - {shape: sphere, radius: 1, position: [24, 0, 0], on_enter: {velocity: [0, 10, 0]}}
  - {shape: sphere, radius: 1, position: [32, 0, 0], on_enter: {velocity: [0, 10, 0]}}
  - {name: lava, shape: cube, size: [200, 2, 200], position: [0, -8, 0], on_enter: {respawn: true}}
goals: [{name: star, shape: sphere, radius: 0.5, position: [40, 0.5, 0]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {air_control: 0.5}}]
