# A guard that grows suspicious of what it sees stops to look, and walks on once looking tells it no more.
wary: 1
duration: 12
profiles:
  guard:
    senses: {eyes: {type: sight, fov: 360, max_awareness: 0.45}}
    awareness: {gain: 0.1, thresholds: {suspicious: 0.2, alerted: 0.5}}
actors:
  guard: {profile: guard, team: guards, path: {points: [[5, 0]], speed: 1}, reacts: true}
  figure: {team: thieves, position: [2, 6]}
expect:
  - {at: 3, actor: guard, position: [2, 0], facing: [0, 1], within: 0.15}
  - {at: 4.4, actor: guard, position: [2, 0], facing: [0, 1], within: 0.15}
  - {at: 12, actor: guard, position: [5, 0], facing: [1, 0]}
