# A contact, a delay, a threshold and a memory all end between steps, and the meter is exact across them.
# It rises to 0.73 x 0.9 = 0.657, holds until 0.73 + 0.24, then falls by 0.3 a second.
wary: 1
duration: 4
profiles:
  guard:
    senses: {sixth: {type: custom, memory: 0.52}}
    awareness: {gain: 0.9, decay: 0.3, forget_delay: 0.24}
actors:
  guard: {profile: guard, position: [0, 0]}
  thief: {position: [10, 0]}
script:
  - {at: 0, stimulus: {sense: sixth, observer: guard, source: thief, strength: 1, duration: 0.73}}
expect:
  - {at: 0.8, observer: guard, target: thief, awareness: 0.657, within: 0.000001}
  - {at: 1, observer: guard, target: thief, awareness: 0.648, within: 0.000001}
  - {at: 3, observer: guard, target: thief, awareness: 0.048, stage: unaware, score: 0, within: 0.000001}
  - {event: stage, times: [0.0556, 0.5556, 1.4933, 2.9933]}
  - {event: lost, reason: ended, times: [0.73]}
  - {event: expired, times: [1.25]}
  - {event: forgotten, times: [3.16]}
