# A walk over a cube's edge. The view gathers speed.
duration: 3
attractors: [{name: box, shape: cube, size: 8}]
bodies: [{name: hero, position: [0, 4.5, 0], walk: {}, inputs: [{move: [0, 1]}]}]
camera: {}
expect: [{measure: peak_angular_acceleration, max: 1500}]
