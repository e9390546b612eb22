# Walls block proximity as they do sight, but glass does not weaken it. Mode none remembers without alarm.
wary: 1
duration: 1
level:
  walls: [{from: [1, -1], to: [1, 1]}, {from: [-1, -1], to: [-1, 1], passes_sight: 0.2}]
profiles:
  guard:
    senses:
      touch: {type: proximity, range: 3}
      ghostly: {type: proximity, range: 3, occlusion: false, mode: none, weight: 0.5}
    awareness: {gain: 0.5}
actors:
  guard: {profile: guard, position: [0, 0]}
  walled: {position: [2, 0]}
  glazed: {position: [-2, 0]}
  at_range: {position: [0, 3], light: 0}
  past_range: {position: [0, -3.01]}
expect:
  - {at: 1, observer: guard, selector: focus, scores: {walled: 0.5, glazed: 1.5, at_range: 1.5}}
  - {at: 1, observer: guard, target: walled, awareness: 0}
  - {at: 1, observer: guard, target: glazed, awareness: 0.5}
