# Gaps over a pit, ledges, and pickups in the air: overhead, over a gap, and out beyond an edge.
duration: 60
obstacles:
  - {name: start, shape: cube, size: [8, 1, 6], position: [0, -0.5, 0]}
  - {name: stone, shape: cube, size: [2, 1, 2], position: [8, -0.5, 0]}
  - {name: pillar, shape: cylinder, radius: 1, height: 6, position: [12, -2, 2]}
  - {name: shelf, shape: cube, size: [6, 1, 6], position: [18, 2, 2]}
  - {name: crate, shape: cube, size: [2, 1.7, 2], position: [19, 3.35, 3]}
  - {name: yard, shape: cube, size: [8, 1, 8], position: [28, -0.5, 0]}
zones:
  - {name: pit, shape: cube, size: [200, 2, 200], position: [0, -8, 0], on_enter: {respawn: true}}
  - {name: high, shape: sphere, radius: 0.3, position: [-2, 2.5, 1], on_enter: {collect: coins}}
  - {name: out, shape: sphere, radius: 0.4, position: [0, 2, 3.8], on_enter: {collect: coins}}
  - {name: arc, shape: sphere, radius: 0.4, position: [5.5, 2.3, 0], on_enter: {collect: coins}}
  - {name: top, shape: sphere, radius: 0.5, position: [19, 6, 3], on_enter: {collect: coins}}
goals: [{name: flag, shape: sphere, radius: 0.5, position: [30, 2.2, 0]}]
bodies:
  - name: hero
    position: [0, 0.5, 0]
    script: [go_to: high, go_to: out, go_to: arc, go_to: pillar, go_to: top, go_to: flag]
expect:
  - {never: respawn}
  - {event: collect, count: 4}
  - {event: goal}
