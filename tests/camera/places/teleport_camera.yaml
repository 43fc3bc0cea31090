# A walking player is teleported 500 m to the underside of another planet, with camera smoothing on.
# The camera is with it on that tick, never in the planet or in the player (radius 0.5),
# and never loses it from view.
duration: 4
attractors:
  - {name: home, shape: sphere, radius: 10, range: {max: 50}}
  - {name: far, shape: sphere, radius: 10, position: [500, 0, 0], range: {max: 50}}
bodies:
  - {name: hero, position: [0, 10.5, 0], walk: {}, inputs: [{move: [0, 1]}]}
events: [{time: 1, body: hero, teleport: [500, -10.5, 0]}]
camera: {follow: hero}
expect:
  - {trace: camera, column: distance, min: 0.5, max: 8}
  - {trace: camera, outside: far, from: 0}
  - {measure: time_hidden, max: 0}
  - {measure: time_off_screen, max: 0}
