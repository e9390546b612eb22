# Inside full_motion the curve counts in proportion to the distance, and evidence is no harder to see for lying still.
wary: 1
duration: 1
profiles:
  guard:
    senses: {eyes: {type: sight, motion_curve: [[0, 0.2], [4, 3]], full_motion: 20}}
    awareness: {gain: 0.1}
    examine_evidence: true
actors:
  guard: {profile: guard}
  near_still: {position: [5, 0]}
  far_still: {position: [25, 0]}
  near_runner: {position: [5, 0], velocity: [0, 4]}
  far_runner: {position: [25, 0], velocity: [0, 4]}
  body: {item: true, evidence: body, tampered: true, position: [25, 0]}
expect:
  - {at: 1, observer: guard, target: near_still, score: 0.8}
  - {at: 1, observer: guard, target: far_still, score: 0.2}
  - {at: 1, observer: guard, target: near_runner, score: 1.5}
  - {at: 1, observer: guard, target: far_runner, score: 3}
  - {at: 1, observer: guard, target: body, score: 1}
