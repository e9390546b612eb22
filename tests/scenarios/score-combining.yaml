# Sight scores 0.5 x 2 and touch 0.6; the silent ears count towards `weights`: 2 + 0.6 + 0.7 x 2 = 4.
# The drive weighs sight by a quarter (0.25 and 0.6) and is combined and normalised in the same way.
wary: 1
duration: 1
profiles:
  sum:
    senses:
      eyes: {type: sight, weight: 2, awareness_weight: 0.25}
      touch: {type: proximity, range: 9, weight: 0.6}
      ears: {type: hearing, weight: 0.7, max_strength: 2}
    awareness: {gain: 0.5}
  max: {extends: sum, combine: max}
  clamp: {extends: sum, score_normalization: clamp, senses: {touch: {weight: 0.9}}}
  weights: {extends: sum, score_normalization: weights}
actors:
  sum: {profile: sum, team: guards, position: [0, 0]}
  max: {profile: max, team: guards, position: [0, 0]}
  clamp: {profile: clamp, team: guards, position: [0, 0]}
  weights: {profile: weights, team: guards, position: [0, 0]}
  thief: {position: [5, 0], light: 0.5}
expect:
  - {at: 1, observer: sum, target: thief, score: 1.6, awareness: 0.425}
  - {at: 1, observer: max, target: thief, score: 1, awareness: 0.3}
  - {at: 1, observer: clamp, target: thief, score: 1, awareness: 0.5}
  - {at: 1, observer: weights, target: thief, score: 0.4, awareness: 0.10625}
