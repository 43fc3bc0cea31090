# A ball that falls on a planet, for test_text.c to put things in the way of.
attractors:
  - {name: home, shape: sphere, radius: 10}
bodies:
  - {name: ball, position: [0, 20, 0]}
