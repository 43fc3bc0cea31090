# For explore: a key that opens the way to a star, a pit with no way out, and edges to fall off.
obstacles:
  - {name: top, shape: cube, size: [12, 6, 4], position: [0, -3, 0]}
  - {name: pit, shape: cube, size: [6, 1, 4], position: [-9, -6.5, 0]}
  - {name: door, shape: cube, size: [0.5, 9, 30], position: [3, 4.5, 0]}
zones:
  - {name: "<i>key</i>", shape: sphere, radius: 0.4, position: [-3, 0.5, 0], on_enter: [{collect: keys}, {disable: door}]}
goals: [{name: star, shape: sphere, radius: 0.5, position: [5, 0.5, 0]}]
bodies:
  - {name: ball, position: [0, 3, 1.5], radius: 0.2}
  - {name: hero, position: [0, 0.5, 0], walk: {}}
camera: {follow: hero}
