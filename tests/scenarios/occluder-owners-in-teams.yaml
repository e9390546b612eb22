# Owners see past their own shapes, and are seen past them, on the quicker path that actors with teams take too.
wary: 1
duration: 1
level:
  boxes:
    - {min: [8, -1], max: [9, 2], owner: knight}
    - {min: [-1, 99], max: [1, 101], owner: hermit}
profiles:
  guard:
    senses: {eyes: {type: sight}}
actors:
  archer: {profile: guard, team: red, position: [0, 0]}
  knight: {team: blue, position: [10, 0]}
  squire: {team: blue, position: [10, 1]}
  hermit: {profile: guard, team: red, position: [0, 100]}
  visitor: {team: blue, position: [10, 100]}
expect:
  - {at: 1, observer: archer, selector: focus, scores: {knight: 1}}
  - {at: 1, observer: hermit, target: visitor, score: 1}
