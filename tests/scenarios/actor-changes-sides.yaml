# A contact no longer detected ends at the next step though the sense is not due. The record stays, but the
# blackboard and the selector leave a friend out.
wary: 1
duration: 4
profiles:
  guard:
    senses: {eyes: {type: sight, interval: 2}, ears: {type: hearing, detects: [hostile], duration: 9}}
    awareness: {}
    selectors: {enemy: {interval: 2}}
actors:
  guard: {profile: guard, team: guards, position: [0, 0]}
  thief: {team: thieves, position: [10, 0]}
script:
  - {at: 0, noise: {source: thief}}
  - {at: 3.3, set: {actor: thief, team: guards}}
expect:
  - {event: lost, reason: relation, times: [3.3, 3.3]}
  - {event: target, previous: thief, times: [3.3]}
  - {event: engage, value: true, count: 1}
  - {event: engage, value: false, times: [3.3]}
  - {at: 3.5, observer: guard, target: thief, awareness: 1}
  - {at: 3.5, observer: guard, fact: awareness, is: 0}
  - {at: 3.5, observer: guard, fact: is_suspicious, is: false}
  - {at: 3.5, observer: guard, fact: enemy.target, is: null}
