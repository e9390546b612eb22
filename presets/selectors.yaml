# No selector here names a sense, so each fits any profile.
wary: 1
selectors:
  nearest:
    description: >-
      The nearest non-friend, by remembered position; one in view or attacking comes first. It keeps a target for at
      least 1 s, and then gives it up only for one clearly nearer: by 0.6 m at 2 m, 1.4 m at 10 m and 2.4 m at 30 m.
    threats_first: true
    engage_within: 5
    tests:
      - {test: distance, normalize: [0, 100], shape: sqrt, range: [0.1, 1], factor: -1}
    switch: {cooldown: 1, delta: 0.02}

  most_threatening:
    description: >-
      The enemy that is hurting it, is close, is facing it, was sensed lately, or has a high attribute threat (0 to 1).
      One in view or attacking comes first. It keeps a target for at least 1.5 s, unless it sees it fall, and does not
      swing between two that take turns to shoot.
    relations: [hostile]
    threats_first: true
    engage_within: 5
    tests:
      - {test: damage, normalize: [0, 20], shape: sqrt, factor: 1.5}
      - {test: distance, normalize: [0, 40], shape: sqrt, range: [0.05, 1], factor: -1.5}
      - {test: facing, factor: -0.5}
      - {test: age, normalize: [3, 8], factor: -1}
      - {test: attribute, name: threat, data: perceived, normalize: [0, 1]}
    # One hit more in the window is worth at most 0.44.
    switch: {cooldown: 1.5, delta: 0.5}

  weakest:
    description: >-
      The enemy with the least attribute health as last seen, on any scale, and the nearer of two alike; one in view or
      attacking comes first. It keeps a target for at least 2 s, and then until another is weaker by about a sixth of
      the healthiest one's health.
    relations: [hostile]
    threats_first: true
    engage_within: 5
    tests:
      - {test: attribute, name: health, data: perceived, normalize: absolute, range: [0.1, 1], factor: -1}
      - {test: distance, normalize: [0, 50], range: [0.1, 1], factor: -0.1}
    switch: {cooldown: 2, delta: 0.15}

  whoever_hurt_me:
    description: >-
      The non-friend that has lately done it the most damage, seen or not, and nobody once the hits stop. It keeps a
      target for at least 2 s, and then until another has done 2.5 times the damage. The profile needs a damage sense.
    engage_within: 5
    tests:
      - {test: damage, mode: both, min: 0.000001, normalize: absolute}
    # Of two equal attackers, one may have twice the other's hits in the window.
    switch: {cooldown: 2, ratio: 2.5}

  best_in_view:
    description: >-
      The non-friend that it sees best and nearest the middle of its view. It settles for one that it only hears or
      remembers while it sees nobody. It keeps a target for at least 1 s, and then until another scores a quarter more.
    threats_first: true
    engage_within: 5
    tests:
      - {test: score, range: [0.1, 1]}
      - {test: angle, normalize: [0, 90], factor: -1}
    switch: {cooldown: 1, ratio: 1.25, delta: 0.1}

  needed_pickup:
    description: >-
      The item tagged pickup that it needs most, then the nearer; none that would refill less than 5%, or that it has
      seen to be gone. An item that gives X reads the observer's attributes X and max_X. The profile needs a sense such
      as pickup_sensor.
    relations: [hostile, neutral, friendly]
    items: pickup
    tags: false
    tests:
      - {test: need, mode: both, min: 0.05, factor: 2}
      - {test: distance, normalize: [0, 30], factor: -1}
      - {test: missing, mode: filter, max: 0}
    switch: {cooldown: 1, delta: 0.15}
