# Transmissions multiply; a shape counts once, also from inside; owners and the last centimetre meet nothing.
wary: 1
duration: 2
level:
  boxes:
    - {min: [3, -1], max: [4, 1], passes_sight: 0.5}
    - {name: shield, min: [8, 199], max: [9, 202], owner: knight}
    - {name: hut, min: [-1, 299], max: [1, 301], owner: hermit}
  spheres:
    - {center: [7, 1.3, 0], radius: 1, passes_sight: 0.4}
    - {center: [5, 100], radius: 20, passes_sight: 0.3}
  walls:
    - {from: [9.995, 399], to: [9.995, 401]}
    - {from: [0.005, 399], to: [0.005, 401]}
    - {name: late, from: [9.98, 399], to: [9.98, 401], enabled: false}
profiles:
  guard:
    senses: {eyes: {type: sight}}
actors:
  guard: {profile: guard, position: [0, 0]}
  thief: {position: [10, 0]}
  smoker: {profile: guard, position: [0, 100]}
  smoked: {position: [10, 100]}
  archer: {profile: guard, position: [0, 200]}
  knight: {position: [10, 200]}
  squire: {position: [10, 201]}
  hermit: {profile: guard, position: [0, 300]}
  visitor: {profile: guard, position: [10, 300], facing: [-1, 0]}
  hugger: {profile: guard, position: [0, 400]}
  hugged: {position: [10, 400]}
script:
  - {at: 1, occluder: {name: late, enabled: true}}
  - {at: 1, occluder: {name: shield, offset: [0, 9]}}
expect:
  - {at: 1, observer: guard, target: thief, score: 0.2}
  - {at: 1, observer: smoker, target: smoked, score: 0.3}
  - {at: 1, observer: archer, selector: focus, scores: {knight: 1}}
  - {at: 2, observer: archer, selector: focus, scores: {knight: 1, squire: 1}}
  - {at: 1, observer: hermit, target: visitor, score: 1}
  - {at: 1, observer: visitor, target: hermit, score: 1}
  - {event: lost, observer: hugger, reason: occluded, times: [1]}
