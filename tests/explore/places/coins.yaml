# Twenty of thirty coins bring the star.
obstacles: [{name: floor, shape: plane}]
zones:
  - {name: coin, count: 30, shape: sphere, radius: 0.4, position: {random: [[-15, 0.5, -15], [15, 2.5, 15]]}, on_enter: {collect: coins}}
  - {name: altar, shape: cube, size: [2, 2, 2], position: [0, 1, 8], needs: {coins: 20}, on_enter: {enable: star}}
goals: [{name: star, shape: sphere, radius: 0.6, position: [0, 0.5, -8], enabled: false}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]
