# A hit's strength is fixed when it lands, while the damage test reads the live sum. Forgetting leaves the sum alone.
wary: 1
duration: 5
level:
  walls: [{from: [-5, -9], to: [-5, 9], passes_sound: 0}]
profiles:
  guard:
    senses: {pain: {type: damage, window: 2}}
    selectors: {enemy: {tests: [{test: damage}]}}
actors:
  guard: {profile: guard, position: [0, 0]}
  sniper: {position: [-900, 0]}
script:
  - {at: 0, damage: {target: guard, source: sniper, amount: 30}}
  - {at: 1, damage: {target: guard, source: sniper, amount: 20, position: [-3, 0]}}
  - {at: 2.6, forget: {observer: guard, target: sniper}}
  - {at: 2.8, damage: {target: guard, source: sniper, amount: 5}}
  - {at: 4, damage: {target: guard, amount: 10}}
expect:
  - {at: 1.5, observer: guard, selector: enemy, scores: {sniper: 0.5}}
  - {at: 2.5, observer: guard, selector: enemy, scores: {sniper: 0.2}}
  - {at: 2.5, observer: guard, target: sniper, score: 0.5, position: [-3, 0]}
  - {at: 3, observer: guard, target: sniper, score: 0.25, position: [-900, 0]}
  - {at: 4.2, observer: guard, target: "?1", stage: aware, score: 0.1, position: null}
