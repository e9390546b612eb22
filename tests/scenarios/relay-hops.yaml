# The spotter sends exactly the threshold at 1.25 s. With two hops the word passes two guards down the line and stops;
# the third sends it on once it has seen for itself.
wary: 1
duration: 4
profiles:
  guard:
    senses: {eyes: {type: sight, range: 5}}
    awareness: {gain: 0.4, forget_delay: 9}
    relay: {stage: alerted, radius: 10, delay: 0.33, hops: 2, repeat: 0}
  repeater: {extends: guard, relay: {repeat: 5}}
actors:
  spotter: {profile: guard, team: guards, position: [0, 0]}
  second: {profile: guard, team: guards, position: [0, 10]}
  third: {profile: repeater, team: guards, position: [0, 20]}
  fourth: {profile: guard, team: guards, position: [0, 30]}
  thief: {team: thieves, position: [4, 0]}
script:
  - {at: 3, set: {actor: thief, position: [4, 20]}}
expect:
  - {event: relayed, observer: second, from: spotter, times: [1.58]}
  - {event: relayed, observer: third, from: second, times: [1.91]}
  - {event: relayed, observer: spotter, from: second, times: [1.91]}
  - {at: 3, observer: third, target: thief, awareness: 0.5, position: [4, 0], within: 0.000001}
  - {event: relayed, observer: fourth, times: [3.33]}
  - {at: 4, observer: fourth, target: thief, position: [4, 20]}
