# Removing an observer closes its contacts, stages and records. Contacts open at the end give no event.
wary: 1
duration: 2
profiles:
  guard:
    senses: {eyes: {type: sight}}
    awareness: {gain: 0.6}
actors:
  guard: {profile: guard, team: guards, position: [0, 0]}
  mate: {profile: guard, team: guards, position: [0, 1]}
  thief: {team: thieves, position: [10, 0]}
script:
  - {at: 1, remove: {actor: guard}}
expect:
  - {event: lost, observer: guard, reason: removed, times: [1]}
  - {event: stage, observer: guard, from: alerted, to: suspicious, times: [1]}
  - {event: stage, observer: guard, to: unaware, times: [1]}
  - {event: forgotten, observer: guard, reason: removed, times: [1]}
  - {event: lost, observer: mate, count: 0}
