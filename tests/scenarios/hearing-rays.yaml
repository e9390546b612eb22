# The ray ends at a noise's position, or without one at the source's first point. `occlusion: false` casts none.
wary: 1
duration: 2
level:
  boxes: [{min: [8, 0, -1], max: [9, 1, 1]}]
profiles:
  guard:
    senses: {ears: {type: hearing}, radar: {type: hearing, occlusion: false}}
actors:
  guard: {profile: guard, position: [0, 0]}
  thief: {position: [10, 0], points: [1.7, 0.1]}
script:
  - {at: 0, noise: {source: thief}}
  - {at: 1, noise: {source: thief, position: [10, 0, 0]}}
  - {at: 1.5, noise: {source: guard}}
expect:
  - {at: 0.5, observer: guard, fact: ears.strength, is: 0.5}
  - {at: 2, observer: guard, fact: ears.strength, is: 0.25}
  - {at: 2, observer: guard, fact: radar.strength, is: 0.5}
  - {event: sensed, target: guard, count: 0}
