# Eight switches, in any order, each for one of eight doors in a row.
obstacles:
  - {name: floor, shape: cube, size: [40, 1, 12], position: [10, -0.5, 0]}
  - {name: door0, shape: cube, size: [0.3, 20, 40], position: [10, 0, 0]}
  - {name: door1, shape: cube, size: [0.3, 20, 40], position: [12, 0, 0]}
  - {name: door2, shape: cube, size: [0.3, 20, 40], position: [14, 0, 0]}
  - {name: door3, shape: cube, size: [0.3, 20, 40], position: [16, 0, 0]}
  - {name: door4, shape: cube, size: [0.3, 20, 40], position: [18, 0, 0]}
  - {name: door5, shape: cube, size: [0.3, 20, 40], position: [20, 0, 0]}
  - {name: door6, shape: cube, size: [0.3, 20, 40], position: [22, 0, 0]}
  - {name: door7, shape: cube, size: [0.3, 20, 40], position: [24, 0, 0]}
zones:
  - {name: lava, shape: cube, size: [300, 2, 300], position: [0, -9, 0], on_enter: {respawn: true}}
  - {name: switch0, shape: cube, size: 1, position: [-8, 0.5, 4], on_enter: {disable: door0}}
  - {name: switch1, shape: cube, size: 1, position: [-8, 0.5, -4], on_enter: {disable: door1}}
  - {name: switch2, shape: cube, size: 1, position: [-4, 0.5, 4], on_enter: {disable: door2}}
  - {name: switch3, shape: cube, size: 1, position: [-4, 0.5, -4], on_enter: {disable: door3}}
  - {name: switch4, shape: cube, size: 1, position: [0, 0.5, 4], on_enter: {disable: door4}}
  - {name: switch5, shape: cube, size: 1, position: [0, 0.5, -4], on_enter: {disable: door5}}
  - {name: switch6, shape: cube, size: 1, position: [4, 0.5, 4], on_enter: {disable: door6}}
  - {name: switch7, shape: cube, size: 1, position: [4, 0.5, -4], on_enter: {disable: door7}}
goals: [{name: star, shape: sphere, radius: 0.6, position: [28, 0.5, 0]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
