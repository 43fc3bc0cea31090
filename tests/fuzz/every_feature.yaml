# A little of everything, with all of it happening in the first few ticks: a seed for the fuzzer,
# and the world in which test_out_of_memory.c makes each allocation fail.
duration: 0.5
rate: 20
gravity: {cutoff: 8, max: 40, refresh: 0.1, between: nearest, outside: none}
attractors:
  - {name: home, shape: sphere, radius: 4, range: {max: 9}, fade: 1, factor: {enemy: 2, default: 1}}
  - {name: box, shape: cube, size: 4, position: [20, 0, 0], disable: [bottom], group: far}
  - {name: gem, shape: convex_mesh, position: [0, 30, 0], vertices: [[0, 0, 0], [2, 0, 0], [0, 2, 0], [0, 0, 2]], smoothing: 0.2}
  - {shape: concave_mesh, position: [0, -30, 0], vertices: [[0, 0, 0], [2, 0, 0], [0, 2, 0], [0, 0, 2]], triangles: [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]}
  - {shape: spline, points: [[0, 0, 30], [2, 1, 30], [4, 0, 31]], offset: 0.5, swirl: 20, sector: 90, falloff: 2, add: true}
  - {name: lift, shape: cone, radius: 2, height: 2, dome: 1, position: [-20, 0, 0], motion: {loop: true, keys: [{time: 0, position: [-20, 0, 0]}, {time: 0.2, position: [-20, 1, 0], scale: 2}]}}
  - {name: dust, count: 50, shape: capsule, radius: 1, length: 1, solid: false, position: {random_radius: [60, 90]}}
obstacles:
  - {count: 2, around: dust, shape: quad, size: 1}
  - {shape: donut, radius: 1, tube: 0.3, position: [0, 0, 8], motion: {spin: [0, 90, 0]}}
  - {shape: cube, size: 1, position: [0, 0, 4], motion: {spin: [0, 90, 0]}}
  - {name: ferry, shape: cube, size: 1, position: [0, 0, 12], motion: {waiting: true, velocity: [1, 0, 0]}}
zones:
  - {name: near_box, shape: cylinder, radius: 8, height: 16, position: [20, 0, 0], attractors: [far], mode: exclusive, tilt: [0, 0, 5]}
  - {name: key, shape: sphere, radius: 1, position: [0, 5, 0], for: [hero, enemy], on_enter: [{collect: keys}, {checkpoint: true}]}
  - {name: star, shape: cube, size: 3, position: [0, 5, 0], needs: {keys: 1}, once: true, on_enter: {launch: {to: [9, 9, 0], via: [3, 9, 0], duration: 0.2}}, on_leave: {disable: key, respawn: true, start: ferry}}
  - {shape: sphere, radius: 2, position: [-20, 4, 0], weightless: true}
bodies:
  - {name: hero, position: [0, 4.5, 0], walk: {speed: 5, min_jump_height: 0.5, air_jumps: 1, coyote_time: 0.1, jump_buffer: 0.1, max_fall_speed: 9, air_drag: 1}, inputs: [{time: 0, move: [0, 1], look: [1, 0]}, {time: 0.1, jump: true, hold: 0.1}]}
  - {name: guard, kind: enemy, position: [0, -4.5, 0], walk: {speed: 4}, seek: {target: [20, 2, 0]}}
  - {name: cue, position: [19, 2.2, 0], radius: 0.2, collide: true, restitution: 0.9, friction: 0, rolling: 0.1}
  - {name: eight, position: [19.6, 2.2, 0], radius: 0.2, collide: true}
  - {name: rider, position: [-20, 3, 0], velocity: [0, -9, 0]}
  - {name: actor, position: [0, 0, 4.5], script: [go_to: [1, 0, 4], wait_for: {event: rest}, jump: true, wait: 0.1, go_to: pipe, use: true]}
  - {name: sentry, position: [0, 0, -4.5], seek: {target: hero, sight: 3, view_angle: 90, leash: 9, patrol: [[1, 0, -4], [0, 1, -4]]}}
events:
  - {time: 0.1, attractor: lift, enabled: false}
  - {time: 0.2, body: rider, teleport: [20, 4, 1], impulse: [0, 0, 1]}
camera: {follow: hero, zones: [{shape: cube, size: 6, position: [0, 5, 0], fov: 40, target: [guard]}]}
navigation: {grid: 5, planets: [home, box], teleporters: [{name: pipe, from: [4, 0, 0], to: [18, 0, 0], both_ways: true}]}
shots:
  - {name: break, body: cue, velocity: [6, 0, 0], time: 0, spacing: 0.5}
  - {body: cue, drag: {vector: [1, 0, 0], max: 2, power: 3}, method: march}
  - {body: cue, velocity: [1, 0, 0], method: exact}
goals: [{name: hole, shape: sphere, radius: 0.3, position: [20.5, 2.2, 0]}]
expect:
  - {event: jump, body: hero}
  - {body: hero, from: 0, inside: {shape: sphere, radius: 9}}
