# A gap keeps the contact and the reaction time, but not the rise. Range shrinks with visible x lit.
wary: 1
duration: 5
profiles:
  guard:
    senses:
      eyes: {type: sight, range: 20, lose_range: 25, full_clarity: 0.5, max_gap: 0.5, memory: 1,
             contact_curve: {keys: [[0, 0], [0.5, 1]], interpolation: step}}
    awareness: {gain: 0.2}
level:
  boxes: [{name: bar, min: [2, -1], max: [2.1, 1], enabled: false}]
actors:
  guard: {profile: guard}
  thief: {position: [5, 0]}
  other: {profile: guard, position: [0, 100]}
  dim: {position: [10, 100], light: 0.25}
  too_dim: {position: [10, 100], light: 0.24}
script:
  - {at: 1, occluder: {name: bar, enabled: true}}
  - {at: 1.4, occluder: {name: bar, enabled: false}}
  - {at: 2, occluder: {name: bar, enabled: true}}
  - {at: 2, set: {actor: thief, position: [6, 0]}}
  - {at: 1, set: {actor: dim, light: 0.2}}
  - {at: 2, set: {actor: dim, light: 0.19}}
expect:
  - {at: 1.4, observer: guard, target: thief, awareness: 0.1}
  - {at: 2.4, observer: guard, target: thief, awareness: 0.22, position: [5, 0]}
  - {at: 2.4, observer: guard, fact: focus.visible, is: true}
  - {event: lost, observer: guard, reason: occluded, times: [2.5]}
  - {event: expired, observer: guard, times: [3]}
  - {event: sensed, observer: other, target: too_dim, count: 0}
  - {event: lost, observer: other, target: dim, reason: dark, times: [2.5]}
