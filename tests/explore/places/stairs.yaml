# Two flights of stairs, for a character that cannot jump.
obstacles:
  - {name: floor, shape: plane}
  - {name: up0, shape: cube, size: [0.35, 0.25, 1.2], position: [3.0, 0.125, 0]}
  - {name: up1, shape: cube, size: [0.35, 0.5, 1.2], position: [3.35, 0.25, 0]}
  - {name: up2, shape: cube, size: [0.35, 0.75, 1.2], position: [3.7, 0.375, 0]}
  - {name: up3, shape: cube, size: [0.35, 1.0, 1.2], position: [4.05, 0.5, 0]}
  - {name: up4, shape: cube, size: [0.35, 1.25, 1.2], position: [4.4, 0.625, 0]}
  - {name: up5, shape: cube, size: [0.35, 1.5, 1.2], position: [4.75, 0.75, 0]}
  - {name: up6, shape: cube, size: [0.35, 1.75, 1.2], position: [5.1, 0.875, 0]}
  - {name: up7, shape: cube, size: [0.35, 2.0, 1.2], position: [5.45, 1.0, 0]}
  - {name: landing, shape: cube, size: [1.5, 2, 1.2], position: [6.375, 1, 0]}
  - {name: on0, shape: cube, size: [1.2, 0.25, 0.35], position: [6.4, 2.125, 0.775]}
  - {name: on1, shape: cube, size: [1.2, 0.25, 0.35], position: [6.4, 2.375, 1.125]}
  - {name: on2, shape: cube, size: [1.2, 0.25, 0.35], position: [6.4, 2.625, 1.475]}
  - {name: on3, shape: cube, size: [1.2, 0.25, 0.35], position: [6.4, 2.875, 1.825]}
  - {name: on4, shape: cube, size: [1.2, 0.25, 0.35], position: [6.4, 3.125, 2.175]}
  - {name: on5, shape: cube, size: [1.2, 0.25, 0.35], position: [6.4, 3.375, 2.525]}
  - {name: on6, shape: cube, size: [1.2, 0.25, 0.35], position: [6.4, 3.625, 2.875]}
  - {name: on7, shape: cube, size: [1.2, 0.25, 0.35], position: [6.4, 3.875, 3.225]}
  - {name: top, shape: cube, size: [3, 0.25, 3], position: [6.4, 3.875, 4.9]}
goals: [{name: star, shape: sphere, radius: 0.6, position: [6.4, 4.5, 5.5]}]
bodies: [{name: hero, position: [0, 0.5, 0], walk: {jump_height: 0}}]
