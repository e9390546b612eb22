# One guard, who keeps his post until he is alerted and then gives chase. The thief crosses his view in shadow,
# behind crates, and then in the open.
wary: 1
duration: 40

profiles:
  guard:
    senses:
      eyes:
        type: sight
        range: 20                         # try 8
        fov: 80
        min_light: 0.1
        distance_curve: [[4, 1], [20, 0.4]]   # the far away are slow to register
      ears: {type: hearing}
    awareness:
      gain: 0.6                           # per second, for a lit thief close by
      decay: 0.2
      forget_delay: 1
      aware_duration: 4

level:
  boxes:
    - {name: low_crate, min: [11, 0, -3.5], max: [12, 1.3, -0.5]}
    - {name: tall_crate, min: [11, 0, 1], max: [12, 2.4, 4]}
  lights:
    - {min: [15, -15], max: [21, 15], light: 0.15}

actors:
  guard: {profile: guard, team: guards, position: [0, 0], facing: [1, 0], reacts: true}
  thief:
    team: thieves
    position: [17, 14]
    points: [0.6, 1.2, 1.7]
    path: {points: [[17, -13], [13, -13], [13, 13], [7, 13], [7, -12]], speed: 3}
