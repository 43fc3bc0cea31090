# Lava to walk round and to jump, a trap and a launcher to keep out of, and a beam that sweeps the hall.
duration: 60
obstacles:
  - {name: floor, shape: cube, size: [60, 1, 10], position: [25, -0.5, 0]}
zones:
  - {name: left, shape: cube, size: [1, 8, 8], position: [2, 0, -1], on_enter: {respawn: true}}
  - {name: right, shape: cube, size: [1, 8, 8], position: [5, 0, 1], on_enter: {respawn: true}}
  - {name: moat, shape: cube, size: [2, 1.2, 14], position: [12, 0, 0], on_enter: {respawn: true}}
  - {name: trap, shape: sphere, radius: 1.5, position: [18, 0.5, 0], trigger: collider, on_enter: {teleport: [-3, 0.5, 0]}}
  - {name: star, shape: sphere, radius: 1.5, position: [24, 0.5, 1], on_enter: {launch: {to: [0, 3, 0], duration: 1}}}
  - name: press
    shape: cube
    size: [2, 6, 14]
    on_enter: {respawn: true}
    motion: {loop: true, keys: [{time: 0, position: [34, 2, 0]}, {time: 1.5, position: [34, 8, 0]}, {time: 3, position: [34, 2, 0]}]}
  - {name: end, shape: cube, size: 2, position: [50, 1, 0]}
  - {name: void, shape: plane, position: [0, -10, 0], on_enter: {respawn: true}}
bodies:
  - {name: hero, position: [-3, 0.5, 0], script: [go_to: end]}
expect:
  - {never: respawn}
  - {never: teleport}
  - {never: launch}
