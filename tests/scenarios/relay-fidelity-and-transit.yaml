# 1 x 0.8 is `alerted` to the receiver, so it holds for forget_delay from the original evidence (until 1 s) and has
# lost 2 s of its own decay on arrival at 3 s. Nothing is left for the forgetful one.
wary: 1
duration: 5
profiles:
  guard:
    senses: {eyes: {type: sight}}
    awareness: {forget_delay: 1, decay: 0.1}
  forgetful: {extends: guard, awareness: {decay: 0.5}}
  simple:
    senses: {eyes: {type: sight}}
actors:
  guard: {profile: guard, team: guards, position: [0, 0]}
  mate: {profile: guard, team: guards, position: [0, 1]}
  forgetful: {profile: forgetful, team: guards, position: [0, 2]}
  simple: {profile: simple, team: guards, position: [0, 3]}
  distant: {profile: guard, team: guards, position: [0, 11]}
  thief: {team: thieves, position: [-50, 0]}
script:
  - {at: 0, increase: {observer: guard, target: thief, amount: 1, position: [7, 7]}}
  - {at: 0.5, relay: {from: guard, radius: 10, delay: 2.5, fidelity: 0.8}}
  - {at: 1, set: {actor: mate, position: [0, 99]}}
  - {at: 1, set: {actor: distant, position: [0, 1]}}
expect:
  - {event: relayed, observer: mate, from: guard, times: [3]}
  - {at: 3, observer: mate, target: thief, awareness: 0.6, position: [7, 7]}
  - {at: 4, observer: mate, target: thief, awareness: 0.5}
  - {event: relayed, observer: forgetful, count: 0}
  - {event: relayed, observer: distant, count: 0}
  - {event: stage, observer: simple, times: [3, 5]}
