# The key's underside is level with the hero's centre, on a planet that turns slowly.
duration: 15
attractors: [{shape: cylinder, radius: 5.53, height: 8.295, motion: {spin: [0, 1.6, 0]}}]
zones: [{name: key, shape: sphere, radius: 0.5, position: [3.409, 1.129, 5.569], on_enter: {collect: keys}}]
bodies: [{name: hero, position: [-6.03, 0, 0], script: [go_to: key]}]
