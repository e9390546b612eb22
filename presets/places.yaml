# No place here names a selector, so each fits any profile. Its target is the most pressing threat.
wary: 1
places:
  cover:
    description: >-
      A spot within 12 m where it is hidden, crouching, from every threat that it remembers. It prefers a short walk, one
      that the threat could not cut off, a spot from which it can fire by standing up, and to stay 6 m from the threat.
      It keeps a spot that still hides it until another is clearly better. There is none without a threat.
    generator: cover
    radius: 12
    min_stage: suspicious
    tests:
      - {test: hidden, crouched: true, mode: filter}
      - {test: walk, factor: -2}
      - {test: threat_distance, normalize: [1, 6], factor: 1.5}
      - {test: lead, normalize: [-4, 0], factor: 1}
      - {test: sees, factor: 0.5}
    switch: {cooldown: 2, delta: 0.4}

  flank:
    description: >-
      A spot 5 to 14 m from the target that sees him from the side or from behind: at least 60 degrees off the way that
      he faced. It prefers a way there that he cannot see, and to keep away from allies. It keeps a spot for 4 s while that
      will do.
    around: target
    min_radius: 5
    radius: 14
    min_stage: suspicious
    max_threats: 1
    apart: 3
    tests:
      - {test: sees, mode: filter}
      - {test: flank, mode: both, min: 60, normalize: [60, 120]}
      - {test: walk, normalize: [0, 60], factor: -2}
      - {test: exposure, normalize: [0, 40], factor: -3}
      - {test: allies, factor: 0.5}
    switch: {cooldown: 4, delta: 0.5}

  vantage:
    description: >-
      A spot within 18 m that sees the target, best from above and from 10 m or more, with something to duck behind.
    radius: 18
    min_stage: suspicious
    max_threats: 1
    tests:
      - {test: sees, mode: filter}
      - {test: height, normalize: [0, 4], factor: 2}
      - {test: threat_distance, normalize: [3, 10]}
      - {test: walk, factor: -1}
      - {test: hidden, crouched: true, factor: 0.5}
    interval: 2
    switch: {cooldown: 4, delta: 0.4}

  flee:
    description: >-
      A spot within 20 m that it can reach before any threat could, so that it never runs past one. It prefers the
      greatest lead, and then distance and being out of sight.
    radius: 20
    min_stage: suspicious
    tests:
      - {test: lead, mode: both, normalize: [0, 30]}
      - {test: threat_distance, normalize: [0, 40], factor: 2}
      - {test: hidden, factor: 0.5}
    switch: {cooldown: 2, delta: 0.25}

  hide:
    description: >-
      A dark spot within 15 m, beside a wall or a crate, that no remembered threat can see and that it can reach first.
      It prefers the darkest, and then a short, unseen walk. It needs no threat, and stays put while its spot will do.
    generator: cover
    radius: 15
    tests:
      - {test: hidden, crouched: true, mode: filter}
      - {test: lead, mode: filter}
      - {test: light, crouched: true, normalize: [0, 0.6], factor: -3}
      - {test: walk, factor: -1}
      - {test: exposure, factor: -0.5}
    interval: 2
    switch: {cooldown: 4, delta: 0.75}
