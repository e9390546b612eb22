# The guard of recorded_game.c. It has a bug, which docs/tuning.md finds and mends.
wary: 1
senses:
  bump: {type: proximity, range: 1.5, occlusion: false, mode: instant, awareness_gain: 1}
profiles:
  guard:
    senses:
      eyes: {type: sight, range: 20, fov: 140, interval: 0.1}
      bump: bump
    awareness: {gain: 0.6, decay: 0.2}
    selectors:
      focus: {tests: [{test: awareness}, {test: loot}]}
