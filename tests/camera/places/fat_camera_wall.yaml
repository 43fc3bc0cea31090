# A camera whose radius (0.8) is more than the player's (0.5); the player backs up to a wall and stands.
# The camera never enters or passes the wall (z < 3), and it comes to rest.
duration: 8
obstacles:
  - {name: floor, shape: plane}
  - {name: wall, shape: cube, size: [40, 20, 0.2], position: [0, 10, 3.1]}
bodies:
  - {name: hero, position: [0, 0.5, -6], walk: {}, inputs: [{move: [0, -1]}, {time: 3, move: [0, 0]}]}
camera: {follow: hero, radius: 0.8, auto_rotate: none}
expect:
  - {trace: camera, column: z, max: 2.201}
  - {trace: camera, column: angular_speed, max: 1, from: 6}
  - {measure: time_off_screen, max: 0}
