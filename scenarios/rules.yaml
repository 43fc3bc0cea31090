# Rules on zones. The hero walks into a launch star, is flown to an island, picks up a key that
# opens a door, passes a checkpoint, and sets off a lift. Beyond the lift it falls into lava.
duration: 14
attractors:
  - {name: down, shape: plane, position: [0, -20, 0], solid: false}
obstacles:
  - {name: shore, shape: cube, size: [12, 1, 6], position: [0, -0.5, 0]}
  - {name: island, shape: cube, size: [26, 1, 6], position: [42, 3.5, 0]}
  - {name: door, shape: cube, size: [0.5, 4, 6], position: [44, 6, 0]}
  - name: lift
    shape: cube
    size: [2, 0.5, 2]
    position: [52, 3.75, -4]
    motion: {waiting: true, keys: [{time: 0, position: [52, 3.75, -4]}, {time: 2, position: [52, 9, -4]}]}
zones:
  - name: star
    shape: sphere
    radius: 1
    position: [4, 0.5, 0]
    on_enter: {launch: {to: [32, 5, 0], via: [18, 12, 0], duration: 2}}
  - {name: key, shape: sphere, radius: 0.5, position: [37, 4.5, 0], on_enter: {collect: keys}}
  - {name: lock, shape: cube, size: 3, position: [42, 5, 0], needs: {keys: 1}, once: true, on_enter: {disable: door}}
  - {name: flag, shape: cube, size: 2, position: [48, 5, 0], once: true, on_enter: [{checkpoint: true}, {start: lift}]}
  - {name: lava, shape: cube, size: [200, 2, 50], position: [30, -6, 0], on_enter: {respawn: true}}
bodies:
  - name: hero
    position: [0, 0.5, 0]
    facing: [1, 0, 0]
    walk: {speed: 5}
    inputs: [{time: 0, move: [0, 1]}, {time: 8.5, move: [0, 0]}]
trace: {every: 30}
expect:
  - {event: launch, with: star, count: 1}
  - {event: collect, with: key, count: 1}
  - {counter: keys, equals: 1}
  - {event: disable, with: door}
  - {never: contact, with: door}
  - {event: start, with: lift}
  - {event: respawn, with: lava, count: 1}
  - {body: hero, time: end, near: [47, 4.5, 0], within: 0.01}
