# A wall 0.2 thick runs round the equator, with one gap that is 1.2 wide: far less than the
# cells of the planet's grids. The walker finds it; the prisoner, in a ring fence, cannot.
#   gravsim path around_obstacles.yaml --from 0,20,0 --to 0,-20,0
duration: 16
attractors:
  - {name: home, shape: sphere, radius: 20}
obstacles:
  - {name: north_wall, shape: cube, size: [44, 0.2, 22], position: [0, 0, 11.6]}
  - {name: south_wall, shape: cube, size: [44, 0.2, 22], position: [0, 0, -11.6]}
  - {name: east_wall, shape: cube, size: [22, 0.2, 2], position: [11, 0, 0]}
  - {name: rock, shape: sphere, radius: 3, position: [-14, 14, 0.5]}
  - {name: fence, shape: donut, radius: 4, tube: 0.8, position: [14, 14, 0], rotation: [0, 0, -45]}
bodies:
  - {name: walker, position: [0, 20.5, 0], walk: {speed: 5}, seek: {target: [0, -20, 0]}}
  - {name: prisoner, position: [14.5, 14.5, 0], walk: {speed: 5}, seek: {target: [0, -20, 0]}}
trace: {every: 30}
expect:
  - {name: through the gap, body: walker, near: [-20.5, 0, 0], within: 0.2, sometime: true}
  # Half a great circle is 62.8, and the rock adds a little.
  - {trace: paths, body: walker, column: length, time: end, min: 62.8, max: 65}
  - {event: arrive, body: walker, count: 1}
  - {event: unreachable, body: prisoner, time: 0}
  - {never: arrive, body: prisoner}
