wary: 1
profiles:
  citizen:
    description: Notices a thief in the street, and tells whoever is near.
    senses:
      eyes:
        type: sight
        range: 14
        fov: 100
        every: 2                          # half of the crowd looks in each step
        distance_curve: [[2, 1], [14, 0.2]]
      ears: {type: hearing, detects: [hostile, neutral]}
    awareness: {gain: 0.5, decay: 0.2, forget_delay: 1, aware_duration: 2}
    relay: {radius: 6, delay: 0.5, fidelity: 0.6, repeat: 0}
