# A door that a switch raises for a moment.
duration: 30
obstacles: [
  {name: floor, shape: cube, size: [20, 1, 10], position: [0, -0.5, 0]},
  {name: door, shape: cube, size: [0.5, 6, 14], position: [3, 3, 0], motion: {waiting: true, keys: [{time: 0, position: [3, 3, 0]}, {time: 4, position: [3, 6, 0]}, {time: 5, position: [3, 6, 0]}, {time: 6, position: [3, 3, 0]}]}}]
zones: [
  {name: pit, shape: cube, size: [200, 2, 200], position: [0, -8, 0], on_enter: {respawn: true}},
  {name: sw, shape: sphere, radius: 1, position: [-6, 0.5, 0], on_enter: {start: door}}]
goals: [{name: flag, shape: sphere, radius: 1, position: [8, 0.5, 0]}]
bodies: [
  {name: hero, position: [0, 0.5, 0], script: [go_to: sw, go_to: flag]}]
expect: [{never: respawn}, {never: crush}]
