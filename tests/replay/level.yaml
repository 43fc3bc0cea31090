# All that a replay has to show, under names that would break a page or a JSON file.
duration: 3
attractors:
  - {name: floor, shape: cube, size: [40, 1, 40], position: [0, -0.5, 0]}
  - {name: lamp, shape: sphere, radius: 1, position: [-9, 9, 9], solid: false, range: {max: 1}, group: lights}
  - {name: hero, shape: capsule, radius: 1, length: 2, position: [-9, 9, 0], range: {max: 1}}
obstacles:
  - {name: "</script><script>alert(1)</script>", shape: cone, radius: 1, height: 2, position: [-6, 1, 4]}
  - {name: door, shape: cube, size: [0.5, 3, 3], position: [8, 1.5, 0]}
  - {name: bridge, shape: cube, size: [4, 0.5, 2], position: [0, 4, 8], enabled: false}
  - name: belt
    shape: cube
    size: 1
    motion: {loop: true, keys: [{time: 0, position: [0, 3, -8]}, {time: 1.01, position: [10.1, 3, -8]}]}
  - name: mill
    shape: cube
    size: [4, 1, 1]
    position: [-8, 4, -8]
    motion: {spin: [0, 90, 0], keys: [{time: 0, scale: 1}, {time: 2, scale: [2, 1, 1]}]}
zones:
  - {name: coin, shape: sphere, radius: 0.4, position: [3, 0.5, 0], on_enter: [{collect: coins}, {disable: door}]}
  - {name: lava, shape: cube, size: 2, position: [10, 1, 0], on_enter: {respawn: true}}
  - {name: spring, shape: sphere, radius: 1, position: [3, 1, 5], on_enter: {velocity: [0, 9, 0]}}
  - {name: "<img src=x onerror=alert(2)>", shape: sphere, radius: 3, position: [0, 0, 0]}
bodies:
  - name: hero
    position: [0, 0.5, 0]
    facing: [1, 0, 0]
    walk: {speed: 5}
    inputs: [{time: 0, move: [0, 1]}, {time: 0.9, jump: true}, {time: 2.4, move: [1, 0]}]
  - {name: "a \"ball\",\nit's\\ <!-- Ünï 月 🌙", position: [-4, 2, -3], velocity: [3, 0, 0], inertia: 0.4, restitution: 0.6}
  - {name: "=1+1", position: [-3, 0.3, 3], radius: 0.3}
events:
  - {time: 1, body: "=1+1", teleport: [12, 5, 6]}
  - {time: 1.5, enable: bridge}
  - {time: 2, disable: lights}
  - {time: 2, disable: hero}
camera:
  follow: hero
  zones: [{name: narrow, shape: sphere, radius: 2, position: [6, 1, 0], fov: 30}]
