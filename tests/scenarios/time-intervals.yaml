# A check's result holds until the next, the first falls within one period, and a selector runs in its first step.
wary: 1
duration: 5
profiles:
  guard:
    senses: {eyes: {type: sight, interval: 1}}
  ponderer:
    senses: {eyes: {type: sight}}
    selectors: {enemy: {interval: 2, tests: [{test: distance, factor: -1}]}}
actors:
  guard: {profile: guard, team: guards, position: [0, 0]}
  ponderer: {profile: ponderer, team: guards, position: [0, 1]}
  thief: {team: thieves, position: [10, 0]}
script:
  - {at: 0.5, spawn: {actor: nearer, team: thieves, position: [5, 0]}}
  - {at: 3, set: {actor: thief, position: [-10, 0]}}
expect:
  - {at: 1, observer: guard, target: thief, stage: aware}
  - {event: sensed, observer: guard, target: thief, count: 1}
  - {event: lost, observer: guard, target: thief, reason: angle, count: 1}
  - {at: 1.9, observer: ponderer, fact: enemy.target, is: thief}
  - {event: target, observer: ponderer, times: [0, 2]}
