# Four platforms that pass sideways, each at its own pace.
duration: 60
obstacles: [
  {name: floor, shape: cube, size: [20, 1, 10], position: [0, -0.5, 0]},
  {name: far, shape: cube, size: [10, 1, 10], position: [40, -0.5, 0]},
  {name: m0, shape: cube, size: [3, 0.5, 3], motion: {loop: true, keys: [{time: 0, position: [14, -0.25, -10]}, {time: 4, position: [14, -0.25, 10]}, {time: 8, position: [14, -0.25, -10]}]}},
{name: m1, shape: cube, size: [3, 0.5, 3], motion: {loop: true, keys: [{time: 0, position: [20, -0.25, 10]}, {time: 5, position: [20, -0.25, -10]}, {time: 10, position: [20, -0.25, 10]}]}},
{name: m2, shape: cube, size: [3, 0.5, 3], motion: {loop: true, keys: [{time: 0, position: [26, -0.25, -10]}, {time: 6, position: [26, -0.25, 10]}, {time: 12, position: [26, -0.25, -10]}]}},
{name: m3, shape: cube, size: [3, 0.5, 3], motion: {loop: true, keys: [{time: 0, position: [32, -0.25, 10]}, {time: 7, position: [32, -0.25, -10]}, {time: 14, position: [32, -0.25, 10]}]}},
  ]
zones: [
  {name: pit, shape: cube, size: [200, 2, 200], position: [0, -8, 0], on_enter: {respawn: true}}]
bodies: [
  {name: hero, position: [0, 0.5, 0], script: [go_to: far]}]
expect: [{never: respawn}]
