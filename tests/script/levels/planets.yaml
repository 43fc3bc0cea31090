# A hop to a moon, a launcher overhead, a pipe, a zone that teleports, a ring of lava and a planet that spins.
duration: 90
attractors:
  - {name: home, shape: sphere, radius: 6, range: {max: 8}}
  - {name: moon, shape: sphere, radius: 3, position: [12.5, 0, 0], priority: 1, range: {max: 2}}
  - {name: crate, shape: cube, size: 8, position: [0, 50, 0], range: {max: 8}}
  - {name: ring, shape: donut, radius: 7, tube: 2.5, position: [50, 50, 0], range: {max: 6}}
  - {name: pill, shape: capsule, radius: 3, length: 10, position: [50, 0, 50], range: {max: 8}}
  - {name: top, shape: sphere, radius: 5, position: [0, 0, 60], range: {max: 8}, motion: {spin: [0, 20, 0]}}
zones:
  - {name: star, shape: sphere, radius: 0.7, position: [12.5, -5, 0], on_enter: {launch: {to: [0, 56, 0], via: [[20, -10, 0], [20, 50, 0]], duration: 3}}}
  - {name: gem, shape: sphere, radius: 0.5, position: [0, 44, 2], on_enter: {collect: gems}}
  - {name: warp, shape: sphere, radius: 1, position: [57, 47, 0], on_enter: {teleport: [50, 9, 50]}}
  - {name: belt, shape: cylinder, radius: 3.7, height: 1.5, position: [50, 0, 50], on_enter: {respawn: true}}
  - {name: exit, shape: sphere, radius: 1, position: [50, -8.5, 50], needs: {gems: 1}, on_enter: {launch: {to: [0, -7, 60], duration: 2}}}
navigation: {teleporters: [{name: pipe, from: [4, 50, 0], to: [43, 52.5, 0]}]}
goals: [{name: flag, shape: sphere, radius: 0.7, position: [5.5, 1, 60]}]
camera: {}
bodies:
  - {name: hero, position: [-6.5, 0, 0], script: [go_to: gem, go_to: flag]}
expect:
  - {never: respawn}
  - {event: teleport, with: pipe, count: 1}
  - {event: goal}
