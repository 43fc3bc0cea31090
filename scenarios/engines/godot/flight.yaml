# A ball in orbit, as flight.tscn has it in Godot. gravsim-engines(7) compares the two.
duration: 3
attractors:
  - {name: home, shape: sphere, radius: 10}
bodies:
  - {name: ball, position: [0, 20, 0], velocity: [14, 0, 1]}
expect:
  - {never: contact}
trace: {every: 30}
