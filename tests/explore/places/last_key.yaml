# Two rooms of gems come first. The key lies on the way to the drop, but can be walked round.
obstacles:
  - {shape: cube, size: [18, 5, 6], position: [6, -2.5, 0]}
  - {shape: cube, size: [8, 1, 6], position: [19, -4.5, 0]}
  - {name: gate0, shape: cube, size: [0.5, 20, 6], position: [3.25, 0, 0]}
  - {name: gate1, shape: cube, size: [0.5, 20, 6], position: [8.25, 0, 0]}
  - {name: door, shape: cube, size: [0.5, 20, 6], position: [20, 0, 0]}
  - {shape: cube, size: [26, 20, 1], position: [10, 0, 3.5]}
  - {shape: cube, size: [26, 20, 1], position: [10, 0, -3.5]}
  - {shape: cube, size: [1, 20, 6], position: [-3.5, 0, 0]}
  - {shape: cube, size: [1, 20, 6], position: [23.5, 0, 0]}
zones:
  - {shape: sphere, radius: 0.3, position: [-0.5, 0.5, 2.3], on_enter: {collect: gems0}}
  - {shape: sphere, radius: 0.3, position: [0.3, 0.5, -2.3], on_enter: {collect: gems0}}
  - {shape: sphere, radius: 0.3, position: [1.1, 0.5, 2.3], on_enter: {collect: gems0}}
  - {shape: sphere, radius: 0.3, position: [1.9, 0.5, -2.3], on_enter: {collect: gems0}}
  - {shape: cube, size: [1, 6, 6], position: [2.5, 3, 0], needs: {gems0: 4}, on_enter: {disable: gate0}}
  - {shape: sphere, radius: 0.3, position: [4.5, 0.5, 2.3], on_enter: {collect: gems1}}
  - {shape: sphere, radius: 0.3, position: [5.3, 0.5, -2.3], on_enter: {collect: gems1}}
  - {shape: sphere, radius: 0.3, position: [6.1, 0.5, 2.3], on_enter: {collect: gems1}}
  - {shape: sphere, radius: 0.3, position: [6.9, 0.5, -2.3], on_enter: {collect: gems1}}
  - {shape: cube, size: [1, 6, 6], position: [7.5, 3, 0], needs: {gems1: 4}, on_enter: {disable: gate1}}
  - {name: key, shape: sphere, radius: 0.6, position: [13, 0.5, 0], on_enter: {collect: keys}}
  - {shape: cube, size: [2, 10, 6], position: [19, 0, 0], needs: {keys: 1}, on_enter: {disable: door}}
goals: [{name: star, shape: sphere, radius: 0.5, position: [22, -3.5, 0]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
