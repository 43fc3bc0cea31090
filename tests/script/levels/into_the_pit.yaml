# A hazard as the target, under a floor; then a jump, and a point to stop on.
duration: 20
obstacles: [
  {name: floor, shape: cube, size: [20, 1, 10], position: [0, -0.5, 0]}]
zones: [
  {name: pit, shape: cube, size: [200, 2, 200], position: [0, -8, 0], on_enter: {respawn: true}},
  {name: cp, shape: sphere, radius: 1, position: [4, 0.5, 0], on_enter: {checkpoint: true}}]
bodies: [
  {name: hero, position: [0, 0.5, 0], script: [go_to: cp, go_to: pit, wait_for: {event: respawn}, jump: true, wait_for: {event: land}, go_to: [-5, 0.5, 2], wait: 1]}]
expect: [{event: respawn, count: 1}, {event: jump, count: 1}, {body: hero, near: [-5, 0.5, 2], within: 0.15}]
