# Paths with `route` keep to the ground. Each walker has a stage of its own, 100 m from the next.
wary: 1
duration: 30
profiles:
  guard: {senses: {ears: {type: hearing}}, awareness: {gain: 1, decay: 1, forget_delay: 0, aware_duration: 1}}
  eye: {senses: {eyes: {type: sight}}}
level:
  boxes:
    - {name: wall, min: [4, -3], max: [4.2, 20]}
    - {name: left, min: [4, 70], max: [4.2, 99]}
    - {name: right, min: [4, 101], max: [4.2, 130]}
    - {name: door, min: [4, 99], max: [4.2, 101], door: true}
    - {name: low_step, min: [3, 0, 198], max: [12, 0.3, 202]}
    - {name: high_step, min: [6, 0, 198], max: [12, 0.6, 202]}
    - {name: screen, min: [4, 297], max: [4.2, 320]}
    - {name: fence, min: [4, 397], max: [4.2, 420]}
    - {name: hedge, min: [4, 497], max: [4.2, 520]}
actors:
  pacer: {position: [0, 0], path: {route: true, loop: true, speed: 2, points: [[8, 0], [0, 0]]}}
  porter: {position: [0, 100], path: {route: true, speed: 1, points: [[8, 100], [8, 103]]}}
  watcher: {profile: eye, team: guards, position: [-2, 100]}
  vase: {team: thieves, position: [10, 100]}
  climber: {position: [0, 200], path: {route: true, speed: 1, points: [[10, 0.6, 200]]}}
  # He goes round the screen once, and then to and fro behind it.
  lodger: {position: [0, 300], path: {route: true, loop: true, speed: 2, points: [[8, 300], [8, 304]]}}
  guard:
    profile: guard
    team: guards
    reacts: true
    position: [0, 400]
    path: {route: true, speed: 1, points: [[8, 400]]}
  late: {position: [0, 500]}
script:
  - {at: 2, set_awareness: {observer: guard, target: vase, amount: 1, position: [0, 394]}}
  - {at: 1, set: {actor: late, path: {route: true, speed: 2, points: [[0, 500], [8, 500]]}}}
expect:
  # Half way there he is at the wall's end, and so he is on the way back and on the next round.
  - {at: 0.1, actor: pacer, facing: [0.73, -0.68], within: 0.1}
  - {at: 2.8, actor: pacer, position: [4.1, -3.5], within: 0.5}
  - {at: 5.5, actor: pacer, position: [8, 0], within: 0.5}
  - {at: 8.3, actor: pacer, position: [4.1, -3.5], within: 0.7}
  - {at: 13.8, actor: pacer, position: [4.1, -3.5], within: 0.9}
  # The door stays shut until he comes to it.
  - {at: 2, observer: watcher, target: vase, known: false}
  - {at: 5, observer: watcher, target: vase, known: true}
  - {at: 12, actor: porter, position: [8, 103]}
  - {at: 1.6, actor: climber, position: [1.5, 0, 200], within: 0.11}
  - {at: 4.6, actor: climber, position: [4.5, 0.3, 200], within: 0.11}
  - {at: 12, actor: climber, position: [10, 0.6, 200]}
  - {at: 15, actor: lodger, position: [8, 302], within: 2}
  - {at: 19, actor: lodger, position: [8, 302], within: 2}
  - {at: 23, actor: lodger, position: [8, 302], within: 2}
  # One who was drawn off takes up his route again.
  - {at: 3.2, actor: guard, position: [0.5, 395.5], within: 1}
  - {at: 30, actor: guard, position: [8, 400]}
  - {at: 3.8, actor: late, position: [4.1, 496.5], within: 0.5}
