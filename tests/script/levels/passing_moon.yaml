# A moon that comes within a jump now and then.
duration: 60
attractors: [
  {name: home, shape: sphere, radius: 6, range: {max: 10}},
  {name: moon, shape: sphere, radius: 3, priority: 1, range: {max: 2.2}, motion: {loop: true, keys: [{time: 0, position: [12.5, 0, -20]}, {time: 10, position: [12.5, 0, 20]}, {time: 20, position: [12.5, 0, -20]}]}}]
bodies: [
  {name: hero, position: [-6.5, 0, 0], script: [go_to: moon, wait: 4, go_to: home]}]
