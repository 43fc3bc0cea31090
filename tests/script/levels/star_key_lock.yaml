# A launcher, a key beyond a band of lava, a lock, and a goal in a tower with a door.
duration: 40
attractors:
  - {name: home, shape: sphere, radius: 10, range: {max: 15}}
  - {name: far, shape: sphere, radius: 5, position: [60, 0, 0], range: {max: 15}}
obstacles:
  - {name: door, shape: cylinder, radius: 2, height: 8, position: [60, 0, 7], rotation: [90, 0, 0]}
zones:
  - {name: star, shape: sphere, radius: 1, position: [0, 11, 0], on_enter: {launch: {to: [60, 7, 0], duration: 2}}}
  - {name: key, shape: sphere, radius: 1, position: [60, -6, 0], on_enter: {collect: keys}}
  - {name: lock, shape: cube, size: 3, position: [66, 0, 0], needs: {keys: 1}, on_enter: {disable: door}}
  - {name: lava, shape: cube, size: [9, 1, 9], position: [0, -11, 0], on_enter: {respawn: true}}
  - {name: coin, shape: sphere, radius: 0.5, position: [-8.5, -6, 0], on_enter: {collect: coins}}
goals: [{name: flag, shape: sphere, radius: 0.6, position: [60, 0, 5.5]}]
bodies:
  - name: hero
    position: [8.4, -6.3, 0]
    script: [go_to: coin, go_to: star, wait_for: {event: land, with: far}, go_to: key, go_to: lock, go_to: flag]
expect:
  - {never: respawn}
  - {event: launch, count: 1}
  - {event: goal, with: flag}
