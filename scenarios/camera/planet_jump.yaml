# A jump from a planet to the moon overhead. The camera keeps the up of the take-off for the whole
# flight, and turns over only once the player has landed.
duration: 7
attractors:
  - {name: home, shape: sphere, radius: 8, range: {max: 2.5}}
  - {name: moon, shape: sphere, radius: 4, position: [1, 19, -2], range: {max: 5}}
bodies:
  - name: hero
    position: [0, 8.5, 0]
    walk: {jump_height: 3}
    inputs: [{time: 1, jump: true}, {time: 5, move: [0, 0.6]}]
camera: {follow: hero}
trace: {every: 15}
expect:
  - {event: land, body: hero, with: moon, from: 1.8, to: 2.1}
  - {name: up is held in flight, trace: camera, column: pivot_upy, equals: 1, to: 1.9}
  - {name: and then turns over, trace: camera, column: pivot_upy, time: 4.5, max: -0.8}
  - {body: hero, standing_on: moon}
  - {measure: peak_up_speed, max: 300}
  - {measure: time_hidden, equals: 0}
