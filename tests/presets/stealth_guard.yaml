# One guard for each way of being found out.
wary: 1
duration: 40
actors:
  watcher: {profile: stealth_guard, team: guards, position: [0, 0]}
  thief: {team: thieves, position: [10, 0], velocity: &walking [0, 1.5]}
  ally: {profile: stealth_guard, team: guards, position: [-15, 0], facing: [-1, 0]}
  too_far: {profile: stealth_guard, team: guards, position: [-16, 0], facing: [-1, 0]}

  glancer: {profile: stealth_guard, team: guards, position: [0, 100]}
  beside: {team: thieves, position: [0.5, 105], velocity: *walking}
  stomper: {team: thieves, position: [-5, 100]}

  bumped: {profile: stealth_guard, team: guards, position: [0, 200]}
  clumsy: {team: thieves, position: [-0.5, 200]}

  victim: {profile: stealth_guard, team: guards, position: [0, 300]}
  assassin: {team: thieves, position: [-3, 300]}
  partner: {profile: stealth_guard, team: guards, position: [5, 300]}
script:
  - {at: 5, set: {actor: thief, camouflage: 1}}
  - {at: 0, every: 0.5, noise: {source: stomper}}
  - {at: 1, damage: {source: assassin, target: victim, amount: 10}}
  - {at: 2.4, set: {actor: victim, perceiving: false}}
expect:
  # At 10 m the meter rises by 0.6 x 0.85 a second, after 0.3 s; 1.2 times as fast once he is suspicious, and 1.45 once
  # alerted. From 5 s it holds for 12 s, then falls by 0.05 a second.
  - {event: stage, observer: watcher, times: [0.594, 1.166, 1.776, 19, 28, 35]}
  - {event: engage, observer: watcher, value: true, times: [1.776]}
  - {at: 3.2, observer: ally, target: thief, known: false}
  - {at: 3.4, observer: ally, target: thief, stage: alerted, position: [10, 0]}
  # His wariness fades by 1/300 a second, except while he is alerted.
  - {at: 40, observer: watcher, fact: wariness, is: 0.658}
  - {event: relayed, observer: too_far, count: 0}

  - {at: 40, observer: glancer, target: beside, awareness: 0.6, stage: alerted}
  - {at: 40, observer: glancer, target: stomper, awareness: 0.8, stage: alerted}
  - {event: engage, observer: glancer, count: 0}

  - {event: stage, observer: bumped, to: aware, times: [0]}
  - {event: stage, observer: victim, to: aware, times: [1]}
  - {event: relayed, observer: partner, count: 0}

  # He searches once he has lost the thief, and so does the ally whom he told. A noise is looked into as well.
  - {at: 4.9, observer: watcher, fact: search.active, is: false}
  - {at: 6.5, observer: watcher, fact: search.target, is: thief}
  - {at: 6.5, observer: ally, fact: search.target, is: thief}
  - {event: search_began, observer: watcher, position: [10, 0], count: 1}
  - {event: search_began, observer: too_far, count: 0}
  - {at: 1, observer: glancer, fact: search.active, is: true}
