wary: 1
senses:
  easy_eyes:
    description: >-
      Sees 18 m in a cone of 90 degrees, after a reaction time of 0.6 s. It is slow to notice anything, very slow far
      away, and blind in light under 0.2.
    type: sight
    range: 18
    fov: 90
    lose_range: 20
    lose_fov: 100
    min_light: 0.2
    # Seen evidence is a contact of this length, which must outlast the reaction time.
    duration: 1
    weight: 0.7
    distance_curve: [[3, 1], [18, 0.25]]
    contact_curve: {keys: [[0, 0], [0.6, 1]], interpolation: step}

  normal_eyes:
    description: >-
      Sees 30 m in a cone of 120 degrees, after a reaction time of 0.3 s. It is four times slower at 30 m than at 5 m,
      and blind in light under 0.1. It keeps a target a little beyond its limits, so nothing flickers at the edge.
    type: sight
    range: 30
    fov: 120
    lose_range: 33
    lose_fov: 140
    min_light: 0.1
    distance_curve: [[5, 1], [30, 0.25]]
    contact_curve: {keys: [[0, 0], [0.3, 1]], interpolation: step}

  hard_eyes:
    description: >-
      Sees 45 m in a cone of 150 degrees, after a reaction time of 0.15 s. It is quick even far away, sees in light
      down to 0.05, and follows a target for 1 s after losing sight of it.
    type: sight
    range: 45
    fov: 150
    lose_range: 50
    lose_fov: 170
    min_light: 0.05
    grace: 1
    weight: 1.5
    distance_curve: [[10, 1], [45, 0.4]]
    contact_curve: {keys: [[0, 0], [0.15, 1]], interpolation: step}

  ears:
    description: >-
      Each noise adds up to 0.6 to the meter, by how loud it arrives, but noise alone stops at 0.8: alerted, never
      aware. Footsteps count once a second, and a noise is misplaced by up to a tenth of its distance.
    type: hearing
    min_loudness: 0.05
    awareness_gain: 0.6
    scale_gain: true
    max_awareness: 0.8
    repeat_window: 1
    error: 0.1

  pickup_sensor:
    description: Notices items tagged pickup within 20 m, all around but not through walls. It raises no awareness.
    type: proximity
    range: 20
    items: pickup
    tags: false
    mode: none
    memory: 10
