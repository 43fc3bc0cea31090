# Planets turn under a star, a key and the gap between two of them, which all stay where they are.
duration: 40
attractors:
  - {name: home, shape: sphere, radius: 10, motion: {spin: [0, 0, 20]}}
  - {name: moon, shape: sphere, radius: 5, position: [60, 0, 0], motion: {spin: [30, 0, 0]}, range: {max: 4}}
  - {name: far, shape: sphere, radius: 7, position: [60, 0, 15.5], motion: {spin: [0, 20, 0]}, range: {max: 4}}
zones:
  - {name: star, shape: sphere, radius: 1, position: [0, 12.5, 0], on_enter: {launch: {to: [60, 7, 0], duration: 2}}}
  - {name: key, shape: sphere, radius: 0.5, position: [60, -5.5, 0], on_enter: {collect: keys}}
bodies:
  - {name: hero, position: [10.5, 0, 0], script: [go_to: key, go_to: far]}
