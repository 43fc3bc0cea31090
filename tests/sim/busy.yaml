# The level that the tests of live edits play in: a little of everything that has state.
duration: 3
attractors:
  - {name: home, shape: sphere, radius: 10}
  - {name: moon, shape: cube, size: 3, position: [0, 18, 0], range: {max: 3}, motion: {spin: [0, 40, 0]}}
  - {name: well, shape: sphere, radius: 0.5, position: [4, 12, 0], solid: false}
  - {name: star, shape: sphere, radius: 1, count: 60, group: stars, solid: false, position: {random_radius: [60, 80]}}
obstacles:
  - {name: lift, shape: cube, size: [3, 0.5, 3], position: [3, 10, 3], motion: {driven: true}}
  - {name: rock, shape: sphere, radius: 1, position: [-3, 9.5, 0]}
  - {name: raft, shape: cube, size: 1, position: [-3, 10, 3], motion: {velocity: [1, 0, 0], waiting: true}}
zones:
  - {name: pit, shape: sphere, radius: 4, position: [4, 10, 0], attractors: well}
  - {name: mist, shape: cube, size: 8, position: [0, 10, 0]}
  - {name: fog, shape: cube, size: 8, position: [1, 10, 1]}
  - {name: coin, shape: sphere, radius: 1, position: [0, 10.5, -1.5], for: hero, on_enter: {collect: coins, checkpoint: true}}
  - {name: switch, shape: sphere, radius: 2, position: [2, 10, 0], needs: {coins: 1}, for: [hero, red], on_enter: {disable: rock, start: raft}, on_leave: {enable: rock}}
  - {name: cannon, shape: sphere, radius: 2, position: [4, 9.5, 0], on_enter: {launch: {to: [0, 12, 4], via: [3, 14, 2], duration: 0.4}}}
  - {name: lava, shape: sphere, radius: 1.5, position: [0, 10, 4], on_enter: {respawn: true}}
goals:
  - {name: cup, shape: sphere, radius: 0.6, position: [0, 9.6, -3]}
bodies:
  - {name: hero, position: [0, 10.5, 0], walk: {}, inputs: [{time: 0.2, move: [0, 1]}, {time: 1, jump: true}]}
  - {name: foe, position: [0, 0, 10.5], seek: {target: hero}}
  - {name: cue, position: [1.5, 10.5, 0], collide: true, restitution: 0.8}
  - {name: red, position: [2.6, 10.3, 0], collide: true, restitution: 0.8}
  - {name: dust, count: 300, radius: 0.2, position: {random_radius: [10.5, 13]}}
navigation: {grid: 5}
shots:
  - {body: cue, time: 0.5, velocity: [3, 0, 0]}
events:
  - {time: 0.4, attractor: stars, enabled: false}
  - {time: 0.9, attractor: stars, enabled: true}
  - {time: 1.2, body: red, teleport: [0, 12, 2]}
camera:
  zones:
    - {name: close, shape: sphere, radius: 3, position: [0, 10, -4], zoom: 0.6}
