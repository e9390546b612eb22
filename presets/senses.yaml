wary: 1
senses:
  easy_eyes:
    description: >-
      Sees 18 m in a cone of 90 degrees, after a reaction time of 0.6 s. It is slow to notice anything, and very slow
      far away. Darkness and cover soon shorten its sight: to 9 m in light 0.35.
    extends: normal_eyes
    range: 18
    fov: 90
    lose_range: 20
    lose_fov: 100
    full_clarity: 0.7
    full_score: 0.15
    full_motion: 12
    # Without examine_evidence, seen evidence is a contact of this length, which must outlast the reaction time.
    duration: 1
    weight: 0.7
    distance_curve: [[1, 3], [3, 1], [18, 0.25]]
    contact_curve: {keys: [[0, 0], [0.6, 1]], interpolation: step}

  normal_eyes:
    description: >-
      Sees 30 m in a cone of 120 degrees, after a reaction time of 0.3 s. It is four times slower at 30 m than at 5 m.
      Darkness and cover shorten its sight, to 6 m in light 0.1, and a faint sighting only makes it suspicious. From
      20 m on, one who keeps still scores 0.4 of a walker, and a runner double; close by it makes little difference. It
      keeps a target a little beyond its limits, and behind railings, so nothing flickers.
    type: sight
    from_eye: true
    range: 30
    fov: 120
    lose_range: 33
    lose_fov: 140
    full_clarity: 0.5
    full_score: 0.2
    max_gap: 0.3
    max_speed: 25
    notices_absence: true
    distance_curve: [[1, 3], [3, 1], [5, 1], [30, 0.25]]
    contact_curve: {keys: [[0, 0], [0.3, 1]], interpolation: step}
    motion_curve: [[0, 0.4], [1.5, 1], [3, 2], [6, 2.5]]
    full_motion: 20

  hard_eyes:
    description: >-
      Sees 45 m in a cone of 150 degrees, after a reaction time of 0.15 s. It is quick even far away, sees 15 m in light
      0.1, and follows a target for 1 s after losing sight of it.
    extends: normal_eyes
    range: 45
    fov: 150
    lose_range: 50
    lose_fov: 170
    full_clarity: 0.3
    full_score: 0.3
    full_motion: 40
    grace: 1
    weight: 1.5
    distance_curve: [[1, 3], [3, 1], [10, 1], [45, 0.4]]
    contact_curve: {keys: [[0, 0], [0.15, 1]], interpolation: step}

  ears:
    description: >-
      Each noise adds up to 0.6 to the meter, by how loud it arrives, but noise alone stops at 0.8: alerted, never
      aware. It hears round corners and through doors. Footsteps count once a second, and a noise is misplaced by up to
      a tenth of its distance. Of a friend's noises it heeds only a gunshot, scream or explosion, which makes it
      suspicious of the place.
    type: hearing
    detects: [hostile, neutral]
    alarms: {any: [gunshot, scream, explosion]}
    min_loudness: 0.05
    awareness_gain: 0.6
    scale_gain: true
    max_awareness: 0.8
    repeat_window: 1
    loudest: true
    paths: true
    error: 0.1
    stimulus_events: true

  pain:
    description: >-
      Any hit makes it aware of the attacker, whom it places to within 15% of the distance: a direction and a rough
      place.
    type: damage
    error: 0.15
    stimulus_events: true

  pickup_sensor:
    description: >-
      Notices items tagged pickup within 20 m, all around but not through walls, and when one has gone. It raises no
      awareness.
    type: proximity
    range: 20
    items: pickup
    tags: false
    mode: none
    notices_absence: true
    memory: 10
