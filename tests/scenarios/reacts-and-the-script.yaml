# What `set` does to an actor that is away. Each guard runs 9 m to its thief, whom it forgets at 5 s.
wary: 1
duration: 20
profiles:
  guard: {senses: {eyes: {type: sight}}, awareness: {gain: 100}}
actors:
  plain: {profile: guard, team: guards, position: [0, 0], facing: [1, 0.5], reacts: true}
  a: {team: thieves, position: [10, 0]}
  posted: {profile: guard, team: guards, position: [0, 100], reacts: true}
  b: {team: thieves, position: [10, 100]}
  recalled: {profile: guard, team: guards, position: [0, 200], reacts: true}
  c: {team: thieves, position: [10, 200]}
  ordered: {profile: guard, team: guards, position: [0, 300], reacts: true}
  d: {team: thieves, position: [10, 300]}
  downed: {profile: guard, team: guards, position: [0, 400], reacts: true}
  e: {team: thieves, position: [10, 400]}
  woken: {profile: guard, team: guards, position: [0, 500]}
  f: {team: thieves, position: [10, 500]}
  halted: {profile: guard, team: guards, position: [0, 600], path: {points: [[30, 600]]}, reacts: true}
  g: {team: thieves, position: [10, 600]}
script:
  - {at: 4, set: {actor: posted, path: {points: [[9, 105], [5, 105]]}}}
  - {at: 4, set: {actor: recalled, reacts: false}}
  - {at: 4, set: {actor: ordered, reacts: false, path: {points: [[9, 310]], speed: 10}}}
  - {at: 4, set: {actor: downed, perceiving: false}}
  - {at: 4, set: {actor: woken, reacts: true}}
  - {at: 4, set: {actor: halted, path: null}}
  - {at: 5, remove: {actor: a}}
  - {at: 5, remove: {actor: b}}
  - {at: 5, remove: {actor: g}}
  - {at: 13, remove: {actor: downed}}
  - {at: 14, spawn: {actor: downed, profile: guard, team: guards, position: [2, 400]}}
expect:
  - {at: 20, actor: plain, position: [0, 0], facing: [0.894, 0.447]}
  # A new path waits until it is free.
  - {at: 5, actor: posted, position: [9, 100]}
  - {at: 20, actor: posted, position: [5, 105]}
  - {at: 20, actor: halted, position: [9, 600]}
  # One that stops reacting walks back, unless it is given a path too.
  - {at: 20, actor: recalled, position: [0, 200]}
  - {at: 5.2, actor: ordered, position: [9, 310]}
  - {at: 12, actor: downed, position: [9, 400]}
  - {at: 20, actor: downed, position: [2, 400]}
  - {at: 4, actor: woken, position: [0, 500]}
  - {at: 20, actor: woken, position: [9, 500]}
