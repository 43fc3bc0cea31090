# Standing jumps between small planets, one of which carries its landing away.
duration: 20
attractors:
  - {name: home, shape: sphere, radius: 3.39}
  - {name: top, shape: sphere, radius: 8, position: [13.17, -6.38, 4.26], motion: {spin: [0, 17, 0]}}
  - {name: far, shape: sphere, radius: 3, position: [26.46, -11.25, 3.71]}
bodies: [{name: hero, position: [-3.89, 0, 0], script: [go_to: far]}]
