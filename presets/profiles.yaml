wary: 1
profiles:
  stealth_guard:
    description: >-
      Gives a sneaking player time to react. Noises, and glimpses from the corner of his eye, alert him but never make
      him aware; a clear look, a bump or a hit does. Once aware he shouts to the nearest 32 friends within 15 m, less
      through walls, unless silenced in 1.5 s. Movement catches his eye, most at the edge of his vision. He calms down in
      half a minute, but stays wary for some minutes, and for good once he has found a body. He looks into what
      makes him suspicious, and hunts for 40 s with two others for someone they have lost. Selector: focus.
    senses:
      eyes: normal_eyes
      glimpse: {type: sight, from_eye: true, range: 8, fov: 180, full_clarity: 0.8, full_score: 0.2, max_gap: 0.3,
                weight: 0.25, max_awareness: 0.6, motion_curve: [[0, 0.25], [1.5, 1], [3, 2.5]], full_motion: 4}
      ears: ears
      touch: {type: proximity, range: 0.6, solids: true, mode: instant, awareness_gain: 1}
      pain: pain
    awareness:
      gain: 0.6
      thresholds: {suspicious: 0.15, alerted: 0.5, aware: 0.95}
      hysteresis: 0.05
      forget_delay: 4
      aware_duration: 12
      decay: 0.05
      max_neutral: 0.4
    wariness: {disturbance: 0.2, alarm: 0.25, evidence: 0.5, floor: 0.3, fade: 300, acuity: 2}
    relay: {shout: true, radius: 15, delay: 1.5, fidelity: 0.8, repeat: 3, max_recipients: 32, news_only: true}
    search: {duration: 40, investigate: 6, speed: 3, max_searchers: 3}
    keep_threats: true
    examine_evidence: true
    evidence_memory: 10
    selectors:
      focus:
        min_stage: suspicious
        threats_first: true
        engage_within: 5
        tests:
          - {test: awareness, factor: 2}
          - {test: distance, factor: -0.5}
          - {test: age, normalize: [1, 6], factor: -0.5}
        switch: {cooldown: 1, delta: 0.25}

  shooter_bot:
    description: >-
      Spots an enemy in half a second at 10 m, turns on whoever shoots it, and is alerted by gunfire without opening
      fire on a sound. It stops engaging about 5 s after losing a target, and looks for the pickups that it needs.
      Selectors: enemy, pickup.
    senses:
      eyes: {extends: normal_eyes, motion_curve: null, full_motion: 0}
      ears: ears
      pain: pain
      loot: pickup_sensor
    awareness: {gain: 5, forget_delay: 3, aware_duration: 5, decay: 0.2, hysteresis: 0.02, max_neutral: 0.4}
    # Pickups have records too.
    max_records: 32
    keep_threats: true
    examine_evidence: true
    evidence_memory: 10
    selectors:
      enemy: {extends: most_threatening, min_stage: suspicious}
      pickup: needed_pickup

  guard_dog:
    description: >-
      Sees only 12 m, but hears keenly and is alerted by a scent trail, which it can follow. Within 2 m it finds an
      intruder whatever the light or camouflage. From alerted on it barks, which tells the nearest 32 friends within
      30 m, less through walls. It searches for 25 s, with up to three others. Selector: focus.
    senses:
      eyes: {extends: normal_eyes, range: 12, fov: 200, lose_range: 15, lose_fov: 220, full_clarity: 0.3,
             distance_curve: [[4, 1], [12, 0.4]], contact_curve: null, full_motion: 10}
      ears: {extends: ears, awareness_gain: 0.9, min_loudness: 0.02, error: 0.03}
      nose: {type: smell, range: 2, solids: true, min_intensity: 0.05, weight: 0.5, max_awareness: 0.8, memory: 10}
      sniff: {type: proximity, range: 2, solids: true}
      pain: pain
    awareness: {gain: 1, forget_delay: 5, aware_duration: 15, decay: 0.1, hysteresis: 0.04, max_neutral: 0.4}
    relay: {stage: alerted, shout: true, radius: 30, delay: 0.3, repeat: 2, max_recipients: 32, news_only: true}
    search: {duration: 25, investigate: 8, speed: 3, max_searchers: 4, radius: 60, height: 0.4}
    keep_threats: true
    examine_evidence: true
    evidence_memory: 10
    selectors:
      focus: {extends: nearest, min_stage: suspicious}

  security_camera:
    description: >-
      Sees 20 m in a cone of 50 degrees, less in light under 0.5, and not within 1.5 m or in light under 0.3. It hears
      nothing. After 2 s in view, at any distance, it makes every friend aware. A quick dash across is forgotten in
      seconds. Selector: focus.
    senses:
      lens:
        type: sight
        from_eye: true
        range: 20
        fov: 50
        lose_range: 21
        lose_fov: 56
        near: 1.5
        min_light: 0.3
        full_clarity: 0.5
        # Whatever is as clear as the least light fills the meter at full speed; a mere sliver never fills it.
        normalize: [0, 0.3]
        full_score: 1
        max_gap: 0.3
        max_speed: 25
        notices_absence: true
        memory: 2
    awareness:
      gain: 0.5
      thresholds: {suspicious: 0.1, alerted: 0.5, aware: 1}
      hysteresis: 0.05
      forget_delay: 1
      aware_duration: 8
      decay: 0.25
      max_neutral: 0.4
    relay: {repeat: 1, news_only: true}
    keep_threats: true
    examine_evidence: true
    evidence_memory: 10
    selectors:
      focus:
        threats_first: true
        tests:
          - {test: awareness}
        switch: {cooldown: 1, delta: 0.1}

  suspicion_bucket:
    description: >-
      One meter that sight and noise fill and that always leaks, so only sustained or repeated exposure counts. A stage
      is left 0.2 under where it is entered, so the alert does not flicker. Selector: focus.
    senses:
      eyes: normal_eyes
      ears: ears
    awareness:
      drain: always
      gain: 0.7
      decay: 0.1
      thresholds: {suspicious: 0.25, alerted: 0.6, aware: 0.95}
      hysteresis: 0.2
      max_neutral: 0.4
    keep_threats: true
    examine_evidence: true
    evidence_memory: 10
    selectors:
      focus:
        min_stage: suspicious
        threats_first: true
        tests:
          - {test: awareness}
        switch: {cooldown: 1, delta: 0.2}
