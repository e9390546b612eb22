# One dog smells an invisible thief and barks, then finds him. The other hears what it cannot see.
wary: 1
duration: 10
actors:
  dog: {profile: guard_dog, team: guards, position: [0, 0]}
  thief: {team: thieves, position: [-10, 0], camouflage: 1}
  handler: {profile: stealth_guard, team: guards, position: [0, 30]}
  too_far: {profile: stealth_guard, team: guards, position: [0, 31]}

  other: {profile: guard_dog, team: guards, position: [0, 200]}
  near: {team: thieves, position: [12, 200], velocity: [0, 1.5]}
  far: {team: thieves, position: [13, 200]}
  tiptoe: {team: thieves, position: [-19.4, 200]}
script:
  - {at: 0, scent: {source: thief, position: [-2.5, 0], lifetime: 1000}}
  - {at: 6, set: {actor: thief, position: [-2, 0]}}
  - {at: 1, noise: {source: tiptoe}}
expect:
  - {at: 6, observer: dog, target: thief, awareness: 0.8, stage: alerted}
  - {at: 6, observer: dog, fact: focus.position, is: [-2.5, 0]}
  - {at: 1.2, observer: handler, target: thief, known: false}
  - {at: 1.5, observer: handler, target: thief, stage: alerted}
  - {event: relayed, observer: too_far, from: dog, count: 0}
  - {event: stage, observer: dog, to: aware, times: [6.15]}

  - {at: 3, observer: other, target: near, stage: aware}
  - {event: sensed, target: far, count: 0}
  - {event: sensed, target: tiptoe, sense: ears, times: [1]}

  # The scent starts a search, which the handler joins, and which ends for the dog when it finds him.
  - {event: search_began, observer: dog, target: thief, position: [-2.5, 0], count: 1}
  - {at: 2.5, observer: handler, fact: search.target, is: thief}
  - {event: search_ended, observer: dog, reason: found, times: [6.4], within: 0.35}
