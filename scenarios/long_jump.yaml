# A jump that leaves every zone. With nothing pulling, a body keeps falling the way that it last
# fell, and its out_of_gravity timer runs: a game can use that to bring a lost player back.
duration: 9

attractors:
  - {name: start, shape: sphere, radius: 6}
  - {name: finish, shape: sphere, radius: 8, position: [44, 8, 0]}

# An attractor that a zone lists pulls only inside that zone.
zones:
  - {name: around_start, shape: sphere, radius: 12, attractors: [start]}
  - {name: around_finish, shape: sphere, radius: 18, position: [44, 8, 0], attractors: [finish]}

bodies:
  - {name: jumper, position: [0, 6.5, 0]}
  - {name: too_weak, position: [0, 6.5, 0]}

events:
  - {time: 1, body: jumper, impulse: [18, 14, 0]}
  - {time: 1, body: too_weak, impulse: [4, 8, 0]}

trace: {every: 10}

expect:
  - {event: leave, body: jumper, with: around_start, from: 1, to: 1.5, count: 1}
  - {name: gravity keeps its strength, body: jumper, column: gravity, equals: 9.81}
  - {body: jumper, column: out_of_gravity, min: 0.5, sometime: true}
  - {event: enter, body: jumper, with: around_finish, count: 1}
  - {name: the timer is reset, body: jumper, column: out_of_gravity, max: 0, time: end}
  - {body: jumper, resting_on: finish}
  - {never: leave, body: too_weak}
  - {body: too_weak, resting_on: start}
