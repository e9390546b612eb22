# Health runs to 1000 for one observer's enemies, and to 1 for the other's.
wary: 1
duration: 8
profiles:
  bot: {senses: {eyes: {type: sight}}, selectors: {enemy: weakest}}
actors:
  bot: {profile: bot, team: red, position: [0, 0]}
  tank: {team: blue, position: [5, 0], attributes: {health: 1000}}
  a: {team: blue, position: [10, 1], attributes: {health: 600}}
  b: {team: blue, position: [10, -1], attributes: {health: 700}}
  bystander: {position: [3, 0], attributes: {health: 1}}

  other: {profile: bot, team: red, position: [0, 100]}
  further: {team: blue, position: [20, 100], attributes: {health: 0.5}}
  nearer: {team: blue, position: [10, 100], attributes: {health: 0.5}}
script:
  - {at: 1, set: {actor: b, attributes: {health: 10}}}      # inside the first two seconds
  - {at: 1.8, set: {actor: b, attributes: {health: 450}}}
  - {at: 4, set: {actor: b, attributes: {health: 420}}}
  - {at: 5, every: 1, set: {actor: a, attributes: {health: 380}}}
  - {at: 5.5, every: 1, set: {actor: a, attributes: {health: 460}}}
expect:
  - {event: target, observer: bot, target: a, times: [0]}
  - {event: target, observer: bot, target: b, times: [4]}
  - {event: target, observer: bot, count: 2}
  - {at: 8, observer: other, fact: enemy.target, is: nearer}
  - {at: 8, observer: other, fact: enemy.engage, is: true}
