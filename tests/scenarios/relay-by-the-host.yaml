# A host's relay ignores the hop limit and counts as a hop, starts manual tracking, and passes on records without an
# actor. An older position does not replace a newer one, nor an earlier hold a later.
wary: 1
duration: 6
profiles:
  guard:
    senses: {ears: {type: hearing, awareness_gain: 0.6}}
    awareness: {}
    relay: {stage: alerted, radius: 3}
  tracker: {extends: guard, tracking: manual}
actors:
  guard: {profile: guard, team: guards, position: [0, 0]}
  mate: {profile: guard, team: guards, position: [0, 100]}
  neighbour: {profile: guard, team: guards, position: [0, 102]}
  tracker: {profile: tracker, team: guards, position: [0, 200]}
  informed: {profile: guard, team: guards, position: [0, 300]}
  thief: {team: thieves, position: [5, 0]}
script:
  - {at: 0, noise: {source: thief}}
  - {at: 0, noise: {position: [-5, 0]}}
  - {at: 1, relay: {from: guard, to: [mate]}}
  - {at: 1.5, increase: {observer: informed, target: thief, amount: 0.2, position: [9, 9]}}
  - {at: 2, relay: {from: mate, to: [tracker, informed]}}
  - {at: 3, set: {actor: thief, position: [10, 200]}}
  - {at: 3, noise: {source: thief}}
expect:
  - {at: 1.5, observer: mate, target: "?1", awareness: 0.6, position: [-5, 0]}
  - {event: relayed, observer: neighbour, count: 0}
  - {event: relayed, observer: tracker, count: 1}
  - {event: sensed, observer: tracker, target: thief, times: [3]}
  - {at: 3.5, observer: informed, target: thief, awareness: 0.6, position: [9, 9]}
  - {at: 4.5, observer: informed, target: thief, awareness: 0.5}
