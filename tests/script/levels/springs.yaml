# A wall and a gap that take a double jump, and a spring up to a roof.
duration: 60
obstacles:
  - {name: street, shape: cube, size: [12, 1, 8], position: [0, -0.5, 0]}
  - {name: terrace, shape: cube, size: [8, 4.4, 8], position: [10, 1.2, 0]}
  - {name: yard, shape: cube, size: [10, 1, 8], position: [26, 2.9, 0]}
  - {name: tower, shape: cube, size: [5, 8, 8], position: [33, 7, 0]}
zones:
  - {name: spring, shape: cube, size: [1.5, 1.5, 1.5], position: [27, 4, 0], on_enter: {velocity: [0, 14, 0]}}
  - {name: bell, shape: sphere, radius: 0.5, position: [33, 15, 2], on_enter: {collect: bells}}
  - {name: void, shape: plane, position: [0, -10, 0], on_enter: {respawn: true}}
bodies:
  - name: hero
    position: [-3, 0.5, 0]
    walk: {air_jumps: 1, min_jump_height: 0.5, coyote_time: 0.1, jump_buffer: 0.1, max_fall_speed: 20, air_drag: 0.5}
    script: [go_to: bell, go_to: yard, go_to: spring, go_to: tower]
expect:
  - {never: respawn}
  - {body: hero, standing_on: tower}
