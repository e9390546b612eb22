# It ignores whoever does no harm, and a friend's stray shot.
wary: 1
duration: 20
profiles:
  bot: {senses: {eyes: {type: sight}, pain: {type: damage}}, selectors: {enemy: whoever_hurt_me}}
actors:
  bot: {profile: bot, team: red, position: [0, 0]}
  harmless: {team: blue, position: [3, 0]}
  friend: {team: red, position: [-3, 0]}
  a: {team: blue, position: [-10, 0]}
  b: {team: blue, position: [-50, 0]}

  flanked: {profile: bot, team: red, position: [0, 100]}
  left: {team: blue, position: [10, 101]}
  right: {team: blue, position: [10, 99]}
script:
  - {at: 0.5, damage: {source: friend, target: bot, amount: 50}}
  - {at: 1, damage: {source: a, target: bot, amount: 10}}
  - {at: 2, damage: {source: b, target: bot, amount: 24}}
  - {at: 4, damage: {source: b, target: bot, amount: 1}}
  - {at: 0, every: 3, damage: {source: left, target: flanked, amount: 30}}
  - {at: 1.5, every: 3, damage: {source: right, target: flanked, amount: 30}}
expect:
  - {event: target, observer: bot, target: a, times: [1]}
  - {event: target, observer: bot, target: b, times: [4]}
  - {event: target, observer: bot, target: null, times: [9]}
  - {event: target, observer: bot, count: 3}
  - {event: target, observer: flanked, count: 1}
