# Each stage falls at its own rate until it is left, 0.1 under its threshold: 0.85 at 1.5 s, 0.4 at 2 s, 0 at 4 s.
wary: 1
duration: 5
profiles:
  guard:
    senses: {eyes: {type: sight}}
    awareness: {hysteresis: 0.1, aware_duration: 1, decay: {aware: 0.3, alerted: 0.9, suspicious: 0.2, unaware: 0}}
actors:
  guard: {profile: guard, position: [0, 0]}
  thief: {position: [-10, 0]}
script:
  - {at: 0, set_awareness: {observer: guard, target: thief, amount: 1}}
expect:
  - {event: stage, times: [0, 0, 0, 1.5, 2, 4]}
  - {at: 1.4, observer: guard, target: thief, awareness: 0.88, stage: aware, position: null}
  - {at: 1.9, observer: guard, target: thief, awareness: 0.49, stage: alerted}
  - {at: 3.9, observer: guard, target: thief, awareness: 0.02, stage: suspicious}
  - {event: forgotten, times: [4]}
