# Three hazards that sweep across a walk.
duration: 40
obstacles: [
  {name: floor, shape: cube, size: [40, 1, 4], position: [15, -0.5, 0]}]
zones: [
  {name: pit, shape: cube, size: [200, 2, 200], position: [0, -8, 0], on_enter: {respawn: true}},
  {name: b0, shape: cube, size: [1, 8, 3], on_enter: {respawn: true}, motion: {loop: true, keys: [{time: 0, position: [8, 2, -4]}, {time: 1.0, position: [8, 2, 4]}, {time: 2.0, position: [8, 2, -4]}]}},
{name: b1, shape: cube, size: [1, 8, 3], on_enter: {respawn: true}, motion: {loop: true, keys: [{time: 0, position: [13, 2, -4]}, {time: 1.3, position: [13, 2, 4]}, {time: 2.6, position: [13, 2, -4]}]}},
{name: b2, shape: cube, size: [1, 8, 3], on_enter: {respawn: true}, motion: {loop: true, keys: [{time: 0, position: [18, 2, -4]}, {time: 1.6, position: [18, 2, 4]}, {time: 3.2, position: [18, 2, -4]}]}},
  {name: k, shape: sphere, radius: 1, position: [30, 0.5, 0]}]
bodies: [
  {name: hero, position: [0, 0.5, 0], script: [go_to: k]}]
expect: [{never: respawn}]
