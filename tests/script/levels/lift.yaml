# A lift that rises past the edge of the upper floor, which sweeps off whoever waits at its brink.
duration: 15
obstacles:
  - {name: floor, shape: cube, size: [12, 1, 12], position: [0, -0.5, 0]}
  - {name: top, shape: cube, size: [8, 1, 8], position: [13, 9.5, 0]}
  - name: lift
    shape: cube
    size: [3, 0.4, 3]
    motion: {waiting: true, keys: [{time: 0, position: [7.5, -0.2, 0]}, {time: 4, position: [7.5, 9.8, 0]}]}
zones: [{name: pad, shape: cube, size: 2, position: [7.5, 1, 0], on_enter: {start: lift}}]
goals: [{name: flag, shape: sphere, radius: 1, position: [15, 10.5, 0]}]
bodies: [{name: hero, position: [0, 0.5, 0], script: [go_to: flag]}]
