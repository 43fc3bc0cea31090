# A goal in space, which only a launch passes through.
duration: 20
attractors: [
  {name: home, shape: sphere, radius: 10}]
zones: [
  {name: star, shape: sphere, radius: 1, position: [0, 11, 0], on_enter: {launch: {to: [60, 7, 0], via: [10, 25, 0], duration: 2}}}]
goals: [{name: flag, shape: sphere, radius: 1, position: [60, 7, 0]}]
bodies: [
  {name: hero, position: [0, 0, 14], script: [go_to: flag]}]
