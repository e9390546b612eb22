# One guard for each way of being found out.
wary: 1
duration: 40
actors:
  watcher: {profile: stealth_guard, team: guards, position: [0, 0]}
  thief: {team: thieves, position: [10, 0]}
  ally: {profile: stealth_guard, team: guards, position: [-15, 0], facing: [-1, 0]}
  too_far: {profile: stealth_guard, team: guards, position: [-16, 0], facing: [-1, 0]}

  glancer: {profile: stealth_guard, team: guards, position: [0, 100]}
  beside: {team: thieves, position: [0.5, 105]}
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
  # At 10 m the meter rises by 0.6 x 0.85 a second, after 0.3 s. From 5 s it holds for 12 s, then falls by 0.05 a second.
  - {event: stage, observer: watcher, times: [0.594, 1.28, 2.163, 19, 28, 35]}
  - {event: engage, observer: watcher, value: true, times: [2.163]}
  - {at: 3.6, observer: ally, target: thief, known: false}
  - {at: 3.8, observer: ally, target: thief, stage: alerted, position: [10, 0]}
  - {event: relayed, observer: too_far, count: 0}

  - {at: 40, observer: glancer, target: beside, awareness: 0.6, stage: alerted}
  - {at: 40, observer: glancer, target: stomper, awareness: 0.8, stage: alerted}
  - {event: engage, observer: glancer, count: 0}

  - {event: stage, observer: bumped, to: aware, times: [0]}
  - {event: stage, observer: victim, to: aware, times: [1]}
  - {event: relayed, observer: partner, count: 0}
