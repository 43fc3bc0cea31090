# A level with two faults, for `gravsim explore scenarios/detours.yaml` to find. The way to the goal
# is sound: hop to the crate for the key, take the launcher, and leap the belt of lava. But the
# drain leads to a planet with no way off, and no jump gets to the coin.
duration: 15
attractors:
  - {name: home, shape: sphere, radius: 6, range: {max: 4}}
  - {name: moon, shape: sphere, radius: 2.5, position: [4.5, 10.5, 1.5], range: {max: 4}}
  - {name: crate, shape: cube, size: 7, position: [14.3, 12, 0], range: {max: 4}}
  - {name: pill, shape: capsule, radius: 3, length: 16, position: [39, 16, 0], rotation: [0, 0, 90], range: {max: 4}}
  - {name: pit, shape: donut, radius: 4, tube: 2, position: [25, -2, 0], rotation: [35, 0, 0], range: {max: 4}}
  - {name: islet, shape: sphere, radius: 3.5, position: [45, 2, 0], range: {max: 3}}
zones:
  - {name: key, shape: sphere, radius: 0.6, position: [14.3, 12, 4], on_enter: {collect: keys}}
  - name: launcher
    shape: sphere
    radius: 0.8
    position: [15.5, 16, 1]
    needs: {keys: 1}
    on_enter: {launch: {to: [31.5, 19.6, 0], via: [23.5, 23, 0], duration: 1.5}}
  - {name: lava, shape: cylinder, radius: 3.7, height: 5, position: [39, 16, 0], rotation: [0, 0, 90], on_enter: {respawn: true}}
  - {name: drain, shape: sphere, radius: 0.8, position: [6, -1.5, 2], on_enter: {teleport: [21, 0.6, 1]}}
  - {name: coin, shape: sphere, radius: 0.6, position: [46, 4, 3.4], on_enter: {collect: coins}}
goals:
  - {name: star, shape: sphere, radius: 0.8, position: [47, 19, 2]}
bodies:
  - {name: hero, position: [0, 0, 6.5], walk: {speed: 6}}
trace: {every: 300}
lint:
  accept:
    - {kind: unreachable_target, with: [coin], reason: it is there to be found by explore}
    - {kind: weightless, with: [moon], reason: a jump passes from one pull to the next}
expect:
  - {reachable: star}
  - {unreachable: star, without: key}
