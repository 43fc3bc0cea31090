# A jump to the planet overhead. The camera sees the obstruction coming.
duration: 3
gravity: {g: 25}
attractors:
  - {name: home, shape: sphere, radius: 8}
  - {name: crate, shape: cube, size: 8, position: [0, 17, 0]}
bodies: [{name: hero, position: [0, 8.5, 0], walk: {jump_height: 2.5}, inputs: [{time: 0.5, jump: true}]}]
camera: {}
expect: [{measure: largest_pop, max: 0.3}, {measure: time_hidden, max: 0.1}]
