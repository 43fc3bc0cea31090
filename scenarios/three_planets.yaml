# A small level with one of everything: a player, a camera zone, an enemy and a golf shot.
# Start here, and change things:
#   gravsim run scenarios/three_planets.yaml
#   gravsim lint scenarios/three_planets.yaml
#   gravsim test scenarios/three_planets.yaml
duration: 12

attractors:
  - {name: home, shape: sphere, radius: 10}
  - {name: crate, shape: cube, size: 10, position: [40, 0, 0]}
  - {name: green, shape: sphere, radius: 6, position: [20, 32, 0]}

obstacles:
  - {name: rock, shape: sphere, radius: 1.5, position: [8, 1, -6]}

navigation:
  planets: [home, crate] # only the ball goes to the green, so lint need not find a way there
  teleporters:
    - {name: pipe, from: [35, 0, 0], to: [10, 0, 0], both_ways: true}

bodies:
  # The player runs from the pole to the equator, with a jump on the way, and waits there.
  - name: hero
    position: [0, 10.5, 0]
    walk: {speed: 5, jump_height: 2}
    inputs:
      - {time: 0, move: [0, 1]}
      - {time: 1, jump: true}
      - {time: 3.3, move: [0, 0]}
  # The enemy comes over the crate's edge, through the pipe and round the rock.
  - {name: guard, position: [40, 5.5, 0], walk: {speed: 4}, seek: {target: hero, within: 1.5}}
  - {name: ball, position: [0, 10.2, 0], radius: 0.2, restitution: 0.3, friction: 0, rolling: 0.3}

camera:
  follow: hero
  zones:
    - {name: lookout, shape: sphere, radius: 5, position: [0, 0, -10], fov: 40, zoom: 1.5}

goals:
  - {name: hole, shape: sphere, radius: 0.6, position: [20, 38, 0]}

# Found with: gravsim aim scenarios/three_planets.yaml --shot drive --angle -10,10 --loft 30,70
shots:
  - {name: drive, body: ball, goal: hole, time: 1, velocity: [14.679, 17.161, 0], spacing: 4}

explore:
  accept: [{kind: unreached, with: [hole], reason: it is for the ball}]

expect:
  - {event: land, body: hero, with: home, count: 1}
  - {event: enter, body: hero, with: lookout, to: 3}
  - {trace: camera, column: fov, equals: 40, within: 0.1, time: end}
  - {measure: time_off_screen, max: 0}
  - {event: teleport, body: guard, with: pipe, count: 1}
  - {name: the guard catches up, event: arrive, body: guard, to: 8}
  - {name: the prediction goes in, shot: drive, event: goal}
  - {name: hole in one, event: goal, body: ball, with: hole}

trace: {every: 30}
