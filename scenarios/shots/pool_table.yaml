# Three strokes on a regulation nine-foot pool table. The cue ball pots the one and draws back, pots
# the two and follows it, and then banks with side round the eight to pot the nine. The bank came from:
#   gravsim aim scenarios/shots/pool_table.yaml --shot bank --first nine --angle 50,70 --power 1,3 --side -0.35
duration: 20
templates:
  - &ball {radius: 0.028575, mass: 0.17, inertia: 0.4, restitution: 0.95, ball_friction: 0.05, collide: true}
  # The cushions' noses are 100 by 50 inches apart. Their ends are the pockets' jaws, cut at 142 degrees
  # at a corner, whose mouth is 4.5 inches wide, and at 104 degrees at a side pocket, of 5 inches.
  - &cushion {shape: convex_mesh, restitution: 0.85, friction: 0.2}
  - &long
    <<: *cushion
    vertices: [[0.0635, 0, 0.635], [1.1892, 0, 0.635], [1.2542, 0, 0.6858], [0.0508, 0, 0.6858],
               [0.0635, 0.04, 0.635], [1.1892, 0.04, 0.635], [1.2542, 0.04, 0.6858], [0.0508, 0.04, 0.6858]]
  - &short
    <<: *cushion
    vertices: [[1.27, 0, -0.5542], [1.27, 0, 0.5542], [1.3208, 0, 0.6192], [1.3208, 0, -0.6192],
               [1.27, 0.04, -0.5542], [1.27, 0.04, 0.5542], [1.3208, 0.04, 0.6192], [1.3208, 0.04, -0.6192]]
  # A ball drops once its centre is past the shelf, behind the jaws.
  - &pocket {shape: cylinder, radius: 0.07, height: 0.2}
obstacles:
  - {name: cloth, shape: cube, size: [2.8, 0.04, 1.6], position: [0, -0.02, 0], friction: 0.2, rolling: 0.01, restitution: 0}
  - {<<: *short, name: foot}
  - {<<: *short, name: head, scale: [-1, 1, 1]}
  - {<<: *long, name: right_foot}
  - {<<: *long, name: right_head, scale: [-1, 1, 1]}
  - {<<: *long, name: left_foot, scale: [1, 1, -1]}
  - {<<: *long, name: left_head, scale: [-1, 1, -1]}
goals:
  - {<<: *pocket, name: head_left, position: [-1.3074, 0, -0.6724]}
  - {<<: *pocket, name: head_right, position: [-1.3074, 0, 0.6724]}
  - {<<: *pocket, name: side_left, position: [0, 0, -0.715]}
  - {<<: *pocket, name: side_right, position: [0, 0, 0.715]}
  - {<<: *pocket, name: foot_left, position: [1.3074, 0, -0.6724]}
  - {<<: *pocket, name: foot_right, position: [1.3074, 0, 0.6724]}
bodies:
  - {<<: *ball, name: cue, position: [0, 0.028575, -0.2]}
  - {<<: *ball, name: one, position: [0, 0.028575, -0.4]}
  - {<<: *ball, name: two, position: [0, 0.028575, 0.4]}
  - {<<: *ball, name: eight, position: [0.55, 0.028575, 0.53]}
  - {<<: *ball, name: nine, position: [1.15, 0.028575, 0.5]}
shots:
  # Previews from the cue ball's first place.
  - {name: square, body: cue, velocity: [2, 0, 0], spin: [0, 4010.2, 0], method: exact}
  - {name: off_the_jaw, body: cue, velocity: [1.2598, 0, -0.3876], spacing: 0.25}
  # Struck half a radius below the centre, then 0.4 above it, then 0.35 to the left.
  - {name: draw, body: cue, time: 0, velocity: [0, 0, -1.5], spin: [3760, 0, 0], spacing: 0.1}
  - {name: follow, body: cue, time: 4, velocity: [0, 0, 0.8], spin: [1604, 0, 0], spacing: 0.1}
  - {name: bank, body: cue, follow: nine, goal: foot_right, time: 8, spacing: 0.1,
     velocity: [1.031624, 0, -2.100776], spin: [0, -4106.160879, 0]}
expect:
  # The rim moves at 2 m/s, and a cushion that grips turns 2/7 of that into speed along itself. The
  # ball comes back at 0.85 x 2, so the sine of its angle is 0.571 / 1.793.
  - {name: right side comes off to the right, shot: square, event: contact, column: dz, equals: 0.3186}
  - {name: the jaw is behind the cushion's nose, shot: off_the_jaw, event: contact, near: [1.2598, 0.028575, -0.5876]}
  - {shot: off_the_jaw, event: goal, with: foot_left}
  # After a full hit the cue ball has speed v and rim speed w, and slides until it rolls at
  # (5v + 2w) / 7. For the draw they are 0.032 and -1.216: it slides 0.026 and rolls 0.536 back.
  - {event: goal, body: one, with: side_left, to: 4}
  - {name: draw, body: cue, time: 3.9, near: [0, 0.028575, 0.219], within: 0.003}
  # For the follow they are 0.020 and 0.689: it slides 0.011 and rolls 0.227 on.
  - {event: goal, body: two, with: side_right, from: 4, to: 8}
  - {name: follow, body: cue, time: 7.9, near: [0, 0.028575, 0.581], within: 0.003}
  - {name: the bank, event: contact, body: cue, with: left_foot, from: 8, to: 9, count: 1}
  - {never: contact, body: eight}
  - {event: goal, body: nine, with: foot_right}
  - {name: no scratch, never: goal, body: cue}
  - {name: every ball stops, column: speed, max: 0, time: end}
trace: {every: 60}
