# Inside repeat_window the same source and tag add nothing, but hold the meter: until 1.5 + 0.5 here. Another tag adds.
# The window counts from the noise that raised awareness.
wary: 1
duration: 4
profiles:
  guard:
    senses: {ears: {type: hearing, repeat_window: 3, awareness_gain: 0.2}}
    awareness: {forget_delay: 0.5}
actors:
  guard: {profile: guard, position: [0, 0]}
  thief: {position: [10, 0]}
  other: {position: [0, 10]}
script:
  - {at: 0, every: 1, until: 1, noise: {source: thief, tag: step}}
  - {at: 3, noise: {source: thief, tag: step}}
  - {at: 0, noise: {source: other, tag: step}}
  - {at: 0.2, noise: {source: other, tag: cough}}
expect:
  - {at: 2, observer: guard, target: thief, awareness: 0.2}
  - {at: 3, observer: guard, target: thief, awareness: 0.1}
  - {at: 3.5, observer: guard, target: thief, awareness: 0.3}
  - {at: 1, observer: guard, target: other, awareness: 0.4}
