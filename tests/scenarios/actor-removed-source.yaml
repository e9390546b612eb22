# What a removed source has set off goes on without it, in records without an actor.
wary: 1
duration: 3
profiles:
  guard:
    senses: {ears: {type: hearing}, pain: {type: damage}, nose: {type: smell}}
actors:
  guard: {profile: guard, team: guards, position: [0, 0]}
  grenade: {item: true, position: [5, 0]}
  skunk: {position: [0, 3]}
script:
  - {at: 0, scent: {source: skunk, radius: 5}}
  - {at: 1, noise: {source: grenade, tag: blast}}
  - {at: 1, damage: {target: guard, source: grenade, amount: 40}}
  - {at: 1, remove: {actor: grenade}}
  - {at: 2, remove: {actor: skunk}}
expect:
  - {at: 1.2, observer: guard, fact: ears.source, is: null}
  - {at: 1.2, observer: guard, fact: ears.position, is: [5, 0, 0]}
  - {at: 1.2, observer: guard, fact: ears.strength, is: 0.75}
  - {at: 1.2, observer: guard, fact: pain.position, is: [5, 0, 0]}
  - {at: 1.2, observer: guard, fact: pain.strength, is: 40}
  - {event: sensed, target: grenade, count: 0}
  - {event: sensed, sense: nose, times: [0, 2]}
  - {event: lost, target: skunk, reason: removed, times: [2]}
  - {at: 3, observer: guard, target: "?3", position: [0, 3]}
