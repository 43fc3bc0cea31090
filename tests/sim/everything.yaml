# Every feature at once, for fingerprint.sh. The districts lie far apart along x. The crowd is
# empty unless `count` is set, since a level with a crowd takes other paths through the gravity code.
seed: 11
duration: 4
rate: 30
gravity: {max: 25}

templates:
  near: &near {range: {max: 9}}
  exhibit: &exhibit {range: {max: 9}, position: {random: [[190, -10, -10], [210, 10, 10]]}, rotation: {random: [0, 360]}}
  litter: &litter {range: {max: 9}, position: {random: [[370, -30, -30], [430, 30, 30]]}, rotation: {random: [0, 360]}}
  peanut: &peanut {shape: concave_mesh, file: ../../scenarios/models/peanut.obj}

attractors:
  # x = 0: planets for characters, agents, the camera and shots.
  - {<<: *near, name: home, shape: sphere, radius: 6}
  - {<<: *near, name: box, shape: cube, size: 6, position: [0, 0, 30], rotation: [0, 20, 0]}
  - {<<: [*near, *peanut], name: nut, position: [0, 0, -40], scale: 0.7, smoothing: 0.5}
  - {<<: *near, name: wheel, shape: donut, radius: 5, tube: 2, position: [0, 30, 0], motion: {spin: [5, 20, 0]}}

  # x = 200: all 16 shapes, and every key of an attractor.
  - {<<: *exhibit, name: sphere, shape: sphere, radius: 2, factor: {default: 1, cork: -0.5}}
  - {<<: *exhibit, name: half_sphere, shape: half_sphere, radius: 3, disable: [rim], restitution: 0.8}
  - {<<: *exhibit, name: cube, shape: cube, size: [4, 3, 2], scale: [1, 2, -1], offset: 0.3, disable: [corners]}
  - {<<: *exhibit, name: capsule, shape: capsule, radius: 1, length: 4, swirl: 30, solid: false, falloff: 3, add: true}
  - {<<: *exhibit, name: half_capsule, shape: half_capsule, radius: 2, length: 3, sector: [-60, 120]}
  - {<<: *exhibit, name: cylinder, shape: cylinder, radius: 2, height: 3, fade: 3, motion: {spin: [0, 50, 10]}}
  - {<<: *exhibit, name: cone, shape: cone, radius: 2, height: 4, dome: 1, top_radius: 0.5, tilt: [10, 0, 5]}
  - {<<: *exhibit, name: disc, shape: disc, radius: 3, inner_radius: 1, group: flats}
  - {<<: *exhibit, name: donut, shape: donut, radius: 3, tube: 1, inside: none, motion: {velocity: [1, 0, 0]}}
  - {<<: *exhibit, name: quad, shape: quad, size: [5, 4], group: flats, direction: [0, -1, 0], friction: 0.1}
  - {<<: *exhibit, name: triangle, shape: triangle, points: [[-3, 0, 2], [4, 0, 2], [1, 0, -4]], group: flats}
  - {<<: *exhibit, name: line, shape: line, points: [[-3, -2, 0], [0, 1, 0], [4, 0, 1]], offset: 0.3, enabled: false}
  - {<<: *exhibit, name: spline, shape: spline, points: [[-4, 0, 0], [-1, 2, 1], [2, -1, 0], [4, 0, 3]], closed: true}
  - {<<: *exhibit, name: convex_mesh, shape: convex_mesh, priority: 1, range: {max: 2},
     vertices: [[-3, -2, -2], [3, -2, -2], [0, -2, 3], [-1, 2, 0], [3, 1, 1], [3, 1, -1], [0, 0, 0]]}
  - {<<: [*exhibit, *peanut], name: concave_mesh, scale: [0.4, 0.3, 0.5], motion: {spin: [20, 0, 0]}}
  - {name: plane, shape: plane, position: [0, -100, 0], range: {min: 0.1, max: 20}}
  - {name: hollow, shape: sphere, radius: 6, position: [200, 50, 0], inside: invert}
  - name: lift
    shape: cube
    size: [5, 1, 5]
    range: {max: 5}
    motion:
      loop: true
      keys:
        - {time: 0, position: [200, -40, 0]}
        - {time: 1, position: [203, -38, 0], rotation: [10, 45, 0], scale: 1.2}
        - {time: 2.5, position: [200, -40, 0], rotation: [0, 0, 0], scale: 1}

  # x = 400: enough overlapping ranges to fill the lanes of the vector kernels.
  - {<<: *litter, name: rock, count: 120, shape: sphere, radius: {random: [1, 3]}, factor: {choose: [1, 2, -1]}}
  - {<<: *litter, name: log, count: 80, shape: capsule, radius: 1, length: {random: [2, 6]}, group: {choose: [a, b, c]}}
  - {<<: *litter, name: crate, count: 120, shape: cube, size: {random: [2, 5]}}
  - {<<: *litter, name: tumbler, count: 20, shape: cube, size: 3, motion: {spin: {random: [-40, 40]}, velocity: {random: [-1, 1]}}}

  # x = 600: a table.
  - {<<: *near, name: table, shape: cube, size: [12, 1, 12], position: [600, -0.5, 0]}

  # x = 800: rules, a script, an enemy and a platformer's jumps.
  - {name: yard, shape: cube, size: [16, 1, 16], position: [800, -0.5, 0], range: {max: 12}}

  - {name: star, count: 0, shape: cube, size: {random: [1, 4]}, position: {random: [[100, -80, -80], [500, 80, 80]]}}

obstacles:
  - {name: boulder, shape: sphere, radius: 1.2, position: [6, 0, 0.3]}
  - {name: post, shape: cylinder, radius: 0.4, height: 4, position: [0.8, 7, 3]}
  - {name: bumper, count: 4, around: table, shape: capsule, radius: 0.5, length: 3, position: {random: [[-5, 0, -5], [5, 0, 5]]}, restitution: 0.9}
  - {name: door, shape: cube, size: [0.4, 2, 3], position: [803, 1, 0]}
  - {name: ferry, shape: cube, size: [2, 0.4, 2], position: [806, 0.2, 6], motion: {waiting: true, velocity: [-1, 0.2, 0]}}

zones:
  - {name: cave, shape: sphere, radius: 7, position: [200, 50, 0], mode: exclusive, attractors: [hollow]}
  - {name: gallery, shape: cube, size: 24, position: [200, 0, 0], trigger: collider, attractors: [flats]}
  - {name: shade, shape: cylinder, radius: 15, height: 30, position: [400, 0, 0], mode: subtract, attractors: [a]}
  - {name: upset, shape: sphere, radius: 10, position: [410, 10, 0], invert: true, tilt: [0, 0, 20], motion: {velocity: [-3, 0, 0]}}
  - {name: void, shape: sphere, radius: 5, position: [190, 8, 0], weightless: true}
  - {name: key, shape: sphere, radius: 0.6, position: [799, 0.5, 1], for: [actor], on_enter: [{collect: keys}, {checkpoint: true}]}
  - {name: lock, shape: cube, size: 1, position: [801.5, 0.5, 0], needs: {keys: 1}, once: true, on_enter: {disable: door, start: ferry}}
  - {name: sling, shape: sphere, radius: 0.6, position: [804, 0.5, 0], on_enter: {launch: {to: [797, 2, 6], via: [801, 4, 3], duration: 0.7}}}
  - {name: lava, shape: cube, size: 2, position: [797, 0, 6], on_enter: {respawn: true}}

bodies:
  - name: hero
    kind: player
    position: [0, 6.5, 0]
    walk: {speed: 5}
    inputs:
      - {time: 0, move: [0.3, 1]}
      - {time: 0.5, jump: true, look: [0.8, 0.5]}
      - {time: 1.5, zoom: 0.7, look: [0, 0]}
      - {time: 3, move: [-1, 0.2], jump: true}
  - {name: replay, position: [0, 3.5, 30], walk: {}, inputs: ../../scenarios/camera/cube_inputs.csv}
  - {name: rider, position: [5, 32.5, 0], walk: {speed: 2}, inputs: [{time: 0.2, move: [0, 1]}]}
  - {name: guard, kind: enemy, count: 3, position: {random_radius: [6.5, 6.6]}, walk: {speed: 6}, seek: {target: hero}}
  - {name: courier, position: [0, -6.5, 0], walk: {speed: 9}, seek: {target: [0, 3, 30]}}
  - {name: ant, position: [0, 6, -40], walk: {speed: 6}, seek: {target: [1, -5, -40]}}
  - {name: exile, position: [0, -3.5, 30], walk: {}, seek: {target: rider}}
  - {name: actor, position: [797, 0.5, 0], walk: {speed: 7}, script: [go_to: key, go_to: lock, go_to: sling, wait_for: {event: respawn}, jump: true]}
  - {name: sentry, position: [794, 0.5, -3], walk: {speed: 3}, seek: {target: actor, sight: 5, give_up: 0.3, patrol: [[794, 0, -3], [794, 0, -5]], pause: 0.1}}
  - name: acrobat
    position: [804, 0.5, -4]
    walk: {min_jump_height: 0.4, air_jumps: 1, coyote_time: 0.1, jump_buffer: 0.2, max_fall_speed: 4, air_drag: 0.5}
    inputs: [{time: 0.1, jump: true, hold: 0.11, move: [0.2, 0.1]}, {time: 0.5, jump: true}, {time: 1.8, jump: true, move: [1, 0]}]
  - {name: ball, position: [-6.2, 0, 0], radius: 0.2, restitution: 0.5}
  - {name: cue, position: [600, 0.2, 0], radius: 0.2, friction: 0, rolling: 0.05, restitution: 0.9, collide: true}
  - {name: top, position: [-3, 5.6, 0], radius: 0.2, inertia: 0.4, spin: [200, 0, 900], friction: 0.3, rolling: 0.02}
  - {name: inmate, position: [201, 51, 0], velocity: [0, 2, 6], restitution: 0.7}
  - {name: cargo, position: [201, -39, 1]}
  - {name: stray, position: [200, -70, 0], velocity: [3, 0, 0], damping: 0.3, restitution: 0.4}
  - {name: dust, count: 150, position: {random: [[186, -14, -14], [214, 14, 14]]}, velocity: {random_radius: 4},
     radius: 0.3, restitution: {random: [0, 0.8]}, kind: {choose: [cork, lead]}}
  - {name: pebble, count: 200, around: rock, position: {random_radius: [3, 6]}, restitution: 0.5}
  - {name: marble, count: 280, around: table, position: {random: [[-5, 0.2, -5], [5, 3, 5]]}, velocity: {random_radius: 2},
     radius: 0.15, mass: {random: [1, 3]}, restitution: 0.8, friction: 0.1, collide: true}

events:
  - {time: 1, attractor: line, enabled: true}
  - {time: 2, attractor: flats, enabled: false}
  - {time: 1.5, body: cargo, impulse: [0, 3, 1]}
  - {time: 2.2, body: hero, teleport: [0, -4, 30], velocity: [1, 0, 0]}

camera:
  follow: hero
  zones:
    - {name: tight, shape: sphere, radius: 4, position: [1, 5, -4], fov: 40, zoom: 0.6, target: [boulder]}
    - {name: fixed, shape: cube, size: 9, position: [0, -4, 30], camera_position: [8, -9, 30], up: ground}

navigation:
  teleporters: [{name: pipe, from: [0, 0, 6], to: [0, 0, 27], both_ways: true}]

goals:
  - {name: hole, shape: sphere, radius: 0.8, position: [0, 0, -6]}
  - {name: pocket, shape: cylinder, radius: 1, height: 1, position: [604, 0, 4], trigger: collider}

shots:
  - {name: chip, body: ball, time: 0.5, velocity: [-4, 2, -5], spacing: 0.5}
  - {name: break, body: cue, time: 1, drag: {vector: [3, 0, 2], max: 2, power: 4}, duration: 0.3}
  - {name: aim_line, body: ball, velocity: [-1, 2, 0], method: line}
  - {name: marched, body: ball, velocity: [-0.1, 0.05, -1], method: march}
  - {name: solved, body: cue, velocity: [1, -0.1, 0.3], method: exact}

trace: {every: 30}
