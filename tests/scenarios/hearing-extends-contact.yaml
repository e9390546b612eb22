# A further noise replaces the values and extends the contact, and each adds its gain: 0.4 x 0.5, then 0.4 x 0.75.
wary: 1
duration: 3
profiles:
  guard:
    senses: {ears: {type: hearing, awareness_gain: 0.4, scale_gain: true}}
    awareness: {}
actors:
  guard: {profile: guard, position: [0, 0]}
  thief: {position: [10, 0]}
script:
  - {at: 0, noise: {source: thief, tag: step}}
  - {at: 0.3, noise: {source: thief, position: [5, 0], duration: 1.5}}
expect:
  - {event: sensed, times: [0]}
  - {event: lost, times: [1.8]}
  - {at: 1, observer: guard, target: thief, awareness: 0.5, score: 0.75, position: [5, 0]}
  - {at: 1, observer: guard, fact: ears.time, is: 0.3}
  - {at: 1, observer: guard, fact: ears.tag, is: null}
