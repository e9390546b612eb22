# A relay that names a target tells of that one alone.
wary: 1
duration: 2
profiles:
  guard: {senses: {eyes: {type: sight}, ears: {type: hearing, range: 6}}}
actors:
  guard: {profile: guard, team: a}
  mate: {profile: guard, team: a, position: [-50, 0], facing: [-1, 0]}
  thief: {team: t, position: [5, 0]}
  accomplice: {team: t, position: [6, 0]}
script:
  - {at: 0, noise: {position: [0, 5], tag: crash}}
  - {at: 0.5, relay: {from: guard, target: thief}}
  - {at: 1, relay: {from: guard, target: "?1"}}
expect:
  - {event: relayed, target: thief, position: [5, 0], times: [0.5]}
  - {event: relayed, target: "?1", tag: crash, times: [1]}
  - {event: relayed, count: 2}
