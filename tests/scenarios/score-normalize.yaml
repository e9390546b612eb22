# Raw 0.25 under each normalisation; below a range it is 0, and max_strength may let it pass 1.
wary: 1
duration: 1
profiles:
  binary: {senses: {eyes: {type: sight, normalize: binary}}}
  range: {senses: {eyes: {type: sight, normalize: [0.2, 0.4]}}}
  under: {senses: {eyes: {type: sight, normalize: [0.5, 1]}}}
  over: {senses: {eyes: {type: sight, normalize: [0, 0.1], max_strength: 2}}}
actors:
  binary: {profile: binary, team: guards, position: [0, 0]}
  range: {profile: range, team: guards, position: [0, 0]}
  under: {profile: under, team: guards, position: [0, 0]}
  over: {profile: over, team: guards, position: [0, 0]}
  thief: {position: [5, 0], light: 0.25}
expect:
  - {at: 1, observer: binary, target: thief, score: 1}
  - {at: 1, observer: range, target: thief, score: 0.25}
  - {at: 1, observer: under, target: thief, score: 0, known: true, stage: unaware}
  - {at: 1, observer: over, target: thief, score: 2}
