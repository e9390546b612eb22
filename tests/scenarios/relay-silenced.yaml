# A message dies with its sender, or if the sender is stunned meanwhile. A recipient must be perceiving at sending and
# at arrival, and is not told about itself.
wary: 1
duration: 3
profiles:
  guard:
    senses: {ears: {type: hearing}}
    awareness: {}
actors:
  killed: {profile: guard, position: [0, 0]}
  stunned: {profile: guard, position: [0, 1]}
  caller: {profile: guard, position: [0, 2]}
  mate: {profile: guard, position: [0, 3]}
  wakes: {profile: guard, position: [0, 4], perceiving: false}
  dozes: {profile: guard, position: [0, 5]}
  thief: {profile: guard, position: [50, 0]}
script:
  - {at: 0, increase: {observer: killed, target: thief, amount: 0.9}}
  - {at: 0, increase: {observer: stunned, target: thief, amount: 0.8}}
  - {at: 0, increase: {observer: caller, target: thief, amount: 0.3}}
  - {at: 0, relay: {from: killed, to: [mate], delay: 1}}
  - {at: 0, relay: {from: stunned, to: [mate], delay: 1}}
  - {at: 0, relay: {from: caller, to: [mate, wakes, dozes, thief], delay: 1}}
  - {at: 0.5, remove: {actor: killed}}
  - {at: 0.5, set: {actor: stunned, perceiving: false}}
  - {at: 0.5, set: {actor: wakes, perceiving: true}}
  - {at: 0.5, set: {actor: dozes, perceiving: false}}
  - {at: 0.7, set: {actor: stunned, perceiving: true}}
expect:
  - {event: relayed, count: 1}
  - {at: 1.5, observer: mate, target: thief, awareness: 0.3}
