# Overrides are one way, an actor's entry beats its team's, and an entry with only a gain keeps the relation.
wary: 1
duration: 2
profiles:
  guard:
    senses: {eyes: {type: sight, fov: 360, detects: [hostile]}}
    awareness: {gain: 0.5, decay: 0}
relations:
  - {from: guards, to: cats, is: neutral}
  - {from: guards, to: tiger, is: hostile}
  - {from: guards, to: thieves, gain: 0.5}
  - {from: guard, to: traitor, is: hostile}
actors:
  guard: {profile: guard, team: guards, position: [0, 0]}
  traitor: {profile: guard, team: guards, position: [0, 2]}
  cat: {profile: guard, team: cats, position: [5, 0]}
  tiger: {team: cats, position: [6, 0]}
  thief: {team: thieves, position: [7, 0]}
  stranger: {position: [8, 0]}
script:
  - {at: 1, relation: {from: guards, to: thieves, gain: 1}}
expect:
  - {at: 1, observer: guard, selector: focus, scores: {traitor: 1, tiger: 1, thief: 1}}
  - {at: 1, observer: traitor, selector: focus, scores: {tiger: 1, thief: 1}}
  - {at: 1, observer: cat, selector: focus, scores: {guard: 1, traitor: 1, thief: 1}}
  - {at: 1, observer: guard, target: traitor, awareness: 0.5}
  - {at: 1, observer: guard, target: thief, awareness: 0.25}
  - {at: 2, observer: guard, target: thief, awareness: 0.75}
