# Every built-in key before and after. A sense's keys outlive its entry; the overall keys take the highest record.
wary: 1
duration: 9
profiles:
  guard:
    senses: {eyes: {type: sight, memory: 0.5}, ears: {type: hearing, memory: 0.5, weight: 3}}
    awareness: {gain: 1.2, forget_delay: 0, aware_duration: 0, decay: 0.5}
actors:
  guard: {profile: guard, team: guards, position: [0, 0]}
  thief: {team: thieves, position: [10, 0], light: 0}
  cat: {position: [-5, 0]}
script:
  - {at: 1, set: {actor: thief, light: 0.5}}
  - {at: 1, noise: {source: cat, tag: meow}}
  - {at: 3, set: {actor: thief, light: 0}}
expect:
  - {at: 1, observer: guard, fact: stage, is: unaware}
  - {at: 1, observer: guard, fact: focus.target, is: null}
  - {at: 1, observer: guard, fact: focus.score, is: 0}
  - {at: 1, observer: guard, fact: focus.position, is: null}
  - {at: 1, observer: guard, fact: focus.visible, is: false}
  - {at: 1, observer: guard, fact: focus.engage, is: false}
  - {at: 1, observer: guard, fact: eyes.source, is: null}
  - {at: 1, observer: guard, fact: ears.time, is: null}
  - {at: 1, observer: guard, fact: ears.strength, is: null}
  - {at: 1.2, observer: guard, fact: awareness, is: 0.3}
  - {at: 1.2, observer: guard, fact: focus.target, is: thief}
  - {at: 2, observer: guard, fact: awareness, is: 0.6}
  - {at: 2, observer: guard, fact: is_suspicious, is: true}
  - {at: 2, observer: guard, fact: is_alerted, is: true}
  - {at: 2, observer: guard, fact: is_aware, is: false}
  - {at: 2, observer: guard, fact: focus.score, is: 0.5}
  - {at: 2, observer: guard, fact: focus.visible, is: true}
  - {at: 2, observer: guard, fact: eyes.time, is: 2, within: 0.101}
  - {at: 3, observer: guard, fact: is_aware, is: true}
  - {at: 3, observer: guard, fact: focus.engage, is: true}
  - {at: 9, observer: guard, target: thief, known: false}
  - {at: 9, observer: guard, fact: eyes.source, is: thief}
  - {at: 9, observer: guard, fact: eyes.position, is: [10, 0]}
  - {at: 9, observer: guard, fact: eyes.relation, is: hostile}
  - {at: 9, observer: guard, fact: eyes.strength, is: 0.5}
  - {at: 9, observer: guard, fact: ears.source, is: cat}
  - {at: 9, observer: guard, fact: ears.time, is: 1}
  - {at: 9, observer: guard, fact: ears.tag, is: meow}
  - {at: 9, observer: guard, fact: ears.strength, is: 0.75}
