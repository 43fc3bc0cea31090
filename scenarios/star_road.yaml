# Seven planets and every kind of rule, played to the goal by a script.
#
#   gravsim replay scenarios/star_road.yaml -o star_road.html
#   gravsim sweep scenarios/star_road.yaml --vary bodies.hero.walk.speed=4:9:0.25
duration: 100

attractors:
  - {name: home, shape: sphere, radius: 8, range: {max: 10}}
  - {name: moon, shape: sphere, radius: 3, position: [-14.5, 0, 0], priority: 1, range: {max: 2}}
  - {name: crate, shape: cube, size: 12, position: [10, 50, 0], range: {max: 10}}
  - {name: ring, shape: donut, radius: 8, tube: 3, position: [65, 55, 0], rotation: [90, 0, 0], range: {max: 8}}
  - {name: pill, shape: capsule, radius: 3.5, length: 12, position: [115, 45, 0], range: {max: 10}}
  - {name: quay, shape: cube, size: [10, 4, 10], position: [50, -2, 0], group: harbour, range: {max: 10}}
  - {name: keep, shape: cube, size: [20, 4, 10], position: [115, -2, 0], group: harbour, range: {max: 10}}
  - name: ferry
    shape: cube
    size: [6, 4, 6]
    position: [59.2, -2, 0]
    group: harbour
    range: {max: 10}
    motion:                   # once it is set off, it plies to and fro, and leaves room for a hero on the wall
      waiting: true
      loop: true
      keys:
        - {time: 0, position: [59.2, -2, 0]}
        - {time: 1, position: [59.2, -2, 0]}
        - {time: 8, position: [100.8, -2, 0]}
        - {time: 10, position: [100.8, -2, 0]}
        - {time: 17, position: [59.2, -2, 0]}

obstacles:                    # a vault on the keep
  - {name: door, shape: cube, size: [0.5, 3, 4], position: [117.25, 1.5, 0]}
  - {name: back, shape: cube, size: [0.5, 3, 4], position: [122.75, 1.5, 0]}
  - {name: left, shape: cube, size: [6, 3, 0.5], position: [120, 1.5, -2.25]}
  - {name: right, shape: cube, size: [6, 3, 0.5], position: [120, 1.5, 2.25]}
  - {name: roof, shape: cube, size: [6, 0.5, 5], position: [120, 3.25, 0]}

templates:
  coin: &coin {shape: sphere, radius: 0.6, on_enter: {collect: coins}}
  post: &post {shape: sphere, radius: 2, on_enter: {checkpoint: true}}

zones:
  - {<<: *coin, name: home_coin, position: [0, -10, 0]}
  - {<<: *coin, name: moon_coin, position: [-14.5, 3.5, 0]}
  - {name: pool, shape: sphere, radius: 3, position: [8, 0, 0], on_enter: {respawn: true}}
  - name: star
    shape: sphere
    radius: 1
    position: [0, 10, 0]
    needs: {coins: 2}
    on_enter: {launch: {to: [10, 42, 0], via: [[-2, 26, 0]], duration: 2}}

  - {<<: *post, name: crate_post, position: [10, 43.5, 0]}
  - {name: key, shape: sphere, radius: 0.6, position: [10, 60, 0], on_enter: {collect: keys}}  # takes a double jump

  - {name: switch, shape: sphere, radius: 1, position: [65, 66.5, 0], on_enter: {enable: comet}}
  - name: comet
    shape: sphere
    radius: 1
    position: [76.5, 55, 0]
    enabled: false
    on_enter: {launch: {to: [115, 56, 0], via: [[95, 64, 0]], duration: 2}}

  - {name: belt, shape: cylinder, radius: 4.2, height: 1.5, position: [115, 45, 0], on_enter: {respawn: true}}
  - {name: warp, shape: sphere, radius: 1, position: [115, 35, 0], on_enter: {teleport: [47, 1, 0]}}

  - {<<: *post, name: quay_post, position: [47, 0.5, 0]}
  - {name: deck, shape: cube, size: 3, position: [59.2, 1, 0], on_enter: {start: ferry}}
  - {name: lock, shape: cube, size: [2, 3, 4], position: [116, 1.5, 0], needs: {keys: 1}, on_enter: {disable: door}}
  - {name: way_home, shape: sphere, radius: 1, position: [110, 0.5, 3], on_enter: {teleport: [0, 0, 9]}}
  - {name: galaxy, shape: cube, size: [180, 110, 50], position: [55, 28, 0], on_leave: {respawn: true}}

goals:
  - {name: grand_star, shape: sphere, radius: 0.8, position: [121, 1, 0]}

navigation:
  teleporters: [{name: pipe, from: [16, 50, 0], to: [54, 55, 0], both_ways: true}]

bodies:
  - name: hero
    position: [0, 0, 8.5]
    walk: {speed: 6, min_jump_height: 0.5, air_jumps: 1, coyote_time: 0.1, jump_buffer: 0.1, max_fall_speed: 20, air_drag: 0.5}
    script:
      - go_to: home_coin
      - go_to: moon_coin
      - go_to: key            # by the star, which the coins have lit
      - go_to: pipe
      - use: true
      - go_to: switch
      - go_to: ferry          # by the comet, over the belt and through the warp
      - wait_for: {event: start, with: ferry}
      - go_to: grand_star     # off the ferry, and past the lock
  - name: guard
    position: [7, 56.5, 3]
    walk: {speed: 3}
    seek: {target: hero, sight: 8, patrol: [[7, 56, 3], [13, 56, 3], [13, 56, -3], [7, 56, -3]], patrol_speed: 2}

camera: {follow: hero}
trace: {every: 120}

expect:
  - {never: respawn}
  - {never: crush}
  - {event: launch, count: 2}
  - {event: teleport, body: hero, with: pipe, count: 1}
  - {event: checkpoint, with: quay_post}
  - {event: notice, body: guard}
  - {event: return, body: guard}
  - {event: disable, with: door}
  - {event: goal, body: hero, with: grand_star}
