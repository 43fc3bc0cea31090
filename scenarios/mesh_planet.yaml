# A planet from a model file. Any OBJ, STL, glTF or FBX will do, convex or not:
#
#   gravsim run scenarios/mesh_planet.yaml --set attractors.peanut.file=/path/to/yours.glb
duration: 6

attractors:
  - name: peanut
    shape: concave_mesh
    file: models/peanut.obj   # relative to this file
    smoothing: 0.5            # over the waist, the pull turns from one lobe to the other gradually

bodies:
  # Twelve from all sides: each copy draws its own place, 13 to 18 m from the centre.
  - {name: drop, count: 12, position: {random_radius: [13, 18]}, radius: 0.4, restitution: 0.3}
  - {name: waist, position: [0.5, 5, 0], radius: 0.4}

trace: {every: 30}

expect:
  - {name: nothing falls through, from: 0, outside: peanut}
  - {resting_on: peanut}
  - {near: peanut, within: 0.401}
  - {name: the hull would stop it higher, body: waist, column: y, max: 4.2, time: end}
