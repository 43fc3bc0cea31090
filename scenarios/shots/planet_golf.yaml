# Golf between planets: the hole is on the far side of a moon, out of sight of the tee, so the
# ball has to swing round it. The timed drive came from:
#   gravsim aim scenarios/shots/planet_golf.yaml --axis 0,0,1 --power 5,25
duration: 8
attractors:
  - {name: home, shape: sphere, radius: 5}
  - {name: moon, shape: sphere, radius: 3, position: [20, 4, 0]}
bodies:
  - {name: ball, position: [0, 5.2, 0], radius: 0.2, restitution: 0.4, friction: 0.3}
goals:
  - {name: hole, shape: sphere, radius: 0.6, position: [23, 4, 0]}
shots:
  - {name: drive, body: ball, time: 0, velocity: [4.415053, 14.938593, 0], spacing: 1}
expect:
  - {name: a hole in one without a bounce, never: contact}
  - {event: goal, body: ball, with: hole}
  - {body: ball, time: end, near: [23, 4, 0], within: 0.601}
  - {shot: drive, event: goal, with: hole}
trace: {every: 20}
