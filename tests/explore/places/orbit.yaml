# A moon passes a spinning planet; from there, a cube.
camera: {}
attractors:
  - {name: home, shape: sphere, radius: 5, range: {max: 4}, motion: {spin: [0, 20, 0]}}
  - {name: moon, shape: sphere, radius: 3, range: {max: 4}, motion: {loop: true, keys: [{time: 0, position: [30, 0, 0]}, {time: 6, position: [12, 0, 0]}, {time: 12, position: [30, 0, 0]}]}}
  - {name: box, shape: cube, size: 6, position: [40, 0, 0], range: {max: 4}}
goals: [{name: star, shape: sphere, radius: 0.6, position: [43.6, 0, 0]}]
bodies: [{name: hero, position: [0, 5.5, 0], walk: {}}]
