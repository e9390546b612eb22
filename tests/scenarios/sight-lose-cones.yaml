# The wide cone gains a target that the strong cone would keep. It has the strong one's strength from the first step.
wary: 1
duration: 1
profiles:
  guard:
    senses:
      eyes: {type: sight, cones: [{range: 10, lose_range: 12}, {range: 30, strength: 0.2}]}
    awareness: {gain: 0.8}
actors:
  guard: {profile: guard, position: [0, 0]}
  kept: {position: [11, 0]}
  far: {position: [13, 0]}
expect:
  - {at: 1, observer: guard, target: kept, awareness: 0.8, score: 1}
  - {at: 1, observer: guard, target: far, awareness: 0.16, score: 0.2}
