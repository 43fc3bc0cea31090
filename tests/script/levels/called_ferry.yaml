# A ferry that a switch calls, and that stays for one second.
duration: 30
obstacles: [
  {name: floor, shape: cube, size: [20, 1, 10], position: [0, -0.5, 0]},
  {name: far, shape: cube, size: [10, 1, 10], position: [45, -0.5, 0]},
 {name: ferry, shape: cube, size: [4, 0.5, 4], position: [38, -0.25, 0], motion: {waiting: true, keys: [{time: 0, position: [38, -0.25, 0]}, {time: 5, position: [12, -0.25, 0]}, {time: 6, position: [12, -0.25, 0]}, {time: 11, position: [38, -0.25, 0]}]}}]
zones: [
  {name: pit, shape: cube, size: [200, 2, 200], position: [0, -8, 0], on_enter: {respawn: true}},
  {name: sw, shape: sphere, radius: 1, position: [-4, 0.5, 0], on_enter: {start: ferry}}]
bodies: [
  {name: hero, position: [0, 0.5, 0], script: [go_to: sw, go_to: ferry, go_to: far]}]
expect: [{never: respawn}]
