# With parts-1.1.yaml and recorded-1.1.yaml, this uses every key that release 1.1 added, and no preset. Never edit them.
wary: 1
places:
  shelter:
    generator: cover
    around: observer
    radius: 8
    min_radius: 0.5
    max_walk: 20
    apart: 2
    selector: enemy
    min_stage: alerted
    max_threats: 2
    threat_height: 1.5
    stand_height: 1.7
    crouch_height: 0.7
    tests: [{test: hidden, crouched: true, mode: filter, min: 1, max: 1}]
    pick: best
    keep: false
    switch: {cooldown: 3, delta: 0.1, ratio: 1.1}
    interval: 0.5
selectors:
  near: {tests: [{test: distance, factor: -1, range: [0.1, 1]}]}
profiles:
  guard:
    senses:
      eyes:
        type: sight
        range: 20
        from_eye: true
        full_clarity: 0.3
        max_gap: 0.2
        max_speed: 20
        motion_curve: [[0, 0.5], [3, 2]]
        full_motion: 10
        notices_absence: true
        full_score: 0.1
      ears:
        type: hearing
        paths: true
        detour: 0.25
        remember_via: true
        loudest: true
        alarms: scream
        tag_weights: {glass: 2, other: 1}
        stimulus_events: true
      touch: {type: proximity, range: 0.5, solids: true}
    awareness: {gain: 2, max_neutral: 0.3}
    relay: {radius: 30, max_recipients: 1, news_only: true, shout: true}
    selectors:
      enemy: {extends: near, threats_first: true, engage_within: 4, max_engaged: 1, more_tests: [{test: awareness}]}
    wariness: {disturbance: 0.1, alarm: 0.2, evidence: 0.4, floor: 0.25, fade: 100, acuity: 1.5}
    search: {duration: 20, investigate: 4, speed: 2, max_searchers: 2, radius: 30, height: 0.6}
    keep_threats: true
    examine_evidence: true
    evidence_memory: 30
    in_saves: true
  archer:
    senses: {eyes: {type: sight, range: 25}}
    selectors: {enemy: near}
    places:
      spot:
        extends: shelter
        more_tests: [{test: walk, normalize: relative, shape: square, range: [0.5, 1], factor: -2}]
      post: {generator: points, items: post, radius: 10}
      round: {generator: ring, radius: 3, spacing: 3, tests: [{test: threat_distance}]}

duration: 10
rate: 20
level:
  ambient: 0.2
  ground: {cell_size: 0.4, step_height: 0.3, max_slope: 40, headroom: 1.6, max_sill: 2, plane: 0, budget: 50000}
  walls:
    - {from: [-4, -6], to: [16, -6], passes_sound: 0}
    - {from: [-4, 6], to: [16, 6], passes_sound: 0}
    - {from: [-4, -6], to: [-4, 6], passes_sound: 0}
    - {from: [16, -6], to: [16, 6], passes_sound: 0}
    - {from: [10, -6], to: [10, 2], passes_sound: 0}
    - {name: gate, from: [10, 2], to: [10, 6], passes_sound: 0.8, solid: true, door: true}
  boxes:
    - {name: crate, min: [1, 0, 43], max: [2, 1.1, 44], solid: true, door: false}
    - {min: [20, 0, 60], max: [22, 2, 62], passes_sight_per_meter: 0.5}
  spheres:
    - {center: [30, 60], radius: 2, passes_sight_per_meter: 0.7, solid: false, door: false}
  lamps:
    - {name: street, position: [6, 3, 0], direction: [0, -1, 0], fov: 150, range: 9, intensity: 1.2}
    - {name: torch, carrier: guard, offset: 1.3, fov: 50, enabled: false}
  links:
    - {name: vent, from: [-3, 2, -5], to: [15, 2, -5], extra_length: 30, walkable: false, passes_sound: 0.1}
    - {from: [20, 0, 40], to: [22, 0, 40], one_way: true, enabled: false}
actors:
  guard:
    profile: guard
    team: guards
    radius: 0.3
    reacts: {walk: 1, run: 2, turn: 180, reach: 1.5, selector: enemy}
  mate: {profile: guard, team: guards, position: [-3, 3], facing: [-1, 0]}
  thief: {team: thieves, position: [6, 0]}
  cook: {position: [15, -4], path: {points: [[12, -4]], speed: 1, route: true}}
  archer: {profile: archer, team: archers, position: [0, 40]}
  foe: {team: thieves, position: [14, 43], light: 1}
  tower: {item: true, tags: post, position: [-3, 38]}
script:
  - {at: 2, set: {actor: thief, position: [14, -4], radius: 0.4}}
  - {at: 2, set: {actor: archer, reacts: {run: 2}}}
  - {at: 2.5, noise: {source: thief, radius: 40, tag: glass}}
  - {at: 3, set_wariness: {observer: mate, amount: 0.9, floor: 0.5}}
  - {at: 3, ambient: {level: 0.1}}
  - {at: 3, lamp: {name: torch, carrier: guard, offset: 1, fov: 40, range: 12, intensity: 0.9, enabled: true}}
  - {at: 3, lamp: {name: street, position: [5, 3, 1], direction: [0, -1, 0.1]}}
  - {at: 3, link: {name: vent, enabled: false}}
  - {at: 3.5, relay: {from: guard, target: thief, delay: 1, radius: 20, max_recipients: 1, news_only: true, shout: true}}
  - {at: 6, spawn: {actor: rookie, profile: guard, team: police, position: [0, 80], radius: 0.3, reacts: {walk: 1}}}
  - {at: 6, set_wariness: {team: police, amount: 0.7, floor: 0.7}}
  - {at: 7, stop_search: {observer: mate}}
expect:
  - {event: relayed, observer: mate, times: [0.62, 5.95], within: 0.5}
  - {event: missing, observer: guard, position: [6, 0, 0], count: 1}
  - {event: stimulus, observer: guard, tag: glass, strength: 0.52, within: 0.02, times: [2.5]}
  - {event: place, name: post, position: [-3, 0, 38], count: 1}
  - {event: search_ended, observer: guard, reason: found, count: 1}
  - {event: search_ended, observer: mate, reason: stopped, times: [7]}
  - {at: 4, observer: guard, target: thief, position: [10, 1.4, 2], within: 0.2, missing: true}
  - {at: 4, observer: mate, fact: enemy.waiting, is: true}
  - {at: 4, observer: mate, fact: wariness, is: 0.9}
  - {at: 4, actor: archer, position: [0.4, 43.4], facing: [1, 0], within: 0.5}
  - {at: 7, observer: guard, target: cook, awareness: 0.3}
  - {at: 7, observer: rookie, fact: wariness_floor, is: 0.7}
