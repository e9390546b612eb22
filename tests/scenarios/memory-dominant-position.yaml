# The dominant sense places the target while in contact; otherwise the newest stimulus does.
wary: 1
duration: 3
profiles:
  guard:
    senses: {ears: {type: hearing}, eyes: {type: sight}}
  bat: {extends: guard, dominant: ears}
actors:
  guard: {profile: guard, team: guards, position: [0, 0]}
  bat: {profile: bat, team: guards, position: [0, 0]}
  thief: {position: [10, 0]}
script:
  - {at: 0.5, noise: {source: thief, position: [0, 5]}}
  - {at: 1.5, set: {actor: thief, position: [-10, 0]}}
  - {at: 2, noise: {source: thief, position: [0, -5]}}
expect:
  - {at: 0.6, observer: guard, target: thief, position: [10, 0]}
  - {at: 0.9, observer: bat, target: thief, position: [0, 5]}
  - {at: 1.2, observer: bat, target: thief, position: [10, 0]}
  - {at: 2, observer: guard, target: thief, position: [10, 0]}
  - {at: 3, observer: guard, target: thief, position: [0, -5]}
