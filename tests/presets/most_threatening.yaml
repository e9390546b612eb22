# One observer for each kind of threat, and one under fire from two sides.
wary: 1
duration: 20
profiles:
  bot: {senses: {eyes: {type: sight}, pain: {type: damage}}, selectors: {enemy: most_threatening}}
actors:
  shot: {profile: bot, team: red, position: [0, 0]}
  in_front: {team: blue, position: [10, 0], facing: [-1, 0]}
  sniper: {team: blue, position: [-10, 0]}

  wary: {profile: bot, team: red, position: [0, 100]}
  looking_away: {team: blue, position: [10, 101]}
  looking_at: {team: blue, position: [10, 99], facing: [-1, 0]}
  bystander: {position: [2, 100], facing: [-1, 0]}

  rushed: {profile: bot, team: red, position: [0, 200]}
  distant: {team: blue, position: [20, 200]}
  charger: {team: blue, position: [25, 200]}

  outgunned: {profile: bot, team: red, position: [0, 300]}
  grunt: {team: blue, position: [10, 300]}
  boss: {team: blue, position: [15, 300], attributes: {threat: 1}}

  patient: {profile: bot, team: red, position: [0, 400]}
  vanisher: {team: blue, position: [10, 400]}
  stayer: {team: blue, position: [11, 400]}

  flanked: {profile: bot, team: red, position: [0, 500]}
  left: {team: blue, position: [-1, 510]}
  right: {team: blue, position: [-1, 490]}
script:
  - {at: 0.5, damage: {source: sniper, target: shot, amount: 20}}
  - {at: 3, set: {actor: charger, position: [2, 200]}}
  - {at: 2, set: {actor: vanisher, perceivable: false}}
  - {at: 0, every: 3, damage: {source: left, target: flanked, amount: 10}}
  - {at: 1.5, every: 3, damage: {source: right, target: flanked, amount: 10}}
expect:
  - {at: 1.4, observer: shot, fact: enemy.target, is: in_front}
  - {at: 1.7, observer: shot, fact: enemy.target, is: sniper}
  - {at: 20, observer: wary, fact: enemy.target, is: looking_at}
  - {event: target, observer: rushed, times: [0, 3]}
  - {at: 20, observer: outgunned, fact: enemy.target, is: boss}
  - {at: 2, observer: patient, fact: enemy.target, is: vanisher}
  - {at: 2.1, observer: patient, fact: enemy.target, is: stayer}
  - {event: target, observer: flanked, count: 1}
