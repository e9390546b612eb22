# With an ambient light, zones are read at each point. A sun does not fade, and a roof or smoke shades it.
wary: 1
duration: 3
profiles:
  guard: {senses: {eyes: {type: sight, max_strength: 2}}}
level:
  ambient: 0.2
  lights:
    - {min: [9, 0, 99], max: [11, 1, 101], light: 0}
    - {min: [9, 0, 199], max: [11, 9, 201], light: 1.5}
  boxes:
    - {name: roof, min: [8, 50, -2], max: [12, 51, 2]}
    - {min: [8, 5, 298], max: [12, 7, 302], passes_sight_per_meter: 0.5}
  lamps: [{name: sun, direction: [0, -1, 0], intensity: 0.4}]
actors:
  a: {profile: guard}
  under_roof: {position: [10, 0]}
  b: {profile: guard, position: [0, 100]}
  knee_deep: {position: [10, 100], points: [0.5, 1.5]}
  c: {profile: guard, position: [0, 200]}
  floodlit: {position: [10, 200]}
  d: {profile: guard, position: [0, 300]}
  under_smoke: {position: [10, 300]}
script:
  - {at: 1, lamp: {name: sun, direction: [1, -1, 0]}}
  - {at: 2, ambient: {level: 0.9}}
expect:
  - {at: 1, observer: a, fact: eyes.strength, is: 0.2}
  - {at: 1, observer: b, fact: eyes.strength, is: 0.5}     # (0 + 0.4 and 0.2 + 0.4) / 2
  - {at: 1, observer: c, fact: eyes.strength, is: 1.5}     # lamps never darken
  - {at: 1, observer: d, fact: eyes.strength, is: 0.3}     # 0.2 + 0.4 x 0.5 x 0.5
  - {at: 2, observer: a, fact: eyes.strength, is: 0.6}
  - {at: 3, observer: a, fact: eyes.strength, is: 1}
