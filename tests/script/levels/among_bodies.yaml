# A pickup that moves, a stone that crumbles, a ball in the way and an enemy that shoves.
duration: 30
obstacles: [
  {name: floor, shape: cube, size: [20, 1, 10], position: [0, -0.5, 0]},
  {name: a, shape: cube, size: [3, 1, 3], position: [14, -0.5, 0]},
  {name: b, shape: cube, size: [3, 1, 3], position: [20, -0.5, 0]},
  {name: far, shape: cube, size: [6, 1, 6], position: [27, -0.5, 0]}]
zones: [
  {name: pit, shape: cube, size: [200, 2, 200], position: [0, -8, 0], on_enter: {respawn: true}},
  {name: za, shape: cube, size: [3, 2, 3], position: [14, 1, 0], on_leave: {disable: a}},
  {name: mv, shape: sphere, radius: 0.6, on_enter: {collect: c}, motion: {loop: true, keys: [{time: 0, position: [-8, 0.5, -3]}, {time: 6, position: [8, 0.5, 3]}, {time: 12, position: [-8, 0.5, -3]}]}}]
bodies: [
  {name: hero, position: [5, 0.5, 0], collide: true, script: [go_to: mv, go_to: far]},
  {name: ball, position: [7, 0.5, 0], collide: true},
  {name: foe, position: [-8, 0.5, 4], collide: true, walk: {speed: 2}, seek: {target: hero, sight: 5, within: 1.2}}]
expect: [{never: respawn, body: hero}]
