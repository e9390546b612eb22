# An unperceivable actor's noises, hits and scents go unnoticed; camouflage hides it from sight alone. A sense can be
# switched off by itself, and a sleeper notices nothing.
wary: 1
duration: 3
profiles:
  guard:
    senses: {eyes: {type: sight}, ears: {type: hearing}, pain: {type: damage}, nose: {type: smell}}
actors:
  guard: {profile: guard, team: guards, position: [0, 0]}
  sleeper: {profile: guard, team: guards, position: [0, 1], perceiving: false}
  ghost: {team: thieves, position: [5, 0], perceivable: false}
  cloaked: {team: thieves, position: [6, 0], camouflage: 1}
  thief: {team: thieves, position: [7, 0]}
script:
  - {at: 0, noise: {source: ghost}}
  - {at: 0, damage: {target: guard, source: ghost, amount: 50}}
  - {at: 0, scent: {source: ghost, radius: 9}}
  - {at: 0, noise: {source: cloaked}}
  - {at: 0, damage: {target: sleeper, source: cloaked, amount: 50}}
  - {at: 1, sense: {observer: guard, name: eyes, enabled: false}}
  - {at: 1.5, noise: {source: thief}}
  - {at: 2, sense: {observer: guard, name: eyes, enabled: true}}
expect:
  - {event: sensed, target: ghost, count: 0}
  - {event: sensed, observer: sleeper, count: 0}
  - {event: sensed, target: cloaked, sense: ears, count: 1}
  - {event: sensed, target: cloaked, sense: eyes, count: 0}
  - {event: sensed, target: thief, sense: eyes, times: [0, 2]}
  - {event: lost, target: thief, sense: eyes, times: [1]}
  - {event: sensed, target: thief, sense: ears, times: [1.5]}
