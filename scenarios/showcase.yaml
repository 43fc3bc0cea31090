# Bodies that fall, orbit and land among planets.
duration: 10
attractors:
  - {name: home, shape: sphere, radius: 10}
bodies:
  - {name: faller, position: [0, 20, 0]}
