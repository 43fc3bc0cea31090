# Over the edges of a cube, from a recording: straight on, a turn of the camera, a jump, and then
# higher and farther out. At each edge the camera rises over it, and so never has to pull in.
duration: 12
attractors:
  - {name: box, shape: cube, size: [8, 8, 8]}
bodies:
  - {name: hero, position: [0, 4.5, 0], walk: {jump_height: 1.5}, inputs: cube_inputs.csv}
camera: {follow: hero}
trace: {every: 30}
expect:
  - {name: no edge throws it off, body: hero, column: grounded, equals: 1, to: 7.5}
  - {event: jump, count: 1}
  - {event: land, count: 1}
  - {trace: camera, column: pulled_in, equals: 0, to: 7.5}
  - {trace: camera, column: zoom, time: end, equals: 1.5}
  - {measure: peak_up_speed, max: 300}
  - {measure: peak_player_angle, max: 25}
