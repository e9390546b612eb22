# Any hit makes him aware. It places the attacker roughly, and each hit gives an event.
wary: 1
duration: 2
profiles:
  guard: {senses: {pain: pain}, awareness: {}}
actors:
  guard: {profile: guard, position: [0, 0]}
  sniper: {position: [200, 0]}
  brawler: {position: [-1, 0]}
script:
  - {at: 1, every: 0.2, until: 1.2, damage: {target: guard, source: sniper, amount: 1, tag: bullet}}
  - {at: 1, damage: {target: guard, source: brawler, amount: 1}}
expect:
  - {at: 2, observer: guard, target: sniper, stage: aware, position: [200, 0], within: 30}
  - {at: 2, observer: guard, target: brawler, stage: aware, position: [-1, 0], within: 0.15}
  - {event: stimulus, target: sniper, tag: bullet, times: [1, 1.2]}
  - {event: stimulus, position: [200, 0], within: 1, count: 0}
