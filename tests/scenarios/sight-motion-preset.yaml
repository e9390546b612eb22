# At 20 m in light 0.4 a runner alerts him within 3 s, whichever way he runs. One who keeps still never does, but keeping
# still at 3 m is no help.
wary: 1
duration: 30
actors:
  a: {profile: stealth_guard, team: guards}
  still: {team: thieves, position: [20, 0], light: 0.4}
  b: {profile: stealth_guard, team: guards, position: [0, 100]}
  across: {team: thieves, position: [20, 100], light: 0.4, path: {points: [[20, 115]], speed: 3}}
  c: {profile: stealth_guard, team: guards, position: [0, 200]}
  sprinter: {team: thieves, position: [20, 200], light: 0.4, path: {points: [[20, 215]], speed: 6}}
  d: {profile: stealth_guard, team: guards, position: [0, 300]}
  close: {team: thieves, position: [3, 300]}
expect:
  - {event: stage, observer: a, to: alerted, count: 0}
  - {at: 3, observer: b, fact: is_alerted, is: true}
  - {at: 3, observer: c, fact: is_alerted, is: true}
  - {at: 2, observer: d, fact: is_aware, is: true}
