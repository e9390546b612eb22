# A guard's torch shows what he faces, passes through his own shield, and lies where he drops it. A thief's gives him away.
wary: 1
duration: 7
profiles:
  guard: {senses: {eyes: {type: sight, fov: 360, notices_absence: true}}}
level:
  ambient: 0
  boxes: [{min: [0.4, 0, -0.5], max: [0.5, 2, 0.5], owner: guard}]
  lamps:
    - {name: torch, carrier: guard, fov: 30, range: 20}
    - {name: penlight, carrier: far_thief, fov: 10, range: 2, intensity: 0.3}
actors:
  guard: {profile: guard}
  ahead: {position: [10, 0]}
  aside: {position: [0, 5]}
  other: {profile: guard, position: [0, 100]}
  far_thief: {position: [10, 100]}
script:
  - {at: 1, set: {actor: guard, facing: [0, 1]}}
  - {at: 1.5, set: {actor: ahead, position: [-10, 0]}}
  - {at: 2, lamp: {name: torch, carrier: null}}
  - {at: 3, set: {actor: guard, facing: [1, 0]}}
  - {at: 5, lamp: {name: torch, carrier: guard}}
  - {at: 2, remove: {actor: far_thief}}
  - {at: 3, spawn: {actor: far_thief, position: [12, 100]}}
expect:
  - {at: 1, observer: guard, target: ahead, score: 0.5}
  - {event: lost, target: ahead, reason: dark, times: [1]}
  - {event: sensed, target: aside, times: [1]}
  - {event: lost, target: aside, times: [5]}
  # He cannot tell that the place is empty until the torch is on it again.
  - {at: 4.9, observer: guard, target: ahead, missing: false}
  - {at: 5.5, observer: guard, target: ahead, missing: true}
  - {at: 1, observer: other, target: far_thief, score: 0.3}
  - {at: 4, observer: other, target: far_thief, score: 0.3}
