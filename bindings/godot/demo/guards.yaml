# Edit this while the game runs, and press T in the game's window to retune the guards.
wary: 1
profiles:
  # The preset, scaled down to a small level and a short game.
  watchman:
    extends: stealth_guard
    senses:
      eyes: {extends: normal_eyes, range: 10, fov: 90, lose_range: 13, full_clarity: 0.9, full_motion: 8,
             distance_curve: [[3, 1], [10, 0.5]]}
    awareness: {gain: 0.9, aware_duration: 6, decay: 0.1}
    search: {duration: 25}

  # She shouts as soon as she is alerted, and runs rather than searches.
  cook:
    extends: watchman
    search: null
    relay: {stage: alerted}
    places:
      refuge: {extends: flee, min_stage: alerted}

  # From the side, a guard has only his own roof to search.
  sentry:
    extends: watchman
    search: null
