# A noise is heard within `range`, above min_loudness and the din, and up to max_loudness. The greatest din counts.
wary: 1
duration: 4
level:
  din: [{center: [0, 0], radius: 2, level: 0.3}, {min: [-1, -1], max: [1, 1], level: 0.1}, {center: [9, 0], radius: 2, level: 5}]
profiles:
  picky:
    senses: {ears: {type: hearing, range: 12, min_loudness: 0.25, max_loudness: 0.75}}
  guard:
    senses: {ears: {type: hearing}}
actors:
  picky: {profile: picky, position: [0, 100]}
  at_min: {position: [10, 100]}
  at_max: {position: [5, 100]}
  over_max: {position: [4, 100]}
  at_range: {position: [12, 100]}
  past_range: {position: [13, 100]}
  guard: {profile: guard, position: [0, 0]}
  thief: {position: [10, 0]}
script:
  - {at: 0, noise: {source: at_min, loudness: 0.5}}
  - {at: 0, noise: {source: at_max}}
  - {at: 0, noise: {source: over_max}}
  - {at: 0, noise: {source: at_range}}
  - {at: 0, noise: {source: past_range}}
  - {at: 0, noise: {source: thief, loudness: 0.6}}
  - {at: 1, noise: {source: thief, loudness: 0.7}}
  - {at: 2, din: {level: 0.4}}
  - {at: 2, noise: {source: thief, loudness: 0.7}}
  - {at: 3, noise: {source: thief, loudness: 0.9}}
expect:
  - {at: 0.2, observer: picky, selector: focus, scores: {at_max: 0.75, at_range: 0.4}}
  - {event: sensed, observer: guard, times: [1, 3]}
