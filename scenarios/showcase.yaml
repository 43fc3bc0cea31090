# A small galaxy: bodies fall, bounce, orbit and land among planets of seven shapes.
# Everything moves in the plane z = 0, so the front view shows it all.
#
#   gravsim run scenarios/showcase.yaml
#   gravsim run scenarios/showcase.yaml --set bodies.traveller.velocity=[24,5,0]
duration: 9

# Each planet pulls toward the closest point of its surface, out to its range.
attractors:
  - {name: home, shape: sphere, radius: 9, range: {max: 18}}
  - {name: crate, shape: cube, size: 12, position: [-46, 20, 0], rotation: [0, 0, 20], range: {max: 11}}
  - {name: ring, shape: donut, radius: 9, tube: 2.5, position: [46, 20, 0], rotation: [90, 0, 0], range: {max: 8}}
  - {name: pill, shape: capsule, radius: 4, length: 14, position: [-44, -22, 0], rotation: [0, 0, 70], range: {max: 12}}
  - {name: peak, shape: cone, radius: 8, height: 14, position: [42, -21, 0], range: {max: 13}}
  - {name: bowl, shape: half_sphere, radius: 8, position: [4, -37, 0], range: {max: 9}}
  - name: vine
    shape: spline
    points: [[-18, 33, 0], [-7, 37, 0], [6, 32, 0], [18, 36, 0]]
    offset: 1.5               # gives the curve a thickness
    range: {max: 6}

templates:
  ball: &ball {radius: 1, friction: 0.6}

bodies:
  # The nearest pull is always g, so a circle of radius r takes a speed of sqrt(g r).
  - {<<: *ball, name: moon, position: [0, 14, 0], velocity: [-11.72, 0, 0]}
  # Bounces round the capsule.
  - {<<: *ball, name: bouncer, position: [-40.6, -12.6, 0], velocity: [-5.6, 2, 0], restitution: 0.95, friction: 0}
  # Tumbles over a corner of the cube.
  - {<<: *ball, name: tumbler, position: [-45, 35, 0], velocity: [-7, -2, 0], restitution: 0.6, friction: 0.2}
  # Leaves the cube, swings round the sphere and comes down on the cone.
  - {<<: *ball, name: traveller, position: [-39.42, 22.39, 0], velocity: [28, 2, 0]}
  # Skips round the inside of the ring.
  - {<<: *ball, name: skipper, position: [46, 22, 0], velocity: [2, 0, 0], restitution: 1, friction: 0}
  # Hops along the curve.
  - {<<: *ball, name: hopper, position: [-17, 40, 0], velocity: [5, 1, 0], restitution: 0.97, friction: 0.01}
  # Falls past the rim, is pulled round underneath, and ends up on top.
  - {<<: *ball, name: faller, position: [9, -31, 0], velocity: [7, 0, 0], restitution: 0.3}

trace: {every: 20}

expect:
  - {never: contact, body: moon}
  - {body: moon, from: 0, inside: {shape: donut, radius: 14, tube: 0.3, rotation: [90, 0, 0]}}
  - {event: contact, body: bouncer, with: pill, count: {min: 4}}
  - {body: tumbler, resting_on: crate}
  - {body: traveller, column: attractor, is: home, sometime: true}
  - {body: traveller, resting_on: peak}
  - {body: skipper, from: 0, inside: {shape: sphere, radius: 6.5, position: [46, 20, 0]}}
  - {event: contact, body: hopper, with: vine, count: {min: 3}}
  - {body: faller, resting_on: bowl}
