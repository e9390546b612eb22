# A contact counts only above min_score: the ramp passes 0.5 at 1 s. An instant gain waits for that moment, and is
# added once for each contact of a checked sense.
wary: 1
duration: 6
profiles:
  continuous:
    senses: {eyes: {type: sight, min_score: 0.5, contact_curve: [[0, 0], [2, 1]]}}
    awareness: {decay: 0}
  instant: {extends: continuous, senses: {eyes: {mode: instant, awareness_gain: 0.4, scale_gain: true}}}
actors:
  continuous: {profile: continuous, team: guards, position: [0, 0]}
  instant: {profile: instant, team: guards, position: [0, 0]}
  thief: {position: [10, 0]}
  dim: {position: [10, 1], light: 0.5}
script:
  - {at: 3, set: {actor: thief, light: 0}}
  - {at: 4, set: {actor: thief, light: 1}}
expect:
  - {at: 1, observer: continuous, target: thief, awareness: 0}
  - {at: 2, observer: continuous, target: thief, awareness: 0.75}
  - {at: 6, observer: continuous, target: dim, awareness: 0, score: 0.5}
  - {event: stage, observer: instant, times: [1]}
  - {at: 4.9, observer: instant, target: thief, awareness: 0.2}
  - {at: 6, observer: instant, target: thief, awareness: 0.4}
