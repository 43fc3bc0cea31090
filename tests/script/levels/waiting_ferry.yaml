# A ferry that a switch on its deck sets off, and a bridge that the clock brings, without a jump.
duration: 60
obstacles:
  - {name: quay, shape: cube, size: [10, 1, 6], position: [0, -0.5, 0]}
  - name: ferry
    shape: cube
    size: [4, 1, 4]
    position: [7, -0.5, 0]
    motion: {waiting: true, keys: [{time: 0, position: [7, -0.5, 0]}, {time: 5, position: [33, -0.5, 0]}]}
  - {name: shore, shape: cube, size: [10, 1, 6], position: [40, -0.5, 0]}
  - {name: bridge, shape: cube, size: [20, 1, 2], position: [55, -0.5, 0], enabled: false}
  - {name: end, shape: cube, size: [6, 1, 6], position: [68, -0.5, 0]}
zones:
  - {name: deck, shape: cube, size: [2, 2, 2], position: [7, 1, 0], on_enter: {start: ferry}}
  - {name: sea, shape: cube, size: [200, 2, 200], position: [0, -4, 0], on_enter: {respawn: true}}
events: [{time: 20, enable: bridge}]
bodies:
  - name: hero
    position: [-3, 0.5, 0]
    walk: {jump_height: 0}
    script: [go_to: ferry, wait_for: {event: start, with: ferry}, go_to: [68, 0, 1]]
expect:
  - {never: respawn}
  - {body: hero, near: [68, 0.5, 1], within: 0.25}
