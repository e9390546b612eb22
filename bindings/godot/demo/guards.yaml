# Edit this while the game runs, and press F5 in the game's window to retune the guards.
wary: 1
profiles:
  watchman:
    extends: stealth_guard
    senses:
      eyes: {type: sight, range: 9, fov: 80, lose_range: 12, distance_curve: [[3, 1], [9, 0.5]]}
      glimpse: null
    awareness: {gain: 0.9, forget_delay: 3, aware_duration: 4, decay: 0.15}
