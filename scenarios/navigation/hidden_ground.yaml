# Ground that no ray toward a planet's centre meets: the hole of a donut, the underside of a
# mushroom's cap, and the inside of a hollow world.
duration: 8
attractors:
  - {name: ring, shape: donut, radius: 10, tube: 3, range: {max: 5}}
  - {name: soil, group: garden, shape: sphere, radius: 6, position: [40, 0, 0], range: {max: 5}}
  - {name: stalk, group: garden, shape: cylinder, radius: 1, height: 6, position: [40, 7, 0], range: {max: 5}}
  - {name: cap, group: garden, shape: cylinder, radius: 5, height: 0.5, position: [40, 10, 0], range: {max: 5}}
  - {name: vault, shape: cube, size: 10, position: [-40, 0, 0], inside: invert, range: {max: 5}}
bodies:
  - {name: ant, position: [13.5, 0, 0], seek: {target: [7, 0, 0], within: 0.1}}
  - {name: snail, position: [46.5, 0, 0], seek: {target: [40, 10.25, 0], within: 0.1}}
  - {name: spider, position: [-40, -4.5, 0], seek: {target: [-40, 5, 0], within: 0.1}}
trace: {every: 30}
expect:
  - {event: arrive, count: 3}
  # Half way round the tube, and floor, wall and ceiling unfolded.
  - {trace: paths, body: ant, column: length, time: end, equals: 9.425, within: 0.03}
  - {trace: paths, body: spider, column: length, time: end, equals: 20, within: 0.05}
  - {name: under the cap, body: snail, column: upy, max: -0.9, sometime: true}
  - {body: snail, standing_on: cap}
