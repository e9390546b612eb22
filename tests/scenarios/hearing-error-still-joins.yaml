# Noises from one spot join one record, however far hearing error displaces each.
wary: 1
duration: 3
profiles:
  guard:
    senses: {ears: {type: hearing, error: 0.4, awareness_gain: 0.1}}
    awareness: {}
actors:
  guard: {profile: guard, position: [0, 0]}
script:
  - {at: 0, every: 0.3, until: 2.1, noise: {position: [15, 0], tag: drip}}
  - {at: 2.5, noise: {position: [-15, 0], tag: drip}}
expect:
  - {at: 2.4, observer: guard, target: "?1", awareness: 0.8}
  - {at: 3, observer: guard, target: "?2", awareness: 0.1}
