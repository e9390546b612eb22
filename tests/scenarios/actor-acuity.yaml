# Acuity and the relation's gain multiply continuous and instant gains alike, but not the score.
wary: 1
duration: 2
relations: [{from: guards, to: thieves, gain: 0.5}]
profiles:
  guard:
    senses: {eyes: {type: sight}, ears: {type: hearing, awareness_gain: 0.4}}
    awareness: {gain: 0.4}
actors:
  guard: {profile: guard, team: guards, position: [0, 0], acuity: 0.5}
  seen: {team: thieves, position: [10, 0]}
  heard: {team: thieves, position: [-10, 0]}
script:
  - {at: 0, noise: {source: heard}}
  - {at: 1, set: {actor: guard, acuity: 2}}
expect:
  - {at: 1, observer: guard, target: seen, awareness: 0.1, score: 1}
  - {at: 1, observer: guard, target: heard, awareness: 0.1, score: 0.5}
  - {at: 2, observer: guard, target: seen, awareness: 0.5}
