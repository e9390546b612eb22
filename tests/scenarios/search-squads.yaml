# A faint noise draws one of three guards, and a loud one as many as max_searchers.
wary: 1
duration: 4
profiles:
  guard:
    senses: {ears: {type: hearing, awareness_gain: 0.3}}
    awareness: {forget_delay: 30}
    search: {max_searchers: 2}
actors:
  a: {profile: guard, team: guards, position: [5, 0]}
  b: {profile: guard, team: guards, position: [-14, 0]}
  c: {profile: guard, team: guards, position: [0, 24]}
script:
  - {at: 0, noise: {position: [0, 0], radius: 100}}
  - {at: 2, noise: {position: [0, 0], radius: 100}}
expect:
  - {at: 1.9, observer: a, fact: search.target, is: "?1"}
  - {at: 1.9, observer: b, fact: search.active, is: false}
  - {at: 1.9, observer: c, fact: search.active, is: false}
  - {at: 4, observer: a, fact: search.active, is: true}
  - {at: 4, observer: b, fact: search.active, is: true}
  - {at: 4, observer: c, fact: search.active, is: false}
