# Contacts, memories and windows exclude their last instant.
wary: 1
duration: 4
profiles:
  guard:
    senses:
      ears: {type: hearing, duration: 0.5, memory: 1, repeat_window: 2, awareness_gain: 0.2}
      pain: {type: damage, window: 1, threshold: 15}
    awareness: {decay: 0}
actors:
  guard: {profile: guard, position: [0, 0]}
  thief: {position: [10, 0]}
  sniper: {position: [90, 0]}
script:
  - {at: 0, every: 2, until: 2, noise: {source: thief}}
  - {at: 0, every: 1, until: 3, damage: {target: guard, source: sniper, amount: 10}}
expect:
  - {at: 1.4, observer: guard, target: thief, score: 0.5}
  - {at: 1.5, observer: guard, target: thief, score: 0}
  - {at: 2.1, observer: guard, target: thief, awareness: 0.4}
  - {event: sensed, sense: pain, count: 0}
