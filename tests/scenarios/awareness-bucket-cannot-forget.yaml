# A bucket that cannot forget still leaks from the gain once it is aware, at 3 s, and then never falls.
wary: 1
duration: 8
profiles:
  guard:
    senses: {eyes: {type: sight}}
    awareness: {gain: 0.3, decay: 0.1, drain: always, can_forget: false, thresholds: {aware: 0.6}}
actors:
  guard: {profile: guard, position: [0, 0]}
  thief: {position: [10, 0]}
script:
  - {at: 4, set: {actor: thief, light: 0.2}}
  - {at: 6, set: {actor: thief, light: 0}}
expect:
  - {at: 4, observer: guard, target: thief, awareness: 0.8, stage: aware}
  - {at: 8, observer: guard, target: thief, awareness: 0.8}
