# Without a delay the word crosses three guards in the instant that the first is alerted, 1.25 s. Repeats count from
# the last sending, and only the guard who sees for itself repeats.
wary: 1
duration: 3
profiles:
  guard:
    senses: {eyes: {type: sight, range: 5}}
    awareness: {gain: 0.4}
    relay: {stage: alerted, radius: 10, hops: 5, repeat: 0.6}
actors:
  last: {profile: guard, team: guards, position: [0, 30]}
  third: {profile: guard, team: guards, position: [0, 20]}
  second: {profile: guard, team: guards, position: [0, 10]}
  spotter: {profile: guard, team: guards, position: [0, 0]}
  rival: {profile: guard, team: rivals, position: [-6, 0]}
  thief: {team: thieves, position: [4, 0]}
expect:
  - {event: relayed, observer: last, times: [1.25]}
  - {event: relayed, from: spotter, times: [1.25, 1.85, 2.45]}
  - {event: relayed, observer: rival, count: 0}
  - {at: 2, observer: second, target: thief, awareness: 0.74, within: 0.000001}
  - {at: 3, observer: last, target: thief, awareness: 0.5, within: 0.000001}
