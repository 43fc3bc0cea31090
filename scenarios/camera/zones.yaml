# A walk through camera zones: two that overlap and hand over, one that looks at a tower, and one
# that films the end of the road from a fixed place.
duration: 18
obstacles:
  - {name: ground, shape: plane}
  - {name: tower, shape: cylinder, radius: 1.5, height: 10, position: [0, 5, -95]}
bodies:
  - name: hero
    position: [0, 0.5, 0]
    walk: {}
    inputs: [{time: 0, move: [0, 1]}, {time: 13.4, move: [0, 0]}]
camera:
  follow: hero
  fov: 60
  zones:
    - {name: alley, shape: cube, size: [8, 8, 20], position: [0, 2, -15], fov: 40, zoom: 0.6}
    - {name: square, shape: cylinder, radius: 10, height: 8, position: [0, 2, -25], fov: 80, dolly: 0.7}
    - {name: vista, shape: sphere, radius: 8, position: [0, 0, -52], target: tower, manual: false}
    - name: finish
      shape: sphere
      radius: 9
      position: [0, 0, -73]
      camera_position: [9, 5, -66]
      position_smoothing: 0.6
trace: {every: 30}
expect:
  - {name: in the alley, trace: camera, column: fov, time: 2.9, equals: 40}
  - {name: in both, trace: camera, column: fov, time: 4.9, equals: 80}
  - {name: the alley still zooms, trace: camera, column: zoom, time: 4.9, equals: 0.6}
  - {name: in the square, trace: camera, column: fov, time: 6.9, equals: 80}
  - {name: in neither, trace: camera, column: fov, time: 8.5, equals: 60}
  - {name: looks up at the tower, trace: camera, column: fy, time: 11.5, min: 0.03}
  - {name: fixed shot, trace: camera, near: [9, 5, -66], within: 0.01}
  - {measure: time_off_screen, equals: 0}
