# One lap of a planet, over both poles. The camera's pivot trails gravity by less than 3 degrees,
# and the walk ends where it began: 2 pi x 10.5 m at 5 m/s takes 13.19 s.
duration: 14.5
attractors:
  - {name: home, shape: sphere, radius: 10}
bodies:
  - name: hero
    position: [0, 10.5, 0]
    walk: {speed: 5}
    inputs: [{time: 0, move: [0, 1]}, {time: 13.19, move: [0, 0]}]
camera: {follow: hero}
trace: {every: 30}
expect:
  - {name: never leaves the ground, body: hero, column: grounded, equals: 1}
  - {name: south pole, body: hero, time: 6.65, near: [0, -10.5, 0], within: 0.1}
  - {name: back at the start, body: hero, near: [0, 10.5, 0], within: 0.05}
  - {trace: camera, column: pivot_lag, max: 3}
  - {measure: peak_angular_speed, max: 30}
  - {measure: time_off_screen, equals: 0}
