# Two ferries that never stop, with an island between them, and a lift.
duration: 90
obstacles:
  - {name: quay, shape: cube, size: [10, 1, 6], position: [0, -0.5, 0]}
  - name: first
    shape: cube
    size: [3, 0.5, 3]
    position: [7, -0.25, 0]
    motion: {loop: true, keys: [{time: 0, position: [33, -0.25, 0]}, {time: 6, position: [7, -0.25, 0]}, {time: 12, position: [33, -0.25, 0]}]}
  - {name: island, shape: cube, size: [6, 1, 6], position: [38, -0.5, 0]}
  - name: second
    shape: cylinder
    radius: 1.5
    height: 0.5
    motion: {loop: true, keys: [{time: 0, position: [38, -0.25, 6]}, {time: 5, position: [38, -0.25, 30]}, {time: 10, position: [38, -0.25, 6]}]}
  - {name: shore, shape: cube, size: [12, 1, 10], position: [38, -0.5, 38]}
  - name: lift
    shape: cube
    size: [3, 0.4, 3]
    motion: {loop: true, keys: [{time: 0, position: [38, 0.2, 40]}, {time: 4, position: [38, 9, 40]}, {time: 8, position: [38, 0.2, 40]}]}
  - {name: roof, shape: cube, size: [6, 1, 6], position: [38, 8.7, 45]}
zones:
  - {name: sea, shape: cube, size: [200, 2, 200], position: [0, -4, 0], on_enter: {respawn: true}}
goals: [{name: flag, shape: sphere, radius: 1, position: [38, 10, 46]}]
bodies:
  - {name: hero, position: [-3, 0.5, 0], script: [go_to: first, go_to: flag]}
expect:
  - {never: respawn}
  - {never: crush}
  - {event: goal}
