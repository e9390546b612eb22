# min_visible and min_light are inclusive, and min_light applies after camouflage.
wary: 1
duration: 1
level:
  boxes: [{min: [8, 0, -1], max: [9, 1, 1]}]
profiles:
  guard:
    senses: {eyes: {type: sight, min_visible: 0.5, min_light: 0.4}}
actors:
  guard: {profile: guard, position: [0, 0]}
  half: {position: [10, 0], points: [0.3, 1.7]}
  third: {position: [10, 0.1], points: [0.3, 0.4, 1.7]}
  dim: {position: [5, 0], light: 0.8, camouflage: 0.5}
  dimmer: {position: [5, 1], light: 0.7, camouflage: 0.5}
expect:
  - {at: 1, observer: guard, selector: focus, scores: {half: 0.5, dim: 0.4}}
