# A bucket that rises below a level and falls above it rests there: on a sense's cap, or where a stage drains faster.
wary: 1
duration: 8
profiles:
  capped:
    senses: {eyes: {type: sight, max_awareness: 0.4}}
    awareness: {gain: 0.3, decay: 0.1, drain: always}
  staged:
    senses: {eyes: {type: sight}}
    awareness: {gain: 0.3, decay: {unaware: 0.1, suspicious: 0.1, alerted: 0.5, aware: 0.5}, drain: always}
actors:
  capped: {profile: capped, team: guards, position: [0, 0]}
  staged: {profile: staged, team: guards, position: [0, 0]}
  thief: {position: [10, 0]}
script:
  - {at: 4, increase: {observer: capped, target: thief, amount: 0.2}}
expect:
  - {at: 4, observer: capped, target: thief, awareness: 0.4}
  - {at: 5, observer: capped, target: thief, awareness: 0.5}
  - {at: 8, observer: capped, target: thief, awareness: 0.4}
  - {at: 8, observer: staged, target: thief, awareness: 0.5, stage: alerted}
  - {event: stage, observer: staged, times: [0.25, 2.5]}
